//! A run: the records that go through the kernels together, and what is known of them so far.
//!
//! The [`Scanner`](super::Scanner) gathers a run. A command then calls the kernel that it needs, if
//! any, which may decline more records. The answers are written a [`Stretch`](super::Stretch) at a
//! time.

use fearless_simd::{Level, dispatch};

use super::{
    answer::{grade::grade, moves::LaneFormat, replay::replay, teams::teams},
    group::{Codes, GROUP, GROUPS, Group, RUN},
    record_set::RecordSet,
};
use crate::{
    batch::{
        decode::Play,
        rows::{BoardColumn, GameColumn, GradedGame, RowWriter},
        vocabulary::FieldIndex,
    },
    notation::moves::Numbering,
    rules::{Board, Cells, Player},
    table::Engine,
};

/// Up to [`RUN`] records. What the arrays hold for a declined record means nothing.
#[repr(C, align(64))]
pub(crate) struct Run {
    /// The cells or the moves of each record.
    pub(super) groups: [Group; GROUPS],
    /// The code of each board.
    pub(super) codes: Codes,
    /// The answers of `replay` or of `teams`, as text of the same length for each record.
    pub(super) lines: [u8; 4 * RUN],
    pub(super) games: [GradedGame; RUN],
    /// Who began on each board.
    pub(super) firsts: [Player; RUN],
    /// The cells that are chosen on each board. There are none if the file has no such column.
    pub(super) choices: [Cells; RUN],
    /// Whether `firsts` or `choices` have been read from the records.
    pub(super) has_plays: bool,
    /// The records that are left to the reader.
    pub(super) declined: RecordSet,
    /// The records that the reader has [refused](super::Scanner::sort_out_bad), and which are no
    /// longer declined: they are answered with `error` among the others.
    pub(super) bad: RecordSet,
    /// The records whose board is good, but whose `--move` column is bad.
    pub(super) bad_moves: RecordSet,
    pub(super) len: usize,
    /// How the lanes hold their games.
    pub(super) format: LaneFormat,
    /// Who began every game, and every board that has no turn of its own.
    first: Player,
    pub(super) level: Level,
}

impl Run {
    pub(super) fn new(level: Level, first: Player, numbering: Numbering) -> Self {
        Self {
            groups: [[[0; _]; _]; _],
            codes: [[0; _]; _],
            lines: [0; _],
            games: [GradedGame::empty(first); _],
            firsts: [first; _],
            choices: [Cells::EMPTY; _],
            declined: RecordSet::EMPTY,
            bad: RecordSet::EMPTY,
            bad_moves: RecordSet::EMPTY,
            has_plays: false,
            len: 0,
            format: LaneFormat::line(numbering),
            first,
            level,
        }
    }

    pub(super) fn clear(&mut self) {
        self.len = 0;
        self.declined = RecordSet::EMPTY;
        self.bad = RecordSet::EMPTY;
        self.bad_moves = RecordSet::EMPTY;
    }

    /// How many records it has, declined ones included.
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn has_taken_any(&self) -> bool {
        self.declined.count_in(0..self.len) < self.len
    }

    /// The first declined record from number `from` on, or else the length of the run.
    #[inline(always)]
    pub fn next_declined(&self, from: usize) -> usize {
        if self.declined.is_empty() { self.len } else { self.declined.next_or_end(from, self.len) }
    }

    /// Finds the status of each game, and declines those that are illegal or no games.
    pub fn replay(&mut self, engine: Engine) {
        let Self { groups, lines, declined, format, first, .. } = self;
        let groups = &groups[..self.len.div_ceil(GROUP)];
        dispatch!(self.level, simd => {
            replay(simd, groups, *format, engine, *first, lines, declined);
        });
    }

    /// Counts the winners on each board of cows, and declines those with a byte that is no letter.
    pub fn teams(&mut self) {
        let groups = &self.groups[..self.len.div_ceil(GROUP)];
        dispatch!(self.level, simd => teams(simd, groups, &mut self.lines, &mut self.declined));
    }

    /// Has `writer` draft a row for each board, and declines those whose kept fields it cannot
    /// write.
    pub fn draft_boards(&mut self, writer: &mut RowWriter<BoardColumn>, index: Option<FieldIndex>) {
        let codes = &self.codes.as_flattened()[..self.len];
        let play = |&code| Play {
            board: Board::from_code(code).unwrap_or_default(),
            first: self.first,
            cell: None,
        };
        let mut plays = Vec::from_iter(codes.iter().map(play));
        if self.has_plays {
            for ((play, &first), choice) in plays.iter_mut().zip(&self.firsts).zip(&self.choices) {
                play.first = first;
                play.cell = choice.first();
            }
        }
        let good_board =
            |record| if self.bad_moves.contains(record) { Some(plays[record]) } else { None };
        let errors = self.bad.within(0..self.len).map(|record| (record, good_board(record)));
        let unwritable = writer.draft_boards(self.level, index, &plays, errors);
        self.decline(&unwritable);
    }

    /// Has `writer` draft a row for each game that has been [graded](Self::grade), and declines
    /// those whose kept fields it cannot write.
    pub fn draft_games(&mut self, writer: &mut RowWriter<GameColumn>, index: Option<FieldIndex>) {
        let unwritable = writer.draft_games(self.level, index, &self.games[..self.len]);
        self.decline(&unwritable);
    }

    fn decline(&mut self, records: &[usize]) {
        for &record in records {
            self.declined.insert(record);
        }
    }

    /// Grades each game, legal or not, and declines the lanes that hold no game.
    pub fn grade(&mut self) {
        let groups = &self.groups[..self.len.div_ceil(GROUP)];
        for (number, (group, games)) in groups.iter().zip(self.games.as_chunks_mut().0).enumerate()
        {
            let bad_lanes = dispatch!(self.level, simd => grade(simd, group, self.format, games));
            self.declined.insert_lanes(number, bad_lanes);
        }
    }
}
