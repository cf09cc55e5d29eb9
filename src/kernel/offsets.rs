//! A mask of bits to a list of offsets, with no branch on how many there are.
//!
//! ```text
//! bits      0100000101
//! offsets   2 8 10        each is just past a set bit
//! ```

use fearless_simd::{prelude::*, u16x8};

use super::index::Starts;

/// For each byte of a mask, the offset just past each of its set bits.
static PAST_BITS: [[u16; 8]; 256] = {
    let (mut table, mut at) = ([[0; 8]; 256], 0usize);
    while at < 256 * 8 {
        let (mask, bit) = (at / 8, at % 8);
        if mask >> bit & 1 == 1 {
            table[mask][(mask % (1 << bit)).count_ones() as usize] = bit as u16 + 1;
        }
        at += 1;
    }
    table
};

/// Stores `base` plus the offset just past each set bit of `mask` at `len`, and returns the new
/// `len`.
#[inline(always)]
pub(super) fn push_bits<S: Simd>(
    simd: S,
    mask: u64,
    base: usize,
    starts: &mut Starts,
    mut len: usize,
) -> usize {
    let mut base = u16x8::splat(simd, base as u16);
    for byte in mask.to_le_bytes() {
        let offsets = u16x8::load_array_ref(simd, &PAST_BITS[usize::from(byte)]) + base;
        offsets.store_slice(&mut starts[len % (1 << 15)..][..8]);
        (base, len) = (base + 8, len + byte.count_ones() as usize);
    }
    len
}
