//! The reader of games: counted, or one on each line.

use std::mem;

use super::{
    Cause, Fault, Reader, Recovery, Stencil, Stride,
    cause::Noun,
    line::{filled_lines_from_end, is_blank, trim_filler},
    moves::{Spacing, read_moves},
    preamble::Preamble,
    title::is_comment,
};
use crate::{replay::IllegalMove, rules::Cell};

/// The most blank lines in a row that a run which keeps going answers one by one.
const MAX_BLANK_GAMES: usize = 1000;

/// What cannot be told from a file of games itself. The default is the judge's format.
#[derive(Clone, Copy, Debug, Default)]
pub struct GameFormat {
    /// Each line is a game, with no count.
    pub lines: bool,
    /// Cells are 0 to 8.
    pub zero_based: bool,
}

impl GameFormat {
    /// The byte that names the top left cell.
    pub(crate) fn first_digit(self) -> u8 {
        if self.zero_based { b'0' } else { b'1' }
    }
}

/// How a file writes its moves. The first game with two of them settles it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Style {
    OnePerLine,
    Together(Spacing),
}

#[derive(Clone, Debug)]
pub(crate) struct GameReader {
    format: GameFormat,
    preamble: Preamble,
    style: Option<Style>,
    moves: Vec<Cell>,
    /// The current game's count, and how many of those moves are still to come.
    count: usize,
    missing: usize,
    /// Whether the current game has been reported as bad.
    is_spoiled: bool,
    /// Blank lines since the last game, which are only a fault if another game follows.
    blanks: usize,
}

impl GameReader {
    pub fn new(format: GameFormat) -> Self {
        Self {
            format,
            preamble: Preamble::new(Noun::Game),
            style: None,
            moves: Vec::new(),
            count: 0,
            missing: 0,
            is_spoiled: false,
            blanks: 0,
        }
    }

    /// The last record's moves. Only a game on one line can have more than nine.
    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    /// Finds the line of the last record that holds its illegal move.
    pub fn blame(&self, illegal: IllegalMove) -> Fault {
        let fault = Fault::new(Cause::Illegal(illegal), Recovery::NextLine);
        if self.style != Some(Style::OnePerLine) {
            return fault;
        }
        let number = usize::from(illegal.number());
        let digit = self.format.first_digit() + self.moves[number - 1].index() as u8;
        fault.at(self.moves.len() - number, &[digit])
    }

    /// Appends the moves of `line`, and returns their spacing.
    #[inline]
    fn append(&mut self, line: &[u8]) -> Result<Spacing, Cause> {
        read_moves(line, self.format.first_digit(), |cell| self.moves.push(cell))
    }

    /// Reads a line that holds all the moves of a game.
    #[inline]
    fn read_together(&mut self, line: &[u8]) -> Result<(), Cause> {
        self.moves.clear();
        match (self.append(line)?, self.style) {
            (Spacing::Single, _) => {}
            (spacing, None) => self.style = Some(Style::Together(spacing)),
            (Spacing::Joined, Some(Style::Together(Spacing::Apart))) => {
                return Err(Cause::LongNumber);
            }
            _ => {}
        }
        Ok(())
    }

    #[inline]
    fn read_game_line(&mut self, line: &[u8]) -> Result<bool, Fault> {
        if is_blank(line) {
            self.blanks += 1;
            return Ok(false);
        }
        if self.blanks > 0 {
            let recovery =
                if self.blanks > MAX_BLANK_GAMES { Recovery::Never } else { Recovery::SameLine };
            self.blanks -= 1;
            return Err(Fault::new(Cause::BlankGame, recovery).at(self.blanks + 1, b""));
        }
        self.read_together(line).map_err(|cause| Fault::new(cause, Recovery::NextLine))?;
        Ok(true)
    }

    #[inline]
    fn read_counted_line(&mut self, line: &[u8]) -> Result<bool, Fault> {
        match (trim_filler(line), self.missing) {
            ([], 0) => return Ok(false),
            ([], _) => return Err(Fault::fatal(Cause::BlankInside(Noun::Game))),
            (text, 0) => {
                self.count = count(text).ok_or(Fault::fatal(Cause::BadCount))?;
                self.missing = self.count;
                self.moves.clear();
            }
            (text, _) if self.holds_all_moves(text)? => {
                self.missing = 0;
                // Before the style is known, `10` may be two moves or the first of two lines.
                let is_sure =
                    self.style.is_some() || self.count == 1 || !text.iter().all(u8::is_ascii_digit);
                let recovery = if is_sure { Recovery::NextLine } else { Recovery::Never };
                let fault = |cause| Fault::new(cause, recovery);
                self.read_together(line).map_err(fault)?;
                let (expected, found) = (self.count, self.moves.len());
                if found != expected {
                    // A lone move may be the first of several lines.
                    let cause = Cause::MoveCount { expected, found };
                    return Err(if found == 1 { Fault::fatal(cause) } else { fault(cause) });
                }
            }
            (text, _) => self.read_one_move(line, text)?,
        }
        Ok(self.missing == 0 && !mem::take(&mut self.is_spoiled))
    }

    /// Whether the line after a count, trimmed to `text`, is meant as the whole game.
    #[inline]
    fn holds_all_moves(&self, text: &[u8]) -> Result<bool, Fault> {
        if let Some(style) = self.style {
            return Ok(style != Style::OnePerLine);
        }
        let (expected, found) = (self.count, text.iter().filter(|b| b.is_ascii_digit()).count());
        if found > 1 && found != expected && found == text.len() {
            // Too few or too many moves joined, or one move that is too large?
            return Err(Fault::fatal(Cause::MoveCount { expected, found }));
        }
        Ok(found > 1 || expected == 1)
    }

    #[inline]
    fn read_one_move(&mut self, line: &[u8], text: &[u8]) -> Result<(), Fault> {
        self.style = Some(Style::OnePerLine);
        self.missing -= 1;
        let (number, before) = (self.count - self.missing, self.moves.len());
        if let [digit @ b'0'..=b'9'] = *line
            && let Some(cell) = Cell::new(digit + 1 - self.format.first_digit())
        {
            self.moves.push(cell);
            return Ok(());
        }
        let cause = match self.append(line) {
            Ok(Spacing::Single) if self.moves.len() > before => return Ok(()),
            Err(Cause::CellZero(_)) if text == b"0" => Cause::CellZero(number),
            Err(Cause::CellNine(_)) if text == b"9" => Cause::CellNine(number),
            // Several moves on one line leave the rest out of step.
            _ if text.split(|byte| !byte.is_ascii_digit()).filter(|n| !n.is_empty()).count()
                > 1 =>
            {
                return Err(Fault::fatal(Cause::OneMove));
            }
            _ => Cause::NotAMove(number),
        };
        // A game is reported once, however many of its moves are bad.
        if self.is_spoiled {
            return Ok(());
        }
        self.is_spoiled = self.missing > 0;
        Err(Fault::new(cause, Recovery::NextLine))
    }

    /// A line in `lines` that must be a count, wherever the games before it start.
    ///
    /// A count looks like a move, but a game starts on one of any ten lines in a row. Follow all
    /// ten readings from count to count: they soon run into each other, and when only one is
    /// left, it is the true one.
    fn last_sure_count(&self, lines: &[u8]) -> Option<usize> {
        let one_per_line = self.style? == Style::OnePerLine;
        // Bit `n` is set if, in some reading, the next count is `n` lines ahead.
        let mut counts_ahead: u16 = 0x3ff;
        let (mut sure, mut start) = (None, 0);
        for (index, line) in lines.split_inclusive(|&byte| byte == b'\n').enumerate() {
            let text = trim_filler(&line[..line.len() - 1]);
            // The first line may be the end of a longer one.
            if index > 0 && !text.is_empty() {
                sure = if counts_ahead == 1 { Some(start) } else { sure };
                let length = count(text).map(|n| if one_per_line { n } else { n.min(1) });
                let next = length.map_or(0, |length| (counts_ahead & 1) << length);
                counts_ahead = counts_ahead >> 1 | next;
            }
            start += line.len();
        }
        sure
    }
}

#[inline]
fn count(text: &[u8]) -> Option<usize> {
    match text {
        [digit @ b'0'..=b'9'] => Some(usize::from(digit - b'0')),
        _ => None,
    }
}

/// Whether a line above the first game is a title, and not a game however badly written.
fn is_title(line: &[u8]) -> bool {
    let text = String::from_utf8_lossy(line);
    let starts_with_digit =
        text.chars().find(|c| c.is_alphanumeric()).is_some_and(char::is_numeric);
    let [letters, digits] =
        [char::is_alphabetic, char::is_numeric].map(|kind| text.matches(kind).count());
    let is_empty_list = letters == 0 && text.contains('[');
    is_comment(line) || !(starts_with_digit || is_empty_list || digits >= 2 && letters == 1)
}

impl Reader for GameReader {
    #[inline]
    fn read_line(&mut self, line: &[u8]) -> Result<bool, Fault> {
        if self.preamble.is_open() {
            match line {
                // This is how pandas writes an empty string, so it may be a game.
                b"\"\"" if self.format.lines => {}
                _ if is_blank(line) => return self.preamble.skip_blank().map(|()| false),
                _ if is_title(line) => return self.preamble.skip_title(line).map(|()| false),
                _ => {}
            }
            self.preamble.close();
        }
        if self.format.lines { self.read_game_line(line) } else { self.read_counted_line(line) }
    }

    fn finish(&self) -> Result<(), Fault> {
        if self.missing == 0 {
            return self.preamble.finish();
        }
        let (expected, found) = (self.count, self.count - self.missing);
        Err(Fault::fatal(Cause::MissingMoves { expected, found })
            .at(found, &[b'0' + expected as u8]))
    }

    fn take_titles(&mut self) -> usize {
        self.preamble.take_titles()
    }

    fn is_between_records(&self) -> bool {
        !self.preamble.is_open() && self.missing == 0 && self.blanks == 0
    }

    /// The moves go to the lane's first eight bytes, in order, except for the last: that goes to
    /// byte 8 if it is X's and byte 9 if it is O's. So X's moves are in the even bytes.
    fn stencil(&self, record: &[u8]) -> Option<Stencil> {
        let mut digits = (0..record.len()).filter(|&at| record[at].is_ascii_digit());
        let count_at = if self.format.lines { None } else { digits.next() };
        let offsets = Vec::from_iter(digits);
        let stride = match (count_at, &offsets[..]) {
            _ if offsets.len() > 9 => return None,
            (None, _) => Some(Stride::Line),
            (Some(at), [first, second, ..]) => {
                let step = second - first;
                let base = record.len().checked_sub(step * offsets.len());
                base.map(|base| Stride::Counted { at, base, step })
            }
            _ => None,
        };
        let mut stencil = Stencil::exact(record, stride)?;
        let first_digit = self.format.first_digit();
        for (ply, &offset) in offsets.iter().enumerate() {
            let slot = if ply + 1 == offsets.len() { 8 + ply % 2 } else { ply };
            stencil.pick(offset, slot, first_digit..=first_digit + 8);
        }
        Some(stencil)
    }

    fn seek_last_record<'a>(&mut self, lines: &'a [u8]) -> Option<&'a [u8]> {
        self.style?;
        let rest = if self.format.lines {
            &lines[filled_lines_from_end(lines).next()?..]
        } else {
            [256, 1024, 4096].into_iter().find_map(|window| {
                let tail = &lines[lines.len().saturating_sub(window)..];
                Some(&tail[self.last_sure_count(tail)?..])
            })?
        };
        (self.missing, self.is_spoiled, self.blanks) = (0, false, 0);
        Some(rest)
    }
}
