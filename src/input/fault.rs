//! A bad record: first as a reader sees it, then as the user does.

use std::fmt;

use super::Cause;
use crate::replay::IllegalMove;

/// The most bytes of offending text that a message quotes.
const EXCERPT: usize = 60;

/// Where a run that keeps going can pick up after a fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Recovery {
    NextLine,
    /// The fault was in an earlier line, and this one is still unread.
    SameLine,
    /// There is no telling where the next record starts.
    Never,
}

/// A reader's complaint about the line that it was just given, or about an earlier one.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub cause: Cause,
    pub recovery: Recovery,
    /// How far back the line at fault is, and its text, if it is not the current one.
    earlier: Option<(usize, Box<[u8]>)>,
    /// Whether the line stands where a title could.
    may_be_title: bool,
}

impl Fault {
    pub fn new(cause: Cause, recovery: Recovery) -> Self {
        Self { cause, recovery, earlier: None, may_be_title: false }
    }

    pub fn fatal(cause: Cause) -> Self {
        Self::new(cause, Recovery::Never)
    }

    pub(super) fn in_place_of_title(self, may_be_title: bool) -> Self {
        Self { may_be_title, ..self }
    }

    pub(super) fn at(self, lines_back: usize, text: &[u8]) -> Self {
        Self { earlier: Some((lines_back, text.into())), ..self }
    }

    /// Keeps what a message needs of the current line, which is about to go away.
    pub fn quoting(self, line: &[u8]) -> Self {
        if self.earlier.is_some() {
            return self;
        }
        let cause = Cause::foreign(line).filter(|_| self.cause != Cause::LongLine);
        Self { cause: cause.unwrap_or(self.cause), ..self }
            .at(0, &line[..line.len().min(EXCERPT + 1)])
    }

    /// The report of this fault, found while reading line `number`.
    pub fn on_line(self, number: u64) -> BadRecord {
        let (lines_back, text) = self.earlier.unwrap_or_default();
        let fix = self
            .cause
            .fix()
            .or(self.may_be_title.then_some("if it is a title, start it with \"% \""));
        BadRecord { line: number - lines_back as u64, cause: self.cause, text, fix }
    }
}

/// A record that cannot be answered.
///
/// It prints the cause, the offending text (escaped and shortened) and, if there is one, the fix.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct BadRecord {
    line: u64,
    cause: Cause,
    text: Box<[u8]>,
    fix: Option<&'static str>,
}

impl BadRecord {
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
        self.fix.map_or(Ok(()), |fix| write!(f, "; {fix}"))
    }
}
