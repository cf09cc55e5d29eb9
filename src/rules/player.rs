use std::fmt;

/// One of the two sides. X moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// The first player.
    X = 1,
    /// The second player.
    O = 2,
}

impl Player {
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
        f.pad(match self {
            Self::X => "X",
            Self::O => "O",
        })
    }
}
