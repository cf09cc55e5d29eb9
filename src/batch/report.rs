//! What a batch tells its caller.

use std::io;

use super::BadRecord;

/// How many bad records a batch that keeps going describes. It counts the rest.
pub(super) const MAX_REPORTS: usize = 20;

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
    Failed {
        /// What it will return.
        error: &'a Error,
        /// How many bad records were answered with `error` before that.
        bad_records: u64,
    },
}
