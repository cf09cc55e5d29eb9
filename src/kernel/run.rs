//! Some records that a scanner has gathered, and the kernel that answers them for each command.
//!
//! Each method answers the records up to any that it declines, and says how many that was.

use fearless_simd::{Level, dispatch};

use super::{
    boards, games,
    group::{Codes, GROUP, Group},
    index::Index,
    teams,
};
use crate::{
    engine::Engine,
    grade::Trace,
    rows::{BoardColumn, Column, GameColumn, Writer},
    rules::{Board, Cell, Player},
};

#[derive(Clone, Copy)]
pub(crate) struct Run<'a> {
    pub(super) level: Level,
    pub(super) count: usize,
    /// Boards are decoded. Games and cows are still lanes.
    pub(super) codes: &'a Codes,
    pub(super) groups: &'a [Group],
    pub(super) first_digit: u8,
    /// The records' fields, if they have other columns.
    pub(super) rows: Option<Index<'a>>,
    /// The move to judge on each board, or nothing.
    pub(super) judged_moves: &'a [Cell],
}

impl Run<'_> {
    fn groups(&self) -> &[Group] {
        &self.groups[..self.count.div_ceil(GROUP)]
    }

    pub fn validate(self, engine: Engine, out: &mut Vec<u8>) -> usize {
        dispatch!(self.level, simd => boards::validate(simd, self.codes, self.count, engine, out));
        self.count
    }

    pub fn replay(self, engine: Engine, first: Player, out: &mut Vec<u8>) -> usize {
        let (groups, digit) = (self.groups(), self.first_digit);
        dispatch!(self.level, simd => games::replay(simd, groups, self.count, (engine, first), digit, out))
    }

    pub fn teams(self, out: &mut Vec<u8>) -> usize {
        dispatch!(self.level, simd => teams::teams(simd, self.groups(), self.count, out))
    }

    pub fn probe(self, writer: &mut Writer<BoardColumn>, out: &mut Vec<u8>) -> usize {
        dispatch!(self.level, _ => self.write_boards(writer, out))
    }

    pub fn grade(self, writer: &mut Writer<GameColumn>, out: &mut Vec<u8>) -> usize {
        dispatch!(self.level, _ => self.write_games(writer, out))
    }

    #[inline(always)]
    fn write_boards(self, writer: &mut Writer<BoardColumn>, out: &mut Vec<u8>) -> usize {
        for (row, &code) in self.codes.as_flattened()[..self.count].iter().enumerate() {
            match Board::from_code(code) {
                Some(board) if self.write_kept(row, writer, out) => {
                    writer.write(board, self.judged_moves.get(row).copied(), out);
                }
                _ => return row,
            }
        }
        self.count
    }

    #[inline(always)]
    fn write_games(self, writer: &mut Writer<GameColumn>, out: &mut Vec<u8>) -> usize {
        for (row, lane) in self.groups.as_flattened()[..self.count].iter().enumerate() {
            if !self.write_kept(row, writer, out) {
                return row;
            }
            let (indices, len) = games::moves_of(lane, self.first_digit);
            writer.write(indices.iter().copied(), len, Trace::of_indices(&indices, len), out);
        }
        self.count
    }

    #[inline(always)]
    fn write_kept<C: Column>(self, row: usize, writer: &Writer<C>, out: &mut Vec<u8>) -> bool {
        match self.rows {
            Some(rows) => writer
                .write_kept(
                    #[inline(always)]
                    |column| rows.field(row, column),
                    out,
                )
                .is_ok(),
            None => true,
        }
    }
}
