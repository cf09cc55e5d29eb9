//! A line to fields.

use std::ops::Range;

use csv_core::{ReadRecordResult, ReaderBuilder, Terminator};

use super::Cause;

/// What may stand between cells, likeliest to part the columns of a row first.
pub(super) const SEPARATORS: [u8; 6] = *b"\t,;|/ ";

/// The fields of one line.
#[derive(Clone, Copy)]
pub(super) struct Fields<'a> {
    text: &'a [u8],
    ranges: &'a [Range<usize>],
}

impl<'a> Fields<'a> {
    pub fn len(self) -> usize {
        self.ranges.len()
    }

    pub fn get(self, columns: Range<usize>) -> impl Iterator<Item = &'a [u8]> {
        self.ranges[columns].iter().map(|range| &self.text[range.clone()])
    }

    pub fn iter(self) -> impl Iterator<Item = &'a [u8]> {
        self.get(0..self.len())
    }
}

/// Splits lines into fields, reusing its buffers.
#[derive(Debug, Default)]
pub(super) struct Splitter {
    ranges: Vec<Range<usize>>,
    unquoted: Vec<u8>,
    ends: Vec<usize>,
    /// The quote parser and its separator. It is slow to build, so it is built when first needed.
    csv: Option<(u8, Box<csv_core::Reader>)>,
}

/// Nothing carries over from line to line, and a clone of `csv_core::Reader` loses part of its DFA.
impl Clone for Splitter {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Splitter {
    #[inline]
    pub fn split<'a>(&'a mut self, line: &'a [u8], separator: u8) -> Result<Fields<'a>, Cause> {
        if memchr::memchr3(b'"', b'\r', 0, line).is_some() {
            return match Cause::foreign(line) {
                Some(cause) => Err(cause),
                None => self.split_quoted(line, separator),
            };
        }
        split_plain(line, separator, &mut self.ranges);
        Ok(Fields { text: line, ranges: &self.ranges })
    }

    fn split_quoted(&mut self, line: &[u8], separator: u8) -> Result<Fields<'_>, Cause> {
        self.csv.take_if(|(built_for, _)| *built_for != separator);
        let (_, csv) = self.csv.get_or_insert_with(|| {
            let mut builder = ReaderBuilder::new();
            builder.delimiter(separator).terminator(Terminator::Any(b'\n'));
            (separator, Box::new(builder.build()))
        });
        csv.reset();
        self.unquoted.resize(line.len() + 1, 0);
        self.ends.resize(line.len() + 1, 0);

        let (_, _, bytes, fields) = csv.read_record(line, &mut self.unquoted, &mut self.ends);
        let (result, _, _, last) =
            csv.read_record(b"\n", &mut self.unquoted[bytes..], &mut self.ends[fields..]);
        if result != ReadRecordResult::Record {
            return Err(Cause::OpenQuote);
        }

        self.ranges.clear();
        let mut start = 0;
        for &end in &self.ends[..fields + last] {
            push_field(&mut self.ranges, start..end, separator);
            start = end;
        }
        Ok(Fields { text: &self.unquoted, ranges: &self.ranges })
    }
}

/// Finds the fields of `line`, giving quotes no meaning.
#[inline]
pub(super) fn split_plain(line: &[u8], separator: u8, ranges: &mut Vec<Range<usize>>) {
    ranges.clear();
    let twin = if separator == b' ' { b'\t' } else { separator };
    let mut start = 0;
    for (at, &byte) in line.iter().enumerate() {
        if byte == separator || byte == twin {
            push_field(ranges, start..at, separator);
            start = at + 1;
        }
    }
    push_field(ranges, start..line.len(), separator);
}

/// A run of spaces is one separator, so it holds no empty fields.
#[inline]
fn push_field(ranges: &mut Vec<Range<usize>>, field: Range<usize>, separator: u8) {
    if separator != b' ' || !field.is_empty() {
        ranges.push(field);
    }
}

/// A field without its padding, and without the quotes that CSV does not know: single ones, and
/// those after a space.
#[inline]
pub(super) fn bare(field: &[u8]) -> &[u8] {
    match field.trim_ascii() {
        [b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] => inner,
        trimmed => trimmed,
    }
}

/// The UTF-8 characters of `text`.
pub(super) fn characters(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.chunk_by(|previous, next| !previous.is_ascii() && matches!(next, 0x80..0xc0))
}
