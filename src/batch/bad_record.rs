//! A fault as the user sees it.

use std::fmt;

use crate::{
    input::{Cause, Fault, count_lines, line_start},
    replay::IllegalMove,
};

/// The most bytes of offending text that a message quotes.
const EXCERPT: usize = 60;

/// A record that cannot be answered.
///
/// It prints the cause, the offending text (escaped and shortened) and, if there is one, the fix.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct BadRecord {
    line: u64,
    pub(super) cause: Cause,
    pub(super) text: Box<[u8]>,
    pub(super) advice: Vec<String>,
}

impl BadRecord {
    /// Quotes `block` from `start`, or from the fault itself if that is further than a quote goes.
    pub(super) fn new(fault: Fault, block: &[u8], start: usize, advice: Vec<String>) -> Self {
        let start = start.max(line_start(block, fault.at));
        let start = if fault.at - start < EXCERPT { start } else { fault.at };
        let text = block[start..].iter().take(EXCERPT + 1);
        Self {
            line: count_lines(&block[..fault.at]) + 1,
            cause: fault.cause.clone(),
            text: text.take_while(|byte| !b"\r\n".contains(byte)).copied().collect(),
            advice,
        }
    }

    /// The same fault, in a block that has this many lines above it.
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
