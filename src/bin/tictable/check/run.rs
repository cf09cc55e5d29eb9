//! One run of a solution, and how it is judged.

use std::{fmt, process::ExitStatus, time::Duration};

use super::case::Case;

pub struct Run {
    pub cases: Vec<Case>,
    pub end: End,
    pub stdout: Vec<u8>,
    /// The last few kilobytes.
    pub stderr: Vec<u8>,
}

#[derive(Clone, Copy)]
pub enum End {
    Exited(ExitStatus),
    TimedOut(Duration),
    Flooded,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    Wrong,
    Missing,
    Extra,
    Crash(ExitStatus),
    Timeout(Duration),
    Flood,
}

impl Run {
    pub fn expected(&self) -> impl Iterator<Item = String> {
        self.cases.iter().flat_map(|case| case.answer())
    }

    pub fn words(&self) -> impl Iterator<Item = &[u8]> {
        self.stdout.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
    }

    /// The places, from 0, where there is a word and it is not the one expected.
    pub fn wrong_words(&self) -> impl Iterator<Item = usize> {
        let pairs = self.expected().zip(self.words()).enumerate();
        pairs.filter(|(_, (expected, word))| expected.as_bytes() != *word).map(|(place, _)| place)
    }

    pub fn fault(&self) -> Option<Fault> {
        let (words, expected) = (self.words().count(), self.expected().count());
        match self.end {
            End::TimedOut(limit) => Some(Fault::Timeout(limit)),
            End::Flooded => Some(Fault::Flood),
            End::Exited(status) if !status.success() => Some(Fault::Crash(status)),
            End::Exited(_) if words < expected => Some(Fault::Missing),
            End::Exited(_) if words > expected => Some(Fault::Extra),
            End::Exited(_) => self.wrong_words().next().map(|_| Fault::Wrong),
        }
    }

    pub fn has_failed(&self) -> bool {
        self.fault().is_some()
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wrong => write!(f, "wrong answer"),
            Self::Missing => write!(f, "missing answer"),
            Self::Extra => write!(f, "extra output"),
            Self::Crash(status) => write!(f, "crash, {status}"),
            Self::Timeout(limit) => write!(f, "still running after {} s", limit.as_secs_f64()),
            Self::Flood => write!(f, "far too much output"),
        }
    }
}
