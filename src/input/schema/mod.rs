//! What a file's first lines say about all of it: the framing, the names and the chosen columns.
//!
//! [`resolve`] reads ahead to the first good record, which shows the shape of them all. Only then
//! does it decide about the lines above, so a damaged first record is still a record.

mod columns;
mod head;
mod header;
mod json;
mod leading;
mod shape;
mod skip;
mod text;

use std::{collections::HashSet, ops::Range};

pub(crate) use leading::Ending;

use self::{
    head::Head,
    leading::{Leading, Stop},
};
use super::{BadRecord, Cause, Fault, Framing, Request, describe};

#[derive(Debug)]
pub(crate) struct Schema {
    pub framing: Framing,
    /// The name of each column, or nothing if there is no header.
    pub names: Vec<Vec<u8>>,
    /// The columns of the board or the moves.
    pub value: Range<usize>,
    pub judged_move: Option<Range<usize>>,
    pub kept: Vec<usize>,
}

/// A file's schema, and the lines above its first record.
#[derive(Debug)]
pub(crate) struct Opening {
    /// `None` if the file has no record and no header.
    pub schema: Option<Schema>,
    pub bytes: usize,
    pub lines: u64,
    /// How many of those lines are not blank.
    pub titles: usize,
    pub count: Option<Count>,
}

/// How many boards a file says that it holds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Count {
    expected: u64,
    line: u64,
}

impl Count {
    /// The same count, in a text that has this many lines above it.
    pub fn below(self, lines: u64) -> Self {
        Self { line: self.line + lines, ..self }
    }

    pub fn check(self, found: u64, request: &Request) -> Result<(), BadRecord> {
        let Self { expected, line } = self;
        let fault = Fault::fatal(Cause::RecordCount { expected, found }, 0);
        let report = || describe(fault, (b"", 0..0), request, &[]).below(line - 1);
        if found == expected { Ok(()) } else { Err(report()) }
    }
}

/// Resolves the schema of the file that starts with `text`, or returns `None` to ask for more of
/// it. The result does not depend on how much more there is than was needed.
pub(crate) fn resolve(
    text: &[u8],
    ending: Ending,
    request: &Request,
) -> Result<Option<Opening>, BadRecord> {
    let mut leading = Leading::new(text, ending, request);
    match Head::read(&mut leading) {
        Ok(head) => Ok(Some(head.opening(&leading))),
        Err(Stop::NeedMore) => Ok(None),
        Err(Stop::Fault { fault, names }) => {
            Err(describe(fault, (text, 0..0), request, &names).suggesting_skip())
        }
    }
}

impl Schema {
    /// The name of each kept column. One that has none, or that of an earlier one, goes by number.
    pub fn kept_names(&self) -> Vec<Vec<u8>> {
        let mut seen = HashSet::new();
        let name = |&column: &usize| {
            let by_number = || format!("column_{}", column + 1).into_bytes();
            let mut name = self
                .names
                .get(column)
                .filter(|&name| !seen.contains(name))
                .map_or_else(by_number, Vec::clone);
            while !seen.insert(name.clone()) {
                name.push(b'_');
            }
            name
        };
        self.kept.iter().map(name).collect()
    }
}
