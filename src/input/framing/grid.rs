//! Three lines for each board.

use fearless_simd::{Level, dispatch, mask8x64, prelude::*, u8x64};

use super::{Dialect, Frame, Framed, Framer};
use crate::input::{
    Cause, Cursor, Fault, Recovery, Request,
    cursor::lines_from_end,
    masks::{equal, padded},
    preamble::{FILLER, is_blank, is_blank_cells, is_end, is_rule},
};

#[derive(Debug, Default)]
pub(crate) struct Grid {
    pub separator: Option<u8>,
    /// How many fields each row has.
    pub width: usize,
    /// Whether rules such as `---+---+---` stand between the rows.
    pub has_rules: bool,
    /// Whether the three lines are one list, as NumPy prints a matrix.
    pub is_one_list: bool,
}

impl Framer<'_> {
    pub(super) fn next_grid(&mut self, grid: &Grid, cursor: &mut Cursor) -> Framed {
        let (request, text) = (self.request, cursor.text);
        let skips = |line: &[u8]| is_blank(line) && !is_blank_cells(line, 3, &request.symbols);
        let Some(mut line) = self.first_line(cursor, skips)? else { return Ok(None) };
        let (start, mut defect) = (line.start, None);
        let dialect = Dialect { separator: grid.separator, is_multiline: false };
        for row in 0..3 {
            let is_inner_rule = |line: &[u8]| grid.has_rules && is_rule(line);
            if row > 0 {
                let cut_off = Fault::cut_off(Cause::MissingRows(row), line.start);
                let mut lines = std::iter::from_fn(|| cursor.next_line());
                line = lines.find(|line| !is_inner_rule(&text[line.clone()])).ok_or(cut_off)?;
                if skips(&text[line.clone()]) {
                    return Err(Fault::fatal(Cause::BlankInside(request.subject), line.start));
                } else if is_end(&text[line.clone()], request) {
                    return Err(Fault::fatal(Cause::MissingRows(row), line.start));
                }
            }
            let first = self.fields.len();
            let split = self.splitter.split(cursor, line.clone(), dialect, &mut self.fields)?;
            // Rows that ran together or fell apart leave the rest out of step.
            let is_one_row = split.width.abs_diff(grid.width) <= 1;
            match self.check_row(split, grid.width, first, text) {
                None => {
                    self.fields.truncate(first + self.value.end);
                    self.fields.drain(first..first + self.value.start);
                }
                Some(fault) if is_one_row => defect = defect.or(Some(fault)),
                Some(fault) => return Err(Fault { recovery: Recovery::Never, ..fault }),
            }
        }
        let span = start..line.end;
        if grid.is_one_list {
            self.fields.clear();
            self.fields.push(span.clone());
        }
        Ok(Some(Frame { span, defect, count: None }))
    }
}

impl Grid {
    /// The start of the last grid in `text`, whole or not, by counting the lines before it.
    pub(super) fn last_grid(&self, text: &[u8], request: &Request) -> Option<usize> {
        // Counting would take a rule for a row, and would miss a row of blank cells.
        if self.has_rules || request.symbols.has_blank() {
            return None;
        }
        let lines = dispatch!(Level::new(), simd => count_filled_lines(simd, text))?;
        let mut filled = lines_from_end(text).filter(|(_, line)| !is_blank(line));
        filled.nth(lines.checked_sub(1)? % 3).map(|(start, _)| start)
    }
}

/// How many whole lines of `text` are not blank, or `None` if it has quotes.
#[inline(always)]
fn count_filled_lines<S: Simd>(simd: S, text: &[u8]) -> Option<usize> {
    let (chunks, tail) = text.as_chunks::<64>();
    let (mut count, mut carry, mut quotes) = (0, false, mask8x64::splat(simd, false));
    for chunk in chunks.iter().chain([&padded(tail, b' ')]) {
        let bytes = u8x64::load_array_ref(simd, chunk);
        let mut filler = mask8x64::splat(simd, false);
        for byte in FILLER {
            filler |= bytes.simd_eq(byte);
        }
        quotes |= bytes.simd_eq(b'"');
        let inside = !equal(bytes, b'\n');
        let content = inside & !filler.to_bitmask();
        // A content bit, added to its line's run of ones, carries into the bit of the line end.
        let sum = u128::from(inside) + u128::from(content) + u128::from(carry);
        carry = sum >> 64 > 0;
        count += (sum as u64 & !inside).count_ones() as usize;
    }
    quotes.all_false().then_some(count)
}
