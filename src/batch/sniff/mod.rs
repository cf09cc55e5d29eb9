//! Sniffing: what the top of a file says about the rest of it.
//!
//! The first lines of a file and a [`Request`] go in. A [`Preamble`] comes out, which says where
//! the records start and has their [`Schema`]. This happens once for a file, before any thread
//! starts.
//!
//! ```text
//! % exported on Monday      a comment
//! Week 12                   a title, as it stands above the header
//! id,board                  the header, as it has the name `board`
//! 1,timeout                 a bad record, where the records start
//! 2,XO.OX...X               the first good record, which shows the shape of them all
//! ```
//!
//! No test of its words can tell `Week 12` from `timeout`. So a line is never dropped for what it
//! fails to be: it is a record unless one of these steps accounts for it.
//!
//! | Step | Module |
//! |---|---|
//! | 1. Pass over blank lines and comments, and in an ARFF file everything up to `@data` | [`comments`] |
//! | 2. If JSON starts there, its first object has all that is needed | [`json`] |
//! | 3. Go down to the first good record, and look for a header on the way | [`search`] |
//! | 4. With no header, take a number above the boards for their count | [`text`] |
//! | 5. Find the columns that are read | [`schema`] |

mod columns;
mod comments;
mod counts;
mod first_record;
mod header;
mod json;
mod lookahead;
mod lookup;
mod names;
mod places;
mod schema;
mod search;
mod stored;
mod text;

use self::{
    comments::Comments,
    json::sniff_json,
    text::{TextKind, sniff_text},
};
use crate::batch::vocabulary::{Cause, ColumnName, Fault, Request, Schema};
pub(crate) use lookahead::{COLUMN_DELIMITERS, Ending, Lookahead};

/// How files that are not text start, and the names of their formats.
const MAGIC_NUMBERS: [(&[u8], &str); 6] = [
    (b"\x1f\x8b", "gzip"),
    (b"PK\x03\x04", "zip"),
    (b"\x28\xb5\x2f\xfd", "zstd"),
    (b"\xfd7zXZ", "xz"),
    (b"BZh91AY", "bzip2"),
    (b"PAR1\x15", "Parquet"),
];

/// The lines above a file's records, and what has been learned about those records.
pub(crate) struct Preamble {
    /// `None` if the file has no header and no record.
    pub schema: Option<Schema>,
    /// How many bytes stand above the records.
    pub len: usize,
    /// How many lines above the header were dropped as titles.
    pub titles: usize,
    /// How many boards the file says that it holds, on the last line of the preamble.
    pub board_count: Option<u64>,
}

/// Why no record of a file can be read.
#[derive(Debug)]
pub(crate) struct SniffFault {
    pub fault: Fault,
    /// The names of the columns, as far as they are known, for the message to list.
    pub names: Vec<ColumnName>,
}

impl From<Fault> for SniffFault {
    fn from(fault: Fault) -> Self {
        Self { fault, names: Vec::new() }
    }
}

/// Reads as much of `file` as it takes to know how its records are written.
pub(crate) fn sniff(file: &mut Lookahead, request: &Request) -> Result<Preamble, SniffFault> {
    let start = Comments::Usual.skip(file, 0, request);
    if let Some((_, format)) = MAGIC_NUMBERS.iter().find(|(magic, _)| file.text.starts_with(magic))
    {
        return Err(unquoted_fault(Cause::NotText(format), 0).into());
    }
    // Under `--input-header yes` the first line is the header, whatever it looks like.
    if request.has_header == Some(true) {
        return sniff_text(file, start, TextKind::Plain, request);
    }
    if starts_with_keyword(&file.text[start..], "@relation") {
        let data = file.find_line(start, |line| starts_with_keyword(line, "@data"));
        let data = data.ok_or_else(|| unquoted_fault(Cause::NoArffData, start))?;
        let start = Comments::Arff.skip(file, data.next, request);
        return sniff_text(file, start, TextKind::Arff, request);
    }
    match sniff_json(file, start, request)? {
        Some(schema) => {
            Ok(Preamble { schema: Some(schema), len: start, titles: 0, board_count: None })
        }
        None => sniff_text(file, start, TextKind::Plain, request),
    }
}

/// A fault of the whole file, whose message quotes no text.
fn unquoted_fault(cause: Cause, at: usize) -> Fault {
    Fault::fatal(cause, at).within(at..at)
}

/// Whether the first word of `text` is this `keyword` of ARFF.
fn starts_with_keyword(text: &[u8], keyword: &str) -> bool {
    let word = text.split(u8::is_ascii_whitespace).next().unwrap_or_default();
    word.eq_ignore_ascii_case(keyword.as_bytes())
}
