//! Some records that a scanner has gathered, and the kernel that answers them for each command.
//!
//! Each method answers the records up to any that it declines, and says how many that was.

use fearless_simd::{Level, dispatch};

use super::{grade::grade, moves::LaneFormat, replay::replay, teams, verdicts};
use crate::{
    engine::Engine,
    input::{Index, Play, Record},
    kernel::group::{Codes, GROUP, Group},
    rows::{BoardColumn, Game, GameColumn, ROWS, Row, Writer},
    rules::{Board, Cells, Player},
};

#[derive(Clone, Copy)]
pub(crate) struct Run<'a> {
    pub level: Level,
    pub count: usize,
    pub first: Player,
    /// Boards are decoded. Games and cows are still lanes.
    pub codes: &'a Codes,
    pub groups: &'a [Group],
    pub format: LaneFormat,
    /// The records' fields, if they have other columns.
    pub index: Option<Index<'a>>,
    /// Who began on each board, or nothing if that is `first` on all.
    pub firsts: &'a [Player],
    /// The cells that are chosen on each board, or nothing.
    pub choices: &'a [Cells],
}

impl Run<'_> {
    fn groups(&self) -> &[Group] {
        &self.groups[..self.count.div_ceil(GROUP)]
    }

    pub fn validate(self, engine: Engine, out: &mut Vec<u8>) -> usize {
        let codes = self.codes.as_flattened();
        dispatch!(self.level, _ => verdicts::validate(codes, self.count, engine, out));
        self.count
    }

    pub fn replay(self, engine: Engine, out: &mut Vec<u8>) -> usize {
        let (groups, format) = (self.groups(), self.format);
        dispatch!(self.level, simd => replay(simd, groups, self.count, engine, self.first, format, out))
    }

    pub fn teams(self, out: &mut Vec<u8>) -> usize {
        dispatch!(self.level, simd => teams::teams(simd, self.groups(), self.count, out))
    }

    pub fn probe(self, writer: &mut Writer<BoardColumn>, out: &mut Vec<u8>) -> usize {
        let play = |&code| Play {
            board: Board::from_code(code).unwrap_or_default(),
            first: self.first,
            cell: None,
        };
        let mut plays = Vec::from_iter(self.codes.as_flattened()[..self.count].iter().map(play));
        for (play, &first) in plays.iter_mut().zip(self.firsts) {
            play.first = first;
        }
        for (play, choice) in plays.iter_mut().zip(self.choices) {
            play.cell = choice.first();
        }
        self.write(writer, &plays, out)
    }

    pub fn grade(self, writer: &mut Writer<GameColumn>, out: &mut Vec<u8>) -> usize {
        let mut games = vec![Game::empty(self.first); self.groups().len() * GROUP];
        let mut count = 0;
        for (group, games) in self.groups().iter().zip(games.as_chunks_mut().0) {
            let good = dispatch!(self.level, simd => grade(simd, group, self.format, games));
            count += good;
            if good < GROUP {
                break;
            }
        }
        self.write(writer, &games[..count.min(self.count)], out)
    }

    fn write<T: Row>(self, writer: &mut Writer<T::Column>, rows: &[T], out: &mut Vec<u8>) -> usize {
        let mut done = 0;
        for rows in rows.chunks(ROWS) {
            let fields = self.index.map(|index| index.slice(done..done + rows.len()));
            let written = writer.write_many(self.level, fields, rows, out);
            done += written;
            if written < rows.len() {
                break;
            }
        }
        done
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
        for (row, &code) in self.codes.as_flattened()[..self.count].iter().enumerate() {
            let board = Board::from_code(code).expect("the decoder has accepted it");
            let cells = self.choices.get(row).copied().unwrap_or_default();
            if !take(board, cells, &index.record(row, columns, &mut fields)) {
                return row;
            }
        }
        self.count
    }

    /// Each board with the cells that are chosen on it.
    pub fn choices(&self) -> impl Iterator<Item = (Board, Cells)> {
        let boards = self.codes.as_flattened().iter().filter_map(|&code| Board::from_code(code));
        boards.zip(self.choices.iter().copied())
    }
}
