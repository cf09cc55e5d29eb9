//! Whether a line is a good record, and in what shape.

use std::ops::Range;

use super::leading::{Leading, Line, Row, Stop};
use crate::{
    input::{
        Cause, Request, Subject,
        framing::Grid,
        preamble::{is_blank, is_near_board, is_rule},
    },
    notation::{
        cells::read_cells,
        moves::{MoveReader, Spacing},
    },
};

/// A good record's first line.
pub(super) struct Shape<'a> {
    pub row: Row<'a>,
    /// Each run of its fields that holds a board, or a row of a grid.
    pub places: Vec<Range<usize>>,
    pub grid: Option<Grid>,
}

impl<'a> Shape<'a> {
    /// The shape of `row`, if it has a place for this many cells.
    pub fn of(row: Row<'a>, cells: usize, request: &Request) -> Option<Self> {
        let places = places(&row, cells, request);
        (!places.is_empty()).then_some(Self { row, places, grid: None })
    }
}

impl<'a> Leading<'a> {
    /// The shape of the record that starts with `line`, if it is a good one.
    pub fn shape(&mut self, line: Line<'a>) -> Result<Option<Shape<'a>>, Stop> {
        if self.request.subject == Subject::Games {
            return self.game(line);
        }
        match self.cells(line, 9)? {
            None => self.grid(line),
            board => Ok(board),
        }
    }

    /// The line under the first separator that gives it a place for this many cells.
    fn cells(&mut self, line: Line<'a>, cells: usize) -> Result<Option<Shape<'a>>, Stop> {
        let request = self.request;
        // Even where a space is a cell, ` X | O | X ` is three padded cells and not nine.
        let is_padded_row =
            |text: &[u8]| matches!(text, [b' ', _, b' ', b'|', b' ', _, b' ', b'|', b' ', _, b' ']);
        if cells == 9 && line.text.len() <= 13 && line.text.windows(11).any(is_padded_row) {
            return Ok(None);
        }
        let fit = |row| Shape::of(row, cells, request);
        match self.find_row(line, |_, row| Ok(fit(row)))? {
            None => Ok(self.row(line, None)?.and_then(fit)),
            found => Ok(found),
        }
    }

    fn grid(&mut self, line: Line<'a>) -> Result<Option<Shape<'a>>, Stop> {
        let is_one_list = line.text.starts_with(b"[[");
        let first_row = Line { text: &line.text[usize::from(is_one_list)..], ..line };
        let first_row = Line { start: line.start + usize::from(is_one_list), ..first_row };
        let Some(mut shape) = self.cells(first_row, 3)? else { return Ok(None) };
        let next = self.line_at_cursor(line.after)?;
        // Above a whole board, three cells are a header or a damaged board.
        if let Some(next) = next.filter(|next| !is_rule(next.text) || shape.row.separator.is_none())
            && !is_blank(next.text)
            && self.cells(next, 9)?.is_some()
        {
            return Ok(None);
        }
        let (separator, width) = (shape.row.separator, shape.row.fields.len());
        // Beside other columns, a row or two may be what is left of damaged boards.
        let filled = shape.row.fields.iter().filter(|field| !is_blank(field)).count();
        if filled > shape.places[0].len() && !self.are_rows_below(&shape.row)? {
            return Ok(None);
        }
        let has_rules = separator.is_some() && next.is_some_and(|next| is_rule(next.text));
        shape.grid = Some(Grid { separator, width, has_rules, is_one_list });
        Ok(Some(shape))
    }

    /// Whether the two lines under a grid's `first` row are rows like it.
    fn are_rows_below(&mut self, first: &Row<'a>) -> Result<bool, Stop> {
        let mut after = first.after;
        for _ in 0..2 {
            let Some(line) = self.line_at_cursor(after)? else { return Ok(false) };
            let row = self
                .row(line, first.separator)?
                .filter(|row| row.fields.len() == first.fields.len());
            if row.is_none_or(|row| places(&row, 3, self.request).is_empty()) {
                return Ok(false);
            }
            after = line.after;
        }
        Ok(true)
    }

    fn game(&mut self, line: Line<'a>) -> Result<Option<Shape<'a>>, Stop> {
        let request = self.request;
        let numbered = request.column.as_ref().filter(|column| !column.is_name());
        let fit = |row: Row<'a>| {
            let place =
                numbered.map_or(Ok(0..1), |column| column.find(&[], row.fields.len())).ok()?;
            let mut reader = MoveReader::new(request.numbering, |_| {});
            let read = match &row.fields[place.clone()] {
                [game] if game.is_empty() && numbered.is_some() => return None,
                [game] => reader.game(game, Spacing::Unknown).map(drop),
                moves => moves.iter().try_for_each(|column| reader.column(column)),
            };
            read.ok().map(|()| Shape { row, places: vec![place], grid: None })
        };
        match numbered.map(|_| self.find_row(line, |_, row| Ok(fit(row)))).transpose()?.flatten() {
            None => Ok(self.row(line, None)?.and_then(fit)),
            found => Ok(found),
        }
    }

    /// What is wrong with a line that is no board in any shape. The shape that comes closest only
    /// words the message.
    pub fn diagnose(&mut self, line: Line<'a>) -> Result<Cause, Stop> {
        let request = self.request;
        let fault = |text: &[u8], cells: Range<usize>| {
            let read = read_cells(text, &request.symbols, &mut [0; 9][..cells.len()]);
            read.err().map(|error| Cause::of_cells(error, cells, request))
        };
        let is_board_like = |field: &&Vec<u8>| {
            is_near_board(field, request)
                || field.trim_ascii().len() == 9
                || field.starts_with(b"[")
        };
        let in_columns = self.find_row(line, |_, Row { fields, .. }| {
            let is_bad = Vec::from_iter(fields.iter().map(|field| fault(field, 0..1).is_some()));
            let strays = |start: &usize| is_bad[*start..][..9].iter().filter(|&&bad| bad).count();
            let run = (0..fields.len().saturating_sub(8)).min_by_key(strays);
            Ok(match (fields.iter().find(is_board_like), run) {
                (Some(field), _) if run.is_none_or(|start| strays(&start) > 4) => {
                    fault(field, 0..9).or(Some(Cause::OtherColumn))
                }
                (_, Some(start)) => (0..9).find_map(|at| fault(&fields[start + at], at..at + 1)),
                _ => None,
            })
        })?;
        let found = read_cells(line.text, &request.symbols, &mut [0; 9]).err().map(|e| e.found);
        let cells = if found.is_some_and(|found| found <= 4) { 0..3 } else { 0..9 };
        Ok(match line.text.contains(&0) {
            true => Cause::Binary,
            false => in_columns.or(fault(line.text, cells)).unwrap_or(Cause::Misshapen),
        })
    }
}

/// Each run of a row's fields that holds this many cells: nine fields, three or one.
fn places(row: &Row, cells: usize, request: &Request) -> Vec<Range<usize>> {
    let (fields, mut places) = (&row.fields, Vec::<Range<usize>>::new());
    for span in [9, 3, 1].into_iter().filter(|&span| span <= cells) {
        let mut is_in_wider = vec![false; fields.len()];
        places.iter().cloned().for_each(|place| is_in_wider[place].fill(true));
        let mut run = 0;
        for (at, field) in fields.iter().enumerate() {
            let is_good = read_cells(field, &request.symbols, &mut [0; 9][..cells / span]).is_ok();
            run = if is_good { run + 1 } else { 0 };
            // Where a space is a cell, ` X ` is one padded cell before it is three.
            places.extend((run >= span && !is_in_wider[at]).then(|| at + 1 - span..at + 1));
        }
    }
    let filled = |fields: &[Vec<u8>]| fields.iter().filter(|field| !is_blank(field)).count();
    let total = filled(fields);
    places.retain(|place| match filled(&fields[place.clone()]) {
        own if own == total => cells == 9 || fields.len() < 9,
        _ if request.subject == Subject::Cows => false,
        // Three cells turn up by chance in "Bob at home", in `Results,,,` and in a damaged board.
        own => {
            cells == 9 || own > 0 && !matches!(row.separator, Some(b' ' | b'/')) && fields.len() < 9
        }
    });
    places
}
