//! A bad record: first as a reader sees it, then as the user does.

use std::fmt;

use super::{
    Cause, Subject,
    cursor::{count_lines, line_start},
};
use crate::replay::IllegalMove;

/// The most bytes of offending text that a message quotes.
const EXCERPT: usize = 60;

/// What can follow a fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Recovery {
    /// A run that keeps going can go on with the next record.
    NextRecord,
    /// The text ends inside the record, which is only a fault if the file ends too.
    MoreInput,
    /// There is no telling where the next record starts.
    Never,
}

#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub cause: Cause,
    /// The offset in the block of the text at fault.
    pub at: usize,
    /// Where that text ends, if it is not to be quoted with the rest of its line or record.
    pub end: Option<usize>,
    pub recovery: Recovery,
}

impl Fault {
    pub fn new(cause: Cause, at: usize) -> Self {
        Self { cause, at, end: None, recovery: Recovery::NextRecord }
    }

    pub fn fatal(cause: Cause, at: usize) -> Self {
        Self { recovery: Recovery::Never, ..Self::new(cause, at) }
    }

    pub(super) fn cut_off(cause: Cause, at: usize) -> Self {
        Self { recovery: Recovery::MoreInput, ..Self::new(cause, at) }
    }

    pub(super) fn up_to(self, end: usize) -> Self {
        Self { end: Some(end), ..self }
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
    hint: Option<Box<str>>,
    /// What the line would be, if it should be skipped.
    doubt: Option<&'static str>,
}

impl BadRecord {
    /// Quotes `block` from `start`, or from the fault itself if that is further than a quote goes.
    pub(super) fn new(fault: Fault, block: &[u8], start: usize, hint: Option<String>) -> Self {
        let start = start.max(line_start(block, fault.at));
        let start = if fault.at - start < EXCERPT { start } else { fault.at };
        let text = block[start..].iter().take(EXCERPT + 1);
        Self {
            line: count_lines(&block[..fault.at]) + 1,
            cause: fault.cause,
            text: text.take_while(|byte| !b"\r\n".contains(byte)).copied().collect(),
            hint: hint.map(Box::from),
            doubt: None,
        }
    }

    /// The same fault, in a block that has this many lines above it.
    pub(crate) fn below(self, lines: u64) -> Self {
        Self { line: self.line + lines, ..self }
    }

    /// Adds that `--skip` would pass over this line, where following that does no harm.
    pub(crate) fn suggesting_skip(self) -> Self {
        use Cause::*;
        let is_json = matches!(self.text.trim_ascii_start(), [b'{', ..] | [b'[', b'{', ..]);
        let has_words = self.text.iter().any(u8::is_ascii_alphabetic);
        let doubt = match self.cause {
            _ if is_json => None,
            Illegal(_) | Packed(_) | LongRecord | Binary | NotUtf8 | Json(_) | JsonCutOff => None,
            NoRecord(_) | NamesOrNumbers(_) | KeptTwice(_) | NoColumns | OtherKeptColumns
            | MoveColumns => None,
            // Skipping a real header would have its other columns read as moves.
            WhichColumn(Subject::Games) => self.text.contains(&b' ').then_some("a title"),
            WhichColumn(_) | NoColumn(_) | NameTwice(_) | BackwardRange(_) | BoardColumns(_) => {
                None
            }
            FieldCount { .. } if self.hint.is_some() => None,
            _ => (has_words || self.hint.is_none()).then_some("no record"),
        };
        Self { doubt, ..self }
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
        if !self.text.is_empty() && !matches!(self.cause, Cause::Packed(_)) {
            let (shown, cut) = self.text.split_at(self.text.len().min(EXCERPT));
            let more = if cut.is_empty() { "" } else { "..." };
            write!(f, ": {:?}{more}", String::from_utf8_lossy(shown))?;
        }
        if let Some(hint) = &self.hint {
            write!(f, "; {hint}")?;
        }
        let skip = |doubt| write!(f, "; if this line is {doubt}, use --skip {}", self.line);
        self.doubt.map_or(Ok(()), skip)
    }
}
