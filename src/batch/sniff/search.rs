//! The search for the header and the first good record.
//!
//! The lines of a file go in, and its [`Landmarks`] come out. The search goes down line by line,
//! and asks two questions of each:
//!
//! | A header by its names? | A good record? | Then |
//! |---|---|---|
//! | No | No | The line is a title or a bad record. Which one shows later |
//! | Yes | No | It is the header, and the search goes on for a good record of its width |
//! | No | Yes | It is the first good record. A line above it may yet be a header by its place |
//! | Yes | Yes | The file is refused, unless `--input-header` has said which |

use super::{
    comments::Comments,
    first_record::FirstRecord,
    header::Header,
    lookahead::{LineSpan, Lookahead},
    text::TextKind,
};
use crate::batch::{
    frame::line::is_end,
    vocabulary::{Cause, Fault, Request, Subject},
};

/// A header is among this many lines, not counting blank ones and comments.
const HEADER_LINES: usize = 11;

/// The search gives up after this many lines that are neither the header nor a good record.
const SEARCHED_LINES: usize = 1000;

/// What the search has found.
pub(super) struct Landmarks {
    pub header: Option<Header>,
    pub first_record: Option<FirstRecord>,
    /// The other lines that it met. Those above the header are titles, and the rest bad records.
    pub other_lines: Vec<LineSpan>,
}

/// Searches the lines from `start` on.
pub(super) fn search(
    file: &mut Lookahead,
    start: usize,
    kind: TextKind,
    request: &Request,
) -> Result<Landmarks, Fault> {
    let may_have_header = kind == TextKind::Plain && request.has_header != Some(false);
    let comments = if kind == TextKind::Arff { Comments::Arff } else { Comments::Usual };
    let mut walk = LineWalk { next: start, comments, passed: Vec::new() };
    while let Some(line) = walk.next_line(file, request) {
        let may_be_header = may_have_header && walk.passed.len() < HEADER_LINES;
        let is_first = walk.passed.is_empty();
        if may_be_header && let Some(header) = Header::by_names(file, line, is_first, request) {
            return search_under(header, walk, file, request);
        }
        if let Some(record) = FirstRecord::at(file, line, None, request) {
            let above = &walk.passed[..walk.passed.len().min(HEADER_LINES)];
            let header = if may_have_header {
                Header::by_place(file, above, &record, request)?
            } else {
                None
            };
            return Ok(Landmarks { header, first_record: Some(record), other_lines: walk.passed });
        }
        walk.pass(line);
    }
    Ok(Landmarks { header: None, first_record: None, other_lines: walk.passed })
}

/// Goes on with a `walk` that has come to a header by names.
fn search_under(
    header: Header,
    mut walk: LineWalk,
    file: &mut Lookahead,
    request: &Request,
) -> Result<Landmarks, Fault> {
    let header_line = header.first_line;
    if request.has_header.is_none() && FirstRecord::at(file, header_line, None, request).is_some() {
        return Err(Fault::fatal(Cause::HeaderOrRecord, header_line.start));
    }
    walk.next = header.row.span.next;
    walk.comments = Comments::None;
    let mut first_record = None;
    while let Some(line) = walk.next_line(file, request) {
        first_record = FirstRecord::at(file, line, Some(&header), request);
        if first_record.is_some() {
            break;
        }
        walk.pass(line);
    }
    Ok(Landmarks { header: Some(header), first_record, other_lines: walk.passed })
}

/// How far down a file the search has come.
struct LineWalk {
    /// The offset from which the next line is looked for.
    next: usize,
    comments: Comments,
    /// The lines that were neither the header nor a good record.
    passed: Vec<LineSpan>,
}

impl LineWalk {
    /// The next line that has content, unless the records or the search are at their end.
    fn next_line(&self, file: &mut Lookahead, request: &Request) -> Option<LineSpan> {
        if self.passed.len() == SEARCHED_LINES {
            return None;
        }
        let start = self.comments.skip(file, self.next, request);
        let line = file.line(start)?;
        let closes_file = request.subject == Subject::Boards && is_end(file.bytes(line));
        if closes_file { None } else { Some(line) }
    }

    fn pass(&mut self, line: LineSpan) {
        self.passed.push(line);
        self.next = line.next;
    }
}
