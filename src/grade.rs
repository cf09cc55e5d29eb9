//! Comparing a game with perfect play.

use core::{array, hint};

use crate::{
    replay::{IllegalMove, replay},
    rules::{Cell, Player, Status},
    table::{FLAWS, Flaws, STATUSES},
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
#[inline]
pub fn grade(moves: &[Cell]) -> Grade {
    let trace = Trace::of(moves);
    Grade {
        status: match trace.status {
            Status::Unreachable => replay(moves).map(|(_, status)| status),
            status => Ok(status),
        },
        x_mistakes: trace.mistakes_by(Player::X),
        o_mistakes: trace.mistakes_by(Player::O),
        first_mistake: trace.first_mistake(),
    }
}

/// All that a game's grade depends on. It has only a few thousand values.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trace {
    /// A bit for each legal move that was a mistake, with the first move in bit 8.
    pub mistakes: u16,
    #[cfg_attr(not(feature = "batch"), expect(dead_code, reason = "only rows tell it"))]
    pub legal_moves: u8,
    /// `Unreachable` if an illegal move follows the legal ones.
    pub status: Status,
}

impl Trace {
    #[inline]
    pub fn of(moves: &[Cell]) -> Self {
        let index = |ply| moves.get(ply).map_or(0, |cell: &Cell| cell.index() as u8);
        Self::of_indices(&array::from_fn(index), moves.len())
    }

    /// The trace of a game of `len` moves, whose first nine cells have these `indices`.
    ///
    /// It plays all nine whatever they are, and then drops what came after the game's end or its
    /// first illegal move. That is faster than a branch on the length, which is unpredictable.
    #[inline(always)]
    pub fn of_indices(indices: &[u8; 9], len: usize) -> Self {
        const WEIGHTS: [u16; 16] = {
            let (mut weights, mut index) = ([0; _], 0);
            while let Some(cell) = Cell::from_index(index) {
                (weights[index], index) = (cell.weight(), index + 1);
            }
            weights
        };
        let (mut codes, mut flaws) = ([0u16; 10], Flaws::NONE);
        for ply in 0..9 {
            let index = usize::from(indices[ply] % 16);
            flaws = flaws.then(*FLAWS.get(usize::from(codes[ply])).unwrap_or(&Flaws::NONE), index);
            codes[ply + 1] = codes[ply].wrapping_add(WEIGHTS[index] << (ply % 2));
        }
        let legal = len.min(flaws.moves_before_illegal());
        let status =
            STATUSES.get(usize::from(codes[legal])).copied().unwrap_or(Status::Unreachable);
        Self {
            mistakes: flaws.mistakes() & !(0x1ff >> legal),
            legal_moves: legal as u8,
            status: hint::select_unpredictable(legal == len, status, Status::Unreachable),
        }
    }

    pub fn mistakes_by(self, player: Player) -> u8 {
        let plies = if player == Player::X { 0b1_0101_0101 } else { 0b0_1010_1010 };
        (self.mistakes & plies).count_ones() as u8
    }

    pub fn first_mistake(self) -> Option<u8> {
        (self.mistakes != 0).then(|| 9 - self.mistakes.ilog2() as u8)
    }

    #[cfg(feature = "batch")]
    pub fn moves_by(self, player: Player) -> u8 {
        (self.legal_moves + u8::from(player == Player::X)) / 2
    }

    /// A number below 2¹⁶ that no other trace has.
    #[cfg(feature = "batch")]
    #[inline(always)]
    pub fn key(self) -> usize {
        (self.status as usize) << 13
            | usize::from(self.legal_moves) << 9
            | usize::from(self.mistakes)
    }
}
