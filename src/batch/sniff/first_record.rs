//! The first good record of a file, which shows the shape of them all.
//!
//! A line goes in. If a board or a game can be read from it, the [`FirstRecord`] that comes out has
//! the file's delimiter and width, or says that boards take three lines.

use super::{
    columns::ColumnEvidence,
    header::Header,
    lookahead::{COLUMN_DELIMITERS, Ending, LineSpan, Lookahead, SplitRow},
};
use crate::{
    batch::{
        frame::{MAX_RECORD, line::is_rule},
        vocabulary::{Cause, Fault, GridFraming, Request, Subject},
    },
    notation::cells::read_cells,
};

/// The record that the framing of a file is taken from.
pub(super) enum FirstRecord {
    Row(SplitRow),
    Grid(GridFraming),
}

impl FirstRecord {
    /// The good record that starts with `line`, if one does.
    pub fn at(
        file: &mut Lookahead,
        line: LineSpan,
        header: Option<&Header>,
        request: &Request,
    ) -> Option<Self> {
        match good_row(file, line, header, request) {
            Some(row) => Some(Self::Row(row)),
            None => good_grid(file, line, request).map(Self::Grid),
        }
    }

    /// The bad record that stands in for a good one, in a file that has no header and only these
    /// `bad_lines` from the offset `start` on. Under `--keep-going` each still gets its answer.
    ///
    /// It fails unless it is clear where each bad record ends, and is `None` if there is no record.
    pub fn stand_in(
        file: &mut Lookahead,
        start: usize,
        bad_lines: &[LineSpan],
        request: &Request,
    ) -> Result<Option<Self>, Fault> {
        let Some(&first) = bad_lines.first() else { return Self::without_lines(file, start) };
        if let Some(grid) = grid_from(file, first, request) {
            return Ok(Some(Self::Grid(grid)));
        }
        let is_record = |&line: &LineSpan| is_surely_one_record(file.bytes(line));
        let are_ends_clear = request.subject == Subject::Games || bad_lines.iter().all(is_record);
        let are_whole_lines = are_ends_clear && request.column.is_none();
        if are_whole_lines && let Some(row) = file.row(first, None) {
            return Ok(Some(Self::Row(row)));
        }
        let is_binary = file.bytes(first).contains(&0);
        let cause = if is_binary { Cause::Binary } else { Cause::NoRecord(request.subject) };
        Err(Fault::fatal(cause, first.start))
    }

    /// The stand-in for a file in which the search met no line from `start` on.
    fn without_lines(file: &mut Lookahead, start: usize) -> Result<Option<Self>, Fault> {
        if file.ending == Ending::TooMuch {
            let is_one_line = file.text.len() - start > MAX_RECORD;
            let cause = if is_one_line { Cause::LongRecord } else { Cause::LongTop };
            return Err(Fault::fatal(cause, start));
        }
        // A line that is left can only be `end`. As a row it gets a framer, which checks that no
        // board follows.
        let Some(end) = file.line(start) else { return Ok(None) };
        Ok(file.row(end, None).map(Self::Row))
    }
}

/// `line` as a row, split at the first delimiter under which it holds a board or a game.
fn good_row(
    file: &mut Lookahead,
    line: LineSpan,
    header: Option<&Header>,
    request: &Request,
) -> Option<SplitRow> {
    if is_padded_grid_row(file.bytes(line)) {
        return None;
    }
    let rows = possible_rows(file, line, header, request);
    let names = header.map_or(&[][..], |header| &header.names);
    rows.into_iter().find(|row| {
        let evidence = ColumnEvidence { request, names, fields: &file.fields(row) };
        evidence.has_good_record()
    })
}

/// The ways in which `line` may be split. Under a header, it must have the shape of that.
fn possible_rows(
    file: &mut Lookahead,
    line: LineSpan,
    header: Option<&Header>,
    request: &Request,
) -> Vec<SplitRow> {
    // With nothing to say otherwise, the commas of `5,1,9` stand between moves and not columns.
    let is_bare_game = request.subject == Subject::Games && request.column.is_none();
    match header {
        _ if !request.has_columns() => Vec::from_iter(file.row(line, None)),
        Some(header) => {
            let row = file.row(line, header.row.delimiter);
            Vec::from_iter(row.filter(|row| row.width == header.row.width))
        }
        None if is_bare_game => Vec::from_iter(file.row(line, None)),
        None => file.rows(line),
    }
}

/// The grid that starts with `line`. One row of three cells may be a word or a damaged board, so it
/// takes two to show a grid.
fn good_grid(file: &mut Lookahead, line: LineSpan, request: &Request) -> Option<GridFraming> {
    let grid = grid_from(file, line, request)?;
    let second_row = file.find_line(line.next, |line| !(grid.has_rules && is_rule(line)))?;
    if is_grid_row(file.bytes(second_row), request) { Some(grid) } else { None }
}

/// The grid that would start with `line`, if that is a row of three cells.
fn grid_from(file: &mut Lookahead, line: LineSpan, request: &Request) -> Option<GridFraming> {
    let text = file.bytes(line);
    let is_one_list = text.starts_with(b"[[");
    let row = if is_one_list { &text[1..] } else { text };
    if !is_grid_row(row, request) {
        return None;
    }
    // Under joined cells such as `XO-`, the line `---` is a row and not a rule.
    let are_cells_apart = text.trim_ascii().iter().any(|byte| COLUMN_DELIMITERS.contains(byte));
    let is_above_rule = file.line(line.next).is_some_and(|next| is_rule(file.bytes(next)));
    Some(GridFraming { has_rules: are_cells_apart && is_above_rule, is_one_list })
}

fn is_grid_row(line: &[u8], request: &Request) -> bool {
    request.subject != Subject::Games && read_cells(line, &request.symbols, &mut [0; 3]).is_ok()
}

/// Whether `line` is like ` X | O | X `, with or without a border. Where a space is a cell, that
/// would fit a whole board too.
fn is_padded_grid_row(line: &[u8]) -> bool {
    let is_row =
        |text: &[u8]| matches!(text, [b' ', _, b' ', b'|', b' ', _, b' ', b'|', b' ', _, b' ']);
    line.len() <= "| X | O | X |".len() && line.windows(" X | O | X ".len()).any(is_row)
}

/// Whether a bad `line` can only be one failed board. A short line may be the row of a grid, so may
/// one of wide characters, and a line with delimiters may be a header.
fn is_surely_one_record(line: &[u8]) -> bool {
    let may_be_grid_row = line.len() <= 4 || !line.is_ascii();
    !may_be_grid_row && !line.iter().any(|byte| COLUMN_DELIMITERS.contains(byte))
}
