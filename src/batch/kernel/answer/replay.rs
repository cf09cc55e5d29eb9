//! The kernel of `replay`: lanes of moves come in, and a line with each game's status goes out.
//!
//! Each player's cells are gathered as bits, which become base-3 digits by two lookups. A cell was
//! repeated if there are fewer bits than moves.
//!
//! ```text
//! lane     5  1  9  ⏎  …
//! X        cells 5 and 9    digits 0000 10001
//! O        cell 1           digits 1000 00000, doubled
//! code     54 * 243 + 82
//! ```
//!
//! The last board alone cannot show a move after the end, so the cells before the last move are
//! tested for a line. A second lookup would say the same, but measures slower: lookups are the one
//! step that is not done for 32 games at once. So this is a copy of the rule in `Engine::replay`,
//! and `tests/unit/kernels.rs` holds both to the oracle.

use std::array;

use fearless_simd::{mask8x32, prelude::*, u8x32};

use super::moves::{BITS, LaneFormat, Plies};
use crate::{
    analysis::WithFirst,
    batch::kernel::{
        group::{GROUP, GROUPS, Group, codes, digit_lines, lanes_where, look_up, one_where},
        record_set::RecordSet,
    },
    rules::{Cells, Player, Status},
    table::Engine,
};

/// Fills `lines` with a line for each game, and adds those that are bad or illegal to `declined`.
#[inline(always)]
pub fn replay<S: Simd>(
    simd: S,
    groups: &[Group],
    LaneFormat { first_digit, is_counted }: LaneFormat,
    engine: Engine,
    first: Player,
    lines: &mut [u8],
    declined: &mut RecordSet,
) {
    // A game's floors are 255 past its end, so their sum tells its number of moves. This is that
    // sum for each number, to compare with how many cells the game has taken.
    let floor_sums = array::from_fn(|moves| first_digit.wrapping_mul(moves as u8).wrapping_sub(9));
    // The digit that answers each status.
    let mut answers = [0; 16];
    for status in Status::ALL {
        answers[status as usize] = status.with_first(first) as u8;
    }
    // Each group is looked up while the next is played, as the two need different parts of a CPU.
    let mut boards = [[0; GROUP]; 2];
    let mut statuses = [[0; GROUP]; GROUPS];
    for number in 0..=groups.len() {
        if let Some(group) = groups.get(number) {
            let boards = &mut boards[number % 2];
            let is_bad = if is_counted {
                play(Plies::of::<true>(simd, group, first_digit), &floor_sums, boards)
            } else {
                play(Plies::of::<false>(simd, group, first_digit), &floor_sums, boards)
            };
            declined.insert_lanes(number, lanes_where(is_bad));
        }
        if let Some(played) = number.checked_sub(1) {
            engine.look_up_all(&boards[played % 2], &mut statuses[played], |[status]| status as u8);
        }
    }
    for (statuses, lines) in statuses[..groups.len()].iter().zip(lines.as_chunks_mut().0) {
        *lines = digit_lines(look_up(&answers, u8x32::load_array_ref(simd, statuses)));
    }
}

/// Finds the code of each game's last board, and says which games are bad or illegal.
#[inline(always)]
fn play<S: Simd>(plies: Plies<S>, floor_sums: &[u8; 16], boards: &mut [u16; GROUP]) -> mask8x32<S> {
    let zero = u8x32::splat(plies.numbers[0].simd, 0);
    // For each player, a bit for each of the first eight cells, and the greatest number played.
    let mut bits = [zero; 2];
    let mut greatest = [zero; 2];
    let mut last = zero;
    let mut floors = zero;
    for ply in 0..9 {
        let number = plies.numbers[ply];
        bits[ply % 2] |= look_up(&BITS, number);
        greatest[ply % 2] = greatest[ply % 2].max(number);
        // Fewer than five moves cannot make a line, so their last one does not matter.
        last = if ply < 5 { number } else { plies.is_past_end(ply).select(last, number) };
        floors += plies.floors[ply];
    }
    let x = HeldCells { first_eight: bits[0], has_ninth: greatest[0].simd_eq(9) };
    let o = HeldCells { first_eight: bits[1], has_ninth: greatest[1].simd_eq(9) };
    let (x_high, x_low) = x.digits();
    let (o_high, o_low) = o.digits();
    *boards = codes(x_high + o_high + o_high, x_low + o_low + o_low);

    let taken_cells = (bits[0] | bits[1]).count_ones() + one_where(x.has_ninth | o.has_ninth);
    let is_distinct = look_up(floor_sums, taken_cells).simd_eq(floors);
    let is_on_board = greatest[0].max(greatest[1]).simd_le(9);
    let was_over = x.without(last).has_line() | o.without(last).has_line();
    let is_well_formed = plies.is_ended & is_distinct & is_on_board;
    was_over | !is_well_formed
}

/// One player's cells in each game.
#[derive(Clone, Copy)]
struct HeldCells<S: Simd> {
    first_eight: u8x32<S>,
    has_ninth: mask8x32<S>,
}

impl<S: Simd> HeldCells<S> {
    #[inline(always)]
    fn without(self, number: u8x32<S>) -> Self {
        let first_eight = self.first_eight & !look_up(&BITS, number);
        Self { first_eight, has_ninth: self.has_ninth & !number.simd_eq(9) }
    }

    /// Cells 1 to 4 and cells 5 to 9, each as a base-3 number with a 1 for a held cell.
    #[inline(always)]
    fn digits(self) -> (u8x32<S>, u8x32<S>) {
        /// For four cells as bits, with the first in bit 0, the same cells as base-3 digits.
        const VALUE: [u8; 16] = [0, 27, 9, 36, 3, 30, 12, 39, 1, 28, 10, 37, 4, 31, 13, 40];
        let first_four = look_up(&VALUE, self.first_eight & 15);
        let next_four = look_up(&VALUE, self.first_eight >> 4);
        let last_five = next_four + next_four + next_four + one_where(self.has_ninth);
        (first_four, last_five)
    }

    /// Whether the cells include a line. Each cell that is not held rules out the lines through it.
    #[inline(always)]
    fn has_line(self) -> mask8x32<S> {
        let missing = !self.first_eight;
        let by_first_four = look_up(&const { lines_through(0) }, missing & 15);
        let by_next_four = look_up(&const { lines_through(4) }, missing >> 4);
        let by_ninth =
            (!self.has_ninth).to_vector().cast_unsigned() & const { lines_through(8)[1] };
        let ruled_out = by_first_four | by_next_four | by_ninth;
        ruled_out.simd_ne(u8::MAX)
    }
}

/// For each subset of the four cells from index `first`, a bit for each line that meets it.
const fn lines_through(first: usize) -> [u8; 16] {
    let mut table = [0; 16];
    let mut at = 0;
    while at < 16 * 8 {
        let subset = at / 8;
        let line = at % 8;
        let [a, b, c] = Cells::LINES[line];
        let cells_of_line = 1 << a | 1 << b | 1 << c;
        if cells_of_line & (subset << first) != 0 {
            table[subset] |= 1 << line;
        }
        at += 1;
    }
    table
}
