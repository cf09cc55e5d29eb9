//! The moves on one line: `519`, `5 1 9`, `5,1,9` or `[5, 1, 9]`.

use super::{Cause, fields::SEPARATORS};
use crate::rules::Cell;

/// How the moves of a line stand to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spacing {
    /// There are fewer than two.
    Single,
    Joined,
    Apart,
}

/// The moves of the current game in one file.
#[derive(Clone, Debug)]
pub(super) struct MoveList {
    pub cells: Vec<Cell>,
    pub first_digit: u8,
    /// The spacing of the first game that had two moves on one line.
    spacing: Spacing,
}

impl MoveList {
    pub fn new(first_digit: u8) -> Self {
        Self { cells: Vec::new(), first_digit, spacing: Spacing::Single }
    }

    pub fn is_settled(&self) -> bool {
        self.spacing != Spacing::Single
    }

    /// Appends the moves of `line`, and returns their spacing.
    #[inline]
    pub fn append(&mut self, line: &[u8]) -> Result<Spacing, Cause> {
        // Most lines of a counted game are one bare digit.
        if let [digit @ b'0'..=b'9'] = *line
            && let Some(cell) = Cell::new(digit + 1 - self.first_digit)
        {
            self.cells.push(cell);
            return Ok(Spacing::Single);
        }
        read_moves(line, self.first_digit, |cell| self.cells.push(cell))
    }

    /// Reads a line that holds all the moves of a game.
    #[inline]
    pub fn read_game(&mut self, line: &[u8]) -> Result<(), Cause> {
        self.cells.clear();
        match (self.spacing, self.append(line)?) {
            (Spacing::Single, spacing) => self.spacing = spacing,
            (Spacing::Apart, Spacing::Joined) => return Err(Cause::LongNumber),
            _ => {}
        }
        Ok(())
    }
}

/// Passes each move of `line` to `push`. `first_digit` is the byte that names cell 1.
#[inline]
fn read_moves(line: &[u8], first_digit: u8, mut push: impl FnMut(Cell)) -> Result<Spacing, Cause> {
    let (mut count, mut gap, mut first_gap) = (0, Gap::default(), Gap::default());
    let (mut is_quoted, mut is_listed, mut is_finished) = (false, false, false);
    for &byte in line.trim_ascii_start() {
        match byte {
            b'0'..=b'9' if !is_finished && gap.separators <= usize::from(count > 0) => {
                count += 1;
                let not_a_cell = if byte == b'0' { Cause::CellZero } else { Cause::CellNine };
                push(Cell::new(byte + 1 - first_digit).ok_or_else(|| not_a_cell(count))?);
                match count {
                    1 => {}
                    _ if gap.is_half_quoted => return Err(Cause::UnevenMoves),
                    2 => first_gap = gap,
                    _ if gap.is_open != first_gap.is_open => return Err(Cause::LongNumber),
                    _ if gap != first_gap => return Err(Cause::UnevenMoves),
                    _ => {}
                }
                gap = Gap::default();
                continue;
            }
            b' ' => {}
            _ if SEPARATORS.contains(&byte) => {
                (gap.separator, gap.separators) = (byte, gap.separators + 1)
            }
            b'"' => (is_quoted, gap.is_half_quoted) = (!is_quoted, !gap.is_half_quoted),
            b'[' if count == 0 && !is_listed && !is_finished => is_listed = true,
            b']' if is_listed => (is_listed, is_finished) = (false, true),
            _ => return Err(Cause::NotAMove(count + 1)),
        }
        gap.is_open = true;
    }
    match count {
        _ if is_quoted || is_listed => Err(Cause::OpenBracket),
        0 if !is_finished && gap.separators > 0 => Err(Cause::NotAMove(1)),
        0 | 1 => Ok(Spacing::Single),
        _ => Ok(if first_gap.is_open { Spacing::Apart } else { Spacing::Joined }),
    }
}

/// What stands between two moves. If gaps differ, as in `1,"5,2,9"`, some number is not a move.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Gap {
    /// Whether there is anything at all.
    is_open: bool,
    separator: u8,
    separators: usize,
    /// Whether it opens or closes a quote, but not both.
    is_half_quoted: bool,
}
