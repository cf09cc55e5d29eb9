use core::fmt;

use super::{Board, Outcome, Player, first_true};

/// Where a game stands on a board.
// The discriminants are the answers of the `replay` judge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Status {
    /// The game is open and X is next.
    XToMove = 1,
    /// The game is open and O is next.
    OToMove = 2,
    /// X holds a line.
    XWon = 3,
    /// O holds a line.
    OWon = 4,
    /// The board is full and nobody holds a line.
    Draw = 5,
    /// No game passes through this board.
    Unreachable = 6,
}

impl Status {
    /// Every status.
    pub const ALL: [Self; 6] =
        [Self::XToMove, Self::OToMove, Self::XWon, Self::OWon, Self::Draw, Self::Unreachable];

    /// The status of a board that is known to be reachable.
    #[inline(always)]
    pub(crate) fn of_reachable(board: Board) -> Self {
        let x = board.cells(Player::X);
        let o = board.cells(Player::O);
        let applies = [x.has_line(), o.has_line(), (x | o).len() == 9, x.len() == o.len(), true];
        (const { [Self::XWon, Self::OWon, Self::Draw, Self::XToMove, Self::OToMove] })
            [first_true(applies)]
    }

    /// Whether some game ends here: what the `validate` judge asks.
    #[inline]
    pub const fn is_final(self) -> bool {
        self.outcome().is_some()
    }

    /// Who is next, if the game is open.
    #[inline]
    pub const fn to_move(self) -> Option<Player> {
        match self {
            Self::XToMove => Some(Player::X),
            Self::OToMove => Some(Player::O),
            _ => None,
        }
    }

    /// How the game ended, if it has.
    #[inline]
    pub const fn outcome(self) -> Option<Outcome> {
        match self {
            Self::XWon => Some(Outcome::Win(Player::X)),
            Self::OWon => Some(Outcome::Win(Player::O)),
            Self::Draw => Some(Outcome::Draw),
            _ => None,
        }
    }

    /// Who has won, if anyone has.
    #[inline]
    pub const fn winner(self) -> Option<Player> {
        if let Some(Outcome::Win(player)) = self.outcome() { Some(player) } else { None }
    }

    /// This status with X and O exchanged.
    #[inline]
    #[must_use]
    pub const fn swapped(self) -> Self {
        match self {
            Self::XToMove => Self::OToMove,
            Self::OToMove => Self::XToMove,
            Self::XWon => Self::OWon,
            Self::OWon => Self::XWon,
            Self::Draw | Self::Unreachable => self,
        }
    }

    /// The name used in rows, such as `x-to-move`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::XToMove => "x-to-move",
            Self::OToMove => "o-to-move",
            Self::XWon => "x-won",
            Self::OWon => "o-won",
            Self::Draw => "draw",
            Self::Unreachable => "unreachable",
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
