//! Comparing a game with perfect play.

use crate::{
    judge::{IllegalMove, replay},
    rules::{Board, Cell, Cells, Player, Status},
    table::STANDINGS,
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

impl Grade {
    pub(crate) fn swapped(self) -> Self {
        let status = self.status.map(Status::swapped).map_err(IllegalMove::swapped);
        Self { status, x_mistakes: self.o_mistakes, o_mistakes: self.x_mistakes, ..self }
    }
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
        status: match trace.status() {
            Status::Unreachable => replay(moves).map(|(_, status)| status),
            status => Ok(status),
        },
        x_mistakes: trace.mistakes_by(Player::X),
        o_mistakes: trace.mistakes_by(Player::O),
        first_mistake: trace.first_mistake(),
    }
}

/// All that a game's grade depends on, in two bytes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Trace {
    /// A bit for each legal move that was a mistake, with the first move in bit 0. A ninth move has
    /// no choice, so it is never one.
    pub mistakes: u8,
    /// The status in the high four bits, and the number of legal moves in the low four.
    pub end: u8,
}

impl Trace {
    pub const STATUS_SHIFT: u32 = 4;

    #[inline]
    pub fn of(moves: &[Cell]) -> Self {
        let mut board = Board::EMPTY;
        let mut taken = Cells::default();
        let mut mistakes = 0u16;
        let mut standing = STANDINGS[usize::from(board.code())];
        for (ply, &cell) in moves.iter().enumerate() {
            // This is `Position::legal_moves` on a smaller table, which is faster.
            if !standing.is_open() || taken.contains(cell) {
                return Self::new(mistakes as u8, Status::Unreachable, ply as u8);
            }
            board = board.with(cell, Player::at_ply(ply));
            taken = taken.with(cell);
            // No move can improve the outcome of perfect play, so any change is for the worse.
            let next = STANDINGS[usize::from(board.code())];
            mistakes |= u16::from(!next.has_outcome_of(standing)) << ply;
            standing = next;
        }
        Self::new(mistakes as u8, standing.status(), moves.len() as u8)
    }

    #[inline]
    pub fn new(mistakes: u8, status: Status, legal_moves: u8) -> Self {
        Self { mistakes, end: (status as u8) << Self::STATUS_SHIFT | legal_moves }
    }

    /// `Unreachable` if an illegal move follows the legal ones.
    #[inline]
    pub fn status(self) -> Status {
        Status::ALL[usize::from(self.end >> Self::STATUS_SHIFT) - 1]
    }

    #[inline]
    pub fn mistakes_by(self, player: Player) -> u8 {
        let plies = if player == Player::X { 0b0101_0101 } else { 0b1010_1010 };
        (self.mistakes & plies).count_ones() as u8
    }

    #[inline]
    pub fn first_mistake(self) -> Option<u8> {
        if self.mistakes == 0 { None } else { Some(self.mistakes.trailing_zeros() as u8 + 1) }
    }
}

#[cfg(feature = "batch")]
impl Trace {
    pub fn legal_moves(self) -> u8 {
        self.end % (1 << Self::STATUS_SHIFT)
    }

    pub fn moves_by(self, player: Player) -> u8 {
        (self.legal_moves() + u8::from(player == Player::X)) / 2
    }

    /// A number that no other trace has.
    #[inline(always)]
    pub fn key(self) -> usize {
        u16::from_le_bytes([self.mistakes, self.end]).into()
    }
}
