//! The start of a file, as lines and rows. It reads more of the file only when it is asked for it.

use std::{borrow::Cow, ops::Range};

use super::{Cursor, Field, Recovery, Syntax, framing::Dialect};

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
    fields: Vec<Range<usize>>,
}

pub(crate) struct Lookahead<'a> {
    pub text: Vec<u8>,
    pub(super) ending: Ending,
    read_more: &'a mut dyn FnMut(&mut Vec<u8>) -> Ending,
}

impl<'a> Lookahead<'a> {
    /// `read_more` appends to the text, and says what follows it.
    pub fn new(read_more: &'a mut dyn FnMut(&mut Vec<u8>) -> Ending) -> Self {
        Self { text: Vec::new(), ending: Ending::More, read_more }
    }

    /// Reads on until `find` finds something in the text, or there is no more to read.
    pub(super) fn read_until<T>(&mut self, mut find: impl FnMut(&[u8]) -> Option<T>) -> Option<T> {
        loop {
            match find(&self.text) {
                None if self.ending == Ending::More => {
                    self.ending = (self.read_more)(&mut self.text);
                }
                found => return found,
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

    /// The row that starts with `line`, if it is well formed in this dialect.
    pub(super) fn row(&mut self, line: Line, dialect: Dialect) -> Option<Row> {
        let row = self.read_until(|text| {
            let (mut cursor, mut fields) = (Cursor { at: line.next, ..Cursor::new(text) }, vec![]);
            match dialect.split(&mut cursor, line.start..line.end, &mut fields) {
                Err(fault) if fault.recovery == Recovery::MoreInput => None,
                Ok(split) if split.defect.is_none() => {
                    let line = Line { end: split.span.end, next: cursor.at, ..line };
                    Some(Some(Row {
                        line,
                        delimiter: dialect.delimiter,
                        width: split.width,
                        fields,
                    }))
                }
                _ => Some(None),
            }
        });
        row.flatten()
    }

    pub(super) fn bytes(&self, line: Line) -> &[u8] {
        &self.text[line.start..line.end]
    }

    pub(super) fn first_field(&self, row: &Row) -> &[u8] {
        &self.text[row.fields.first().cloned().unwrap_or_default()]
    }

    /// The text of each field, unquoted.
    pub(super) fn fields(&self, row: &Row) -> Vec<Cow<'_, [u8]>> {
        let field = |range: &Range<usize>| Field::new(&self.text, range.clone(), Syntax::Csv);
        row.fields.iter().map(|range| field(range).text().unwrap_or_default()).collect()
    }
}
