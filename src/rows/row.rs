//! What a row is about: a board or a game.

use super::{BoardColumn, Column, GameColumn, sealed::Scope, value::Value};
use crate::{
    grade::Trace,
    input::Play,
    rules::{Board, Cell, Player},
    table::Position,
};

/// More than any key: enough for each [`Trace`], and for each board with each move or none, and
/// with either player first.
pub(super) const KEYS: usize = 2 * 10 * Board::COUNT;

/// A board or a game, as a row's columns see it.
pub(crate) trait Row: Copy {
    type Column: Column;

    /// A number that decides the text of the columns of this scope. `None` if their values are too
    /// many to cache.
    fn key(self, scope: Scope) -> Option<usize>;

    fn value(&self, column: Self::Column) -> Value<'_>;

    /// For a game, the indices of its moves and how many of them count.
    fn moves(&self) -> Option<(&[u8; 16], usize)> {
        None
    }
}

impl Row for Play {
    type Column = BoardColumn;

    #[inline(always)]
    fn key(self, scope: Scope) -> Option<usize> {
        let board =
            usize::from(self.board.code()) + usize::from(self.first == Player::O) * Board::COUNT;
        Some(if scope == Scope::Move {
            10 * board + self.cell.map_or(9, Cell::index)
        } else {
            board
        })
    }

    fn value(&self, column: BoardColumn) -> Value<'_> {
        column.value(*self)
    }
}

/// A move of the game with this number.
#[derive(Clone, Copy)]
pub(crate) struct GameMove {
    pub game: usize,
    pub play: Play,
}

impl GameMove {
    /// The `moves` of a game, up to and including an illegal one.
    pub fn all(game: usize, moves: &[Cell], first: Player) -> impl Iterator<Item = Self> {
        let mut next = Some(Position::start());
        moves.iter().map_while(move |&cell| {
            let position = next?;
            next = position.play(cell);
            Some(Self { game, play: Play { board: position.board(), first, cell: Some(cell) } })
        })
    }
}

impl Row for GameMove {
    type Column = BoardColumn;

    #[inline(always)]
    fn key(self, scope: Scope) -> Option<usize> {
        self.play.key(scope).filter(|_| scope != Scope::Record)
    }

    fn value(&self, column: BoardColumn) -> Value<'_> {
        if column == BoardColumn::Game { Value::Number(self.game) } else { self.play.value(column) }
    }
}

/// A game of up to nine moves.
#[derive(Clone, Copy, Debug)]
#[repr(align(16))]
pub(crate) struct Game {
    /// The index of each move's cell, and then anything.
    pub indices: [u8; 16],
    pub len: u8,
    pub trace: Trace,
    /// It is the same for all the games of a batch, and so no part of their keys.
    pub first: Player,
}

impl Game {
    pub fn empty(first: Player) -> Self {
        Self { indices: [0; _], len: 0, trace: Trace::of(&[]), first }
    }
}

impl Row for Game {
    type Column = GameColumn;

    #[inline(always)]
    fn key(self, scope: Scope) -> Option<usize> {
        (scope != Scope::Record).then(|| self.trace.key())
    }

    fn value(&self, column: GameColumn) -> Value<'_> {
        match column {
            GameColumn::Moves => Value::Indices(&self.indices, self.len.into()),
            _ => column.value(&[], self.trace, self.first),
        }
    }

    #[inline(always)]
    fn moves(&self) -> Option<(&[u8; 16], usize)> {
        Some((&self.indices, self.len.into()))
    }
}
