//! All that the caller says about the input.

use super::{Keep, Selector};
use crate::notation::{moves::Numbering, symbols::Symbols};

/// What a file's records are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Subject {
    #[default]
    #[error("board")]
    Boards,
    #[error("board of cows")]
    Cows,
    #[error("game")]
    Games,
}

#[derive(Clone, Debug, Default)]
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
    /// `None` if a header has to prove itself.
    pub has_header: Option<bool>,
}

impl Request {
    pub fn cows() -> Self {
        Self { subject: Subject::Cows, symbols: Symbols::cows(), ..Self::default() }
    }

    /// Every letter is a cow, so other columns could not be told from a board of cows.
    pub fn has_columns(&self) -> bool {
        self.subject != Subject::Cows
    }

    /// The name of the column that is read if none is chosen.
    pub(super) fn default_column(&self) -> &'static str {
        if self.subject == Subject::Games { "moves" } else { "board" }
    }
}
