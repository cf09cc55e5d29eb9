//! The rows of a whole run at once, a column at a time.
//!
//! What the kernels found for each record comes in, with the index of the records' fields. A draft
//! of all the rows goes out, with the same text as [`RowWriter::write`] gives for each. The caller
//! then copies out those rows that it wants.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::{
    BoardColumn, Column, GameColumn,
    arena::Span,
    row::{GradedGame, RowSubject},
    sealed::Scope,
    value::put_indices,
    writer::RowWriter,
};
use crate::batch::{decode::Play, vocabulary::FieldIndex};

impl RowWriter<BoardColumn> {
    /// Drafts a row for each of `plays`, and returns those whose kept fields cannot be written.
    /// `errors` has the number of each bad record, with its board if the fault is in the move.
    pub fn draft_boards(
        &mut self,
        level: Level,
        index: Option<FieldIndex>,
        plays: &[Play],
        errors: impl Iterator<Item = (usize, Option<Play>)>,
    ) -> Vec<usize> {
        self.find_cached(plays);
        for (row, play) in errors {
            // An error is cached as one text, which stands for all the segments.
            let text = self.error_text(play);
            for segment in &mut self.segments {
                segment.spans[row] = Span::default();
            }
            self.segments[0].spans[row] = text;
        }
        self.join(level, index, plays.len(), self.arena.len())
    }
}

impl RowWriter<GameColumn> {
    /// Drafts a row for each of `games`, and returns those whose kept fields cannot be written.
    pub fn draft_games(
        &mut self,
        level: Level,
        index: Option<FieldIndex>,
        games: &[GradedGame],
    ) -> Vec<usize> {
        self.find_cached(games);
        let cached_len = self.arena.len();
        dispatch!(level, _ => self.add_moves(games));
        self.join(level, index, games.len(), cached_len)
    }

    /// Finds the spans of the segments that list a game's moves, which cannot be cached.
    #[inline(always)]
    fn add_moves(&mut self, games: &[GradedGame]) {
        let Self { layout, segments, arena, .. } = self;
        for segment in segments.iter_mut().filter(|segment| segment.scope == Scope::Record) {
            let ends_row = segment.columns.end == layout.columns.len();
            let (prefix, _) = &layout.columns[segment.columns.start];
            segment.lead.clone_from(prefix);
            let slots = arena.add_slots(games.len());
            for ((span, game), (slot, start)) in segment.spans.iter_mut().zip(games).zip(slots) {
                let mut len = put_indices(&game.indices, game.len.into(), layout.format, slot);
                if ends_row {
                    let end = layout.row_end(len == 0);
                    slot[len..][..end.len()].copy_from_slice(end);
                    len += end.len();
                }
                *span = Span { start, len: len as u32 };
            }
        }
    }
}

impl<C: Column> RowWriter<C> {
    /// Appends these `rows` of the last draft.
    #[inline(always)]
    pub fn write_drafted(&self, rows: Range<usize>, out: &mut Vec<u8>) {
        out.extend_from_slice(self.draft.text_of(rows));
    }

    fn find_cached<T: RowSubject<Column = C>>(&mut self, rows: &[T]) {
        for segment in &mut self.segments {
            segment.find_all(&self.layout, rows, &mut self.arena);
        }
    }

    /// Joins the kept fields and the segments' spans, and returns the rows whose kept fields cannot
    /// be written. Of the arena, only the first `cached_len` bytes stay.
    fn join(
        &mut self,
        level: Level,
        index: Option<FieldIndex>,
        rows: usize,
        cached_len: usize,
    ) -> Vec<usize> {
        let Self { kept, segments, arena, draft, .. } = self;
        draft.clear(rows);
        let unwritable_rows = match index {
            Some(index) => kept.draft(level, index, arena, draft),
            None => Vec::new(),
        };
        for segment in segments {
            draft.push_text(&segment.lead);
            draft.push_column().copy_from_slice(&segment.spans[..rows]);
        }
        dispatch!(level, _ => draft.join(arena));
        arena.truncate(cached_len);
        unwritable_rows
    }
}
