//! Finding bytes in text, 64 at a time.
//!
//! A vector of text comes in, and a mask goes out: a `u64` with a bit for each byte, and the first
//! byte in bit 0. Quotes and escapes can then be followed by arithmetic on masks.

use fearless_simd::{prelude::*, u8x64};

/// The bytes that equal `byte`.
#[inline(always)]
pub(crate) fn equal<S: Simd>(bytes: u8x64<S>, byte: u8) -> u64 {
    bytes.simd_eq(byte).to_bitmask()
}

/// The bytes before the first of `mask`, or all of them if it has none.
#[inline(always)]
pub(super) fn before_first(mask: u64) -> u64 {
    mask.wrapping_sub(1) & !mask
}

/// The bytes from each opening quote up to its closing quote. `before` is this result for the
/// previous 64 bytes, or 0.
///
/// ```text
/// text     7,"a,b",x
/// quotes   001000100
/// result   001111000    each bit is the xor of the quotes so far
/// ```
#[inline(always)]
pub(crate) fn quoted(quotes: u64, before: u64) -> u64 {
    let mut inside = quotes;
    for shift in [1, 2, 4, 8, 16, 32] {
        inside ^= inside << shift;
    }
    let all_if_starting_inside = (before.cast_signed() >> 63).cast_unsigned();
    inside ^ all_if_starting_inside
}

/// The bytes that a backslash escapes. `carry` is 1 if the first byte is one of them, and is set
/// for the next 64 bytes. This is the method of simdjson.
///
/// ```text
/// text          a\"b\\"
/// backslashes   0100110
/// result        0010010    in a run of backslashes, every other one escapes the next byte
/// ```
#[inline(always)]
pub(crate) fn escaped(backslashes: u64, carry: &mut u64) -> u64 {
    const ODD: u64 = 0xaaaa_aaaa_aaaa_aaaa;
    let may_escape = backslashes & !*carry;
    // The subtraction borrows through each run that starts at an odd bit, and flips its pattern.
    let pattern = (may_escape << 1 | ODD).wrapping_sub(may_escape) ^ ODD;
    let escaped = pattern ^ (backslashes | *carry);
    *carry = (pattern & backslashes) >> 63;
    escaped
}

/// The last bytes of a text, filled up with a byte that means nothing to the caller.
#[inline(always)]
pub(crate) fn padded(tail: &[u8], filler: u8) -> [u8; 64] {
    let mut chunk = [filler; 64];
    chunk[..tail.len()].copy_from_slice(tail);
    chunk
}

/// The `N` bytes of `text` from `start` on, if it has that many.
#[inline(always)]
pub(super) fn chunk_at<const N: usize>(text: &[u8], start: usize) -> Option<&[u8; N]> {
    text.get(start..start + N)?.first_chunk()
}
