//! Some records that a scanner has gathered, and the kernel that answers them for each command.
//!
//! Each method answers the records up to any that it declines, and says how many that was.

use fearless_simd::{Level, dispatch};

use super::{grade::grade, moves::LaneFormat, replay::replay, teams, verdicts};
use crate::{
    engine::Engine,
    kernel::{
        find::index::Index,
        group::{Codes, GROUP, Group, RUN},
    },
    rows::{BoardColumn, Game, GameColumn, Play, ROWS, Topic, Writer},
    rules::{Board, Cell, Player},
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
    pub rows: Option<Index<'a>>,
    /// The move to judge on each board, or nothing.
    pub judged_moves: &'a [Cell],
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

    pub fn probe(
        self,
        writer: &mut Writer<BoardColumn>,
        plays: &mut Vec<Play>,
        out: &mut Vec<u8>,
    ) -> usize {
        let play = |&code| Play {
            board: Board::from_code(code).unwrap_or_default(),
            first: self.first,
            cell: None,
        };
        plays.clear();
        plays.extend(self.codes.as_flattened()[..self.count].iter().map(play));
        for (play, &cell) in plays.iter_mut().zip(self.judged_moves) {
            play.cell = Some(cell);
        }
        self.write(writer, plays, out)
    }

    pub fn grade(
        self,
        writer: &mut Writer<GameColumn>,
        games: &mut Vec<Game>,
        out: &mut Vec<u8>,
    ) -> usize {
        games.resize(RUN, Game::empty(self.first));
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

    fn write<T: Topic>(
        self,
        writer: &mut Writer<T::Column>,
        topics: &[T],
        out: &mut Vec<u8>,
    ) -> usize {
        let mut done = 0;
        for topics in topics.chunks(ROWS) {
            let fields = self.rows.map(|rows| rows.slice(done..done + topics.len()));
            let written = writer.write_many(self.level, fields, topics, out);
            done += written;
            if written < topics.len() {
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
}
