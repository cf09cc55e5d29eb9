//! A row to its fields, by RFC 4180.

use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder, Terminator};

use crate::input::{Cause, Cursor, Fault, Recovery, cursor::without_returns, record::unquote};

pub(crate) const MAX_COLUMNS: usize = 100_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Dialect {
    /// `None` if the whole line is one field. A space stands for any run of spaces and tabs.
    pub separator: Option<u8>,
    /// Whether a quoted field may hold line ends.
    pub is_multiline: bool,
}

/// What became of a row.
#[derive(Debug)]
pub(crate) struct Split {
    pub span: Range<usize>,
    /// How many fields it has.
    pub width: usize,
    pub defect: Option<Fault>,
}

#[derive(Debug, Default)]
pub(crate) struct Splitter {
    /// A parser of rows with quotes for each delimiter so far. They are slow to build.
    parsers: Vec<(u8, csv_core::Reader)>,
}

impl Splitter {
    /// Splits the row that starts with `line`, which `cursor` has just passed, and appends its
    /// fields to `fields`, up to [`MAX_COLUMNS`].
    #[inline]
    pub fn split(
        &mut self,
        cursor: &mut Cursor,
        line: Range<usize>,
        dialect: Dialect,
        fields: &mut Vec<Range<usize>>,
    ) -> Result<Split, Fault> {
        let (text, mut width) = (&cursor.text[line.clone()], 0);
        let mut push = |field: Range<usize>| {
            if dialect.separator != Some(b' ') || !field.is_empty() {
                fields.extend((width < MAX_COLUMNS).then_some(field));
                width += 1;
            }
        };
        let has_quotes = match dialect.separator {
            None => text.starts_with(b"\""),
            Some(_) => memchr::memchr(b'"', text).is_some(),
        };
        if has_quotes {
            let (span, defect) = self.split_quoted(cursor, line, dialect, &mut push)?;
            return Ok(Split { span, width, defect });
        }

        let mut start = line.start;
        if let Some(separator) = dialect.separator {
            let twin = if separator == b' ' { b'\t' } else { separator };
            for (at, &byte) in line.clone().zip(text) {
                if byte == separator || byte == twin {
                    push(start..at);
                    start = at + 1;
                }
            }
        }
        push(start..line.end);
        Ok(Split { defect: check_bytes(text, line.start)?, span: line, width })
    }

    fn split_quoted(
        &mut self,
        cursor: &mut Cursor,
        line: Range<usize>,
        dialect: Dialect,
        push: &mut impl FnMut(Range<usize>),
    ) -> Result<(Range<usize>, Option<Fault>), Fault> {
        let text = if dialect.is_multiline { cursor.text } else { &cursor.text[..cursor.at] };
        let csv = self.parser(dialect.separator.unwrap_or(b'\n'));
        let (mut start, mut at, mut defect) = (line.start, line.start, None);
        // Only the bounds of the fields are wanted, so their unescaped text is dropped.
        let unescaped = &mut [0; 64];
        let end = loop {
            if at == text.len() {
                restart(csv);
                return match dialect.is_multiline {
                    true => Err(Fault::cut_off(Cause::OpenQuote, line.start)),
                    false => Ok((line.clone(), Some(Fault::new(Cause::OpenQuote, line.start)))),
                };
            }
            let (result, read, _) = csv.read_field(&text[at..], unescaped);
            at += read;
            let ReadFieldResult::Field { record_end } = result else { continue };
            let is_last = record_end || dialect.separator.is_none();
            let field = if is_last { without_returns(text, start..at - 1) } else { start..at - 1 };
            let raw = &text[field.clone()];
            let fault = match unquote(raw) {
                Some(_) => raw.contains(&0).then(|| Fault::new(Cause::Binary, start)),
                // A whole line such as `"x","o",…` is a list, and no quoted field.
                None if raw.starts_with(b"\"")
                    && (dialect.separator.is_some() || at > cursor.at) =>
                {
                    Some(Fault::new(Cause::AfterQuote, start))
                }
                None => check_bytes(raw, start)?,
            };
            defect = defect.or(fault);
            push(field.clone());
            if is_last {
                break field.end;
            }
            start = at;
        };
        // A stray quote may have swallowed any number of records.
        if let Some(fault) = defect.take_if(|_| at > cursor.at) {
            return Err(Fault { recovery: Recovery::Never, ..fault });
        }
        cursor.move_to(at);
        Ok((line.start..end, defect))
    }

    fn parser(&mut self, delimiter: u8) -> &mut csv_core::Reader {
        let known = self.parsers.iter().position(|(known, _)| *known == delimiter);
        let at = known.unwrap_or_else(|| {
            let mut builder = ReaderBuilder::new();
            let mut csv = builder.delimiter(delimiter).terminator(Terminator::Any(b'\n')).build();
            restart(&mut csv);
            self.parsers.push((delimiter, csv));
            self.parsers.len() - 1
        });
        &mut self.parsers[at].1
    }
}

fn restart(csv: &mut csv_core::Reader) {
    csv.reset();
    // On its first read it would drop a byte-order mark, so let that read be a blank line.
    csv.read_field(b"\n", &mut [0]);
}

/// Looks in unquoted text for the bytes that no text file holds there.
#[inline]
fn check_bytes(text: &[u8], at: usize) -> Result<Option<Fault>, Fault> {
    match memchr::memchr2(0, b'\r', text) {
        None => Ok(None),
        Some(_) if text.contains(&0) => Ok(Some(Fault::new(Cause::Binary, at))),
        Some(_) => Err(Fault::fatal(Cause::MixedLineEnds, at)),
    }
}
