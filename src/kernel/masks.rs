//! Sixty-four bytes of text as masks, with a bit for each byte and the first byte in bit 0.

use fearless_simd::{prelude::*, u8x64};

/// The bytes that equal `byte`.
#[inline(always)]
pub(crate) fn equal<S: Simd>(bytes: u8x64<S>, byte: u8) -> u64 {
    bytes.simd_eq(byte).to_bitmask()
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
    inside ^ (before.cast_signed() >> 63).cast_unsigned()
}

/// The last bytes of a text, filled up with a byte that means nothing to the caller.
#[inline(always)]
pub(crate) fn padded(tail: &[u8], filler: u8) -> [u8; 64] {
    let mut chunk = [filler; 64];
    chunk[..tail.len()].copy_from_slice(tail);
    chunk
}
