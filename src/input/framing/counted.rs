//! Games in the judge's format: a count, then the moves.

use std::ops::Range;

use super::{Frame, Framed, Framer};
use crate::{
    input::{
        Cause, Cursor, Fault, Subject,
        preamble::{is_blank, lone, lone_range},
    },
    notation::{
        moves::{MoveReader, Spacing},
        token::{Token, Tokens},
    },
};

impl Framer<'_> {
    pub(super) fn next_game(&mut self, cursor: &mut Cursor) -> Framed {
        let Some(first) = self.first_line(cursor, is_blank)? else { return Ok(None) };
        let text = cursor.text;
        let bad_count = || Fault::fatal(Cause::BadCount, first.start);
        let expected = count(&text[first.clone()]).ok_or_else(bad_count)?;
        let (mut span, mut per_line) = (first.clone(), self.state.has_one_move_per_line);
        for found in 0..expected {
            let cut_off = || Fault::cut_off(Cause::MissingMoves { expected, found }, first.start);
            let line = cursor.next_line().ok_or_else(cut_off)?;
            let moves = &text[line.clone()];
            if is_blank(moves) {
                return Err(Fault::fatal(Cause::BlankInside(Subject::Games), line.start));
            }
            span.end = line.end;
            if expected > 1 && !self.is_one_move(moves, expected, &mut per_line, line.start)? {
                self.fields.push(line);
                break;
            }
            let Range { start, end } = lone_range(moves);
            self.fields.push(line.start + start..line.start + end);
        }
        self.state.has_one_move_per_line = per_line;
        Ok(Some(Frame { span, count: Some(expected), defect: None }))
    }

    /// Whether `line` stands for one of a game's `count` moves, or for all. A line that could be
    /// either is fatal, as the lines after it might be moves or counts.
    #[inline]
    fn is_one_move(
        &self,
        line: &[u8],
        count: usize,
        has_one_per_line: &mut Option<bool>,
        at: usize,
    ) -> Result<bool, Fault> {
        let numbering = self.request.numbering;
        let items = match line {
            [_] => 1,
            _ => Tokens(lone(line)).filter(|token| matches!(token, Token::Item(_))).count(),
        };
        let is_lone = items <= 1 + usize::from(numbering.pairs);
        let moves = || {
            let mut moves = 0;
            let read = MoveReader::new(numbering, |_| moves += 1).game(line, Spacing::Unknown);
            read.ok().map(|_| moves)
        };
        let is_one = match *has_one_per_line {
            Some(true) if is_lone => true,
            Some(true) => return Err(Fault::fatal(Cause::OneMove, at)),
            Some(false) if is_lone && moves() == Some(1) => {
                return Err(Fault::fatal(Cause::MoveCount { expected: count, found: 1 }, at));
            }
            Some(false) => false,
            None if !is_lone || moves() == Some(count) => false,
            None if moves() == Some(1) || lone(line).len() == 1 => true,
            None => return Err(Fault::fatal(Cause::NotAMove(1), at)),
        };
        *has_one_per_line = Some(is_one);
        Ok(is_one)
    }
}

/// The start of a line near the end of `text` that must be a count.
pub(super) fn last_game(text: &[u8], has_one_per_line: bool) -> Option<usize> {
    [256, 1024, 4096].into_iter().find_map(|window| {
        let start = text.len().saturating_sub(window);
        Some(start + last_sure_count(&text[start..], has_one_per_line)?)
    })
}

/// The offset of a line that must be a count, wherever the games before it start.
///
/// A count looks like a move, but a game starts on one of any ten lines in a row. Follow all ten
/// readings from count to count: they soon run into each other, and when only one is left, it is
/// the true one.
fn last_sure_count(text: &[u8], has_one_per_line: bool) -> Option<usize> {
    // Bit `n` is set if, in some reading, the next count is `n` lines ahead.
    let mut counts_ahead: u16 = 0x3ff;
    let (mut sure, mut cursor) = (None, Cursor::new(text));
    // The first line may be the end of a longer one.
    cursor.next_line();
    while let Some(line) = cursor.next_line() {
        if !is_blank(&text[line.clone()]) {
            sure = if counts_ahead == 1 { Some(line.start) } else { sure };
            let lines = count(&text[line]).map(|n| if has_one_per_line { n } else { n.min(1) });
            counts_ahead = counts_ahead >> 1 | lines.map_or(0, |lines| (counts_ahead & 1) << lines);
        }
    }
    sure
}

#[inline]
fn count(line: &[u8]) -> Option<usize> {
    match lone(line) {
        [digit @ b'0'..=b'9'] => Some(usize::from(digit - b'0')),
        _ => None,
    }
}
