//! A board's status and its outcome in one byte, which is all that grading needs to know of it.

use super::Position;
use crate::rules::{Outcome, Status};

/// The status in the low three bits, and the outcome above them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Standing(pub u8);

impl Standing {
    pub const UNREACHABLE: Self = Self(Status::Unreachable as u8);
    pub const STATUS_BITS: u8 = 0b111;

    pub(super) const fn of(position: &Position) -> Self {
        let outcome = match position.outcome() {
            Outcome::Win(player) => player.digit(),
            Outcome::Draw => 0,
        };
        Self(outcome << 3 | position.status() as u8)
    }

    #[inline]
    pub const fn status(self) -> Status {
        Status::ALL[(self.0 & Self::STATUS_BITS) as usize - 1]
    }

    #[inline]
    pub const fn is_open(self) -> bool {
        self.0 & Self::STATUS_BITS <= Status::OToMove as u8
    }

    #[inline]
    pub const fn has_outcome_of(self, other: Self) -> bool {
        self.0 ^ other.0 <= Self::STATUS_BITS
    }
}
