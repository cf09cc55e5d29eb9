//! The rows of a batch.
//!
//! A record and what has been found out about it come in, from the reader or from a kernel. A row
//! goes out: the record's kept fields, and then our columns.

use std::ops::Range;

use super::{
    BoardColumn, Column, Format, GameColumn, Rows,
    arena::{Arena, Span},
    draft::RowDraft,
    kept::{FieldWriter, NotUtf8, defused},
    kept_columns::KeptColumns,
    layout::RowLayout,
    row::{GameMove, GradedGame, RowSubject, key_count},
    sealed::Scope,
    segment::Segment,
    text_cache::TextCache,
    value::ColumnValue,
};
use crate::{
    analysis::Trace,
    batch::{
        decode::Play,
        vocabulary::{Cause, Field, Framing, Keep, Record, Schema},
    },
    judge::replay,
    rules::{Cell, Player, Status},
};

/// The key in [`RowWriter::error_texts`] of a bad record of which nothing is known.
const NOTHING_KNOWN: usize = key_count(Scope::Position);

/// One thread's writer of rows.
#[derive(Clone, Debug)]
pub(crate) struct RowWriter<C> {
    pub(super) layout: RowLayout<C>,
    /// Whether the names of the kept columns are known. The first file gives them.
    is_named: bool,
    is_header_due: bool,
    pub(super) kept: KeptColumns,
    pub(super) segments: Vec<Segment>,
    /// How many of the first segments are the same in all the rows of one record.
    shared_segments: usize,
    /// Our columns for bad records, by the key of what is known of them.
    error_texts: TextCache,
    pub(super) arena: Arena,
    pub(super) draft: RowDraft,
}

impl<C: Column> RowWriter<C> {
    pub fn new(rows: Rows<C>) -> Self {
        let Rows { layout, has_header, keep } = rows;
        let field_writer =
            FieldWriter { format: layout.format, has_commas: false, has_swapped_line_ends: false };
        let segments = Segment::all_of(&layout);
        let is_shared = |segment: &&Segment| segment.scope == Scope::Record;
        Self {
            layout,
            is_named: keep == Keep::Nothing,
            is_header_due: has_header,
            kept: KeptColumns::new(&[], &[], field_writer),
            shared_segments: segments.iter().take_while(is_shared).count(),
            segments,
            error_texts: TextCache::new(NOTHING_KNOWN + 1),
            arena: Arena::default(),
            draft: RowDraft::default(),
        }
    }

    /// Prepares for a file with this schema.
    pub fn open(&mut self, schema: &Schema, has_swapped_line_ends: bool) -> Result<(), Cause> {
        let format = self.layout.format;
        let mut names = schema.kept_names();
        if schema.is_json() && format == Format::Csv {
            names = names.into_iter().map(|name| defused(name.into()).into()).collect();
        }
        if !self.is_named {
            let columns = Vec::from_iter(self.layout.columns.iter().map(|(_, column)| *column));
            self.layout = RowLayout::new(format, &names, &columns);
            self.is_named = true;
        }
        if self.layout.kept_names() != names {
            return Err(Cause::OtherKeptColumns);
        }
        let has_commas = match &schema.framing {
            Framing::Table(table) => table.dialect.delimiter == Some(b','),
            _ => false,
        };
        let field_writer = FieldWriter { format, has_commas, has_swapped_line_ends };
        self.kept = KeptColumns::new(&self.layout.kept, &schema.kept, field_writer);
        Ok(())
    }

    pub fn has_column(&self, column: C) -> bool {
        self.layout.columns.iter().any(|(_, own)| *own == column)
    }

    /// The bytes that the names of the kept columns take, if any are kept.
    pub fn len_of_kept_names(&self) -> Option<usize> {
        self.layout.kept_names().iter().map(Vec::len).reduce(|a, b| a + b)
    }

    /// Appends the header, the first time that it is called with all the names known.
    pub fn start(&mut self, out: &mut Vec<u8>) {
        if self.is_named && self.is_header_due {
            self.layout.write_header(out);
            self.is_header_due = false;
        }
    }

    /// Appends the row of one record, or nothing if one of its kept fields cannot be written.
    #[inline(always)]
    pub fn write<T: RowSubject<Column = C>>(
        &mut self,
        record: &Record,
        row: T,
        out: &mut Vec<u8>,
    ) -> Result<(), NotUtf8> {
        self.kept.write(|column| record.field(column), out)?;
        for segment in &mut self.segments {
            segment.write(&self.layout, row, &mut self.arena, out);
        }
        Ok(())
    }

    /// Appends the row of a bad record that holds no board or game.
    pub fn write_bad_record(&mut self, record: &Record, out: &mut Vec<u8>) {
        let text = self.cached_error(NOTHING_KNOWN, |_| ColumnValue::Absent);
        self.write_cached_error(record, text, out);
    }

    /// Our columns for a bad record of which this much is `known`. `key` decides what that is.
    #[inline(always)]
    fn cached_error<'a>(&mut self, key: usize, known: impl Fn(C) -> ColumnValue<'a>) -> Span {
        let write = |text: &mut Vec<u8>| self.layout.write_error(known, text);
        self.error_texts.get_or_make(key, &mut self.arena, write)
    }

    #[inline(always)]
    fn write_cached_error(&self, record: &Record, text: Span, out: &mut Vec<u8>) {
        self.kept.write_damaged(record, out);
        self.arena.append(text, out);
    }
}

impl RowWriter<BoardColumn> {
    /// Appends the row of a bad record, which has this `play` if the fault is in its move alone.
    pub fn write_bad_board(&mut self, record: &Record, play: Option<Play>, out: &mut Vec<u8>) {
        let text = self.error_text(play);
        self.write_cached_error(record, text, out);
    }

    /// Our columns for a bad record, which has this `play` if the fault is in its move alone.
    #[inline(always)]
    pub(super) fn error_text(&mut self, play: Option<Play>) -> Span {
        let play = play.map(|play| Play { cell: None, ..play });
        let key = play.and_then(|play| play.key(Scope::Position)).unwrap_or(NOTHING_KNOWN);
        self.cached_error(key, |column| play.map_or(ColumnValue::Absent, |play| column.value(play)))
    }

    /// Appends a row for each of the `moves` of one game, or nothing if one of its kept fields
    /// cannot be written. `field_at` finds those by their columns in the input.
    #[inline(always)]
    pub fn write_moves<'a>(
        &mut self,
        field_at: impl Fn(usize) -> Field<'a>,
        mut moves: impl Iterator<Item = GameMove>,
        out: &mut Vec<u8>,
    ) -> Result<(), NotUtf8> {
        let Some(mut game_move) = moves.next() else { return Ok(()) };
        // Every row starts with the kept fields and the game's number, so those are written once.
        let start = out.len();
        self.kept.write(field_at, out)?;
        let (shared, own) = self.segments.split_at_mut(self.shared_segments);
        for segment in shared {
            segment.write(&self.layout, game_move, &mut self.arena, out);
        }
        let shared_text = start..out.len();
        loop {
            for segment in &mut *own {
                segment.write(&self.layout, game_move, &mut self.arena, out);
            }
            let Some(next) = moves.next() else { return Ok(()) };
            game_move = next;
            repeat(shared_text.clone(), out);
        }
    }

    /// Appends the rows of the `moves` that could be read of a bad game, if any could, and then a
    /// row with no move.
    pub fn write_unreadable(
        &mut self,
        record: &Record,
        game: usize,
        moves: Option<&[Cell]>,
        first: Player,
        out: &mut Vec<u8>,
    ) {
        let readable = GameMove::all(game, moves.unwrap_or_default().iter().copied(), first);
        // If a kept field cannot be written, the last row alone stands for the game.
        _ = self.write_moves(|column| record.field(column), readable, out);
        let board = moves.and_then(|moves| replay(moves).ok()).map(|(board, _)| board);
        let known = |column| match (column, board) {
            (BoardColumn::Game, _) => ColumnValue::Number(game),
            (BoardColumn::MoveGrade, _) => ColumnValue::Word("error"),
            (_, Some(board)) => column.value(Play { board, first, cell: None }),
            (_, None) => ColumnValue::Absent,
        };
        self.kept.write_damaged(record, out);
        self.layout.write_error(known, out);
    }
}

/// Appends a copy of an `earlier` part of `out`, at a fixed size if it is short.
#[inline(always)]
fn repeat(earlier: Range<usize>, out: &mut Vec<u8>) {
    match out[earlier.start..].first_chunk::<16>() {
        Some(&chunk) if earlier.len() <= chunk.len() => {
            let end = out.len() + earlier.len();
            out.extend_from_slice(&chunk);
            out.truncate(end);
        }
        _ => out.extend_from_within(earlier),
    }
}

impl RowWriter<GameColumn> {
    /// Appends the row of a game of any length, or nothing if a kept field cannot be written.
    #[inline]
    pub fn write_game(
        &mut self,
        record: &Record,
        moves: &[Cell],
        first: Player,
        out: &mut Vec<u8>,
    ) -> Result<(), NotUtf8> {
        let trace = Trace::of(moves);
        if let Some(game) = GradedGame::new(moves, trace, first) {
            return self.write(record, game, out);
        }
        self.kept.write(|column| record.field(column), out)?;
        self.layout.write_all(|column| column.value(moves, trace, first), out);
        Ok(())
    }

    /// Appends the row of a game whose move after these `moves` cannot be read.
    pub fn write_unreadable(
        &mut self,
        record: &Record,
        moves: &[Cell],
        first: Player,
        out: &mut Vec<u8>,
    ) {
        let readable = Trace::of(moves);
        let trace = Trace::new(readable.mistakes, Status::Unreachable, readable.legal_moves());
        let known = |column: GameColumn| column.value(moves, trace, first);
        if self.has_column(GameColumn::Moves) {
            self.kept.write_damaged(record, out);
            self.layout.write_error(known, out);
        } else {
            let text = self.cached_error(trace.key(), known);
            self.write_cached_error(record, text, out);
        }
    }
}
