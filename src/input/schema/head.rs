//! From a file's leading lines to its schema and its first record.

use std::ops::Range;

use super::{
    Count, Opening, Schema,
    columns::{self, Columns, default_columns},
    leading::{Leading, Line, Row, Stop},
    shape::{Shape, places},
};
use crate::input::{
    Cause, Cursor, Fault, Framing, Keep, Request, Subject, Table,
    cursor::count_lines,
    framing::Dialect,
    preamble::{self, MAX_TITLES, is_blank, is_header, is_title, is_underline, lone},
};

/// What the leading lines turn out to be.
#[derive(Default)]
pub(super) struct Head<'a> {
    schema: Option<Schema>,
    header: Option<Row<'a>>,
    count: Option<Count>,
    /// How many of the lines are titles, the header or the count.
    skipped: usize,
}

impl<'a> Head<'a> {
    pub fn read(leading: &mut Leading<'a>) -> Result<Self, Stop> {
        leading.check_is_text()?;
        let (request, mut head) = (leading.request, Self::default());
        // The first line that can only be a record, although it is a bad one.
        let mut first_bad = None;
        let shape = loop {
            if head.header.is_none()
                && let Some(schema) = leading.json()?
            {
                if let Some(line) = first_bad.filter(|line: &Line| line.text.starts_with(b"[")) {
                    let cause = Cause::Json("the array does not start with an object".into());
                    return Err(Fault::fatal(cause, line.start).into());
                }
                head.skip(leading, leading.lines.len(), None)?;
                return Ok(Self { schema: Some(schema), ..head });
            }
            let Some(line) = leading.next()? else { break None };
            if preamble::is_end(line.text, request) {
                break None;
            } else if let Some(shape) = head.shape(leading, line)? {
                break Some(shape);
            } else if head.header.is_none() && first_bad.is_none() {
                head.header = named_header(leading, line)?;
                if let Some(header) = &head.header {
                    leading.cursor = header.after;
                    continue;
                } else if could_be_skipped(leading, line)? {
                    continue;
                }
            }
            first_bad.get_or_insert(line);
            // Only boards, chosen columns and JSON need a good record to show their shape.
            let is_plain_game = request.column.is_none() && !line.text.contains(&b'"');
            let is_known =
                request.subject == Subject::Games && (head.header.is_some() || is_plain_game);
            if is_known || !request.keep_going {
                break None;
            }
        };
        head.settle(leading, shape, first_bad)?;
        Ok(head)
    }

    /// The shape of `line`, if it is a good record that fits under the header.
    fn shape(&self, leading: &mut Leading<'a>, line: Line<'a>) -> Result<Option<Shape<'a>>, Stop> {
        let Some(header) = &self.header else { return leading.shape(line) };
        let row = leading.row(line, header.separator)?;
        let row = row.filter(|row| row.fields.len() == header.fields.len());
        let shape =
            row.map(|row| Shape { places: places(&row, 9, leading.request), row, grid: None });
        Ok(shape.filter(|shape| !shape.places.is_empty()))
    }

    /// Decides what the lines above the first good record are, and then the schema.
    fn settle(
        &mut self,
        leading: &mut Leading<'a>,
        mut shape: Option<Shape<'a>>,
        first_bad: Option<Line<'a>>,
    ) -> Result<(), Stop> {
        let request = leading.request;
        let last = leading.lines.last().copied();
        let is_ended = last.is_some_and(|line| preamble::is_end(line.text, request));
        let above = leading.lines.len() - usize::from(shape.is_some() || is_ended);
        let first_record = first_bad.or(last.filter(|_| shape.is_some()));

        if self.header.is_none() {
            self.header = lone_header(leading, above, &mut shape)?;
        }
        // A game shows no columns by itself, but a header above it may have as many as it has.
        let mut model = shape.as_ref().map(|shape| (shape.row.clone(), shape.places[0].clone()));
        if let Some(line) = first_record.filter(|_| request.subject == Subject::Games)
            && model.as_ref().is_none_or(|(row, _)| row.separator.is_none())
        {
            model = leading.find_row(line, |_, row| Ok(Some((row, 0..0))))?;
        }
        self.skip(leading, above, self.header.clone().map(|row| (row, 0..0)).or(model))?;

        let first = leading.lines.get(self.skipped).copied();
        if shape.is_none() && self.header.is_none() {
            match (first_bad, leading.lines[..above].last()) {
                (None, Some(line)) if self.count.is_none() || self.skipped < above => {
                    return Err(Fault::fatal(Cause::NoRecord(request.subject), line.start).into());
                }
                (None, _) if first.is_none() => return Ok(()),
                (Some(line), _) if request.subject != Subject::Games && !is_plain_line(line) => {
                    return Err(Fault::fatal(leading.diagnose(line)?, line.start).into());
                }
                _ => {}
            }
        }
        let names = self.names(leading, shape.as_ref());
        let at = self.header.as_ref().map(|header| header.span.start).or(first.map(|l| l.start));
        let schema =
            self.check_first_record(leading).and_then(|()| self.schema(leading, shape, &names));
        let stop = |cause| match cause {
            Cause::CouldBe(_) => Fault::fatal(cause, first.map_or(0, |line| line.start)).into(),
            _ => Stop::Fault { fault: Fault::fatal(cause, at.unwrap_or(0)), names },
        };
        self.schema = Some(schema.map_err(stop)?);
        Ok(())
    }

    /// Skips what it can of the first `above` lines. The `model` is a row with the shape of the
    /// records, and the columns that are read.
    fn skip(
        &mut self,
        leading: &mut Leading<'a>,
        above: usize,
        model: Option<(Row<'a>, Range<usize>)>,
    ) -> Result<(), Stop> {
        let (request, mut titles) = (leading.request, 0);
        while self.skipped < above {
            let line = leading.lines[self.skipped];
            if self.header.as_ref().is_some_and(|header| header.span.start == line.start) {
                self.skipped += 1;
                break;
            }
            if let Some((model, chosen)) = &model
                && let Some(row) = leading.row(line, model.separator)?
                && has_shape(&row, model, line, request)
                && !self.is_prose_above_header(leading, above, (model, chosen))?
            {
                if self.header.is_none() && is_header(&row.names(), chosen.clone(), request) {
                    (self.header, self.skipped) = (Some(row), self.skipped + 1);
                }
                break;
            }
            let title = leading.lines[..self.skipped].last().filter(|_| titles > 0);
            match preamble::count(line.text, request) {
                _ if self.count.is_some() => break,
                Some(expected) => self.count = Some(Count { expected, line: line.after.lines }),
                None if titles < MAX_TITLES && is_title(line.text, request) => titles += 1,
                None if title.is_some_and(|title| is_underline(line.text, title.text)) => {}
                None => break,
            }
            self.skipped += 1;
        }
        Ok(())
    }

    /// Whether the next line to skip is like `Results, week 12` and a header such as `id,state`
    /// follows. It is then a title, although it has as many fields.
    fn is_prose_above_header(
        &self,
        leading: &mut Leading<'a>,
        above: usize,
        (model, chosen): (&Row, &Range<usize>),
    ) -> Result<bool, Stop> {
        let is_prose = |line: &Line| line.text.windows(2).any(|pair| pair == b", ");
        let [line, next, ..] = leading.lines[self.skipped..above] else { return Ok(false) };
        let is_named = self.header.as_ref().is_some_and(|header| header.span.start == next.start);
        let row = leading
            .row(next, model.separator)?
            .filter(|row| row.fields.len() == model.fields.len());
        let is_unnamed =
            row.is_some_and(|row| is_header(&row.names(), chosen.clone(), leading.request));
        Ok(is_prose(&line) && (is_named || is_unnamed && !is_prose(&next)))
    }

    /// The header's names. Above a single column, the last title serves as its name.
    fn names(&self, leading: &Leading, shape: Option<&Shape>) -> Vec<Vec<u8>> {
        let is_one_column = shape.is_none_or(|shape| shape.row.separator.is_none());
        let title = leading.lines[..self.skipped].last().filter(|_| is_one_column);
        let title = title.filter(|title| is_title(title.text, leading.request));
        let lone_name = || Vec::from_iter(title.map(|title| lone(title.text).to_vec()));
        self.header.as_ref().map_or_else(lone_name, Row::names)
    }

    /// Refuses a first record that has two likely readings.
    fn check_first_record(&self, leading: &Leading) -> Result<(), Cause> {
        let (skipped, [first, ..]) = leading.lines.split_at(self.skipped) else { return Ok(()) };
        let is_right_under = skipped.last().is_some_and(|line| line.after.at == first.start);
        let is_counted =
            leading.request.subject == Subject::Games && !leading.request.has_game_lines;
        match (lone(first.text), &self.header) {
            (b"---------" | b"_________", None) if is_right_under && self.count.is_none() => {
                Err(Cause::CouldBe("an underline"))
            }
            ([b'0'..=b'9'], Some(Row { separator: None, .. })) if is_counted => {
                Err(Cause::CouldBe("a count of moves"))
            }
            _ => Ok(()),
        }
    }

    fn schema(
        &self,
        leading: &Leading,
        shape: Option<Shape>,
        names: &[Vec<u8>],
    ) -> Result<Schema, Cause> {
        let request = leading.request;
        let (row, places, grid) = match shape {
            Some(Shape { row, places, grid }) => (Some(row), places, grid),
            None => (None, Vec::new(), None),
        };
        let model = self.header.as_ref().or(row.as_ref());
        let (separator, width) = model.map_or((None, 1), |row| (row.separator, row.fields.len()));
        let fields = row.as_ref().map_or(&[][..], |row| &row.fields);
        let columns = Columns { request, names, width, fields, places: &places };

        let judged_move = columns::judged_move(request, |selector| columns.find(selector))?;
        let kept = columns::kept(request, width, |selector| columns.find(selector))?;
        let is_whole_line = width == 1 && request.column.is_none();
        let value = if is_whole_line { 0..1 } else { columns.value(judged_move.as_ref())? };
        let is_counted = request.subject == Subject::Games && !request.has_game_lines;
        let first = leading.lines.get(self.skipped);
        let framing = match grid {
            Some(_) if value.len() > 3 => return Err(Cause::NoColumns),
            Some(grid) => Framing::Grid(grid),
            None if is_counted && is_whole_line && self.header.is_none() => Framing::Counted,
            None => {
                // Plain lines are spared the search for quotes at the end of each block.
                let is_quoted = first.is_some_and(|line| line.text.starts_with(b"\""));
                let may_quote = width > 1 || !names.is_empty() || is_quoted;
                let is_multiline =
                    may_quote && !leading.is_arff && request.subject != Subject::Cows;
                let header =
                    self.header.as_ref().map(|header| &leading.cursor.text[header.span.clone()]);
                let title = leading.lines[..self.skipped].last().filter(|_| !names.is_empty());
                Framing::Table(Table {
                    dialect: Dialect { separator, is_multiline },
                    width,
                    header: header.or(title.map(|title| title.text)).map(Box::from),
                    is_arff: leading.is_arff,
                    has_other_columns: value.len() < width,
                })
            }
        };
        let has_columns = matches!(framing, Framing::Table(_));
        if !has_columns && (request.keep != Keep::Nothing || judged_move.is_some()) {
            return Err(Cause::NoColumns);
        }
        Ok(Schema { framing, names: names.to_vec(), value, judged_move, kept })
    }

    pub fn opening(self, leading: &Leading) -> Opening {
        let text = leading.cursor.text;
        let bytes = leading.lines.get(self.skipped).map_or(leading.cursor.at, |line| line.start);
        let (mut above, lines) = (Cursor::new(&text[..bytes]), count_lines(&text[..bytes]));
        let skipped = std::iter::from_fn(|| above.next_line());
        let titles = skipped.filter(|line| !is_blank(&text[line.clone()])).count();
        Opening { schema: self.schema, bytes, lines, titles, count: self.count }
    }
}

/// Whether `names` hold the column that was asked for, or one that is read by default.
fn names_the_value(names: &[Vec<u8>], request: &Request) -> bool {
    match request.column.as_ref().filter(|column| column.is_name()) {
        _ if request.subject == Subject::Cows => false,
        Some(column) => !matches!(column.find(names, names.len()), Err(Cause::NoColumn(_))),
        None => default_columns(names, request) != Ok(None),
    }
}

/// `line` as a header of several names, if it is known by them alone.
fn named_header<'a>(leading: &mut Leading<'a>, line: Line<'a>) -> Result<Option<Row<'a>>, Stop> {
    leading.find_row(line, |leading, row| {
        let is_header = match row.separator {
            _ if !names_the_value(&row.names(), leading.request) => false,
            // A title has spaces too. Above boards, the records' shape tells the two apart.
            Some(b' ' | b'/') if leading.request.subject != Subject::Games => false,
            Some(b' ' | b'/') => {
                let next = leading.line_at_cursor(line.after)?;
                let next = next.map(|next| leading.row(next, row.separator)).transpose()?.flatten();
                next.is_some_and(|next| next.fields.len() == row.fields.len())
            }
            _ => true,
        };
        Ok(is_header.then_some(row))
    })
}

/// A header of one name such as `board`, among the first `above` lines. Each line under it is then
/// one field, so it must fit the `shape` of the first good record, and changes it.
fn lone_header<'a>(
    leading: &mut Leading<'a>,
    above: usize,
    shape: &mut Option<Shape<'a>>,
) -> Result<Option<Row<'a>>, Stop> {
    let request = leading.request;
    let is_named = |line: &&Line| names_the_value(&[lone(line.text).to_vec()], request);
    let Some(&line) = leading.lines[..above].iter().find(is_named) else { return Ok(None) };
    if let Some(found) = shape.as_ref().filter(|_| request.subject == Subject::Boards) {
        let whole = leading.row(leading.lines[above], None)?;
        let whole = whole.map(|row| Shape { places: places(&row, 9, request), row, grid: None });
        // Above grids, or right above a table, the name is only a title.
        let is_title = found.grid.is_some()
            || leading.lines[above - 1].start == line.start
            || leading.lines[above - 1]
                .text
                .trim_ascii()
                .iter()
                .any(|&byte| Some(byte) == found.row.separator);
        match whole.filter(|whole| !whole.places.is_empty()) {
            None if is_title => return Ok(None),
            whole => *shape = whole,
        }
    }
    leading.row(line, None)
}

/// Whether `line` may turn out to be a title, an underline, a count or the header.
fn could_be_skipped<'a>(leading: &mut Leading<'a>, line: Line<'a>) -> Result<bool, Stop> {
    let (request, text) = (leading.request, line.text);
    let previous = leading.lines.iter().rev().nth(1);
    Ok(is_title(text, request)
        || previous.is_some_and(|title| is_underline(text, title.text))
        || preamble::count(text, request).is_some()
        || leading
            .find_row(line, |_, row| Ok(is_header(&row.names(), 0..0, request).then_some(())))?
            .is_some())
}

/// Whether `row` has several fields, as many as the records, and is no title padded to that width.
fn has_shape(row: &Row, model: &Row, line: Line, request: &Request) -> bool {
    let is_as_wide = row.fields.len() == model.fields.len();
    let fits = match (request.subject, model.separator, line.text) {
        // Games differ in length, so a title has as many words as some game has moves.
        (Subject::Games, Some(b' '), [first, rest @ ..]) if request.column.is_none() => {
            let is_sentence =
                first.is_ascii_uppercase() && !rest.iter().any(u8::is_ascii_uppercase);
            is_as_wide && !is_sentence && !rest.contains(&b',')
        }
        (Subject::Games, ..) => is_as_wide || !line.text.contains(&b' '),
        _ => is_as_wide,
    };
    fits && row.fields.iter().skip(1).any(|field| !is_blank(field))
}

/// Whether a bad line can only be one whole record: it has no columns, and is no row of a grid.
fn is_plain_line(line: Line) -> bool {
    let text = line.text.trim_ascii();
    text.len() > 4 && !text.iter().any(|byte| super::leading::SEPARATORS.contains(byte))
}
