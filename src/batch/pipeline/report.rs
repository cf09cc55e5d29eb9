//! What a batch tells its caller, apart from the answers.
//!
//! A fault of the reader comes in, once `advice` has worded it. It goes out as a [`BadRecord`]: in
//! a [`Notice`] if the batch keeps going, and in an [`Error`] if it stops.

use std::{fmt, io};

use crate::{batch::vocabulary::Cause, judge::IllegalMove};

/// How many bad records a batch that keeps going describes. It counts the rest.
pub(super) const MAX_REPORTS: usize = 20;

/// The most bytes of offending text that a message quotes.
pub(super) const EXCERPT: usize = 60;

/// Why a batch stopped. Every answer before that point has been written, and none after it.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The input failed.
    #[error("cannot read the input")]
    Read(#[source] io::Error),
    /// The output failed.
    #[error("cannot write the output")]
    Write(#[source] io::Error),
    /// A record cannot be answered.
    #[error("line {line}: {0}", line = .0.line())]
    Record(BadRecord),
}

/// Something that happened during a batch. Notices come one at a time and in input order, from
/// any of its threads.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Notice<'a> {
    /// This many lines above the header were dropped as titles.
    Titles(usize),
    /// This many rows under the header had only empty fields, and were dropped.
    EmptyRows(u64),
    /// One of the first 20 bad records was answered with `error`.
    BadRecord(&'a BadRecord),
    /// The batch has failed, and will write nothing more. It returns as soon as none of its
    /// threads is reading, which on an idle pipe can take any time: a program may exit here.
    #[doc(hidden)]
    Failed {
        /// What it will return.
        error: &'a Error,
        /// How many bad records were answered with `error` before that.
        bad_records: u64,
    },
}

/// A record that cannot be answered.
///
/// It prints the cause, the offending text (escaped and shortened) and, if there is one, the fix.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct BadRecord {
    pub(super) line: u64,
    pub(super) cause: Cause,
    /// The start of the offending text. It has one byte more than [`EXCERPT`] if it was cut.
    pub(super) text: Box<[u8]>,
    pub(super) advice: Vec<String>,
}

impl BadRecord {
    /// This record, with its line counted from the top of a file that has this many `lines` above
    /// the record's block.
    pub(super) fn below(self, lines: u64) -> Self {
        Self { line: self.line + lines, ..self }
    }

    /// The number, from 1, of the line at fault.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The broken rule, if the record is a well-formed game that cannot be played.
    pub fn illegal_move(&self) -> Option<IllegalMove> {
        match self.cause {
            Cause::Illegal(illegal) => Some(illegal),
            _ => None,
        }
    }
}

impl fmt::Display for BadRecord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.cause)?;
        if !self.text.is_empty() {
            let (shown, cut) = self.text.split_at(self.text.len().min(EXCERPT));
            let more = if cut.is_empty() { "" } else { "..." };
            write!(f, ": {:?}{more}", String::from_utf8_lossy(shown))?;
        }
        self.advice.iter().try_for_each(|advice| write!(f, "; {advice}"))
    }
}
