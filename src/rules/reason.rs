use std::fmt;

use super::{Board, Player};

/// Why no game reaches a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    #[inline]
    pub fn reason(self) -> Option<Reason> {
        let (x, o) = (self.cells(Player::X), self.cells(Player::O));
        let x_moved_last = match x.len().checked_sub(o.len()) {
            Some(2..) => return Some(Reason::TooManyX),
            None => return Some(Reason::TooManyO),
            Some(lead) => lead == 1,
        };
        match (x.has_line(), o.has_line()) {
            (true, true) => Some(Reason::BothWon),
            (true, false) if !x_moved_last => Some(Reason::OMovedAfterXWon),
            (false, true) if x_moved_last => Some(Reason::XMovedAfterOWon),
            _ => None,
        }
    }
}
