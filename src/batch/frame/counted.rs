//! Framing games in the judge's format: a count, and then that many moves.
//!
//! Lines go in. A game comes out with a field for each move if the file has a move on each line,
//! and with one field if all its moves share a line. A count looks like a move, so any doubt about
//! where a game ends is fatal.

use std::ops::Range;

use super::{
    Frame, Framer, NextFrame,
    cursor::Cursor,
    line::{content, content_range, count_of_moves, is_blank},
};
use crate::{
    batch::vocabulary::{Cause, Fault, Subject},
    notation::{
        moves::{MoveReader, Numbering, Spacing},
        token::{Token, Tokens},
    },
};

impl Framer<'_> {
    pub(super) fn next_game(&mut self, cursor: &mut Cursor) -> NextFrame {
        let Some(count_line) = self.first_line(cursor, is_blank)? else { return Ok(None) };
        let text = cursor.text;
        let Some(expected) = count_of_moves(&text[count_line.clone()]) else {
            return Err(Fault::fatal(Cause::BadCount, count_line.start));
        };
        let mut span = count_line;
        // The state changes only with a whole game, as an unfinished one is framed again.
        let mut has_one_move_per_line = self.state.has_one_move_per_line;
        for found in 0..expected {
            let Some(line) = cursor.next_line() else {
                return Err(Fault::cut_off(Cause::MissingMoves { expected, found }, span.start));
            };
            let moves = &text[line.clone()];
            if is_blank(moves) {
                return Err(Fault::fatal(Cause::BlankInside(Subject::Games), line.start));
            }
            span.end = line.end;
            if expected > 1 {
                let is_one_move = self
                    .is_one_move(moves, expected, has_one_move_per_line)
                    .map_err(|cause| Fault::fatal(cause, line.start))?;
                has_one_move_per_line = Some(is_one_move);
                if !is_one_move {
                    self.fields.push(line);
                    break;
                }
            }
            let Range { start, end } = content_range(moves);
            self.fields.push(line.start + start..line.start + end);
        }
        self.state.has_one_move_per_line = has_one_move_per_line;
        Ok(Some(Frame { span, count: Some(expected), defect: None }))
    }

    /// Whether `line` stands for one of a game's `count` moves, and not for all of them.
    ///
    /// It fails if the line could be either, or breaks the habit of the file so far. The lines
    /// after it might then be moves or counts.
    #[inline]
    fn is_one_move(
        &self,
        line: &[u8],
        count: usize,
        has_one_move_per_line: Option<bool>,
    ) -> Result<bool, Cause> {
        let numbering = self.request.numbering;
        let items = match line {
            [_] => 1,
            _ => Tokens(content(line)).filter(|token| matches!(token, Token::Item(_))).count(),
        };
        let items_of_move = if numbering.pairs { 2 } else { 1 };
        // A lone item is one move, a damaged move, or joined moves such as `519`.
        let is_lone = items <= items_of_move;
        let holds = |wanted: usize| count_moves(line, numbering) == Some(wanted);
        match has_one_move_per_line {
            Some(true) if is_lone => Ok(true),
            Some(true) => Err(Cause::OneMove),
            Some(false) if is_lone && holds(1) => {
                Err(Cause::MoveCount { expected: count, found: 1 })
            }
            Some(false) => Ok(false),
            None if !is_lone || holds(count) => Ok(false),
            None if holds(1) || content(line).len() == 1 => Ok(true),
            None => Err(Cause::NotAMove(1)),
        }
    }
}

/// How many moves `line` holds, if it is a list of moves.
fn count_moves(line: &[u8], numbering: Numbering) -> Option<usize> {
    let mut moves = 0;
    MoveReader::new(numbering, |_| moves += 1).game(line, Spacing::Unknown).ok()?;
    Some(moves)
}
