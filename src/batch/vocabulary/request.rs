//! All that the caller says about the input: what its records are, and which columns to read.
//!
//! The public formats and options of a batch become one [`Request`], which holds for all its files.

use super::selector::{Keep, Selector};
use crate::{
    notation::{moves::Numbering, symbols::Symbols},
    rules::Player,
};

/// What a file's records are. It prints as the noun for one of them in a message.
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

/// How to know whose turn it is on a board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Turn {
    /// This player moved first in every game.
    First(Player),
    /// This player is to move on every board.
    Mover(Player),
    /// This column says who is to move: `x`, `o`, or the symbol of either.
    Column(Selector),
}

impl Default for Turn {
    fn default() -> Self {
        Self::First(Player::X)
    }
}

/// What the column of a choice holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum ChoiceKind {
    /// The one move to judge.
    #[default]
    Move,
    /// Any number of moves that a player may make.
    Moves,
    /// The move that the row's one number is about, if the row has any.
    MoveOrNone,
}

/// What the numbers in a player's table are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, thiserror::Error)]
pub(crate) enum NumberKind {
    #[default]
    #[error("score")]
    Score,
    #[error("weight")]
    Weight,
}

/// The options that decide how a file is read.
#[derive(Clone, Debug, Default)]
pub(crate) struct Request {
    pub subject: Subject,
    /// Under `--first o`, X and O have been swapped in these. The table knows only games that X
    /// begins, and every board then fits it.
    pub symbols: Symbols,
    pub numbering: Numbering,
    /// Whether each line is a game, as under `--lines`. If not, plain games start with a count.
    pub has_game_lines: bool,
    /// The columns of the board or the moves, if the caller has chosen them.
    pub column: Option<Selector>,
    pub turn: Turn,
    /// The column of a move on each board.
    pub choice: Option<Selector>,
    pub choice_kind: ChoiceKind,
    /// The columns of the scores or the weights on each board.
    pub numbers: Option<Selector>,
    pub number_kind: NumberKind,
    pub keep: Keep,
    /// Whether a bad record is answered with `error`, and does not end the run.
    pub keep_going: bool,
    /// The answer to `--input-header`. With none, a header has to prove itself.
    pub has_header: Option<bool>,
}

impl Request {
    /// The request for boards of cows, which have no options.
    pub fn cows() -> Self {
        Self { subject: Subject::Cows, symbols: Symbols::cows(), ..Self::default() }
    }

    /// Who moved first, where that is the same in every record.
    pub fn first(&self) -> Player {
        if let Turn::First(first) = self.turn { first } else { Player::X }
    }

    /// Whether the records are the rows of a player's table.
    pub fn is_for_audit(&self) -> bool {
        self.numbers.is_some() || self.choice_kind == ChoiceKind::Moves
    }

    /// Whether it depends on the record who moved first.
    pub fn has_turns(&self) -> bool {
        !matches!(self.turn, Turn::First(_))
    }

    /// Whether a record may have columns beside its value. A board of cows may not: every letter is
    /// a cow, so no other column could be told from it.
    pub fn has_columns(&self) -> bool {
        self.subject != Subject::Cows
    }

    /// The name of the column that is read if none is chosen.
    pub(crate) fn default_column(&self) -> &'static str {
        if self.subject == Subject::Games { "moves" } else { "board" }
    }
}
