//! The columns of each kind of row.

use super::Value;
use crate::{
    grade::Grade,
    rules::{Board, Cell},
    table::Position,
};

/// A column of a board's row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardColumn {
    /// The board as nine of `X`, `O` and `.`.
    Board,
    /// [`Board::code`].
    Code,
    /// [`Board::status`].
    Status,
    /// [`Board::reason`].
    Reason,
    /// [`Board::ply`].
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
    /// [`Board::canonical`].
    Canonical,
}

impl BoardColumn {
    pub(super) const NAMED: [(&str, Self); 11] = [
        ("board", Self::Board),
        ("code", Self::Code),
        ("status", Self::Status),
        ("reason", Self::Reason),
        ("ply", Self::Ply),
        ("outcome", Self::Outcome),
        ("distance", Self::Distance),
        ("safe", Self::Safe),
        ("best", Self::Best),
        ("witness", Self::Witness),
        ("canonical", Self::Canonical),
    ];

    pub(super) fn value(self, board: Board, position: Option<&Position>) -> Value<'static> {
        match (self, position) {
            (Self::Board, _) => Value::Board(board),
            (Self::Code, _) => Value::Number(board.code().into()),
            (Self::Status, _) => Value::Word(board.status().name()),
            (Self::Reason, _) => board.reason().map(|reason| Value::Word(reason.name())).into(),
            (Self::Ply, _) => Value::Number(board.ply()),
            (Self::Canonical, _) => Value::Board(board.canonical()),
            (_, None) => Value::Absent,
            (Self::Outcome, Some(position)) => Value::Word(position.outcome().name()),
            (Self::Distance, Some(position)) => Value::Number(position.distance().into()),
            (Self::Safe, Some(position)) => Value::Set(position.safe()),
            (Self::Best, Some(position)) => Value::Set(position.best()),
            (Self::Witness, Some(position)) => Value::Moves(position.witness()),
        }
    }
}

/// A column of a game's row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameColumn {
    /// The moves, as cells 1 to 9.
    Moves,
    /// [`Grade::status`], or `illegal`.
    Status,
    /// [`Grade::x_mistakes`].
    XMistakes,
    /// [`Grade::o_mistakes`].
    OMistakes,
    /// [`Grade::first_mistake`].
    FirstMistake,
    /// The number of the first illegal move.
    IllegalMove,
}

impl GameColumn {
    pub(super) const NAMED: [(&str, Self); 6] = [
        ("moves", Self::Moves),
        ("status", Self::Status),
        ("x_mistakes", Self::XMistakes),
        ("o_mistakes", Self::OMistakes),
        ("first_mistake", Self::FirstMistake),
        ("illegal_move", Self::IllegalMove),
    ];

    #[inline(always)]
    pub(super) fn value<'a>(self, moves: &'a [Cell], grade: &Grade) -> Value<'a> {
        match self {
            Self::Moves => Value::List(moves),
            Self::Status => Value::Word(grade.status.map_or("illegal", |status| status.name())),
            Self::XMistakes => Value::Number(grade.x_mistakes.into()),
            Self::OMistakes => Value::Number(grade.o_mistakes.into()),
            Self::FirstMistake => {
                grade.first_mistake.map(|number| Value::Number(number.into())).into()
            }
            Self::IllegalMove => {
                grade.status.err().map(|m| Value::Number(m.number().into())).into()
            }
        }
    }
}
