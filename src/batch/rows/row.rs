//! What a row is about: a board, a move of a game, or a whole game.
//!
//! The reader or a kernel makes one of these for each row. It gives the writer the value of each
//! column, and the keys by which their text is cached.

use std::array;

use super::{BoardColumn, Column, GameColumn, sealed::Scope, value::ColumnValue};
use crate::{
    analysis::Trace,
    batch::decode::Play,
    rules::{Board, Cell, Cells, Player},
};

/// More than any key of this `scope`.
pub(super) const fn key_count(scope: Scope) -> usize {
    match scope {
        // Each board with either player first, and with each move or none.
        Scope::Move => 2 * Board::COUNT * 10,
        // Each `Trace`, which is more than each board with either player first.
        Scope::Position | Scope::Record => 1 << 16,
    }
}

/// A board or a game, as a row's columns see it.
pub(crate) trait RowSubject: Copy {
    type Column: Column;

    /// A number below [`key_count`] that decides the text of the columns of this scope. `None` if
    /// their values are too many to cache.
    fn key(&self, scope: Scope) -> Option<usize>;

    fn value(&self, column: Self::Column) -> ColumnValue<'_>;
}

impl RowSubject for Play {
    type Column = BoardColumn;

    #[inline(always)]
    fn key(&self, scope: Scope) -> Option<usize> {
        let began_with_o = usize::from(self.first == Player::O);
        let position = began_with_o * Board::COUNT + usize::from(self.board.code());
        match scope {
            Scope::Move => Some(10 * position + self.cell.map_or(9, Cell::index)),
            Scope::Position | Scope::Record => Some(position),
        }
    }

    fn value(&self, column: BoardColumn) -> ColumnValue<'_> {
        column.value(*self)
    }
}

/// A move of the game with this number.
#[derive(Clone, Copy)]
pub(crate) struct GameMove {
    game: usize,
    play: Play,
}

impl GameMove {
    /// The `moves` of a game, up to and including an illegal one.
    #[inline(always)]
    pub fn all(
        game: usize,
        moves: impl Iterator<Item = Cell>,
        first: Player,
    ) -> impl Iterator<Item = Self> {
        GameMoves {
            game,
            moves,
            first,
            board: Board::EMPTY,
            mover: Player::X,
            taken: Cells::EMPTY,
            is_over: false,
        }
    }
}

/// The state of [`GameMove::all`].
struct GameMoves<I> {
    game: usize,
    moves: I,
    first: Player,
    board: Board,
    mover: Player,
    taken: Cells,
    /// Whether the last move was illegal.
    is_over: bool,
}

impl<I: Iterator<Item = Cell>> Iterator for GameMoves<I> {
    type Item = GameMove;

    #[inline(always)]
    fn next(&mut self) -> Option<GameMove> {
        if self.is_over {
            return None;
        }
        let cell = self.moves.next()?;
        let play = Play { board: self.board, first: self.first, cell: Some(cell) };
        self.is_over = self.board.status().is_final() || self.taken.contains(cell);
        if !self.is_over {
            self.board = self.board.with(cell, self.mover);
            self.taken = self.taken.with(cell);
            self.mover = self.mover.other();
        }
        Some(GameMove { game: self.game, play })
    }
}

impl RowSubject for GameMove {
    type Column = BoardColumn;

    #[inline(always)]
    fn key(&self, scope: Scope) -> Option<usize> {
        if scope == Scope::Record { None } else { self.play.key(scope) }
    }

    fn value(&self, column: BoardColumn) -> ColumnValue<'_> {
        if column == BoardColumn::Game {
            ColumnValue::Number(self.game)
        } else {
            self.play.value(column)
        }
    }
}

/// A graded game of up to nine moves.
#[derive(Clone, Copy, Debug)]
#[repr(align(16))]
pub(crate) struct GradedGame {
    /// The index of each move's cell, and then anything.
    pub indices: [u8; 16],
    pub len: u8,
    pub trace: Trace,
    /// Who began. That is the same for all the games of a batch, and so no part of their keys.
    pub first: Player,
}

impl GradedGame {
    pub fn empty(first: Player) -> Self {
        Self { indices: [0; _], len: 0, trace: Trace::of(&[]), first }
    }

    /// `None` if there are more than nine `moves`.
    #[inline]
    pub(super) fn new(moves: &[Cell], trace: Trace, first: Player) -> Option<Self> {
        if moves.len() > 9 {
            return None;
        }
        let indices = array::from_fn(|ply| moves.get(ply).map_or(0, |cell| cell.index() as u8));
        Some(Self { indices, len: moves.len() as u8, trace, first })
    }

    #[inline(always)]
    pub fn moves(&self) -> impl Iterator<Item = Cell> {
        let indices = &self.indices[..self.len.into()];
        indices.iter().map_while(|&index| Cell::from_index(index.into()))
    }
}

impl RowSubject for GradedGame {
    type Column = GameColumn;

    #[inline(always)]
    fn key(&self, scope: Scope) -> Option<usize> {
        if scope == Scope::Record { None } else { Some(self.trace.key()) }
    }

    fn value(&self, column: GameColumn) -> ColumnValue<'_> {
        match column {
            GameColumn::Moves => ColumnValue::Indices(&self.indices, self.len.into()),
            _ => column.value(&[], self.trace, self.first),
        }
    }
}
