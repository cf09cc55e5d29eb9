//! Games in the judge's format: a count, then the moves.

use std::mem;

use super::{
    Cause, Fault, Recovery,
    cause::Noun,
    line::trim_filler,
    moves::{MoveList, Spacing},
};

#[derive(Clone, Debug, Default)]
pub(super) struct Counted {
    /// Whether each move has its own line. The first game with two moves settles it.
    one_per_line: Option<bool>,
    /// The current game's count, and how many of those moves are still to come.
    count: usize,
    missing: usize,
    /// Whether the current game has been reported as bad.
    is_spoiled: bool,
}

impl Counted {
    pub fn is_between_games(&self) -> bool {
        self.missing == 0
    }

    pub fn has_one_per_line(&self) -> bool {
        self.one_per_line == Some(true)
    }

    #[inline]
    pub fn read_line(&mut self, line: &[u8], moves: &mut MoveList) -> Result<bool, Fault> {
        match (trim_filler(line), self.missing) {
            ([], 0) => return Ok(false),
            ([], _) => return Err(Fault::fatal(Cause::BlankInside(Noun::Game))),
            (text, 0) => {
                self.count = count(text).ok_or(Fault::fatal(Cause::BadCount))?;
                self.missing = self.count;
                moves.cells.clear();
            }
            (text, _) => {
                let digits = || text.iter().filter(|byte| byte.is_ascii_digit()).count();
                if self.one_per_line.unwrap_or_else(|| self.count > 1 && digits() < 2) {
                    self.read_one_move(line, moves)?;
                } else {
                    self.read_all_moves(line, moves)?;
                }
            }
        }
        Ok(self.missing == 0 && !mem::take(&mut self.is_spoiled))
    }

    fn read_all_moves(&mut self, line: &[u8], moves: &mut MoveList) -> Result<(), Fault> {
        let expected = mem::take(&mut self.missing);
        let cause = match (moves.read_game(line), moves.cells.len()) {
            (Ok(()), found) if found == expected => {
                self.one_per_line = self.one_per_line.or((found > 1).then_some(false));
                return Ok(());
            }
            (Ok(()), found) => Cause::MoveCount { expected, found },
            (Err(cause), _) => cause,
        };
        // A lone number may be the first of several lines, with a move on each.
        let text = trim_filler(line);
        let is_lone =
            text.iter().all(u8::is_ascii_digit) && (text.len() == 1 || self.one_per_line.is_none());
        Err(Fault::new(
            cause,
            if is_lone && expected > 1 { Recovery::Never } else { Recovery::NextLine },
        ))
    }

    #[inline]
    fn read_one_move(&mut self, line: &[u8], moves: &mut MoveList) -> Result<(), Fault> {
        self.one_per_line = Some(true);
        self.missing -= 1;
        let (number, before) = (self.count - self.missing, moves.cells.len());
        let numbers = line.split(|byte| !byte.is_ascii_digit()).filter(|digits| !digits.is_empty());
        let cause = match (moves.append(line), trim_filler(line)) {
            (Ok(Spacing::Single), _) if moves.cells.len() > before => return Ok(()),
            (Err(Cause::CellZero(_)), b"0") => Cause::CellZero(number),
            (Err(Cause::CellNine(_)), b"9") => Cause::CellNine(number),
            // Several moves on one line leave the rest out of step.
            _ if numbers.count() > 1 => return Err(Fault::fatal(Cause::OneMove)),
            _ => Cause::NotAMove(number),
        };
        // A game is reported once, however many of its moves are bad.
        if self.is_spoiled {
            return Ok(());
        }
        self.is_spoiled = self.missing > 0;
        Err(Fault::new(cause, Recovery::NextLine))
    }

    pub fn finish(&self) -> Result<(), Fault> {
        if self.is_between_games() {
            return Ok(());
        }
        let (expected, found) = (self.count, self.count - self.missing);
        let fault = Fault::fatal(Cause::MissingMoves { expected, found });
        Err(fault.at(found, &[b'0' + expected as u8]))
    }

    /// Moves to a line near the end of `lines` that must be a count, and returns the rest.
    pub fn seek_last_game<'a>(&mut self, lines: &'a [u8]) -> Option<&'a [u8]> {
        let one_per_line = self.one_per_line?;
        let rest = [256, 1024, 4096].into_iter().find_map(|window| {
            let tail = &lines[lines.len().saturating_sub(window)..];
            Some(&tail[last_sure_count(tail, one_per_line)?..])
        })?;
        (self.missing, self.is_spoiled) = (0, false);
        Some(rest)
    }
}

/// The offset of a line that must be a count, wherever the games before it start.
///
/// A count looks like a move, but a game starts on one of any ten lines in a row. Follow all ten
/// readings from count to count: they soon run into each other, and when only one is left, it is
/// the true one.
fn last_sure_count(lines: &[u8], one_per_line: bool) -> Option<usize> {
    // Bit `n` is set if, in some reading, the next count is `n` lines ahead.
    let mut counts_ahead: u16 = 0x3ff;
    let (mut sure, mut start) = (None, 0);
    for line in lines.split_inclusive(|&byte| byte == b'\n') {
        let text = trim_filler(&line[..line.len() - 1]);
        // The first line may be the end of a longer one.
        if start > 0 && !text.is_empty() {
            sure = if counts_ahead == 1 { Some(start) } else { sure };
            let length = count(text).map(|n| if one_per_line { n } else { n.min(1) });
            let next = length.map_or(0, |length| (counts_ahead & 1) << length);
            counts_ahead = counts_ahead >> 1 | next;
        }
        start += line.len();
    }
    sure
}

#[inline]
fn count(text: &[u8]) -> Option<usize> {
    match text {
        [digit @ b'0'..=b'9'] => Some(usize::from(digit - b'0')),
        _ => None,
    }
}
