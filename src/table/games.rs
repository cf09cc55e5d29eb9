//! Listing every game.

use core::iter;

use crate::rules::{Board, Cells, Moves};

/// All 255,168 complete games, in lexicographic order.
///
/// ```
/// let first = tictable::games().next().expect("there are games");
/// assert_eq!(first.to_string(), "1234567");
/// ```
pub fn games() -> impl Iterator<Item = Moves> {
    // For each ply of the current game: its board, its moves, and the cells still to try there.
    let mut path = [(Board::EMPTY, Moves::EMPTY, Cells::ALL); 10];
    let mut ply = 0;
    iter::from_fn(move || {
        loop {
            let (board, moves, untried) = &mut path[ply];
            let Some(player) = board.status().to_move() else {
                ply -= 1;
                return Some(*moves);
            };
            let Some(cell) = untried.first() else {
                ply = ply.checked_sub(1)?;
                continue;
            };
            *untried = untried.without(cell);
            let board = board.with(cell, player);
            let moves = moves.then(cell).expect("an open game has room for a move");
            ply += 1;
            path[ply] = (board, moves, board.empty_cells());
        }
    })
}
