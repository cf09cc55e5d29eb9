//! Lines, and which of them are blank.

use std::iter;

use fearless_simd::{Level, dispatch, mask8x64, prelude::*, u8x64};

/// The most bytes that a line may hold, not counting its line end.
pub(crate) const MAX_LINE: usize = 64 * 1024;
pub(crate) const MAX_LINE_AND_END: usize = MAX_LINE + "\r\n".len();

/// All that a blank line or a spreadsheet's empty row is made of.
const FILLER: [u8; 7] = *b" \t\r,;|\"";

/// The first line of `text` without its line end, and what follows it.
#[inline]
pub(crate) fn split_line(text: &[u8]) -> (&[u8], &[u8]) {
    let (mut line, rest) = match memchr::memchr(b'\n', text) {
        Some(end) => (&text[..end], &text[end + 1..]),
        None => (text, &[][..]),
    };
    while let [start @ .., b'\r'] = line {
        line = start;
    }
    (line, rest)
}

pub(super) fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    lines_at(text).map(|(_, line)| line)
}

/// Each line, after the offset where it starts.
pub(super) fn lines_at(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let mut rest = text;
    iter::from_fn(move || {
        let start = text.len() - rest.len();
        let line;
        (line, rest) = split_line(rest);
        (start < text.len()).then_some((start, line))
    })
}

/// The offsets of the lines that are not blank, last line first.
pub(super) fn filled_lines_from_end(text: &[u8]) -> impl Iterator<Item = usize> {
    let starts = memchr::memrchr_iter(b'\n', text).map(|end| end + 1).chain([0]);
    starts.filter(|&start| !is_blank(split_line(&text[start..]).0))
}

#[inline]
pub(super) fn trim_filler(mut line: &[u8]) -> &[u8] {
    while let [first, rest @ ..] = line
        && FILLER.contains(first)
    {
        line = rest;
    }
    while let [rest @ .., last] = line
        && FILLER.contains(last)
    {
        line = rest;
    }
    line
}

#[inline]
pub(super) fn is_blank(line: &[u8]) -> bool {
    line.iter().all(|byte| FILLER.contains(byte))
}

/// How many of the whole lines in `text` are not blank.
pub(super) fn count_filled_lines(text: &[u8]) -> usize {
    dispatch!(Level::new(), simd => count_filled(simd, text))
}

#[inline(always)]
fn count_filled<S: Simd>(simd: S, text: &[u8]) -> usize {
    let (chunks, tail) = text.as_chunks::<64>();
    let mut last = [b' '; 64];
    last[..tail.len()].copy_from_slice(tail);

    let (mut count, mut carry) = (0, false);
    for chunk in chunks.iter().chain([&last]) {
        let bytes = u8x64::load_array_ref(simd, chunk);
        let mut filler = mask8x64::splat(simd, false);
        for byte in FILLER {
            filler |= bytes.simd_eq(byte);
        }
        let inside = !bytes.simd_eq(b'\n').to_bitmask();
        let content = inside & !filler.to_bitmask();
        // A content bit, added to its line's run of ones, carries into the bit of the line end.
        let sum = u128::from(inside) + u128::from(content) + u128::from(carry);
        carry = sum >> 64 > 0;
        count += (sum as u64 & !inside).count_ones() as usize;
    }
    count
}
