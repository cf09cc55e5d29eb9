//! Finding and counting the lines of a block of text.
//!
//! The framer and the kernels pass one [`Cursor`] between them, so each goes on where the other
//! stopped, and a message can name its line.

use std::ops::Range;

/// A place in a block of text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cursor<'a> {
    pub text: &'a [u8],
    pub at: usize,
    /// How many line ends the cursor has passed.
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
    #[inline(always)]
    pub fn next_line(&mut self) -> Option<Range<usize>> {
        let start = self.at;
        let len = line_len(self.rest())?;
        self.at = start + len + 1;
        self.lines += 1;
        Some(without_returns(self.text, start..start + len))
    }

    /// Moves on to the offset `at`, counting the line ends on the way.
    #[inline]
    pub fn move_to(&mut self, at: usize) {
        self.lines += count_lines(&self.text[self.at..at]);
        self.at = at;
    }
}

/// The offset of the first line feed.
///
/// Most lines are short, and end before a call to `memchr` would have begun to search. So the first
/// 16 bytes are searched here, as one integer.
#[inline(always)]
fn line_len(text: &[u8]) -> Option<usize> {
    const ONES: u128 = u128::MAX / 0xff;
    if let Some(start) = text.first_chunk() {
        // The XOR makes a zero of each line feed. In the subtraction only a zero borrows, so the
        // lowest bit of `ends` is in the first line feed.
        let zeroed = u128::from_le_bytes(*start) ^ (ONES * u128::from(b'\n'));
        let ends = zeroed.wrapping_sub(ONES) & !zeroed & (ONES * 0x80);
        if ends != 0 {
            return Some(ends.trailing_zeros() as usize / 8);
        }
    }
    memchr::memchr(b'\n', text)
}

/// `line` without the carriage returns at its end.
#[inline]
pub(super) fn without_returns(text: &[u8], mut line: Range<usize>) -> Range<usize> {
    while !line.is_empty() && text[line.end - 1] == b'\r' {
        line.end -= 1;
    }
    line
}

/// How many line feeds `text` holds.
#[inline]
pub(crate) fn count_lines(text: &[u8]) -> u64 {
    // A sum of bytes compiles to vector code, and 255 of them cannot overflow.
    let count = |part: &[u8]| part.iter().map(|&byte| u8::from(byte == b'\n')).sum::<u8>();
    match text.len() {
        ..256 => count(text).into(),
        _ => memchr::memchr_iter(b'\n', text).count() as u64,
    }
}

/// Where the line that holds the offset `at` starts.
pub(crate) fn line_start(text: &[u8], at: usize) -> usize {
    memchr::memrchr(b'\n', &text[..at]).map_or(0, |end| end + 1)
}

/// The line that holds the offset `at`.
pub(crate) fn line_at(text: &[u8], at: usize) -> Range<usize> {
    let end = memchr::memchr(b'\n', &text[at..]).map_or(text.len(), |len| at + len);
    line_start(text, at)..end
}

/// Exchanges CR and LF. This makes line feeds of the line ends of a file that has CR alone, and a
/// second exchange restores a field that is kept from such a file.
pub(crate) fn swap_line_ends(text: &mut [u8]) {
    for byte in text {
        *byte ^= if matches!(*byte, b'\r' | b'\n') { b'\r' ^ b'\n' } else { 0 };
    }
}
