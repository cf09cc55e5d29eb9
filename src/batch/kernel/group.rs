//! Thirty-two records, one in each byte of a vector.
//!
//! Lanes come in, and the kernels get them as columns, with the helpers here to put their results
//! back in order. Each record is gathered into a lane of 16 bytes. Transposing the lanes gives
//! columns, and then one instruction does the same step for every record. With four lanes in place
//! of 32:
//!
//! ```text
//! lane 0   X O . …         column 0   X . | O X      the even lanes, then the odd ones
//! lane 1   O O X …         column 1   O X | O .
//! lane 2   . X X …         column 2   . X | X O
//! lane 3   X . O …
//! ```

use fearless_simd::{mask8x32, prelude::*, u8x16, u8x32, u16x16, u16x32};

/// The content of one record, as its stencil picked it.
pub(super) type Lane = [u8; 16];

/// How many records a kernel handles in one step.
pub(super) const GROUP: usize = 32;
pub(super) type Group = [Lane; GROUP];

/// The most groups that a kernel gets at once: enough to spread the cost of starting it, and few
/// enough to stay in the first-level cache.
pub(super) const GROUPS: usize = 16;

/// The most records that a kernel gets at once.
pub(super) const RUN: usize = GROUPS * GROUP;

/// The code of each board of a run. A spare group lets a kernel read past the last of them.
pub(super) type Codes = [[u16; GROUP]; GROUPS + 1];

/// Transposes a group: vector `k` of the result holds byte `k` of each lane. The even lanes are in
/// its low half and the odd lanes in its high half, as they were loaded, because moving bytes
/// between halves is slow. [`in_order`] and [`pairs`] put results back in order.
#[inline(always)]
pub(super) fn columns<S: Simd>(simd: S, group: &Group) -> [u8x32<S>; 16] {
    let mut rows = [u8x32::splat(simd, 0); 16];
    for (row, two_lanes) in rows.iter_mut().zip(group.as_flattened().as_chunks().0) {
        *row = u8x32::load_array_ref(simd, two_lanes);
    }
    // Each round joins pieces that are twice as long, in each half of the vectors.
    join::<S, 8>(join::<S, 4>(join::<S, 2>(join::<S, 1>(rows))))
}

/// Interleaves vectors that are `WIDTH` apart, in pieces of `WIDTH` bytes.
#[inline(always)]
fn join<S: Simd, const WIDTH: u8>(rows: [u8x32<S>; 16]) -> [u8x32<S>; 16] {
    let width = usize::from(WIDTH);
    let mut joined = rows;
    for pair in 0..8 {
        let first = 2 * pair - pair % width;
        joined[2 * pair] = zip::<S, WIDTH, 0>(rows[first], rows[first + width]);
        joined[2 * pair + 1] = zip::<S, WIDTH, 8>(rows[first], rows[first + width]);
    }
    joined
}

/// Interleaves eight bytes of `a` and of `b`, from `START` in each half. `zip_low` and `zip_high`
/// cross the halves, which is slower; this compiles to a single unpack.
#[inline(always)]
fn zip<S: Simd, const WIDTH: u8, const START: u8>(a: u8x32<S>, b: u8x32<S>) -> u8x32<S> {
    let index = u8x32::block_splat(u8x16::from_fn(a.simd, |at| at as u8));
    let piece_start = (index >> 1) & !(WIDTH - 1);
    let within_piece = index & (WIDTH - 1);
    let from = (piece_start | within_piece) + START;
    let is_from_a = (index & WIDTH).simd_eq(0);
    is_from_a.select(a.swizzle_dyn_within_blocks(from), b.swizzle_dyn_within_blocks(from))
}

/// `table[index]` for each index below 16, and any value for the others.
#[inline(always)]
pub(super) fn look_up<S: Simd>(table: &[u8; 16], indices: u8x32<S>) -> u8x32<S> {
    u8x32::block_splat(u8x16::load_array_ref(indices.simd, table))
        .swizzle_dyn_within_blocks(indices)
}

/// Each lane's byte of the columns `a` and `b`, side by side and in the order of the lanes.
#[inline(always)]
pub(super) fn pairs<S: Simd>(a: u8x32<S>, b: u8x32<S>) -> [u8x32<S>; 2] {
    let (first_even, first_odd) = zip::<S, 1, 0>(a, b).bitcast::<u16x16<S>>().split();
    let (last_even, last_odd) = zip::<S, 1, 8>(a, b).bitcast::<u16x16<S>>().split();
    let (first, last) = first_even.combine(last_even).interleave(first_odd.combine(last_odd));
    [first.bitcast(), last.bitcast()]
}

/// The bytes of `column` in the order of the lanes.
#[inline(always)]
pub(super) fn in_order<S: Simd>(column: u8x32<S>) -> u8x32<S> {
    let (even, odd) = column.split();
    let (first, last) = even.interleave(odd);
    first.combine(last)
}

/// A bit for each lane of which `column` is true.
#[inline(always)]
pub(super) fn lanes_where<S: Simd>(column: mask8x32<S>) -> u32 {
    // Mostly there is none, which is quicker to see than their order.
    if column.all_false() {
        return 0;
    }
    in_order(column.to_vector().cast_unsigned()).simd_ne(0).to_bitmask() as u32
}

/// 1 in each byte of which `mask` is true, and 0 in the others.
#[inline(always)]
pub(super) fn one_where<S: Simd>(mask: mask8x32<S>) -> u8x32<S> {
    // As a vector, a true mask is -1. The compiler folds this negation into the sum that uses it.
    let minus_ones = mask.to_vector().cast_unsigned();
    u8x32::splat(minus_ones.simd, 0) - minus_ones
}

/// The codes whose first four base-3 digits are `high`, and whose last five are `low`.
#[inline(always)]
pub(super) fn codes<S: Simd>(high: u8x32<S>, low: u8x32<S>) -> [u16; GROUP] {
    let [first, last] = pairs(low, high);
    let pairs = first.combine(last).bitcast::<u16x32<S>>();
    // As a 16-bit number, a pair has `high` times 256, and the code has it times 3⁵.
    (pairs - (pairs >> 8) * (256 - 243)).to_array()
}

/// Each of `digits` on a line of its own.
#[inline(always)]
pub(super) fn digit_lines<S: Simd>(digits: u8x32<S>) -> [u8; 2 * GROUP] {
    let (first, second) = (digits + b'0').interleave(b'\n');
    first.combine(second).to_array()
}
