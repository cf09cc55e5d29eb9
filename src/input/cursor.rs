//! A place in a block of text, which moves line by line.

use std::ops::Range;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cursor<'a> {
    pub text: &'a [u8],
    pub at: usize,
    /// How many line ends it has passed.
    pub lines: u64,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, at: 0, lines: 0 }
    }

    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        &self.text[self.at..]
    }

    /// Moves past the next line, if its end is in the text, and returns it without that end.
    #[inline]
    pub fn next_line(&mut self) -> Option<Range<usize>> {
        let (start, len) = (self.at, memchr::memchr(b'\n', self.rest())?);
        (self.at, self.lines) = (start + len + 1, self.lines + 1);
        Some(without_returns(self.text, start..start + len))
    }

    /// Moves on to the offset `at`, counting the line ends on the way.
    #[inline]
    pub fn move_to(&mut self, at: usize) {
        self.lines += count_lines(&self.text[self.at..at]);
        self.at = at;
    }
}

#[inline]
pub(super) fn without_returns(text: &[u8], mut line: Range<usize>) -> Range<usize> {
    while !line.is_empty() && text[line.end - 1] == b'\r' {
        line.end -= 1;
    }
    line
}

#[inline]
pub(crate) fn count_lines(text: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', text).count() as u64
}

/// Where the line that holds the offset `at` starts.
pub(crate) fn line_start(text: &[u8], at: usize) -> usize {
    memchr::memrchr(b'\n', &text[..at]).map_or(0, |end| end + 1)
}

/// The line that holds the offset `at`.
pub(crate) fn line_at(text: &[u8], at: usize) -> Range<usize> {
    line_start(text, at)..memchr::memchr(b'\n', &text[at..]).map_or(text.len(), |len| at + len)
}

/// Exchanges CR and LF. A file whose lines end in CR alone is read that way, and a kept field of
/// it is exchanged back.
pub(crate) fn swap_line_ends(text: &mut [u8]) {
    for byte in text {
        *byte ^= if matches!(*byte, b'\r' | b'\n') { b'\r' ^ b'\n' } else { 0 };
    }
}
