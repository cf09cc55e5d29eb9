//! The columns of a game's row.
//!
//! Each has a name, and gives its value for a game's moves and their trace.
//!
//! Every column but `Moves` must follow from the [`Trace`] alone, because its text is cached by the
//! trace and `value` may get no moves. A second column that needs the moves also needs code of its
//! own wherever `Moves` has that: in `columnar`, in `GradedGame::value` and in `write_unreadable`.

use super::{
    Column,
    sealed::{Scope, Sealed},
    value::ColumnValue,
};
use crate::{
    analysis::{Trace, WithFirst},
    rules::{Cell, Outcome, Player, Status},
};

/// A column of a game's row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GameColumn {
    /// The moves, as cells 1 to 9.
    Moves,
    /// [`Grade::status`](crate::Grade::status), or `illegal`.
    Status,
    /// [`Grade::x_mistakes`](crate::Grade::x_mistakes).
    XMistakes,
    /// [`Grade::o_mistakes`](crate::Grade::o_mistakes).
    OMistakes,
    /// [`Grade::first_mistake`](crate::Grade::first_mistake).
    FirstMistake,
    /// The number of the first illegal move.
    IllegalMove,
    /// How many legal moves X made.
    XMoves,
    /// How many legal moves O made.
    OMoves,
    /// Who made the illegal move: `x` or `o`.
    IllegalBy,
}

impl Column for GameColumn {
    const ALL: &[Self] = &[
        Self::Moves,
        Self::Status,
        Self::XMistakes,
        Self::OMistakes,
        Self::FirstMistake,
        Self::IllegalMove,
        Self::XMoves,
        Self::OMoves,
        Self::IllegalBy,
    ];
    const DEFAULT: &[Self] = &[
        Self::Moves,
        Self::Status,
        Self::XMistakes,
        Self::OMistakes,
        Self::FirstMistake,
        Self::IllegalMove,
    ];

    fn name(self) -> &'static str {
        match self {
            Self::Moves => "moves",
            Self::Status => "status",
            Self::XMistakes => "x_mistakes",
            Self::OMistakes => "o_mistakes",
            Self::FirstMistake => "first_mistake",
            Self::IllegalMove => "illegal_move",
            Self::XMoves => "x_moves",
            Self::OMoves => "o_moves",
            Self::IllegalBy => "illegal_by",
        }
    }
}

impl Sealed for GameColumn {
    fn scope(&self) -> Scope {
        match self {
            Self::Moves => Scope::Record,
            Self::Status
            | Self::XMistakes
            | Self::OMistakes
            | Self::FirstMistake
            | Self::IllegalMove
            | Self::XMoves
            | Self::OMoves
            | Self::IllegalBy => Scope::Position,
        }
    }

    fn is_status(&self) -> bool {
        *self == Self::Status
    }
}

impl GameColumn {
    /// The value for a game, in whose `trace` the `first` player is X. The value names the players
    /// as the input did.
    pub(super) fn value(self, moves: &[Cell], trace: Trace, first: Player) -> ColumnValue<'_> {
        let as_named = |player: Player| player.with_first(first);
        let number = |number: u8| ColumnValue::Number(number.into());
        let is_illegal = trace.status() == Status::Unreachable;
        // The illegal move's ply, from 0.
        let illegal = if is_illegal { Some(trace.legal_moves()) } else { None };
        match self {
            Self::Moves => ColumnValue::List(moves),
            Self::Status if is_illegal => ColumnValue::Word("illegal"),
            Self::Status => ColumnValue::Word(trace.status().with_first(first).name()),
            Self::XMistakes => number(trace.mistakes_by(as_named(Player::X))),
            Self::OMistakes => number(trace.mistakes_by(as_named(Player::O))),
            Self::FirstMistake => trace.first_mistake().map_or(ColumnValue::Absent, number),
            Self::IllegalMove => illegal.map_or(ColumnValue::Absent, |ply| number(ply + 1)),
            Self::XMoves => number(trace.moves_by(as_named(Player::X))),
            Self::OMoves => number(trace.moves_by(as_named(Player::O))),
            Self::IllegalBy => illegal.map_or(ColumnValue::Absent, |ply| {
                ColumnValue::Word(Outcome::Win(as_named(Player::at_ply(ply.into()))).name())
            }),
        }
    }
}
