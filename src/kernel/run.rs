//! Some records that a scanner has gathered, and the kernel that answers them for each command.
//!
//! Each method answers the records up to any that it declines, and says how many that was.

use fearless_simd::{Level, Simd, dispatch};

use super::{
    games::{self, Spelling},
    group::{Codes, GROUP, Group},
    index::Index,
    teams, verdicts,
};
use crate::{
    engine::Engine,
    grade::Trace,
    rows::{BoardColumn, Game, GameColumn, ROWS, Writer},
    rules::{Board, Cell, Player},
};

#[derive(Clone, Copy)]
pub(crate) struct Run<'a> {
    pub(super) level: Level,
    pub(super) count: usize,
    /// Boards are decoded. Games and cows are still lanes.
    pub(super) codes: &'a Codes,
    pub(super) groups: &'a [Group],
    pub(super) spelling: Spelling,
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

    pub fn replay(self, engine: Engine, first: Player, out: &mut Vec<u8>) -> usize {
        let (groups, spelling) = (self.groups(), self.spelling);
        dispatch!(self.level, simd => games::replay(simd, groups, self.count, (engine, first), spelling, out))
    }

    pub fn teams(self, out: &mut Vec<u8>) -> usize {
        dispatch!(self.level, simd => teams::teams(simd, self.groups(), self.count, out))
    }

    pub fn probe(self, writer: &mut Writer<BoardColumn>, out: &mut Vec<u8>) -> usize {
        dispatch!(self.level, _ => self.write_boards(writer, out))
    }

    pub fn grade(self, writer: &mut Writer<GameColumn>, out: &mut Vec<u8>) -> usize {
        dispatch!(self.level, simd => self.write_games(simd, writer, out))
    }

    #[inline(always)]
    fn write_boards(self, writer: &mut Writer<BoardColumn>, out: &mut Vec<u8>) -> usize {
        let (mut done, mut boards) = (0, [(Board::EMPTY, None); ROWS]);
        for codes in self.codes.as_flattened()[..self.count].chunks(ROWS) {
            for ((board, _), &code) in boards.iter_mut().zip(codes) {
                *board = Board::from_code(code).unwrap_or_default();
            }
            for ((_, judged), &cell) in boards.iter_mut().zip(self.judged_moves.iter().skip(done)) {
                *judged = Some(cell);
            }
            let written =
                writer.write_many(self.fields(done, codes.len()), &boards[..codes.len()], out);
            done += written;
            if written < codes.len() {
                break;
            }
        }
        done
    }

    #[inline(always)]
    fn write_games<S: Simd>(
        self,
        simd: S,
        writer: &mut Writer<GameColumn>,
        out: &mut Vec<u8>,
    ) -> usize {
        let (mut done, mut games) =
            (0, [Game { indices: [0; _], len: 0, trace: Trace::of(&[]) }; ROWS]);
        for lanes in self.groups.as_flattened()[..self.count].chunks(ROWS) {
            let mut count = 0;
            for (game, lane) in games.iter_mut().zip(lanes) {
                let Some((indices, len)) = games::moves_of(simd, lane, self.spelling) else {
                    break;
                };
                (game.indices, game.len, count) = (indices, len as u8, count + 1);
            }
            for game in &mut games[..count] {
                game.trace =
                    Trace::of_indices(game.indices.first_chunk().unwrap(), game.len.into());
            }
            let written = writer.write_many(self.fields(done, count), &games[..count], out);
            done += written;
            if written < lanes.len() {
                break;
            }
        }
        done
    }

    fn fields(&self, first: usize, count: usize) -> Option<Index<'_>> {
        self.rows.map(|rows| rows.slice(first..first + count))
    }
}
