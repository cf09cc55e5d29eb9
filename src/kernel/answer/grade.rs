//! Lanes of moves to the traces that `grade` writes.
//!
//! The board after each ply is looked up. A move is a mistake if the outcome changes, and illegal
//! if it repeats a cell or the board before it is final. This is `Trace::of` for 32 games at once,
//! and `tests/unit/kernels.rs` holds both to the oracle.
//!
//! ```text
//! lane       1     2     2   ⏎
//! outcome  draw   X won  .        the second move is a mistake
//! repeats    .     .    yes       and the third is illegal
//! ```

use fearless_simd::{mask8x32, prelude::*, u8x16, u8x32};

use super::moves::{BITS, LaneFormat, Plies};
use crate::{
    grade::Trace,
    kernel::group::{GROUP, Group, codes, in_order, lanes_where, look_up},
    rows::GradedGame,
    rules::{Cell, Player, Status},
    table::{STANDINGS, Standing},
};

/// Fills `games` from `group`, and returns a bit for each lane that holds no game.
#[inline(always)]
pub fn grade<S: Simd>(
    simd: S,
    group: &Group,
    format: LaneFormat,
    games: &mut [GradedGame; GROUP],
) -> u32 {
    let plies = match format.is_counted {
        true => Plies::of::<true>(simd, group, format.first_digit),
        false => Plies::of::<false>(simd, group, format.first_digit),
    };
    let mut boards = [[0; GROUP]; 9];
    let GameLengths { all, distinct, is_bad } = play(simd, &plies, &mut boards);
    let mut standings = [[0; GROUP]; 9];
    for (standing, &code) in standings.as_flattened_mut().iter_mut().zip(boards.as_flattened()) {
        *standing = STANDINGS[usize::from(code)].0;
    }
    let (lens, distinct, zero) = (in_order(all), in_order(distinct), u8x32::splat(simd, 0));

    let (mut before, mut mistakes, mut legal) = (u8x32::splat(simd, STANDINGS[0].0), zero, zero);
    let mut is_legal = mask8x32::splat(simd, true);
    for (ply, after) in standings.iter().enumerate() {
        let after = u8x32::load_array_ref(simd, after);
        let was_open = (before & Standing::STATUS_BITS).simd_le(Status::OToMove as u8);
        is_legal &= was_open & distinct.simd_gt(ply as u8);
        let is_mistake = is_legal & (before ^ after).simd_gt(Standing::STATUS_BITS);
        mistakes |= is_mistake.select(u8x32::splat(simd, (1 << ply) as u8), zero);
        // A true mask is -1.
        (before, legal) = (after, legal - is_legal.to_vector().cast_unsigned());
    }
    let unreachable = u8x32::splat(simd, Status::Unreachable as u8);
    let status = legal.simd_eq(lens).select(before & Standing::STATUS_BITS, unreachable);

    let (mistakes, ends, lens) = (
        mistakes.to_array(),
        ((status << Trace::STATUS_SHIFT) + legal).to_array(),
        lens.to_array(),
    );
    for (at, (game, lane)) in games.iter_mut().zip(group).enumerate() {
        let lane = u8x16::load_array_ref(simd, lane) - format.first_digit;
        let indices = if format.is_counted { lane.slide::<1>(lane) } else { lane }.to_array();
        (game.indices, game.len) = (indices, lens[at]);
        game.trace = Trace { mistakes: mistakes[at], end: ends[at] };
    }
    lanes_where(is_bad)
}

struct GameLengths<S: Simd> {
    /// How many moves each game has, and how many come before the first that repeats a cell.
    all: u8x32<S>,
    distinct: u8x32<S>,
    /// Whether the lane holds something other than up to nine cells.
    is_bad: mask8x32<S>,
}

/// Finds the code of each board after each ply. From a repeated cell on, the board stays as it is.
#[inline(always)]
fn play<S: Simd>(simd: S, plies: &Plies<S>, boards: &mut [[u16; GROUP]; 9]) -> GameLengths<S> {
    let (zero, never) = (u8x32::splat(simd, 0), mask8x32::splat(simd, false));
    let mut lengths = GameLengths { all: zero + 9, distinct: zero + 9, is_bad: !plies.is_ended };
    let (mut high, mut low, mut taken, mut has_ninth, mut is_stopped) =
        (zero, zero, zero, never, never);
    for (ply, boards) in boards.iter_mut().enumerate() {
        let (number, is_past_end) = (plies.numbers[ply], plies.is_past_end(ply));
        let (bit, is_ninth) = (look_up(&BITS, number), number.simd_eq(9));
        lengths.is_bad |= !is_past_end & (number - 1).simd_ge(9);
        is_stopped |= is_past_end | (taken & bit).simd_ne(0) | has_ninth & is_ninth;
        (taken, has_ninth) = (taken | bit, has_ninth | is_ninth);
        lengths.all += is_past_end.to_vector().cast_unsigned();
        lengths.distinct += is_stopped.to_vector().cast_unsigned();

        let ([highs, lows], number) = (&WEIGHTS[ply % 2], is_stopped.select(zero, number));
        (high, low) = (high + look_up(highs, number), low + look_up(lows, number));
        *boards = codes(high, low);
    }
    lengths
}

/// For each player and each cell's number, what the mark adds to the two parts of a code.
const WEIGHTS: [[[u8; 16]; 2]; 2] = {
    let (mut weights, mut at) = ([[[0; _]; _]; _], 0);
    while at < 2 * 9 {
        let (player, cell) = (at / 9, at % 9);
        let weight = Cell::ALL[cell].weight() * Player::ALL[player].digit() as u16;
        weights[player][0][cell + 1] = (weight / 243) as u8;
        weights[player][1][cell + 1] = (weight % 243) as u8;
        at += 1;
    }
    weights
};
