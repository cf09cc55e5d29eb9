//! The columns of a board's row.
//!
//! Each has a name, and gives its value for a board and perhaps a move on it. A new column needs a
//! variant, a place in `ALL`, a name, a scope and a value, all of which are here.
//!
//! The order of the variants matters, and `ALL` must keep to it. The columns before `Move` are
//! written by default, and those before `Player` by default beside a move. Without a move, `probe`
//! offers only the first of those groups, and only `grade --each-move` offers those from `Game` on.
//!
//! Text is cached by scope, so a column that reads the move must have `Scope::Move`.

use super::{
    Column,
    sealed::{Scope, Sealed},
    value::ColumnValue,
};
use crate::{
    analysis::WithFirst,
    batch::decode::Play,
    rules::{Outcome, Player},
    table::Position,
};

/// A column of a board's row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BoardColumn {
    /// The board as nine of `X`, `O` and `.`.
    Board,
    /// [`Board::code`](crate::Board::code).
    Code,
    /// [`Board::status`](crate::Board::status).
    Status,
    /// [`Board::reason`](crate::Board::reason).
    Reason,
    /// [`Board::ply`](crate::Board::ply).
    Ply,
    /// [`Position::outcome`].
    Outcome,
    /// [`Position::distance`].
    Distance,
    /// [`Position::safe`].
    Safe,
    /// [`Position::best`].
    Best,
    /// [`Position::witness`].
    Witness,
    /// [`Board::canonical`](crate::Board::canonical).
    Canonical,
    /// The cell of the move that is judged.
    Move,
    /// [`Position::grade`] of that move.
    MoveGrade,
    /// The outcome after that move, if it is legal.
    MoveOutcome,
    /// The distance after that move, counting the move itself.
    MoveDistance,
    /// Who makes that move: `x` or `o`.
    Player,
    /// The number, from 1, of the game that it is a move of.
    Game,
}

impl Column for BoardColumn {
    const ALL: &[Self] = &[
        Self::Board,
        Self::Code,
        Self::Status,
        Self::Reason,
        Self::Ply,
        Self::Outcome,
        Self::Distance,
        Self::Safe,
        Self::Best,
        Self::Witness,
        Self::Canonical,
        Self::Move,
        Self::MoveGrade,
        Self::MoveOutcome,
        Self::MoveDistance,
        Self::Player,
        Self::Game,
    ];
    const DEFAULT: &[Self] = Self::ALL.split_at(Self::Move as usize).0;

    fn name(self) -> &'static str {
        match self {
            Self::Board => "board",
            Self::Code => "code",
            Self::Status => "status",
            Self::Reason => "reason",
            Self::Ply => "ply",
            Self::Outcome => "outcome",
            Self::Distance => "distance",
            Self::Safe => "safe",
            Self::Best => "best",
            Self::Witness => "witness",
            Self::Canonical => "canonical",
            Self::Move => "move",
            Self::MoveGrade => "move_grade",
            Self::MoveOutcome => "move_outcome",
            Self::MoveDistance => "move_distance",
            Self::Player => "player",
            Self::Game => "game",
        }
    }
}

impl Sealed for BoardColumn {
    fn scope(&self) -> Scope {
        match self {
            Self::Game => Scope::Record,
            Self::Move
            | Self::MoveGrade
            | Self::MoveOutcome
            | Self::MoveDistance
            | Self::Player => Scope::Move,
            Self::Board
            | Self::Code
            | Self::Status
            | Self::Reason
            | Self::Ply
            | Self::Outcome
            | Self::Distance
            | Self::Safe
            | Self::Best
            | Self::Witness
            | Self::Canonical => Scope::Position,
        }
    }

    fn is_status(&self) -> bool {
        *self == Self::Status
    }
}

impl BoardColumn {
    /// The columns that the tool writes for a board and a move on it.
    pub const WITH_MOVE: &[Self] = Self::ALL.split_at(Self::Player as usize).0;

    /// The columns that the tool writes for each move of a game.
    pub const OF_GAME_MOVE: &[Self] = &[
        Self::Game,
        Self::Board,
        Self::Player,
        Self::Move,
        Self::MoveGrade,
        Self::MoveOutcome,
        Self::MoveDistance,
    ];

    /// The value for a play, whose board has the first player's marks as X. The value has them as
    /// they were written in the input.
    pub(crate) fn value(self, Play { board, first, cell }: Play) -> ColumnValue<'static> {
        let written = board.with_first(first);
        let outcome =
            |position: &Position| ColumnValue::Word(position.outcome().with_first(first).name());
        let position = board.position();
        let after = || position?.play(cell?);
        let value = match self {
            Self::Board => Some(ColumnValue::Board(written)),
            Self::Code => Some(ColumnValue::Number(written.code().into())),
            Self::Status => Some(ColumnValue::Word(board.status().with_first(first).name())),
            Self::Reason => {
                board.reason().map(|reason| ColumnValue::Word(reason.with_first(first).name()))
            }
            Self::Ply => Some(ColumnValue::Number(board.ply())),
            Self::Outcome => position.map(outcome),
            Self::Distance => {
                position.map(|position| ColumnValue::Number(position.distance().into()))
            }
            Self::Safe => position.map(|position| ColumnValue::Set(position.safe())),
            Self::Best => position.map(|position| ColumnValue::Set(position.best())),
            Self::Witness => position.map(|position| ColumnValue::Moves(position.witness())),
            Self::Canonical => Some(ColumnValue::Board(written.canonical())),
            Self::Move => cell.map(|cell| ColumnValue::Number(cell.number().into())),
            Self::MoveGrade => {
                position.zip(cell).map(|(at, cell)| ColumnValue::Word(at.grade(cell).name()))
            }
            Self::MoveOutcome => after().map(outcome),
            Self::MoveDistance => {
                after().map(|after| ColumnValue::Number(usize::from(after.distance()) + 1))
            }
            Self::Player => position.map(|_| {
                ColumnValue::Word(
                    Outcome::Win(Player::at_ply(board.ply()).with_first(first)).name(),
                )
            }),
            Self::Game => None,
        };
        value.unwrap_or(ColumnValue::Absent)
    }
}
