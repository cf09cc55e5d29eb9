use core::fmt;

/// One of the two sides. X moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Player {
    /// The first player.
    X = 1,
    /// The second player.
    O = 2,
}

impl Player {
    /// Both players, in the order that they move.
    pub const ALL: [Self; 2] = [Self::X, Self::O];

    /// The opponent.
    #[inline]
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }

    /// The player's mark: `X` or `O`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::X => "X",
            Self::O => "O",
        }
    }

    /// Who moves once `ply` moves have been made.
    #[inline]
    pub(crate) const fn at_ply(ply: usize) -> Self {
        if ply.is_multiple_of(2) { Self::X } else { Self::O }
    }

    /// The digit that this player's mark has in a board's code.
    #[inline]
    pub(crate) const fn digit(self) -> u8 {
        self as u8
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
