//! The public options that describe a file.
//!
//! A caller fills in a [`BoardFormat`] or a [`GameFormat`]. Either becomes the reader's
//! [`Request`], to which the batch adds the options that all files share.

use super::vocabulary::{Request, Selector, Subject, Turn};
use crate::{
    notation::{moves::Numbering, symbols::Symbols},
    rules::Player,
};

/// What cannot be told from a file of boards itself. Start from the default, and set fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BoardFormat {
    /// How cells are spelled.
    pub symbols: Symbols,
    /// The board's columns, or the first of them.
    pub column: Option<Selector>,
    /// Who moved first, or who is to move.
    pub turn: Turn,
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
    fn from(BoardFormat { symbols, column, turn }: BoardFormat) -> Self {
        // The table knows only games that X begins, so where O begins the two trade symbols.
        let symbols = if turn == Turn::First(Player::O) { symbols.swapped() } else { symbols };
        Self { symbols, column, turn, ..Self::default() }
    }
}

impl From<GameFormat> for Request {
    fn from(GameFormat { lines, numbering, column, first }: GameFormat) -> Self {
        Self {
            subject: Subject::Games,
            has_game_lines: lines,
            turn: Turn::First(first),
            numbering,
            column,
            ..Self::default()
        }
    }
}
