//! Which moves are mistakes and which are illegal, packed so that one shift reads both.

use super::Position;
use crate::{move_grade::MoveGrade, rules::Cell};

/// Two sets of nine: mistakes in the low half, and illegal moves in the high half. Their members
/// are the cells of a board, or the moves of a game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Flaws(u32);

impl Flaws {
    pub const NONE: Self = Self(0);
    const MISTAKE: u32 = 1;
    const ILLEGAL: u32 = 1 << 16;

    /// The flaws of each cell as the next move.
    pub(super) const fn of_position(position: &Position) -> Self {
        let (mut flaws, mut index) = (Self::NONE, 0);
        while index < Cell::ALL.len() {
            let flaw = match position.grade(Cell::ALL[index]) {
                MoveGrade::Best | MoveGrade::Safe => 0,
                MoveGrade::Mistake => Self::MISTAKE,
                MoveGrade::Illegal => Self::ILLEGAL,
            };
            flaws.0 |= flaw << index;
            index += 1;
        }
        flaws
    }

    /// The flaws of these moves, and of one more in the cell at `index` of a `board`. Each move is
    /// one bit below the move before it.
    #[inline(always)]
    pub const fn then(self, board: Self, index: usize) -> Self {
        Self(2 * self.0 + (board.0 >> index & (Self::MISTAKE | Self::ILLEGAL)))
    }

    #[inline(always)]
    pub const fn mistakes(self) -> u16 {
        self.0 as u16
    }

    /// How many of nine moves come before the first illegal one.
    #[inline(always)]
    pub const fn moves_before_illegal(self) -> usize {
        ((self.0 / Self::ILLEGAL) << 23 | 1 << 22).leading_zeros() as usize
    }
}
