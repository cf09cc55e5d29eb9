//! `FromStr` for [`Board`] and [`Moves`].
//!
//! A string goes in, and is read as a field of a file would be, with the default symbols. The
//! errors that come out are public, and say less than those of a file.

use core::{error::Error, fmt, str::FromStr};

use super::{
    cells::{CellsError, read_cells},
    moves::{MoveReader, Numbering, Spacing},
    symbols::{Symbols, digit_of},
};
use crate::rules::{Board, Cell, Moves, pad};

/// Why a string is not a [`Board`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParseBoardError {
    /// This character is neither a cell nor a delimiter.
    Symbol(char),
    /// There are this many cells, not nine.
    Length(usize),
}

impl fmt::Display for ParseBoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(f, |out| match self {
            Self::Symbol(symbol) => write!(out, "{symbol:?} is not a cell: write X, O or ."),
            Self::Length(len) => write!(out, "expected 9 cells, found {len}"),
        })
    }
}

impl Error for ParseBoardError {}

/// Reads nine of `X`, `O` and `.` (or `_`, `-`, `b`) in either case. White space and any of
/// `,;|/` may stand between them, and they may be a list as Python or JSON print it.
impl FromStr for Board {
    type Err = ParseBoardError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut cells = [0; 9];
        match read_cells(text.as_bytes(), &Symbols::STANDARD, &mut cells) {
            // Uneven groups suggest a cell from another column, but a string has no other columns.
            Ok(()) | Err(CellsError { found: 9, stray: None }) => {
                Ok(Self::from_digits(&cells.map(digit_of)))
            }
            Err(CellsError { found, stray: None }) => Err(ParseBoardError::Length(found)),
            Err(CellsError { stray: Some((_, stray)), .. }) => {
                let first = str::from_utf8(stray).ok().and_then(|stray| stray.chars().next());
                Err(ParseBoardError::Symbol(first.unwrap_or('"')))
            }
        }
    }
}

/// Why a string is not a list of [`Moves`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParseMovesError {
    /// It is not a list of cells.
    Syntax,
    /// It lists more than nine.
    TooMany,
}

impl fmt::Display for ParseMovesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Syntax => "expected cells 1 to 9, as in 519, 5 1 9, 5,1,9 or [5, 1, 9]",
            Self::TooMany => "a game has at most nine moves",
        })
    }
}

impl Error for ParseMovesError {}

impl Moves {
    /// Like `parse`, for cells that are numbered in another way.
    ///
    /// # Errors
    ///
    /// If `text` is not a list of up to nine cells.
    ///
    /// ```
    /// use tictable::{Moves, Numbering};
    ///
    /// let numbering = Numbering { zero_based: true, pairs: true };
    /// assert_eq!(Moves::parse_with("[[1, 1], [0, 0]]", numbering)?.to_string(), "51");
    /// # Ok::<(), tictable::ParseMovesError>(())
    /// ```
    pub fn parse_with(text: &str, numbering: Numbering) -> Result<Self, ParseMovesError> {
        // This becomes `None` at a tenth move.
        let mut moves = Some(Self::EMPTY);
        let push = |cell: Cell| moves = moves.and_then(|moves| moves.then(cell));
        let mut reader = MoveReader::new(numbering, push);
        let read = reader.game(text.as_bytes(), Spacing::Unknown).and_then(|_| reader.finish());
        read.map_err(|_| ParseMovesError::Syntax)?;
        moves.ok_or(ParseMovesError::TooMany)
    }
}

/// Reads cells 1 to 9, as in `519`, `5 1 9`, `5,1,9` or `[5, 1, 9]`. They need not be a legal game.
impl FromStr for Moves {
    type Err = ParseMovesError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::parse_with(text, Numbering::default())
    }
}
