use core::fmt;

use super::{Board, Player, first_true};

/// Why no game reaches a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Reason {
    /// X is two or more marks ahead.
    TooManyX,
    /// O is ahead.
    TooManyO,
    /// Each player holds a line.
    BothWon,
    /// X holds a line, yet O moved last.
    OMovedAfterXWon,
    /// O holds a line, yet X moved last.
    XMovedAfterOWon,
}

impl Reason {
    /// Every reason, in the order that they are tried.
    pub const ALL: [Self; 5] = [
        Self::TooManyX,
        Self::TooManyO,
        Self::BothWon,
        Self::OMovedAfterXWon,
        Self::XMovedAfterOWon,
    ];

    /// This reason with X and O exchanged, for a game that O began. There, O has too many marks
    /// when two ahead, and X when ahead at all.
    #[inline]
    #[must_use]
    pub const fn swapped(self) -> Self {
        match self {
            Self::TooManyX => Self::TooManyO,
            Self::TooManyO => Self::TooManyX,
            Self::BothWon => Self::BothWon,
            Self::OMovedAfterXWon => Self::XMovedAfterOWon,
            Self::XMovedAfterOWon => Self::OMovedAfterXWon,
        }
    }

    /// The name used in rows, such as `too-many-x`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::TooManyX => "too-many-x",
            Self::TooManyO => "too-many-o",
            Self::BothWon => "both-won",
            Self::OMovedAfterXWon => "o-moved-after-x-won",
            Self::XMovedAfterOWon => "x-moved-after-o-won",
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Board {
    /// The first [`Reason`] that rules this board out, or `None` if some game reaches it.
    ///
    /// ```
    /// use tictable::{Board, Reason};
    ///
    /// let board: Board = "XXX OO. ..O".parse()?;
    /// assert_eq!(board.reason(), Some(Reason::OMovedAfterXWon));
    /// # Ok::<(), tictable::ParseBoardError>(())
    /// ```
    #[inline(always)]
    pub fn reason(self) -> Option<Reason> {
        let x = self.cells(Player::X);
        let o = self.cells(Player::O);
        let x_won = x.has_line();
        let o_won = o.has_line();
        let applies = [
            x.len() > o.len() + 1,
            o.len() > x.len(),
            x_won & o_won,
            x_won & (x.len() == o.len()),
            o_won & (x.len() > o.len()),
        ];
        Reason::ALL.get(first_true(applies)).copied()
    }
}
