//! The kernel of `grade`: lanes of moves come in, and games with their traces go out.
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
    analysis::Trace,
    batch::{
        kernel::group::{GROUP, Group, codes, in_order, lanes_where, look_up, one_where},
        rows::GradedGame,
    },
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
    let plies = if format.is_counted {
        Plies::of::<true>(simd, group, format.first_digit)
    } else {
        Plies::of::<false>(simd, group, format.first_digit)
    };
    let mut boards = [[0; GROUP]; 9];
    let GameLengths { all, distinct, is_bad } = play(simd, &plies, &mut boards);
    let mut standings = [[0; GROUP]; 9];
    for (standing, &code) in standings.as_flattened_mut().iter_mut().zip(boards.as_flattened()) {
        *standing = STANDINGS[usize::from(code)].0;
    }
    let lens = in_order(all);
    let distinct = in_order(distinct);

    let zero = u8x32::splat(simd, 0);
    let mut before = u8x32::splat(simd, STANDINGS[0].0);
    let mut mistakes = zero;
    let mut legal_moves = zero;
    let mut is_legal = mask8x32::splat(simd, true);
    for (ply, after) in standings.iter().enumerate() {
        let after = u8x32::load_array_ref(simd, after);
        let was_open = (before & Standing::STATUS_BITS).simd_le(Status::OToMove as u8);
        is_legal &= was_open & distinct.simd_gt(ply as u8);
        let changes_outcome = (before ^ after).simd_gt(Standing::STATUS_BITS);
        let is_mistake = is_legal & changes_outcome;
        mistakes |= is_mistake.select(u8x32::splat(simd, (1 << ply) as u8), zero);
        legal_moves += one_where(is_legal);
        before = after;
    }
    let unreachable = u8x32::splat(simd, Status::Unreachable as u8);
    let status = legal_moves.simd_eq(lens).select(before & Standing::STATUS_BITS, unreachable);

    let mistakes = mistakes.to_array();
    let ends = ((status << Trace::STATUS_SHIFT) + legal_moves).to_array();
    let lens = lens.to_array();
    for (at, (game, lane)) in games.iter_mut().zip(group).enumerate() {
        let lane = u8x16::load_array_ref(simd, lane) - format.first_digit;
        let moves = if format.is_counted { lane.slide::<1>(lane) } else { lane };
        game.indices = moves.to_array();
        game.len = lens[at];
        game.trace = Trace { mistakes: mistakes[at], end: ends[at] };
    }
    lanes_where(is_bad)
}

struct GameLengths<S: Simd> {
    /// How many moves each game has.
    all: u8x32<S>,
    /// How many of them come before the first that repeats a cell.
    distinct: u8x32<S>,
    /// Whether the lane holds something other than up to nine cells.
    is_bad: mask8x32<S>,
}

/// Finds the code of each board after each ply. From a repeated cell on, the board stays as it is.
#[inline(always)]
fn play<S: Simd>(simd: S, plies: &Plies<S>, boards: &mut [[u16; GROUP]; 9]) -> GameLengths<S> {
    let zero = u8x32::splat(simd, 0);
    let never = mask8x32::splat(simd, false);
    let mut lengths = GameLengths { all: zero + 9, distinct: zero + 9, is_bad: !plies.is_ended };
    // The two parts of each code, as `codes` takes them.
    let mut high = zero;
    let mut low = zero;
    // The cells that are taken: a bit for each of the first eight, and the ninth by itself.
    let mut taken = zero;
    let mut has_ninth = never;
    let mut is_stopped = never;
    for (ply, boards) in boards.iter_mut().enumerate() {
        let number = plies.numbers[ply];
        let is_past_end = plies.is_past_end(ply);
        lengths.is_bad |= !is_past_end & (number - 1).simd_ge(9);

        let bit = look_up(&BITS, number);
        let is_ninth = number.simd_eq(9);
        let is_repeat = (taken & bit).simd_ne(0) | (has_ninth & is_ninth);
        is_stopped |= is_past_end | is_repeat;
        taken |= bit;
        has_ninth |= is_ninth;
        lengths.all -= one_where(is_past_end);
        lengths.distinct -= one_where(is_stopped);

        let [high_weights, low_weights] = &WEIGHTS[ply % 2];
        let played = is_stopped.select(zero, number);
        high += look_up(high_weights, played);
        low += look_up(low_weights, played);
        *boards = codes(high, low);
    }
    lengths
}

/// For each player and each cell's number, what the mark adds to the two parts of a code.
const WEIGHTS: [[[u8; 16]; 2]; 2] = {
    let mut weights = [[[0; _]; _]; _];
    let mut at = 0;
    while at < 2 * 9 {
        let player = at / 9;
        let cell = at % 9;
        let weight = Cell::ALL[cell].weight() * Player::ALL[player].digit() as u16;
        weights[player][0][cell + 1] = (weight / 243) as u8;
        weights[player][1][cell + 1] = (weight % 243) as u8;
        at += 1;
    }
    weights
};
