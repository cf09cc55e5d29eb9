//! The start of a file, as lines and rows.
//!
//! A way to read more text goes in. Lines and rows come out at any offset and as often as they are
//! asked for, as sniffing tries several readings. No more is read than a question needs: the writer
//! of a pipe may be waiting for its first answer.

use std::{borrow::Cow, ops::Range};

use crate::{
    batch::{
        frame::Cursor,
        vocabulary::{ColumnName, Dialect, Fault, Field, Recovery, Syntax},
    },
    notation::token::bare,
};

/// What may stand between columns, likeliest first.
pub(crate) const COLUMN_DELIMITERS: &[u8] = b"\t,;|/ ";

/// The most bytes that the top of a file and its first record may take together.
const MAX_TOP: usize = 9 * 1024 * 1024;

/// What follows the text at hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    More,
    EndOfFile,
    /// More follows, but the text is already past the limit for an unfinished record.
    TooMuch,
}

/// Where a line is, or a row of several lines.
#[derive(Clone, Copy)]
pub(super) struct LineSpan {
    pub start: usize,
    /// Where the line end starts.
    pub end: usize,
    /// Where the next line starts.
    pub next: usize,
}

/// A line that has been split at one delimiter. With quotes it may take in the lines below.
pub(super) struct SplitRow {
    pub span: LineSpan,
    /// `None` if the whole line is one field.
    pub delimiter: Option<u8>,
    pub width: usize,
    /// The fields as they are written, up to the limit on columns.
    pub fields: Vec<Range<usize>>,
}

/// As much of a file as sniffing has had to read.
pub(crate) struct Lookahead<'a> {
    pub text: Vec<u8>,
    pub(super) ending: Ending,
    /// Whether a quoted field may hold line ends.
    pub(super) is_multiline: bool,
    read_more: &'a mut dyn FnMut(&mut Vec<u8>) -> Ending,
}

impl<'a> Lookahead<'a> {
    /// `read_more` appends to the text, and says what follows it.
    pub fn new(read_more: &'a mut dyn FnMut(&mut Vec<u8>) -> Ending) -> Self {
        Self { text: Vec::new(), ending: Ending::More, is_multiline: true, read_more }
    }

    /// Reads on until `find` finds something in the text, or there is no more to read.
    pub(super) fn read_until<T>(&mut self, mut find: impl FnMut(&[u8]) -> Option<T>) -> Option<T> {
        loop {
            // How far the last read went past the limit is chance, so that text is not looked at.
            let found = find(&self.text[..self.text.len().min(MAX_TOP)]);
            if found.is_some() || self.ending != Ending::More {
                return found;
            }
            self.ending = (self.read_more)(&mut self.text);
            if self.text.len() > MAX_TOP {
                self.ending = Ending::TooMuch;
            }
        }
    }

    /// The line that starts at the offset `start`, if the file has one there.
    pub(super) fn line(&mut self, start: usize) -> Option<LineSpan> {
        self.read_until(|text| {
            let mut cursor = Cursor { at: start, ..Cursor::new(text) };
            let end = cursor.next_line()?.end;
            Some(LineSpan { start, end, next: cursor.at })
        })
    }

    /// The first line from `start` on that `is_wanted`.
    pub(super) fn find_line(
        &mut self,
        start: usize,
        is_wanted: impl Fn(&[u8]) -> bool,
    ) -> Option<LineSpan> {
        let mut line = self.line(start)?;
        while !is_wanted(self.bytes(line)) {
            line = self.line(line.next)?;
        }
        Some(line)
    }

    /// `line` as a row under each delimiter that splits it, likeliest first, and then as one field.
    pub(super) fn rows(&mut self, line: LineSpan) -> Vec<SplitRow> {
        // After a quote, the first delimiter may be on a later line.
        let starts_with_quote = self.bytes(line).starts_with(b"\"");
        let mut rows = Vec::new();
        for &delimiter in COLUMN_DELIMITERS {
            if starts_with_quote || self.bytes(line).contains(&delimiter) {
                rows.extend(self.row(line, Some(delimiter)).filter(|row| row.width > 1));
            }
        }
        rows.extend(self.row(line, None));
        rows
    }

    /// The row that starts with `line`, if it is well formed under this delimiter.
    pub(super) fn row(&mut self, line: LineSpan, delimiter: Option<u8>) -> Option<SplitRow> {
        let dialect = Dialect { delimiter, is_multiline: self.is_multiline };
        let split = self.read_until(|text| match split_row(text, line, dialect) {
            Err(fault) if fault.recovery == Recovery::MoreInput => None,
            split => Some(split),
        });
        let row = split?.ok()?;
        let first_field = &self.text[row.fields.first().cloned().unwrap_or_default()];
        // The commas of `[5, 1, 9]` are no delimiters.
        let cuts_a_list = delimiter.is_some() && is_unfinished_list(first_field);
        if cuts_a_list { None } else { Some(row) }
    }

    pub(super) fn bytes(&self, line: LineSpan) -> &[u8] {
        &self.text[line.start..line.end]
    }

    /// The fields of `row` as names, without quotes and padding.
    pub(super) fn names(&self, row: &SplitRow) -> Vec<ColumnName> {
        self.split(row).map(|field| bare(&field.text().unwrap_or_default()).to_vec()).collect()
    }

    /// The fields of `row`, as a board or a game would be read from them.
    pub(super) fn fields(&self, row: &SplitRow) -> Vec<Cow<'_, [u8]>> {
        self.split(row).map(Field::value).collect()
    }

    fn split(&self, row: &SplitRow) -> impl Iterator<Item = Field<'_>> {
        row.fields.iter().map(|range| Field::new(&self.text, range.clone(), Syntax::Csv))
    }
}

/// Splits the row that starts with `line`. Any defect of it is an error.
fn split_row(text: &[u8], line: LineSpan, dialect: Dialect) -> Result<SplitRow, Fault> {
    let mut cursor = Cursor { at: line.next, ..Cursor::new(text) };
    let mut fields = Vec::new();
    let shape = dialect.split(&mut cursor, line.start..line.end, &mut fields)?;
    if let Some(defect) = shape.defect {
        return Err(defect);
    }
    let span = LineSpan { start: line.start, end: shape.span.end, next: cursor.at };
    Ok(SplitRow { span, delimiter: dialect.delimiter, width: shape.width, fields })
}

/// Whether `field` starts with a bracket, and opens more of them than it closes.
fn is_unfinished_list(field: &[u8]) -> bool {
    let count = |brackets: &[u8]| field.iter().filter(|byte| brackets.contains(byte)).count();
    matches!(field.trim_ascii_start(), [b'[' | b'(', ..]) && count(b"[(") > count(b"])")
}
