//! Passing over the blank lines and comments at the top of a file.
//!
//! An offset goes in, and that of the next line with any content comes out.

use super::lookahead::Lookahead;
use crate::{
    batch::{frame::line::is_blank, vocabulary::Request},
    notation::symbols::Symbols,
};

/// Which lines are comments.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Comments {
    /// Those that start with `%` or `# `.
    Usual,
    /// Those that start with `%`.
    Arff,
    /// None, as under a header. There `# Task` may be the first field of a record.
    None,
}

impl Comments {
    /// The offset of the first line from `start` on that is neither blank nor a comment.
    pub fn skip(self, file: &mut Lookahead, mut start: usize, request: &Request) -> usize {
        while let Some(first_byte) = file.read_until(|text| text.get(start).copied()) {
            // JSON may be one line of any length, so the end of its line must not be waited for.
            if matches!(first_byte, b'[' | b'{') {
                break;
            }
            match file.line(start) {
                Some(line) if self.is_skipped(file.bytes(line), &request.symbols) => {
                    start = line.next
                }
                _ => break,
            }
        }
        start
    }

    fn is_skipped(self, line: &[u8], symbols: &Symbols) -> bool {
        match line {
            // Under `--cells '#,O,.'`, a board may start with `# `.
            [first, _, ..] if symbols.byte(*first).is_some() => false,
            [b'%', ..] => self != Self::None,
            [b'#', b' ', ..] => self == Self::Usual,
            // Where a blank is a cell, only the framing can say whether `,,` is a record.
            [_, _, ..] if symbols.has_blank() => false,
            _ => is_blank(line),
        }
    }
}
