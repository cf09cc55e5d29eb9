//! The moves on one line: `519`, `5 1 9`, `5,1,9` or `[5, 1, 9]`.

use std::str::FromStr;

use super::Cause;
use crate::rules::{Cell, Moves};

/// How the moves of a line stand to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spacing {
    /// There are fewer than two.
    Single,
    Joined,
    Apart,
}

/// Passes each move of `line` to `push`. `first_digit` is the byte that names cell 1.
#[inline]
pub(super) fn read_moves(
    line: &[u8],
    first_digit: u8,
    mut push: impl FnMut(Cell),
) -> Result<Spacing, Cause> {
    let (mut count, mut spacing) = (0, Spacing::Single);
    // Since the last move: whether any bytes came, and how many of them end a field.
    let (mut is_apart, mut field_ends) = (false, 0);
    let (mut is_quoted, mut is_listed, mut is_finished) = (false, false, false);
    for &byte in line.trim_ascii_start() {
        match byte {
            b'0'..=b'9' if !is_finished && field_ends <= usize::from(count > 0) => {
                count += 1;
                let Some(cell) = Cell::new(byte + 1 - first_digit) else {
                    return Err(if byte == b'0' {
                        Cause::CellZero(count)
                    } else {
                        Cause::CellNine(count)
                    });
                };
                push(cell);
                let step = if is_apart { Spacing::Apart } else { Spacing::Joined };
                match spacing {
                    _ if count == 1 => {}
                    Spacing::Single => spacing = step,
                    _ if spacing != step => return Err(Cause::LongNumber),
                    _ => {}
                }
                (is_apart, field_ends) = (false, 0);
                continue;
            }
            b' ' => {}
            b',' | b';' | b'\t' | b'|' | b'/' => field_ends += 1,
            b'"' => is_quoted = !is_quoted,
            b'[' if count == 0 && !is_listed && !is_finished => is_listed = true,
            b']' if is_listed => (is_listed, is_finished) = (false, true),
            _ => return Err(Cause::NotAMove(count + 1)),
        }
        is_apart = true;
    }
    match count {
        _ if is_quoted || is_listed => Err(Cause::OpenBracket),
        0 if !is_finished && field_ends > 0 => Err(Cause::NotAMove(1)),
        _ => Ok(spacing),
    }
}

/// Why a string is not a list of [`Moves`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseMovesError {
    /// It is not a list of cells.
    #[error("expected cells 1 to 9, as in 519, 5 1 9, 5,1,9 or [5, 1, 9]")]
    Syntax,
    /// It lists more than nine.
    #[error("a game has at most nine moves")]
    TooMany,
}

/// Reads cells 1 to 9, as in `519`, `5 1 9`, `5,1,9` or `[5, 1, 9]`. They need not be a legal game.
impl FromStr for Moves {
    type Err = ParseMovesError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut moves = Some(Self::EMPTY);
        let push = |cell| moves = moves.and_then(|moves| moves.then(cell));
        read_moves(text.trim_ascii().as_bytes(), b'1', push)
            .map_err(|_| ParseMovesError::Syntax)?;
        moves.ok_or(ParseMovesError::TooMany)
    }
}
