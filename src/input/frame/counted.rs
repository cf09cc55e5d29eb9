//! Games in the judge's format: a count, then the moves.

use std::ops::Range;

use super::{
    Frame, Framed, Framer,
    cursor::Cursor,
    line::{content, content_range, count_of_moves, is_blank},
};
use crate::{
    input::vocabulary::{Cause, Fault, Subject},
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
        let expected = count_of_moves(&text[first.clone()]).ok_or_else(bad_count)?;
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
            let Range { start, end } = content_range(moves);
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
            _ => Tokens(content(line)).filter(|token| matches!(token, Token::Item(_))).count(),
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
            None if moves() == Some(1) || content(line).len() == 1 => true,
            None => return Err(Fault::fatal(Cause::NotAMove(1), at)),
        };
        *has_one_per_line = Some(is_one);
        Ok(is_one)
    }
}
