//! Thirty-two records, one in each byte of a vector.

use fearless_simd::{mask8x32, prelude::*, u8x16, u8x32};

/// The content of one record, as its stencil picked it.
pub(crate) type Lane = [u8; 16];

pub(crate) const GROUP: usize = 32;
pub(crate) type Group = [Lane; GROUP];

/// Transposes a group: vector `k` of the result holds byte `k` of each lane.
#[inline(always)]
pub(super) fn columns<S: Simd>(simd: S, group: &Group) -> [u8x32<S>; 16] {
    let mut rows = [u8x32::splat(simd, 0); 16];
    for at in 0..16 {
        let low = u8x16::load_array_ref(simd, &group[at]);
        rows[at] = low.combine(u8x16::load_array_ref(simd, &group[at + 16]));
    }
    // Four perfect shuffles transpose 16 by 16 bytes, here in each half of the vectors.
    riffle(riffle(riffle(riffle(rows))))
}

#[inline(always)]
fn riffle<S: Simd>(rows: [u8x32<S>; 16]) -> [u8x32<S>; 16] {
    let mut riffled = rows;
    for at in 0..8 {
        let ((a_low, a_high), (b_low, b_high)) = (rows[at].split(), rows[at + 8].split());
        riffled[2 * at] = a_low.zip_low(b_low).combine(a_high.zip_low(b_high));
        riffled[2 * at + 1] = a_low.zip_high(b_low).combine(a_high.zip_high(b_high));
    }
    riffled
}

/// `table[index]` for each index, which must be below 16.
#[inline(always)]
pub(super) fn look_up<S: Simd>(table: &[u8; 16], indices: u8x32<S>) -> u8x32<S> {
    u8x32::block_splat(u8x16::load_array_ref(indices.simd, table))
        .swizzle_dyn_within_blocks(indices)
}

/// The codes whose first four base-3 digits are `high`, and whose last five are `low`.
#[inline(always)]
pub(super) fn codes<S: Simd>(high: u8x32<S>, low: u8x32<S>) -> [u16; GROUP] {
    let ((high_0, high_1), (low_0, low_1)) = (high.widen(), low.widen());
    (high_0 * 243 + low_0).combine(high_1 * 243 + low_1).to_array()
}

/// How many records come before the first bad one, of the `count` that the group holds.
#[inline(always)]
pub(super) fn count_good<S: Simd>(is_bad: mask8x32<S>, count: usize) -> usize {
    count.min(is_bad.to_bitmask().trailing_zeros() as usize)
}

/// Appends the first `len` of `bytes`. Copying them all is quicker, as their number is fixed.
#[inline(always)]
pub(super) fn append<const N: usize>(out: &mut Vec<u8>, bytes: &[u8; N], len: usize) {
    let end = out.len() + len;
    out.extend_from_slice(bytes);
    out.truncate(end);
}
