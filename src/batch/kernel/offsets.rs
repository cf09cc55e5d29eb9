//! Listing where fields or lines start.
//!
//! A mask of the bytes that end them comes in, and the offsets just past those bytes go out.
//! A lookup turns each 8 bits of the mask into offsets, so the cost does not depend on how many
//! bits are set, and there is no branch to mispredict.

use fearless_simd::{prelude::*, u16x8};

/// The most bytes that are searched at once, so that an offset fits 16 bits.
pub const MAX_WINDOW: usize = 32 * 1024 - 128;

/// How many offsets are stored at once. A list needs this much space beyond its capacity.
pub const SPARE: usize = 8;

/// For each byte of a mask, the offset just past each of its set bits.
static PAST_BITS: [[u16; SPARE]; 256] = {
    let mut table = [[0; _]; _];
    let mut mask = 0;
    while mask < 256 {
        let mut rest = mask as u8;
        let mut place = 0;
        while rest != 0 {
            table[mask][place] = rest.trailing_zeros() as u16 + 1;
            rest &= rest - 1;
            place += 1;
        }
        mask += 1;
    }
    table
};

/// Appends to the first `len` of `offsets` the offset just past each set bit of `mask`, whose first
/// bit is at `base`. Returns the new length.
///
/// `N` is [`SPARE`] more than a power of two, and the list must stay shorter than that power.
#[inline(always)]
pub fn push_bits<S: Simd, const N: usize>(
    simd: S,
    mask: u64,
    base: usize,
    offsets: &mut [u16; N],
    mut len: usize,
) -> usize {
    let mut base = u16x8::splat(simd, base as u16);
    for byte in mask.to_le_bytes() {
        let found = u16x8::load_array_ref(simd, &PAST_BITS[usize::from(byte)]) + base;
        // The remainder changes nothing, but spares a bounds check.
        found.store_slice(&mut offsets[len % (N - SPARE)..][..SPARE]);
        base += 8;
        len += byte.count_ones() as usize;
    }
    len
}

/// The most set bits that [`push_few_bits`] takes.
pub const FEW_BITS: usize = 6;

/// Does the same as [`push_bits`] for a `mask` with at most [`FEW_BITS`] set, and is faster.
#[inline(always)]
pub fn push_few_bits<const N: usize>(
    mask: u64,
    base: usize,
    offsets: &mut [u16; N],
    len: usize,
) -> usize {
    let mut rest = mask;
    for offset in &mut offsets[len % (N - SPARE)..][..FEW_BITS] {
        *offset = (base + rest.trailing_zeros() as usize + 1) as u16;
        rest &= rest.wrapping_sub(1);
    }
    len + mask.count_ones() as usize
}
