//! Comparing a game with perfect play.

use crate::{
    replay::{IllegalMove, replay},
    rules::{Board, Cell, Cells, Player, Status},
    table::SAFE_MOVES,
};

/// How a game compares with perfect play. A mistake is a legal move that worsens the outcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Grade {
    /// Where the game stands, or its first illegal move. Mistakes are counted up to that move.
    pub status: Result<Status, IllegalMove>,
    /// How many mistakes X made.
    pub x_mistakes: u8,
    /// How many mistakes O made.
    pub o_mistakes: u8,
    /// The number, from 1, of the first move that was a mistake.
    pub first_mistake: Option<u8>,
}

/// Grades a game, legal or not.
///
/// ```
/// let grade = tictable::grade(&"12".parse::<tictable::Moves>()?);
/// assert_eq!((grade.o_mistakes, grade.first_mistake), (1, Some(2)));
/// # Ok::<(), tictable::ParseMovesError>(())
/// ```
#[inline(always)]
pub fn grade(moves: &[Cell]) -> Grade {
    let (mut board, mut taken, mut mistakes_by_ply) = (Board::EMPTY, Cells::default(), 0u16);
    let mut illegal = None;
    for (ply, &cell) in moves.iter().enumerate() {
        // Only a game that is over has no safe move.
        let safe = SAFE_MOVES[usize::from(board.code())];
        if safe.is_empty() || taken.contains(cell) {
            illegal = replay(moves).err();
            break;
        }
        mistakes_by_ply |= u16::from(!safe.contains(cell)) << ply;
        (board, taken) = (board.with(cell, Player::at_ply(ply)), taken.with(cell));
    }
    let status = illegal.map_or(Ok(board.status()), Err);
    Grade {
        status,
        x_mistakes: (mistakes_by_ply & 0b1_0101_0101).count_ones() as u8,
        o_mistakes: (mistakes_by_ply & 0b0_1010_1010).count_ones() as u8,
        first_mistake: (mistakes_by_ply != 0).then(|| mistakes_by_ply.trailing_zeros() as u8 + 1),
    }
}
