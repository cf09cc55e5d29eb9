//! The answers of neighbouring records that the kernels have taken.
//!
//! A part of a [`Run`] with no declined record comes in, and text goes out. There is a method for
//! each command. Each says how many records it answered, which is all of them unless a kept field,
//! a score or a weight turns out to need the reader.

use std::ops::Range;

use fearless_simd::dispatch;

use super::verdicts::{self, ERROR};
use crate::{
    batch::{
        kernel::{Run, group::RUN},
        rows::{BoardColumn, Column, GameMove, RowWriter, append_start},
        vocabulary::{Field, FieldIndex, Record},
    },
    rules::{Board, Cells},
    table::Engine,
};

/// Some records of a run, none of which is declined.
pub(crate) struct Stretch<'a> {
    pub(in crate::batch::kernel) run: &'a Run,
    pub(in crate::batch::kernel) records: Range<usize>,
    /// The fields of all the records of the run, if the command needs any.
    pub(in crate::batch::kernel) index: Option<FieldIndex<'a>>,
}

impl Stretch<'_> {
    pub fn len(&self) -> usize {
        self.records.len()
    }

    /// How many of the first `count` records are bad.
    #[inline(always)]
    pub fn bad_records(&self, count: usize) -> usize {
        self.run.bad.count_in(self.records.start..self.records.start + count)
    }

    /// Appends `valid` or `invalid` for each board, or `error` if it is bad.
    #[inline]
    pub fn write_verdicts(&self, engine: Engine, out: &mut Vec<u8>) -> usize {
        let codes = &self.run.codes.as_flattened()[self.records.start..];
        let bad = &self.run.bad;
        dispatch!(self.run.level, _ => {
            let mut finals = [0; RUN / 8];
            let finals = verdicts::find_finals(codes, self.len(), engine, &mut finals);
            if bad.is_empty() {
                verdicts::write(finals, self.len(), out);
            } else {
                let bad = self.records.clone().step_by(8).map(|first| bad.eight_from(first));
                verdicts::write_with_errors(finals, bad, self.len(), out);
            }
        });
        self.len()
    }

    /// Appends the line that [`Run::replay`] has made for each game, or `error` if it is bad.
    #[inline]
    pub fn write_statuses(&self, out: &mut Vec<u8>) -> usize {
        let lines = &self.run.lines;
        let mut next = self.records.start;
        for bad in self.run.bad.within(self.records.clone()) {
            append_start::<64>(&lines[2 * next..], 2 * (bad - next), out);
            out.extend_from_slice(ERROR);
            next = bad + 1;
        }
        out.extend_from_slice(&lines[2 * next..2 * self.records.end]);
        self.len()
    }

    /// Appends the two lines that [`Run::teams`] has made for each board.
    #[inline]
    pub fn write_winners(&self, out: &mut Vec<u8>) -> usize {
        let lines = &self.run.lines.as_chunks::<4>().0[self.records.clone()];
        out.extend_from_slice(lines.as_flattened());
        self.len()
    }

    /// Appends the row that `writer` has drafted for each record.
    #[inline]
    pub fn write_rows<C: Column>(&self, writer: &RowWriter<C>, out: &mut Vec<u8>) -> usize {
        writer.write_drafted(self.records.clone(), out);
        self.len()
    }

    /// Appends a row for each move of each game that [`Run::grade`] has graded. The first game has
    /// the number `first_game`.
    pub fn write_moves(
        &self,
        writer: &mut RowWriter<BoardColumn>,
        first_game: usize,
        out: &mut Vec<u8>,
    ) -> usize {
        for (done, record) in self.records.clone().enumerate() {
            let field_at = |column| {
                let index = self.index.expect("a file with kept columns is indexed");
                Field::new(index.text, index.row(record).field(column), index.syntax)
            };
            let game = &self.run.games[record];
            let moves = GameMove::all(first_game + done, game.moves(), game.first);
            if writer.write_moves(field_at, moves, out).is_err() {
                return done;
            }
        }
        self.len()
    }

    /// Each board with the cells that are chosen on it.
    #[inline]
    pub fn choices(&self) -> impl Iterator<Item = (Board, Cells)> {
        self.records.clone().map(|record| (self.board(record), self.run.choices[record]))
    }

    /// Offers each board to `take`, with the cells that are chosen on it and with a record that has
    /// these `columns`, until `take` declines one.
    pub fn with_records(
        &self,
        columns: &[usize],
        mut take: impl FnMut(Board, Cells, &Record) -> bool,
    ) -> usize {
        let Some(index) = self.index else { return 0 };
        let mut fields = Vec::new();
        for (done, (board, cells)) in self.choices().enumerate() {
            let record = index.record(self.records.start + done, columns, &mut fields);
            if !take(board, cells, &record) {
                return done;
            }
        }
        self.len()
    }

    #[inline(always)]
    fn board(&self, record: usize) -> Board {
        let code = self.run.codes.as_flattened()[record];
        Board::from_code(code).expect("a record that is not declined has a board")
    }
}
