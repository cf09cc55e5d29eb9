//! The first good record of a file, which shows the shape of them all.

use super::{
    columns::Columns,
    lookahead::{DELIMITERS, Ending, Line, Lookahead, Row},
};
use crate::{
    input::{
        frame::{MAX_RECORD, line::is_rule},
        vocabulary::{Cause, ColumnName, Fault, GridFraming, Request, Subject},
    },
    notation::cells::read_cells,
};

pub(super) enum Example {
    Row(Row),
    Grid(GridFraming),
}

pub(super) struct Header {
    pub row: Row,
    pub names: Vec<ColumnName>,
}

impl Example {
    /// The good record that starts with `line`, if one does. Under a header it is as wide as that.
    pub fn at(
        file: &mut Lookahead,
        line: Line,
        header: Option<&Header>,
        request: &Request,
    ) -> Option<Self> {
        let is_whole_line = request.subject == Subject::Games && request.column.is_none();
        let rows = match header {
            _ if !request.has_columns() => Vec::from_iter(file.row(line, None)),
            Some(Header { row, .. }) => {
                Vec::from_iter(file.row(line, row.delimiter).filter(|own| own.width == row.width))
            }
            None if is_whole_line => Vec::from_iter(file.row(line, None)),
            None => file.rows(line),
        };
        let names = header.map_or(&[][..], |header| &header.names);
        let is_good =
            |row: &Row| Columns { request, names, fields: &file.fields(row) }.hold_a_value();
        if let Some(row) =
            rows.into_iter().find(is_good).filter(|_| !is_padded_row(file.bytes(line)))
        {
            return Some(Self::Row(row));
        }
        // One row of three cells may be a word or a damaged board, so a grid shows two.
        let grid = grid_at(file, line, request)?;
        let second = file.find_line(line.next, |line| !(grid.has_rules && is_rule(line)))?;
        is_grid_row(file.bytes(second), request).then_some(Self::Grid(grid))
    }

    /// What stands in for it if the bad `lines` from `body` on are all there is. It fails unless it
    /// is clear where each of them ends.
    pub fn among_bad(
        file: &mut Lookahead,
        body: usize,
        lines: &[Line],
        request: &Request,
    ) -> Result<Option<Self>, Fault> {
        let first = match (lines.first(), file.ending) {
            (Some(&first), _) => first,
            (None, Ending::TooMuch) => {
                let is_one_line = file.text.len() - body > MAX_RECORD;
                return Err(Fault::fatal(
                    if is_one_line { Cause::LongRecord } else { Cause::LongTop },
                    body,
                ));
            }
            // A line that is left can only be `end`, and the reader checks what follows it.
            (None, _) => {
                return Ok(file.line(body).and_then(|end| file.row(end, None)).map(Self::Row));
            }
        };
        if let Some(grid) = grid_at(file, first, request) {
            return Ok(Some(Self::Grid(grid)));
        }
        // A short line may be the row of a grid, and one with delimiters may be a header.
        let is_one_record = |line: &Line| {
            let text = file.bytes(*line);
            text.len() > 4 && text.is_ascii() && !text.iter().any(|byte| DELIMITERS.contains(byte))
        };
        let is_clear = request.subject == Subject::Games || lines.iter().all(is_one_record);
        match file.row(first, None) {
            Some(row) if is_clear && request.column.is_none() => Ok(Some(Self::Row(row))),
            _ if file.bytes(first).contains(&0) => Err(Fault::fatal(Cause::Binary, first.start)),
            _ => Err(Fault::fatal(Cause::NoRecord(request.subject), first.start)),
        }
    }
}

/// The grid that would start with `line`, if that is a row of three cells.
fn grid_at(file: &mut Lookahead, line: Line, request: &Request) -> Option<GridFraming> {
    let text = file.bytes(line);
    let is_one_list = text.starts_with(b"[[");
    let are_apart = text.trim_ascii().iter().any(|byte| DELIMITERS.contains(byte));
    is_grid_row(&text[usize::from(is_one_list)..], request).then(|| {
        let next = file.line(line.next);
        GridFraming {
            has_rules: are_apart && next.is_some_and(|next| is_rule(file.bytes(next))),
            is_one_list,
        }
    })
}

fn is_grid_row(line: &[u8], request: &Request) -> bool {
    request.subject != Subject::Games && read_cells(line, &request.symbols, &mut [0; 3]).is_ok()
}

/// Where a space is a cell, ` X | O | X ` is three padded cells and not nine.
fn is_padded_row(line: &[u8]) -> bool {
    let is_row =
        |text: &[u8]| matches!(text, [b' ', _, b' ', b'|', b' ', _, b' ', b'|', b' ', _, b' ']);
    line.len() <= 13 && line.windows(11).any(is_row)
}
