//! The first lines of a file, read one at a time while its schema is unknown.

use std::ops::Range;

use crate::{
    input::{
        Cause, Cursor, Fault, MAX_RECORD, Recovery, Request, Subject,
        framing::{Dialect, MAX_COLUMNS, Splitter},
        preamble::{is_blank, is_blank_cells, is_comment, is_declaration},
        record::{Field, Syntax},
    },
    notation::token::bare,
};

/// How far to look for a good record, in lines that are neither blank nor comments.
const MAX_LINES: usize = 1000;

/// What may part the columns of a table, likeliest first. Prose has the last two as well.
pub(super) const COLUMN_SEPARATORS: [u8; 6] = *b"\t,;|/ ";

/// How files that are not text start.
const PACKED: [(&[u8], &str); 6] = [
    (b"\x1f\x8b", "gzip"),
    (b"PK\x03\x04", "zip"),
    (b"\x28\xb5\x2f\xfd", "zstd"),
    (b"\xfd7zXZ", "xz"),
    (b"BZh91AY", "bzip2"),
    (b"PAR1\x15", "Parquet"),
];

/// What follows the text at hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    More,
    Nothing,
    /// More, but the text is already longer than any record.
    TooMuch,
}

pub(super) enum Stop {
    NeedMore,
    Fault { fault: Fault, names: Vec<Vec<u8>> },
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::Fault { fault, names: Vec::new() }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    pub text: &'a [u8],
    pub start: usize,
    /// The cursor just past it.
    pub after: Cursor<'a>,
}

/// A line as the row of a table.
#[derive(Clone, Debug)]
pub(super) struct Row<'a> {
    pub separator: Option<u8>,
    /// The text of each field, unquoted.
    pub fields: Vec<Vec<u8>>,
    pub span: Range<usize>,
    pub after: Cursor<'a>,
}

impl Row<'_> {
    /// Its fields as the names of columns.
    pub fn names(&self) -> Vec<Vec<u8>> {
        self.fields.iter().map(|field| bare(field).to_vec()).collect()
    }
}

pub(super) struct Leading<'a> {
    pub request: &'a Request,
    pub cursor: Cursor<'a>,
    pub ending: Ending,
    /// The lines so far that are neither blank nor comments.
    pub lines: Vec<Line<'a>>,
    pub is_arff: bool,
    splitter: Splitter,
    /// The text that the last row with a quoted line end took up, or may have.
    quoted: Range<usize>,
}

impl<'a> Leading<'a> {
    pub fn new(text: &'a [u8], ending: Ending, request: &'a Request) -> Self {
        let (cursor, splitter) = (Cursor::new(text), Splitter::default());
        Self { request, cursor, ending, lines: Vec::new(), is_arff: false, splitter, quoted: 0..0 }
    }

    pub fn check_is_text(&self) -> Result<(), Fault> {
        let packed = PACKED.iter().find(|(magic, _)| self.cursor.text.starts_with(magic));
        packed.map_or(Ok(()), |(_, name)| Err(Fault::fatal(Cause::Packed(name), 0)))
    }

    /// Moves past blank lines and comments.
    pub fn pass_comments(&mut self) {
        let (mut ahead, symbols) = (self.cursor, &self.request.symbols);
        while let Some(line) = ahead.next_line() {
            let line = &ahead.text[line];
            let is_cells = || [9, 3].iter().any(|&cells| is_blank_cells(line, cells, symbols));
            let is_skipped = is_comment(line, symbols) || is_blank(line) && !is_cells();
            if !is_skipped {
                break;
            }
            self.is_arff |= is_declaration(line);
            self.cursor = ahead;
        }
    }

    /// The next line that is neither blank nor a comment.
    pub fn next(&mut self) -> Result<Option<Line<'a>>, Stop> {
        self.pass_comments();
        let line =
            if self.lines.len() < MAX_LINES { self.line_at_cursor(self.cursor)? } else { None };
        self.cursor = line.map_or(self.cursor, |line| line.after);
        self.lines.extend(line);
        Ok(line)
    }

    /// The line at `cursor`, whatever it holds.
    pub fn line_at_cursor(&self, mut cursor: Cursor<'a>) -> Result<Option<Line<'a>>, Stop> {
        let start = cursor.at;
        let too_long = || Err(Fault::fatal(Cause::LongRecord, start).into());
        match (cursor.next_line(), self.ending) {
            (Some(line), _) if line.len() > MAX_RECORD => too_long(),
            (Some(line), _) => Ok(Some(Line { text: &cursor.text[line], start, after: cursor })),
            (None, Ending::More) => Err(Stop::NeedMore),
            (None, Ending::TooMuch) if cursor.rest().len() > MAX_RECORD => too_long(),
            (None, Ending::TooMuch) if self.lines.is_empty() => {
                Err(Fault::fatal(Cause::LongPreamble, start).up_to(start).into())
            }
            (None, _) => Ok(None),
        }
    }

    /// The row that starts with `line`, if it is well formed under this separator.
    pub fn row(&mut self, line: Line<'a>, separator: Option<u8>) -> Result<Option<Row<'a>>, Stop> {
        let (mut after, mut fields) = (line.after, Vec::new());
        // Following the quotes from every line of a long quoted text would take quadratic time.
        let is_quoted = self.quoted.start < line.start && line.start < self.quoted.end;
        let is_multiline = !is_quoted && !self.is_arff && self.request.subject != Subject::Cows;
        let (span, dialect) =
            (line.start..line.start + line.text.len(), Dialect { separator, is_multiline });
        let split = self.splitter.split(&mut after, span, dialect, &mut fields);
        match &split {
            Ok(_) if after.at == line.after.at => {}
            Ok(_) => self.quoted = line.start..after.at,
            Err(_) => self.quoted = line.start..usize::MAX,
        }
        let split = match split {
            Err(Fault { recovery: Recovery::MoreInput, .. }) if self.ending == Ending::More => {
                return Err(Stop::NeedMore);
            }
            Ok(split) if split.width > MAX_COLUMNS => {
                return Err(Fault::fatal(Cause::WideRow, line.start).into());
            }
            Ok(split) if split.defect.is_none() => split,
            _ => return Ok(None),
        };
        let text = |field| Field::new(after.text, field, Syntax::Csv).text().unwrap_or_default();
        let fields = Vec::from_iter(fields.into_iter().map(|field| text(field).into_owned()));
        // The commas of a list do not part columns.
        let is_cut_list = separator.is_some()
            && fields.first().is_some_and(|first| {
                let count = |marks: &[u8]| first.iter().filter(|byte| marks.contains(byte)).count();
                matches!(first.trim_ascii_start(), [b'[' | b'(', ..]) && count(b"[(") > count(b"])")
            });
        Ok((!is_cut_list).then_some(Row { separator, fields, span: split.span, after }))
    }

    /// Offers `visit` the line as a row of several fields under each separator in turn, until it
    /// returns something.
    pub fn find_row<T>(
        &mut self,
        line: Line<'a>,
        mut visit: impl FnMut(&mut Self, Row<'a>) -> Result<Option<T>, Stop>,
    ) -> Result<Option<T>, Stop> {
        // After a quote, the first separator may be on a later line.
        let may_have =
            |separator: &u8| line.text.contains(separator) || line.text.starts_with(b"\"");
        for separator in COLUMN_SEPARATORS.into_iter().filter(may_have) {
            if let Some(row) = self.row(line, Some(separator))?.filter(|row| row.fields.len() > 1)
                && let Some(found) = visit(self, row)?
            {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }
}
