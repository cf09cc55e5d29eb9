//! Framing boards that take three lines each.
//!
//! Lines go in, and each record comes out with a field for each row of its board. Only counting
//! says where a board starts, so a lost row is fatal: every later board would be out of step.

use std::ops::Range;

use super::{
    Frame, Framer, NextFrame,
    cursor::Cursor,
    line::{is_blank, is_end, is_rule},
};
use crate::{
    batch::vocabulary::{Cause, Fault, GridFraming, Subject},
    notation::cells::read_cells,
};

impl Framer<'_> {
    #[inline]
    pub(super) fn next_grid(&mut self, grid: &GridFraming, cursor: &mut Cursor) -> NextFrame {
        let request = self.request;
        let text = cursor.text;
        // Where a blank is a cell, three blanks are a row.
        let is_gap = |line: &[u8]| {
            is_blank(line) && read_cells(line, &request.symbols, &mut [0; 3]).is_err()
        };
        let Some(mut line) = self.first_line(cursor, is_gap)? else { return Ok(None) };
        let start = line.start;
        self.fields.push(line.clone());
        for rows_found in 1..3 {
            let Some(next) = next_row(grid, cursor) else {
                return Err(Fault::cut_off(Cause::MissingRows(rows_found), line.start));
            };
            line = next;
            let row = &text[line.clone()];
            if is_gap(row) {
                return Err(Fault::fatal(Cause::BlankInside(request.subject), line.start));
            }
            if request.subject == Subject::Boards && is_end(row) {
                return Err(Fault::fatal(Cause::MissingRows(rows_found), line.start));
            }
            self.fields.push(line.clone());
        }
        let span = start..line.end;
        if grid.is_one_list {
            // The outer brackets close only on the last line, so no line can be read alone.
            self.fields.clear();
            self.fields.push(span.clone());
        }
        Ok(Some(Frame { span, defect: None, count: None }))
    }
}

/// Moves past the next line that is no rule of the grid, and returns that line.
#[inline(always)]
fn next_row(grid: &GridFraming, cursor: &mut Cursor) -> Option<Range<usize>> {
    loop {
        let line = cursor.next_line()?;
        let is_skipped = grid.has_rules && is_rule(&cursor.text[line.clone()]);
        if !is_skipped {
            return Some(line);
        }
    }
}
