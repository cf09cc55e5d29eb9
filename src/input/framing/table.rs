//! A row for each record.

use std::ops::Range;

use super::{Dialect, Frame, Framed, Framer, splitter::Split};
use crate::input::{
    Cause, Cursor, Fault, Recovery, Request, Subject,
    cursor::{line_start, lines_from_end},
    preamble::{FILLER, is_blank, is_blank_cells},
};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Debug, Default)]
pub(crate) struct Table {
    pub dialect: Dialect,
    /// How many fields each row has.
    pub width: usize,
    /// The header as it is written, to know it again where files have been joined.
    pub header: Option<Box<[u8]>>,
    pub is_arff: bool,
    pub has_other_columns: bool,
}

impl Table {
    /// Whether `line` is skipped between two records.
    #[inline]
    pub fn skips(&self, line: &[u8], request: &Request) -> bool {
        let is_board = || !self.has_other_columns && is_blank_cells(line, 9, &request.symbols);
        let unmarked = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line);
        is_blank(line) && !is_board()
            || self.is_arff && line.starts_with(b"%")
            || self.header.as_deref() == Some(unmarked)
    }

    /// The first bytes of the lines that are skipped although their value might read.
    pub fn first_bytes_of_skipped(&self, request: &Request) -> [bool; 256] {
        let is_empty_a_value = request.subject == Subject::Games || request.symbols.has_blank();
        let blank = FILLER.iter().chain(b"\"\n").filter(|_| is_empty_a_value);
        // `1,2,…,9,winner` is a header, and a game too.
        let header = self.header.iter().filter(|_| request.subject == Subject::Games);
        let header = header.flat_map(|header| [&header[0], &BYTE_ORDER_MARK[0]]);
        let mut first_bytes = [false; 256];
        for &byte in blank.chain(header).chain(self.is_arff.then_some(&b'%')) {
            first_bytes[usize::from(byte)] = true;
        }
        first_bytes
    }

    /// The start of the last row in `text` that is not skipped.
    pub(super) fn last_row(&self, text: &[u8], request: &Request) -> Option<usize> {
        let (mut start, _) = lines_from_end(text).find(|(_, line)| !self.skips(line, request))?;
        // Each try may read all of the text, so a row of many quoted line ends is given up.
        for _ in 0..8 {
            match self.open_quote(&text[..start]) {
                Some(quote) => start = line_start(text, quote),
                None => return Some(start),
            }
        }
        None
    }

    /// The quote that opens a field which is still open at the end of `text`.
    fn open_quote(&self, text: &[u8]) -> Option<usize> {
        if !self.dialect.is_multiline {
            return None;
        }
        let starts_field = |at: usize| {
            at == 0 || text[at - 1] == b'\n' || Some(text[at - 1]) == self.dialect.separator
        };
        // A lone quote that starts no field either closes one or is plain text. Either way no
        // field is open after it, so only the quotes from there on matter.
        let is_lone = |at: usize| text[at - 1] != b'"' && text.get(at + 1) != Some(&b'"');
        let mut first = text.len();
        for at in memchr::memrchr_iter(b'"', text) {
            if !starts_field(at) && is_lone(at) {
                break;
            }
            first = at;
        }
        let (mut open, mut quotes) = (None, memchr::memchr_iter(b'"', &text[first..]));
        while let Some(at) = quotes.next().map(|at| first + at) {
            match open {
                None => open = starts_field(at).then_some(at),
                Some(_) if text.get(at + 1) == Some(&b'"') => _ = quotes.next(),
                Some(_) => open = None,
            }
        }
        open
    }
}

impl Framer<'_> {
    #[inline]
    pub(super) fn next_row(&mut self, table: &Table, cursor: &mut Cursor) -> Framed {
        let request = self.request;
        let Some(line) = self.first_line(cursor, |line| table.skips(line, request))? else {
            return Ok(None);
        };
        let line_end = line.end;
        let split = self.splitter.split(cursor, line, table.dialect, &mut self.fields)?;
        let span = split.span.clone();
        match self.check_row(split, table.width, 0, cursor.text) {
            // A stray quote may have swallowed any number of records.
            Some(fault) if span.end > line_end => Err(Fault { recovery: Recovery::Never, ..fault }),
            defect => Ok(Some(Frame { span, defect, count: None })),
        }
    }

    /// What is wrong with a row that should have `width` fields. Its own start at `first_field`.
    #[inline]
    pub(super) fn check_row(
        &self,
        split: Split,
        width: usize,
        first_field: usize,
        block: &[u8],
    ) -> Option<Fault> {
        let is_filled = |(column, field): (usize, &Range<usize>)| {
            let field = &block[field.clone()];
            !self.value.contains(&column) && !is_blank(field) && field != b"\"\""
        };
        let mut fields = self.fields[first_field..].iter().enumerate();
        let cause = match split.width {
            _ if split.defect.is_some() => return split.defect,
            found if found != width => Cause::FieldCount { expected: width, found },
            _ if self.request.subject == Subject::Cows && fields.any(is_filled) => {
                Cause::OtherColumn
            }
            _ => return None,
        };
        Some(Fault::new(cause, split.span.start))
    }
}
