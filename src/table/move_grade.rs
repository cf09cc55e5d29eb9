//! Comparing one move with perfect play.

use core::fmt;

use super::Position;
use crate::rules::{Cell, Outcome};

/// How one move compares with perfect play. Grades order from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum MoveGrade {
    /// It keeps the outcome and the distance.
    Best,
    /// It keeps the outcome, but wins later or loses sooner than it could.
    Safe,
    /// It worsens the outcome.
    Mistake,
    /// The cell is full or the game is over.
    Illegal,
}

impl MoveGrade {
    /// Every grade, from best to worst.
    pub const ALL: [Self; 4] = [Self::Best, Self::Safe, Self::Mistake, Self::Illegal];

    /// The name used in rows: `best`, `safe`, `mistake` or `illegal`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Best => "best",
            Self::Safe => "safe",
            Self::Mistake => "mistake",
            Self::Illegal => "illegal",
        }
    }
}

impl fmt::Display for MoveGrade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Position {
    /// How a move in `cell` compares with perfect play.
    ///
    /// ```
    /// use tictable::{Cell, MoveGrade, Position};
    ///
    /// let corner = Position::start().play(Cell::TopLeft).expect("the cell is empty");
    /// assert_eq!(corner.grade(Cell::Center), MoveGrade::Best);
    /// assert_eq!(corner.grade(Cell::Top), MoveGrade::Mistake);
    /// assert_eq!(corner.grade(Cell::TopLeft), MoveGrade::Illegal);
    /// ```
    #[inline]
    pub const fn grade(&self, cell: Cell) -> MoveGrade {
        if self.best().contains(cell) {
            MoveGrade::Best
        } else if self.safe().contains(cell) {
            MoveGrade::Safe
        } else if self.legal_moves().contains(cell) {
            MoveGrade::Mistake
        } else {
            MoveGrade::Illegal
        }
    }

    /// If a move in `cell` is a mistake, what it turns into what for the mover, in words.
    ///
    /// ```
    /// use tictable::{Cell, Position};
    ///
    /// let corner = Position::start().play(Cell::TopLeft).expect("the cell is empty");
    /// assert_eq!(corner.cost_of(Cell::Top), Some("a draw into a loss"));
    /// assert_eq!(corner.cost_of(Cell::Center), None);
    /// ```
    pub fn cost_of(&self, cell: Cell) -> Option<&'static str> {
        match (self.outcome(), self.play(cell)?.outcome()) {
            (before, after) if before == after => None,
            (Outcome::Draw, _) => Some("a draw into a loss"),
            (_, Outcome::Draw) => Some("a win into a draw"),
            _ => Some("a win into a loss"),
        }
    }
}
