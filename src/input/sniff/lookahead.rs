//! The start of a file, as lines and rows. It reads more of the file only when it is asked for it.

use std::{borrow::Cow, ops::Range};

use crate::{
    input::{
        frame::Cursor,
        vocabulary::{ColumnName, Dialect, Field, Recovery, Syntax},
    },
    notation::token::bare,
};

/// What may stand between columns, likeliest first.
pub(crate) const DELIMITERS: &[u8] = b"\t,;|/ ";

/// The most bytes that the top of a file and its first record may take together.
const MAX_TOP: usize = 9 * 1024 * 1024;

/// What follows the text at hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    More,
    Nothing,
    /// More, but the text is already longer than any record.
    TooMuch,
}

#[derive(Clone, Copy)]
pub(super) struct Line {
    pub start: usize,
    pub end: usize,
    /// Where the next line starts.
    pub next: usize,
}

/// A line that has been split at one delimiter. With quotes it may take in the lines below.
pub(super) struct Row {
    pub line: Line,
    pub delimiter: Option<u8>,
    pub width: usize,
    pub fields: Vec<Range<usize>>,
}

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

    pub(super) fn line(&mut self, start: usize) -> Option<Line> {
        self.read_until(|text| {
            let mut cursor = Cursor { at: start, ..Cursor::new(text) };
            cursor.next_line().map(|line| Line { start, end: line.end, next: cursor.at })
        })
    }

    /// The first line from `start` on that `is_wanted`.
    pub(super) fn find_line(
        &mut self,
        start: usize,
        is_wanted: impl Fn(&[u8]) -> bool,
    ) -> Option<Line> {
        let mut line = self.line(start)?;
        while !is_wanted(self.bytes(line)) {
            line = self.line(line.next)?;
        }
        Some(line)
    }

    /// `line` as a row under each delimiter that it has, and then as one field.
    pub(super) fn rows(&mut self, line: Line) -> Vec<Row> {
        let text = self.bytes(line);
        // After a quote, the first delimiter may be on a later line.
        let may_have = |delimiter: &&u8| text.contains(delimiter) || text.starts_with(b"\"");
        let delimiters = Vec::from_iter(DELIMITERS.iter().filter(may_have).copied().map(Some));
        let rows =
            delimiters.into_iter().chain([None]).filter_map(|delimiter| self.row(line, delimiter));
        rows.filter(|row| row.width > 1 || row.delimiter.is_none()).collect()
    }

    /// The row that starts with `line`, if it is well formed under this delimiter.
    pub(super) fn row(&mut self, line: Line, delimiter: Option<u8>) -> Option<Row> {
        let dialect = Dialect { delimiter, is_multiline: self.is_multiline };
        let row = self.read_until(|text| {
            let (mut cursor, mut fields) = (Cursor { at: line.next, ..Cursor::new(text) }, vec![]);
            match dialect.split(&mut cursor, line.start..line.end, &mut fields) {
                Err(fault) if fault.recovery == Recovery::MoreInput => None,
                Ok(split) if split.defect.is_none() => {
                    let line = Line { end: split.span.end, next: cursor.at, ..line };
                    Some(Some(Row { line, delimiter, width: split.width, fields }))
                }
                _ => Some(None),
            }
        })??;
        // The commas of a list are no delimiters.
        let first = self.text[row.fields.first().cloned().unwrap_or_default()].trim_ascii_start();
        let count = |brackets: &[u8]| first.iter().filter(|byte| brackets.contains(byte)).count();
        let cuts_a_list = matches!(first, [b'[' | b'(', ..]) && count(b"[(") > count(b"])");
        (delimiter.is_none() || !cuts_a_list).then_some(row)
    }

    pub(super) fn bytes(&self, line: Line) -> &[u8] {
        &self.text[line.start..line.end]
    }

    pub(super) fn names(&self, row: &Row) -> Vec<ColumnName> {
        self.split(row).map(|field| bare(&field.text().unwrap_or_default()).to_vec()).collect()
    }

    /// The value of each field.
    pub(super) fn fields(&self, row: &Row) -> Vec<Cow<'_, [u8]>> {
        self.split(row).map(Field::value).collect()
    }

    fn split(&self, row: &Row) -> impl Iterator<Item = Field<'_>> {
        row.fields.iter().map(|range| Field::new(&self.text, range.clone(), Syntax::Csv))
    }
}
