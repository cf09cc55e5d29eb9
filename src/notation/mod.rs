//! Text to boards and moves.

use core::{error::Error, fmt, str::FromStr};

use crate::rules::{Board, Cell, EMPTY_SYMBOLS, Moves, Player, pad};

/// Why a string is not a [`Board`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParseBoardError {
    /// This character is neither a cell nor a separator.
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
/// `,;|/` may stand between them.
impl FromStr for Board {
    type Err = ParseBoardError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const SEPARATOR: u8 = 3;
        const OTHER: u8 = 4;
        const MEANING: [u8; 256] = {
            const fn define(table: &mut [u8; 256], mut symbols: &[u8], meaning: u8) {
                while let [symbol, rest @ ..] = symbols {
                    table[*symbol as usize] = meaning;
                    table[symbol.to_ascii_uppercase() as usize] = meaning;
                    symbols = rest;
                }
            }
            let mut table = [OTHER; 256];
            define(&mut table, &EMPTY_SYMBOLS, 0);
            define(&mut table, b"x", Player::X.digit());
            define(&mut table, b"o", Player::O.digit());
            define(&mut table, b",;|/ \t\r\n", SEPARATOR);
            table
        };

        let (mut code, mut len) = (0u16, 0);
        for symbol in text.chars() {
            match MEANING.get(symbol as usize) {
                Some(&digit @ ..SEPARATOR) => {
                    code = code.wrapping_mul(3).wrapping_add(digit.into());
                    len += 1;
                }
                Some(&SEPARATOR) => {}
                _ => return Err(ParseBoardError::Symbol(symbol)),
            }
        }
        Self::from_code(code).filter(|_| len == 9).ok_or(ParseBoardError::Length(len))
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

/// Reads cells 1 to 9, as in `519`, `5 1 9`, `5,1,9` or `[5, 1, 9]`. They need not be a legal game.
impl FromStr for Moves {
    type Err = ParseMovesError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut moves = Some(Self::EMPTY);
        let push = |cell| moves = moves.and_then(|moves| moves.then(cell));
        read_moves(text.trim_ascii().as_bytes(), push).ok_or(ParseMovesError::Syntax)?;
        moves.ok_or(ParseMovesError::TooMany)
    }
}

/// Passes each move of `text` to `push`, or returns `None` if it is not an evenly spaced list.
fn read_moves(text: &[u8], mut push: impl FnMut(Cell)) -> Option<()> {
    let (mut count, mut gap, mut first_gap) = (0, Gap::default(), None);
    let (mut is_quoted, mut is_listed, mut is_finished) = (false, false, false);
    for &byte in text {
        match byte {
            b'0'..=b'9' if !is_finished && gap.separators <= usize::from(count > 0) => {
                if count > 0 && (gap.is_half_quoted || gap != *first_gap.get_or_insert(gap)) {
                    return None;
                }
                push(Cell::new(byte - b'0')?);
                (count, gap) = (count + 1, Gap::default());
                continue;
            }
            b' ' => {}
            b'\t' | b',' | b';' | b'|' | b'/' => {
                (gap.separator, gap.separators) = (byte, gap.separators + 1)
            }
            b'"' => (is_quoted, gap.is_half_quoted) = (!is_quoted, !gap.is_half_quoted),
            b'[' if count == 0 && !is_listed && !is_finished => is_listed = true,
            b']' if is_listed => (is_listed, is_finished) = (false, true),
            _ => return None,
        }
        gap.is_open = true;
    }
    let is_only_separators = count == 0 && !is_finished && gap.separators > 0;
    (!is_quoted && !is_listed && !is_only_separators).then_some(())
}

/// What stands between two moves.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Gap {
    is_open: bool,
    separator: u8,
    separators: usize,
    is_half_quoted: bool,
}
