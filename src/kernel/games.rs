//! Lanes of moves to the answers of `replay`.
//!
//! A lane holds digits, with zeros where there is no move. X's moves are in its even bytes, and
//! the last move is apart from the others, in byte 8 or 9.

use fearless_simd::{prelude::*, u8x32};

use super::{
    Group, Lane,
    group::{append, codes, columns, count_good, look_up},
};
use crate::{
    engine::Engine,
    rules::{Cell, Status},
};

// By cell number: its place value in each half of a code, and a bit for all but the ninth.
const HIGH_WEIGHT: [u8; 16] = [0, 27, 9, 3, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
const LOW_WEIGHT: [u8; 16] = [0, 0, 0, 0, 0, 81, 27, 9, 3, 1, 0, 0, 0, 0, 0, 0];
const BIT: [u8; 16] = [0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];

/// Answers the first `count` games, up to any that is illegal, and says how many that was.
#[inline(always)]
pub(crate) fn replay<S: Simd>(
    simd: S,
    group: &Group,
    count: usize,
    (engine, first_digit): (Engine, u8),
    out: &mut Vec<u8>,
) -> usize {
    let columns = columns(simd, group);
    let zero = u8x32::splat(simd, 0);
    let (mut high, mut low) = (zero, zero);
    let (mut seen, mut repeated, mut nines) = (zero, zero, zero);
    let mut before_last = (zero, zero);
    for pair in 0..5 {
        before_last = (high, low);
        for player in 0..2 {
            let cell = columns[2 * pair + player].saturating_sub(first_digit - 1);
            let digit = player as u8 + 1;
            high += look_up(&HIGH_WEIGHT.map(|weight| weight * digit), cell);
            low += look_up(&LOW_WEIGHT.map(|weight| weight * digit), cell);
            let bit = look_up(&BIT, cell);
            repeated |= seen & bit;
            seen |= bit;
            nines -= cell.simd_eq(9).to_vector().cast_unsigned();
        }
    }
    // A repeated cell can overflow a code, so those games look up the empty board.
    let distinct = (repeated | nines.saturating_sub(1)).simd_eq(0);
    let keep = distinct.to_vector().cast_unsigned();
    let before = engine.statuses(&codes(before_last.0 & keep, before_last.1 & keep));
    let after = engine.statuses(&codes(high & keep, low & keep));

    let was_open = u8x32::load_array(simd, before).simd_le(Status::OToMove as u8);
    let legal = count_good(!(distinct & was_open), count);
    let (first, second) = (u8x32::load_array(simd, after) + b'0').interleave(b'\n');
    append(out, &first.combine(second).to_array(), 2 * legal);
    legal
}

/// The moves in `lane`, as a slice of `buffer`.
#[inline]
pub(crate) fn moves_of<'a>(lane: &Lane, first_digit: u8, buffer: &'a mut [Cell; 10]) -> &'a [Cell] {
    let mut len = 0;
    for &digit in &lane[..10] {
        let cell = Cell::new(digit.wrapping_sub(first_digit - 1));
        buffer[len] = cell.unwrap_or(Cell::TopLeft);
        len += usize::from(cell.is_some());
    }
    &buffer[..len]
}
