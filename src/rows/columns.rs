//! The columns of each kind of row.

use super::Value;
use crate::{
    grade::Grade,
    rules::{Board, Cell},
    table::Position,
};

/// A column of some kind of row.
pub trait Column: Copy + Send + Sync + 'static {
    /// Every column of that kind, in the usual order.
    const ALL: &[Self];

    /// The column's name in a header or a JSON object.
    fn name(self) -> &'static str;
}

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
    ];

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
        }
    }
}

impl BoardColumn {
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

impl Column for GameColumn {
    const ALL: &[Self] = &[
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
        }
    }
}

impl GameColumn {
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
