//! Lanes of moves to the answers of `replay`.
//!
//! A lane holds digits, with zeros where there is no move. X's moves are in its even bytes, and
//! the last move is apart from the others, in byte 8 or 9.

use fearless_simd::{mask8x32, prelude::*, u8x32};

use super::group::{
    GROUP, GROUPS, Group, Lane, append_lines, codes, columns, look_up, stop_at_bad,
};
use crate::{
    engine::Engine,
    rules::{Cell, Cells, Player, Status},
};

/// Answers the first `count` games, up to any that is illegal, and says how many that was.
#[inline(always)]
pub(super) fn replay<S: Simd>(
    simd: S,
    groups: &[Group],
    mut count: usize,
    (engine, first): (Engine, Player),
    first_digit: u8,
    out: &mut Vec<u8>,
) -> usize {
    let mut boards = [[0; GROUP]; GROUPS];
    for (number, (group, boards)) in groups.iter().zip(&mut boards).enumerate() {
        let is_illegal = play(simd, group, first_digit, boards);
        stop_at_bad(is_illegal, number, &mut count);
    }
    let mut statuses = [[0; GROUP]; GROUPS];
    let statuses = &mut statuses[..count.div_ceil(GROUP)];
    engine.statuses(boards.as_flattened(), statuses.as_flattened_mut());

    let (start, mut answers) = (out.len(), [0; 16]);
    for status in Status::ALL {
        answers[status as usize] = if first == Player::X { status } else { status.swapped() } as u8;
    }
    for statuses in statuses {
        append_lines(look_up(&answers, u8x32::load_array_ref(simd, statuses)), out);
    }
    out.truncate(start + 2 * count);
    count
}

/// Finds the code of each game's last board, and says which games are illegal.
#[inline(always)]
fn play<S: Simd>(
    simd: S,
    group: &Group,
    first_digit: u8,
    boards: &mut [u16; GROUP],
) -> mask8x32<S> {
    let columns = columns(simd, group);
    let zero = u8x32::splat(simd, 0);
    let mut players = [Held { first_eight: zero, ninth: zero }; 2];
    let (mut repeated, mut was_over) = (zero, mask8x32::splat(simd, false));
    for (side, held) in players.iter_mut().enumerate() {
        for turn in 0..5 {
            // A line never goes away, so if the last move found none, neither did the others.
            if turn == 4 {
                was_over |= held.has_line();
            }
            repeated |= held.take(columns[2 * turn + side].saturating_sub(first_digit - 1));
        }
    }
    let [x, o] = players;
    repeated |= x.first_eight & o.first_eight | (x.ninth + o.ninth).saturating_sub(1);
    let ((x_high, x_low), (o_high, o_low)) = (x.digits(), o.digits());
    *boards = codes(x_high + o_high + o_high, x_low + o_low + o_low);
    was_over | repeated.simd_ne(0)
}

/// One player's cells in each game.
#[derive(Clone, Copy)]
struct Held<S: Simd> {
    /// A bit for each cell.
    first_eight: u8x32<S>,
    /// How many times it was taken.
    ninth: u8x32<S>,
}

impl<S: Simd> Held<S> {
    /// Takes the cell with this number, or none for 0. Nonzero if its bit was already set.
    #[inline(always)]
    fn take(&mut self, number: u8x32<S>) -> u8x32<S> {
        let bit = look_up(&[0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0], number);
        let repeated = self.first_eight & bit;
        self.first_eight |= bit;
        self.ninth -= number.simd_eq(9).to_vector().cast_unsigned();
        repeated
    }

    /// Cells 1 to 4 and cells 5 to 9, each as a base-3 number with a 1 for a held cell.
    #[inline(always)]
    fn digits(self) -> (u8x32<S>, u8x32<S>) {
        const VALUE: [u8; 16] = [0, 27, 9, 36, 3, 30, 12, 39, 1, 28, 10, 37, 4, 31, 13, 40];
        let middle = look_up(&VALUE, self.first_eight >> 4);
        (look_up(&VALUE, self.first_eight & 15), middle + middle + middle + self.ninth)
    }

    /// Each cell that is not held rules out the lines through it.
    #[inline(always)]
    fn has_line(self) -> mask8x32<S> {
        let missing = !self.first_eight;
        let ruled_out = look_up(&const { lines_through(0) }, missing & 15)
            | look_up(&const { lines_through(4) }, missing >> 4)
            | self.ninth.simd_eq(0).to_vector().cast_unsigned() & const { lines_through(8)[1] };
        ruled_out.simd_ne(u8::MAX)
    }
}

/// For each subset of the four cells from index `first`, a bit for each line that meets it.
const fn lines_through(first: usize) -> [u8; 16] {
    let (mut table, mut at) = ([0; 16], 0);
    while at < 16 * 8 {
        let (subset, line) = (at / 8, at % 8);
        let [a, b, c] = Cells::LINES[line];
        if (1 << a | 1 << b | 1 << c) & subset << first != 0 {
            table[subset] |= 1 << line;
        }
        at += 1;
    }
    table
}

/// The byte of the lane for move `ply` of a game of `len` moves.
pub(super) const fn slot_of_move(ply: usize, len: usize) -> usize {
    if ply + 1 == len { 8 + ply % 2 } else { ply }
}

/// The lane of a game, unless it has more than nine moves.
pub(super) fn lane_of(moves: &[Cell], first_digit: u8) -> Option<Lane> {
    let mut lane = [0; 16];
    for (ply, cell) in moves.iter().enumerate().take(9) {
        lane[slot_of_move(ply, moves.len())] = first_digit + cell.index() as u8;
    }
    (moves.len() <= 9).then_some(lane)
}

/// The index of the cell of each move in `lane`, in order, and how many moves there are.
#[inline(always)]
pub(super) fn moves_of(lane: &Lane, first_digit: u8) -> ([u8; 9], usize) {
    let (earlier, last) = (u64::from_le_bytes(*lane.first_chunk().unwrap()), lane[8] | lane[9]);
    let before_last = 8 - earlier.leading_zeros() as usize / 8;
    let first_eight = earlier | u64::from(last).unbounded_shl(8 * before_last as u32);
    let mut indices = [last.saturating_sub(first_digit); 9];
    indices[..8]
        .copy_from_slice(&first_eight.to_le_bytes().map(|digit| digit.saturating_sub(first_digit)));
    (indices, before_last + usize::from(last != 0))
}
