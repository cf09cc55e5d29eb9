//! What a row is about: a board or a game.

use super::{BoardColumn, Column, GameColumn, value::Value};
use crate::{
    grade::Trace,
    rules::{Board, Cell, Player},
};

/// More than any key: enough for each [`Trace`], and for each board with each move.
pub(super) const KEYS: usize = Board::COUNT * 9;

/// A board or a game, as a row's columns see it.
pub(crate) trait Topic: Copy {
    type Column: Column;

    /// The key of the text of the columns that are about moves, or of the others. `None` if their
    /// values are too many to keep ready.
    fn key(self, is_about_moves: bool) -> Option<usize>;

    fn value(&self, column: Self::Column, first: Player) -> Value<'_>;

    /// For a game, the indices of its moves and how many of them count.
    fn moves(&self) -> Option<(&[u8; 16], usize)> {
        None
    }
}

/// A board, whose first player's marks are X, and perhaps a move to judge on it.
impl Topic for (Board, Option<Cell>) {
    type Column = BoardColumn;

    #[inline(always)]
    fn key(self, is_about_moves: bool) -> Option<usize> {
        let (board, Some(cell), true) = (self.0, self.1, is_about_moves) else {
            return Some(self.0.code().into());
        };
        Some(9 * usize::from(board.code()) + cell.index())
    }

    fn value(&self, column: BoardColumn, first: Player) -> Value<'_> {
        column.value(self.0, self.1, first)
    }
}

/// A game of up to nine moves.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub(crate) struct Game {
    /// The index of each move's cell, and then anything.
    pub indices: [u8; 16],
    pub len: u8,
    pub trace: Trace,
}

impl Topic for Game {
    type Column = GameColumn;

    #[inline(always)]
    fn key(self, is_about_moves: bool) -> Option<usize> {
        (!is_about_moves).then(|| self.trace.key())
    }

    fn value(&self, column: GameColumn, first: Player) -> Value<'_> {
        match column {
            GameColumn::Moves => Value::Indices(&self.indices, self.len.into()),
            _ => column.value(&[], self.trace, first),
        }
    }

    #[inline(always)]
    fn moves(&self) -> Option<(&[u8; 16], usize)> {
        Some((&self.indices, self.len.into()))
    }
}
