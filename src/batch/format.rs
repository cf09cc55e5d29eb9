//! The options that describe a file.

use crate::{
    input::{Request, Selector, Subject},
    notation::{moves::Numbering, symbols::Symbols},
    rules::Player,
};

/// What cannot be told from a file of boards itself. Start from the default, and set fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BoardFormat {
    /// How cells are spelled.
    pub symbols: Symbols,
    /// The board's columns, or the first of them.
    pub column: Option<Selector>,
    /// Who moved first.
    pub first: Player,
    /// The column of a move to judge on each board. Only `probe` reads it.
    pub move_column: Option<Selector>,
    /// How that move names its cell.
    pub numbering: Numbering,
}

impl Default for BoardFormat {
    fn default() -> Self {
        Self {
            symbols: Symbols::default(),
            column: None,
            first: Player::X,
            move_column: None,
            numbering: Numbering::default(),
        }
    }
}

/// What cannot be told from a file of games itself. Start from the default, which is the judge's
/// format, and set fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GameFormat {
    /// Each line is a game, with no count. Tables and JSON need no such flag.
    pub lines: bool,
    /// How moves name their cells.
    pub numbering: Numbering,
    /// The column of the moves, or a range with a move in each column.
    pub column: Option<Selector>,
    /// Who moved first.
    pub first: Player,
}

impl Default for GameFormat {
    fn default() -> Self {
        Self { lines: false, numbering: Numbering::default(), column: None, first: Player::X }
    }
}

impl From<BoardFormat> for Request {
    fn from(format: BoardFormat) -> Self {
        let BoardFormat { symbols, column, first, move_column, numbering } = format;
        let symbols = if first == Player::X { symbols } else { symbols.swapped() };
        Self { symbols, column, move_column, numbering, ..Self::default() }
    }
}

impl From<GameFormat> for Request {
    fn from(GameFormat { lines, numbering, column, .. }: GameFormat) -> Self {
        Self {
            subject: Subject::Games,
            has_game_lines: lines,
            numbering,
            column,
            ..Self::default()
        }
    }
}
