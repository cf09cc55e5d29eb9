use core::fmt;

use super::Player;

/// How a game ends. Outcomes order as in [`ALL`](Self::ALL), not by who would prefer them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outcome {
    /// This player makes a line.
    Win(Player),
    /// The board fills up with no line.
    Draw,
}

impl Outcome {
    /// Every outcome.
    pub const ALL: [Self; 3] = [Self::Win(Player::X), Self::Win(Player::O), Self::Draw];

    /// The name used in rows: `x`, `o` or `draw`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Win(Player::X) => "x",
            Self::Win(Player::O) => "o",
            Self::Draw => "draw",
        }
    }

    /// This outcome with X and O exchanged.
    #[inline]
    #[must_use]
    pub const fn swapped(self) -> Self {
        match self {
            Self::Win(player) => Self::Win(player.other()),
            Self::Draw => Self::Draw,
        }
    }

    /// How `player` ranks reaching this outcome in `distance` moves; lower is better. The winner
    /// hurries and the loser delays.
    pub(crate) fn rank(self, distance: u8, player: Player) -> i8 {
        let haste = 10 - distance.cast_signed();
        match self {
            Self::Win(winner) if winner == player => -haste,
            Self::Draw => 0,
            Self::Win(_) => haste,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
