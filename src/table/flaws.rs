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
            flaws = flaws.with(Self(flaw), index);
            index += 1;
        }
        flaws
    }

    /// The flaws of one cell, as member 0.
    #[inline(always)]
    pub const fn of(self, cell: Cell) -> Self {
        Self(self.0 >> cell.index() & (Self::MISTAKE | Self::ILLEGAL))
    }

    /// These flaws, and those of member 0 of `one` as member `index`.
    #[inline(always)]
    pub const fn with(self, one: Self, index: usize) -> Self {
        Self(self.0 | one.0 << index)
    }

    #[inline(always)]
    pub const fn mistakes(self) -> u16 {
        self.0 as u16
    }

    /// The first illegal member, or more than nine if there is none.
    #[inline(always)]
    pub const fn first_illegal(self) -> usize {
        (self.0 / Self::ILLEGAL).trailing_zeros() as usize
    }
}
