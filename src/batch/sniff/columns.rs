//! Choosing the columns that hold the board or the moves.
//!
//! The names in the header and the fields of the first good record go in. The columns come out, or
//! the reason why the user has to name them. Without `--column`, the first of these applies:
//!
//! 1. the column named `board` or `moves`, or else the only run of numbered names
//!    ([`names`](super::names));
//! 2. the only column that there is;
//! 3. for boards, the only place where one fits ([`places`](super::places)).
//!
//! The choice is then refused if a second board fits elsewhere, or if the games may be
//! [`counts`](super::counts).

use std::{borrow::Cow, ops::Range};

use super::names::default_columns;
use crate::{
    batch::vocabulary::{Cause, ColumnName, Request, Subject},
    notation::moves::{MoveReader, Spacing},
};

/// All that is known of a file's columns.
#[derive(Clone, Copy)]
pub(super) struct ColumnEvidence<'a> {
    pub request: &'a Request,
    /// The names in the header, or none if there is no header.
    pub names: &'a [ColumnName],
    /// The fields of one record, or none if the file has no good one.
    pub fields: &'a [Cow<'a, [u8]>],
}

impl ColumnEvidence<'_> {
    /// The columns of the board or the moves. Those that are `taken` hold something else, such as
    /// the move of `--move`.
    pub fn choose(self, taken: &[usize]) -> Result<Vec<usize>, Cause> {
        let Some(selector) = &self.request.column else {
            return self.choose_by_default(taken).map(Vec::from_iter);
        };
        let columns = selector.find(self.names, self.width())?;
        match columns[..] {
            [start] if self.request.subject != Subject::Games => {
                Ok(self.board_from(start).collect())
            }
            _ => Ok(columns),
        }
    }

    fn choose_by_default(self, taken: &[usize]) -> Result<Range<usize>, Cause> {
        let subject = self.request.subject;
        let columns = match default_columns(self.names, taken, self.request)? {
            Some(columns) => columns,
            None if self.width() == 1 => 0..1,
            None if subject == Subject::Games => return Err(Cause::WhichColumn(subject)),
            None => self.only_place(taken).ok_or(Cause::WhichColumn(subject))?,
        };
        if subject == Subject::Games {
            if columns.len() == 1 && self.may_be_count(columns.start) {
                let name = String::from_utf8_lossy(&self.names[columns.start]);
                return Err(Cause::CountOrGame(name.into()));
            }
        } else if columns.len() > 1 && self.has_other_board(&columns, taken) {
            // In `state,a0,…,a8` the numbered columns are a one-hot move, which fits a board too.
            return Err(Cause::WhichColumn(subject));
        }
        Ok(columns)
    }

    /// Whether the fields hold a board or a game, so that the search for a good record can stop.
    pub fn has_good_record(self) -> bool {
        if self.request.subject != Subject::Games {
            return self.places().next().is_some();
        }
        match self.choose(&[]) {
            Ok(columns) => self.has_game_in(&columns),
            // Under a header the search stops, so that the fault is reported with this record. With
            // no header, another line may do better.
            Err(_) => !self.names.is_empty(),
        }
    }

    fn has_game_in(self, columns: &[usize]) -> bool {
        let mut reader = MoveReader::new(self.request.numbering, |_| {});
        let &[column] = columns else {
            return columns.iter().all(|&column| reader.column(&self.fields[column]).is_ok());
        };
        let is_whole_line = self.names.is_empty() && self.width() == 1;
        let is_surely_game = is_whole_line && self.request.has_game_lines;
        match &self.fields[column][..] {
            // An empty field is the empty game, but does not show whether the column holds games.
            b"" => self.fields.len() == 1,
            // `0` is no cell unless cells count from 0, but it may be the count of an empty game.
            b"0" if !is_surely_game => true,
            game => reader.game(game, Spacing::Unknown).is_ok(),
        }
    }

    pub fn width(self) -> usize {
        self.names.len().max(self.fields.len())
    }
}
