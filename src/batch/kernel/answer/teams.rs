//! The kernel of `teams`: lanes of nine letters come in, and two lines for each board go out.
//!
//! A line held by one or two cows is named by its least and its greatest letter. A name counts if
//! no earlier line has it, and it is one cow's if both letters are the same. This is `teams` for
//! 32 boards at once, and the tests compare the two on every pattern of cows. For one lane:
//!
//! ```text
//! line    COW  XXO  ABC  CXA  OXB  WOC  CXC  WXA
//! name     -   O,X   -    -    -    -   C,X   -     0 cows, 2 pairs
//! ```

use fearless_simd::{mask8x32, prelude::*, u8x32};

use crate::{
    batch::kernel::{
        group::{GROUP, Group, columns, digit_lines, lanes_where, one_where, pairs},
        record_set::RecordSet,
    },
    rules::Cells,
};

/// Fills `lines` with two lines for each board, and adds those with a byte that is no letter to
/// `declined`.
#[inline(always)]
pub fn teams<S: Simd>(simd: S, groups: &[Group], lines: &mut [u8], declined: &mut RecordSet) {
    for (number, (group, lines)) in groups.iter().zip(lines.as_chunks_mut().0).enumerate() {
        let is_bad = answer(simd, group, lines);
        declined.insert_lanes(number, lanes_where(is_bad));
    }
}

/// Fills in the answer of every lane, and says which of them hold a byte that is no letter.
#[inline(always)]
fn answer<S: Simd>(simd: S, group: &Group, lines: &mut [u8; 4 * GROUP]) -> mask8x32<S> {
    let mut cells = columns(simd, group);
    let zero = u8x32::splat(simd, 0);
    let mut last_cow = zero;
    for cell in &mut cells[..9] {
        // In either case, a letter becomes its place in the alphabet.
        *cell = (*cell | 0x20) - b'a';
        last_cow = last_cow.max(*cell);
    }

    // A line of at most two cows is named by its least and its greatest.
    let mut names = [(zero, zero); 8];
    let mut winners = zero;
    let mut cows = zero;
    for line in 0..8 {
        let [a, b, c] = Cells::LINES[line];
        let [a, b, c] = [cells[a], cells[b], cells[c]];
        let least = a.min(b).min(c);
        let greatest = a.max(b).max(c);
        let is_held = a.simd_eq(b) | b.simd_eq(c) | a.simd_eq(c);
        let mut is_repeat = mask8x32::splat(simd, false);
        for &(earlier_least, earlier_greatest) in &names[..line] {
            is_repeat |= least.simd_eq(earlier_least) & greatest.simd_eq(earlier_greatest);
        }
        // A line of three cows gets a name that matches no other.
        names[line] = (least | (!is_held).to_vector().cast_unsigned(), greatest);

        let is_new = is_held & !is_repeat;
        winners += one_where(is_new);
        cows += one_where(is_new & least.simd_eq(greatest));
    }

    let [first, second] = pairs(cows, winners - cows);
    lines[..2 * GROUP].copy_from_slice(&digit_lines(first));
    lines[2 * GROUP..].copy_from_slice(&digit_lines(second));
    last_cow.simd_ge(26)
}
