//! Some records that a scanner has gathered, and the kernel that answers them for each command.
//!
//! Each method answers the records up to any that it declines, and says how many that was.

use fearless_simd::{Level, dispatch};

use super::{
    grade::grade,
    group::{Codes, GROUP, Group},
    index::Index,
    moves::LaneFormat,
    replay::replay,
    teams, verdicts,
};
use crate::{
    engine::Engine,
    rows::{BoardColumn, Game, GameColumn, Play, ROWS, Writer},
    rules::{Board, Cell, Player},
};

#[derive(Clone, Copy)]
pub(crate) struct Run<'a> {
    pub(super) level: Level,
    pub(super) count: usize,
    pub(super) first: Player,
    /// Boards are decoded. Games and cows are still lanes.
    pub(super) codes: &'a Codes,
    pub(super) groups: &'a [Group],
    pub(super) format: LaneFormat,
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
        let codes = self.codes.as_flattened();
        dispatch!(self.level, _ => verdicts::validate(codes, self.count, engine, out));
        self.count
    }

    pub fn replay(self, engine: Engine, out: &mut Vec<u8>) -> usize {
        let (groups, format) = (self.groups(), self.format);
        dispatch!(self.level, simd => replay(simd, groups, self.count, (engine, self.first), format, out))
    }

    pub fn teams(self, out: &mut Vec<u8>) -> usize {
        dispatch!(self.level, simd => teams::teams(simd, self.groups(), self.count, out))
    }

    pub fn probe(self, writer: &mut Writer<BoardColumn>, out: &mut Vec<u8>) -> usize {
        let (mut done, mut boards) =
            (0, [Play { board: Board::EMPTY, first: self.first, cell: None }; ROWS]);
        for codes in self.codes.as_flattened()[..self.count].chunks(ROWS) {
            for (Play { board, .. }, &code) in boards.iter_mut().zip(codes) {
                *board = Board::from_code(code).unwrap_or_default();
            }
            for (Play { cell: judged, .. }, &cell) in
                boards.iter_mut().zip(self.judged_moves.iter().skip(done))
            {
                *judged = Some(cell);
            }
            let (fields, boards) = (self.fields(done, codes.len()), &boards[..codes.len()]);
            let written = writer.write_many(self.level, fields, boards, out);
            done += written;
            if written < codes.len() {
                break;
            }
        }
        done
    }

    pub fn grade(self, writer: &mut Writer<GameColumn>, out: &mut Vec<u8>) -> usize {
        let (mut done, mut games) = (0, [[Game::empty(self.first); GROUP]; ROWS / GROUP]);
        for groups in self.groups().chunks(ROWS / GROUP) {
            let mut count = 0;
            for (group, games) in groups.iter().zip(&mut games) {
                let good = dispatch!(self.level, simd => grade(simd, group, self.format, games));
                count += good;
                if good < GROUP {
                    break;
                }
            }
            let games = &games.as_flattened()[..count.min(self.count - done)];
            let written = writer.write_many(self.level, self.fields(done, games.len()), games, out);
            done += written;
            if written < ROWS {
                break;
            }
        }
        done
    }

    /// Each board with its move.
    pub fn moves(&self) -> impl Iterator<Item = (Board, Cell)> {
        let boards = self.codes.as_flattened().iter().filter_map(|&code| Board::from_code(code));
        boards.zip(self.judged_moves.iter().copied())
    }

    fn fields(&self, first: usize, count: usize) -> Option<Index<'_>> {
        self.rows.map(|rows| rows.slice(first..first + count))
    }
}
