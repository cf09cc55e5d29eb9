//! Splitting one row of a table into fields, by RFC 4180.
//!
//! The row's first line goes in. Its fields come out as ranges of the text, quotes included. If a
//! quoted field holds line ends, the row takes in the lines below.

use std::ops::Range;

use super::cursor::{Cursor, without_returns};
use crate::batch::vocabulary::{Cause, Dialect, Fault, Recovery};

/// The most columns that a file may have.
pub(crate) const MAX_COLUMNS: usize = 100_000;

/// What splitting has found out about a row, besides its fields.
pub(crate) struct RowShape {
    pub span: Range<usize>,
    /// How many fields the row has.
    pub width: usize,
    pub defect: Option<Fault>,
}

impl Dialect {
    /// Splits the row that starts with `line`, which `cursor` has just passed, and appends its
    /// fields to `fields`, up to [`MAX_COLUMNS`].
    #[inline(always)]
    pub fn split(
        self,
        cursor: &mut Cursor,
        line: Range<usize>,
        fields: &mut Vec<Range<usize>>,
    ) -> Result<RowShape, Fault> {
        let text = cursor.text;
        // No line holds a line feed, so with that as the delimiter a line is one field.
        let delimiter = self.delimiter.unwrap_or(b'\n');
        let is_spaced = delimiter == b' ';
        let other_delimiter = if is_spaced { b'\t' } else { delimiter };
        let is_delimiter = |byte: u8| byte == delimiter || byte == other_delimiter;

        let mut row = RowShape { span: line.clone(), width: 0, defect: None };
        // Only a row with a quote or a control character needs the searches for CR and NUL.
        let mut needs_checks = false;
        let mut start = line.start;
        while start <= row.span.end {
            let is_quoted = text[start] == b'"';
            needs_checks |= is_quoted;
            let unquoted_start =
                if is_quoted { self.pass_quotes(cursor, start, &mut row)? } else { start };
            let mut end = unquoted_start;
            while end < row.span.end && !is_delimiter(text[end]) {
                needs_checks |= text[end] <= b'\r';
                end += 1;
            }
            if needs_checks {
                let unquoted = &text[unquoted_start..end];
                // A line with a NUL is reported as binary data below, whatever else it holds.
                let has_stray_return =
                    unquoted.contains(&b'\r') && !text[line.clone()].contains(&0);
                if has_stray_return {
                    return Err(Fault::fatal(Cause::MixedLineEnds, start));
                }
                // A whole line such as `"x","o",…` is a list, and no quoted field.
                let is_whole_line = self.delimiter.is_none() && end == line.end;
                let must_end_at_quote = is_quoted && !is_whole_line;
                if must_end_at_quote && !unquoted.trim_ascii().is_empty() {
                    row.defect.get_or_insert_with(|| Fault::new(Cause::AfterQuote, start));
                }
            }
            let is_between_spaces = is_spaced && start == end;
            if !is_between_spaces {
                if row.width < MAX_COLUMNS {
                    fields.push(start..end);
                }
                row.width += 1;
            }
            start = end + 1;
        }
        if needs_checks && memchr::memchr(0, &text[row.span.clone()]).is_some() {
            row.defect = Some(Fault::new(Cause::Binary, line.start));
        }
        // In a bad row of several lines, a stray quote may have swallowed any number of records.
        if row.span.end > line.end
            && let Some(fault) = row.defect
        {
            return Err(fault.with_recovery(Recovery::Never));
        }
        Ok(row)
    }

    /// The offset after the quote that closes the one at `start`. If that is on a later line, `row`
    /// and `cursor` go on to the end of that line.
    fn pass_quotes(
        self,
        cursor: &mut Cursor,
        start: usize,
        row: &mut RowShape,
    ) -> Result<usize, Fault> {
        let text = if self.is_multiline { cursor.text } else { &cursor.text[..cursor.at] };
        let mut quotes = memchr::memchr_iter(b'"', &text[start + 1..]).map(|at| start + 1 + at);
        while let Some(quote) = quotes.next() {
            let is_doubled = text.get(quote + 1) == Some(&b'"');
            if is_doubled {
                quotes.next();
            } else if quote < row.span.end {
                return Ok(quote + 1);
            } else if let Some(rest_of_line) = memchr::memchr(b'\n', &text[quote..]) {
                let line_end = quote + rest_of_line;
                cursor.move_to(line_end + 1);
                row.span.end = without_returns(text, quote..line_end).end;
                return Ok(quote + 1);
            }
        }
        if self.is_multiline {
            return Err(Fault::cut_off(Cause::OpenQuote, row.span.start));
        }
        row.defect.get_or_insert_with(|| Fault::new(Cause::OpenQuote, row.span.start));
        Ok(row.span.end)
    }
}
