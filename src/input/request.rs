//! All that the caller has said about the input, in one place.

use super::{BoardFormat, GameFormat, Keep, Selector};
use crate::{
    notation::{moves::Numbering, symbols::Symbols},
    rules::Player,
};

/// What a file's records are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Subject {
    #[error("board")]
    Boards,
    #[error("board of cows")]
    Cows,
    #[error("game")]
    Games,
}

#[derive(Clone, Debug)]
pub(crate) struct Request {
    pub subject: Subject,
    /// The first player's mark has the value of X, so that every board fits the table.
    pub symbols: Symbols,
    pub numbering: Numbering,
    pub has_game_lines: bool,
    pub column: Option<Selector>,
    pub move_column: Option<Selector>,
    pub keep: Keep,
    pub keep_going: bool,
}

impl Request {
    fn new(subject: Subject, symbols: Symbols) -> Self {
        Self {
            subject,
            symbols,
            numbering: Numbering::default(),
            has_game_lines: false,
            column: None,
            move_column: None,
            keep: Keep::Nothing,
            keep_going: false,
        }
    }

    pub fn boards(format: BoardFormat) -> Self {
        let BoardFormat { symbols, column, first, move_column, numbering } = format;
        let symbols = if first == Player::X { symbols } else { symbols.swapped() };
        Self { column, move_column, numbering, ..Self::new(Subject::Boards, symbols) }
    }

    pub fn cows() -> Self {
        Self::new(Subject::Cows, Symbols::cows())
    }

    pub fn games(format: GameFormat) -> Self {
        let GameFormat { lines, numbering, column, .. } = format;
        let base = Self::new(Subject::Games, Symbols::default());
        Self { has_game_lines: lines, numbering, column, ..base }
    }

    /// The name of the column that is read if none is chosen.
    pub(super) fn default_column(&self) -> &'static str {
        if self.subject == Subject::Games { "moves" } else { "board" }
    }
}
