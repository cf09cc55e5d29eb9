use std::fmt;

use super::Player;

/// How a game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
