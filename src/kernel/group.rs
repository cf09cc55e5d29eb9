//! Thirty-two records, one in each byte of a vector.

use fearless_simd::{mask8x32, prelude::*, u8x16, u8x32};

/// The content of one record, as its stencil picked it.
pub(super) type Lane = [u8; 16];

pub(super) const GROUP: usize = 32;
pub(super) type Group = [Lane; GROUP];

/// The most groups that a kernel gets at once. It makes one pass over all of them for each stage
/// of its work, so that no stage waits for the one before.
pub(super) const GROUPS: usize = 8;

/// The most records that a kernel gets at once.
pub(super) const RUN: usize = GROUPS * GROUP;

/// The code of each board of a run.
pub(super) type Codes = [[u16; GROUP]; GROUPS];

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
        riffled[2 * at] = zip::<S, 0>(rows[at], rows[at + 8]);
        riffled[2 * at + 1] = zip::<S, 8>(rows[at], rows[at + 8]);
    }
    riffled
}

/// Interleaves eight bytes of `a` and of `b`, from `START` in each half. `zip_low` and `zip_high`
/// cross the halves, which is slower; this compiles to a single unpack.
#[inline(always)]
fn zip<S: Simd, const START: u8>(a: u8x32<S>, b: u8x32<S>) -> u8x32<S> {
    let index = u8x32::block_splat(u8x16::from_fn(a.simd, |at| at as u8));
    let from = (index >> 1) + START;
    (index & 1)
        .simd_eq(0)
        .select(a.swizzle_dyn_within_blocks(from), b.swizzle_dyn_within_blocks(from))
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

/// Lowers `count` to the index of the first bad record of group number `group`, if it has one.
#[inline(always)]
pub(super) fn stop_at_bad<S: Simd>(is_bad: mask8x32<S>, group: usize, count: &mut usize) {
    let bad = is_bad.to_bitmask();
    if bad != 0 {
        *count = (group * GROUP + bad.trailing_zeros() as usize).min(*count);
    }
}

/// Appends each of `digits` on a line of its own.
#[inline(always)]
pub(super) fn append_lines<S: Simd>(digits: u8x32<S>, out: &mut Vec<u8>) {
    let (first, second) = (digits + b'0').interleave(b'\n');
    out.extend_from_slice(first.combine(second).as_slice());
}
