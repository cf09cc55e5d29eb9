//! A row to its fields, by RFC 4180. The fields are ranges of the text, quotes included.

use std::ops::Range;

use super::cursor::{Cursor, without_returns};
use crate::input::vocabulary::{Cause, Dialect, Fault, Recovery};

pub(crate) const MAX_COLUMNS: usize = 100_000;

/// What became of a row.
pub(crate) struct Split {
    pub span: Range<usize>,
    /// How many fields it has.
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
    ) -> Result<Split, Fault> {
        let (text, first_line_end) = (cursor.text, line.end);
        let delimiter = self.delimiter.unwrap_or(b'\n');
        let twin = if delimiter == b' ' { b'\t' } else { delimiter };
        let mut split = Split { span: line.clone(), width: 0, defect: None };
        let (mut start, mut may_be_binary) = (line.start, false);
        while start <= split.span.end {
            let is_quoted = text[start] == b'"';
            let unquoted =
                if is_quoted { self.pass_quotes(cursor, start, &mut split)? } else { start };
            let mut end = unquoted;
            while end < split.span.end && text[end] != delimiter && text[end] != twin {
                may_be_binary |= text[end] <= b'\r';
                end += 1;
            }
            may_be_binary |= is_quoted;
            if may_be_binary
                && text[unquoted..end].contains(&b'\r')
                && !text[line.clone()].contains(&0)
            {
                return Err(Fault::fatal(Cause::MixedLineEnds, start));
            }
            // A whole line such as `"x","o",…` is a list, and no quoted field.
            let may_go_on = !is_quoted || self.delimiter.is_none() && end == first_line_end;
            if !may_go_on && !text[unquoted..end].trim_ascii().is_empty() {
                split.defect.get_or_insert_with(|| Fault::new(Cause::AfterQuote, start));
            }
            if delimiter != b' ' || start < end {
                if split.width < MAX_COLUMNS {
                    fields.push(start..end);
                }
                split.width += 1;
            }
            start = end + 1;
        }
        if may_be_binary && memchr::memchr(0, &text[split.span.clone()]).is_some() {
            split.defect = Some(Fault::new(Cause::Binary, line.start));
        }
        // A stray quote may have swallowed any number of records.
        match split.defect.take_if(|_| split.span.end > first_line_end) {
            Some(fault) => Err(fault.with(Recovery::Never)),
            None => Ok(split),
        }
    }

    /// The end of the quotes that open at `start`. The row takes in the lines up to there.
    fn pass_quotes(
        self,
        cursor: &mut Cursor,
        start: usize,
        row: &mut Split,
    ) -> Result<usize, Fault> {
        let text = if self.is_multiline { cursor.text } else { &cursor.text[..cursor.at] };
        let mut quotes = memchr::memchr_iter(b'"', &text[start + 1..]).map(|at| start + 1 + at);
        while let Some(quote) = quotes.next() {
            if text.get(quote + 1) == Some(&b'"') {
                quotes.next();
            } else if quote < row.span.end {
                return Ok(quote + 1);
            } else if let Some(rest) = memchr::memchr(b'\n', &text[quote..]) {
                cursor.move_to(quote + rest + 1);
                row.span.end = without_returns(text, quote..quote + rest).end;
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
