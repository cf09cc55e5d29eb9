//! Many rows at once, a column at a time. The text is the same as that of [`Writer::write`].

use std::{mem, ops::Range};

use fearless_simd::{Level, dispatch};

use super::{
    Column, Format,
    arena::Span,
    join::SpanColumn,
    row::Row,
    sealed::Scope,
    value::put_indices,
    verbatim::{RowSet, find_all},
    writer::{Segment, Writer},
};
use crate::input::{Field, Index, Syntax};

/// The bytes of an input row above which it may not pay to copy it whole.
const LONG_ROW: usize = 512;

impl<C: Column> Writer<C> {
    /// Appends a row for each of `rows`, which are at most [`ROWS`](super::ROWS), up to any whose
    /// kept fields cannot be written, and says how many that was.
    pub fn write_many<T: Row<Column = C>>(
        &mut self,
        level: Level,
        fields: Option<Index>,
        rows: &[T],
        out: &mut Vec<u8>,
    ) -> usize {
        if rows.is_empty() {
            return 0;
        }
        let runs = fields.map_or(Vec::new(), |fields| self.kept_runs(fields, rows.len()));
        let mut joiner = mem::take(&mut self.joiner);
        let output = joiner.columns(runs.len() + self.segments.len());

        // Cached text stays in the arena, so it goes in before what serves only these rows.
        self.find_cached(rows, &mut output[runs.len()..]);
        let lasting = self.arena.0.len();
        dispatch!(level, _ => self.add_moves(rows, &mut output[runs.len()..]));
        let all = rows.len();
        let count = fields.map_or(all, |fields| self.add_kept(level, fields, &runs, all, output));
        dispatch!(level, _ => joiner.join(&mut self.arena, count, out));
        self.arena.0.truncate(lasting);
        self.joiner = joiner;
        count
    }

    fn find_cached<T: Row<Column = C>>(&mut self, rows: &[T], output: &mut [SpanColumn]) {
        let Self { layout, segments, arena, .. } = self;
        for (Segment { columns, scope, cache }, out_column) in segments.iter_mut().zip(output) {
            out_column.prefix = Span::default();
            let mut done = 0;
            // The quick loop stops at each text that is not cached yet.
            loop {
                let (rest, spans) = (rows[done..].iter(), &mut out_column.spans[done..]);
                done += match *scope {
                    Scope::Position => {
                        cache.get_all(rest.map_while(|row| row.key(Scope::Position)), spans)
                    }
                    scope => cache.get_all(rest.map_while(|row| row.key(scope)), spans),
                };
                let Some(row) = rows.get(done) else { break };
                let Some(key) = row.key(*scope) else { break };
                let value = |column| row.value(column);
                cache.find(key, arena, |out| layout.write(columns.clone(), value, out));
            }
        }
    }

    /// Fills the output's columns that list a game's moves.
    #[inline(always)]
    fn add_moves<T: Row<Column = C>>(&mut self, rows: &[T], output: &mut [SpanColumn]) {
        let Self { layout, segments, arena, .. } = self;
        let is_game = rows.first().and_then(T::moves).is_some();
        let lists_moves = |segment: &Segment| is_game && segment.scope == Scope::Record;
        for (segment, out_column) in
            segments.iter().zip(output).filter(|(segment, _)| lists_moves(segment))
        {
            let (is_last, format) = (segment.columns.end == layout.columns.len(), layout.format);
            out_column.prefix = arena.add_all([&layout.columns[segment.columns.start].0]);
            let slots = arena.add_slots(rows.len());
            for ((span, row), (slot, start)) in out_column.spans.iter_mut().zip(rows).zip(slots) {
                let Some((indices, moves)) = row.moves() else { break };
                let mut len = put_indices(indices, moves, format, slot);
                if is_last {
                    let end = layout.row_end(len == 0);
                    slot[len..][..end.len()].copy_from_slice(end);
                    len += end.len();
                }
                *span = Span { start, len: len as u32 };
            }
        }
    }

    /// The kept columns, by their place among them. From CSV to CSV, neighbours are copied at once
    /// with their commas, unless there are quotes to think about.
    fn kept_runs(&self, fields: Index, count: usize) -> Vec<Range<usize>> {
        let (block, rows, is_next) =
            (fields.text, fields.span(), |a: &usize, b: &usize| a + 1 == *b);
        let may_join = self.field_writer.has_commas
            && self.layout.format == Format::Csv
            && self.kept.windows(2).any(|pair| is_next(&pair[0], &pair[1]))
            && rows.len() <= LONG_ROW * count
            && memchr::memchr(b'"', &block[rows]).is_none();
        let runs = self.kept.chunk_by(|a, b| may_join && is_next(a, b));
        runs.scan(0, |start, run| Some(mem::replace(start, *start + run.len())..*start)).collect()
    }

    /// Fills a column of the output for each of `runs`, and says how many rows come before any
    /// that cannot be written.
    fn add_kept(
        &mut self,
        level: Level,
        fields: Index,
        runs: &[Range<usize>],
        mut count: usize,
        output: &mut [SpanColumn],
    ) -> usize {
        let Self { layout, field_writer, kept, arena, .. } = self;
        let (block, rows, syntax) = (fields.text, fields.span(), fields.syntax);
        // To copy long rows whole would cost more than to write a few short fields one by one.
        let kept_len =
            || kept.iter().map(|&column| fields.range(0, column..column + 1).len()).sum::<usize>();
        let is_sparse = rows.len() > LONG_ROW * count && rows.len() > 8 * count * kept_len();
        let copy = arena.add_all([if is_sparse { &[] } else { &block[rows.clone()] }]);
        let may_copy = !is_sparse
            && ((syntax, layout.format) == (Syntax::Csv, Format::Csv)
                || str::from_utf8(arena.text(copy)).is_ok());
        // A CSV field is a string in JSON. Its quotes are in the prefixes around it.
        let quote: &[u8] =
            if (syntax, layout.format) == (Syntax::Csv, Format::Jsonl) { b"\"" } else { b"" };
        for (run, out_column) in runs.iter().zip(&mut *output) {
            let closing = if run.start == 0 { &[] } else { quote };
            out_column.prefix = arena.add_all([closing, &layout.kept[run.start], quote]);
            let columns = kept[run.start]..kept[run.end - 1] + 1;
            let (ranges, spans) = (fields.ranges(columns.clone()), &mut out_column.spans);
            let mut others = match may_copy {
                true => {
                    dispatch!(level, simd => find_all(simd, block, syntax, *field_writer, ranges, spans))
                }
                false => RowSet::MAX.unbounded_shr(RowSet::BITS - count as u32),
            };
            // An empty span may start anywhere, even before the rows.
            for span in &mut spans[..count] {
                span.start = copy.start + span.start.saturating_sub(rows.start as u32);
            }
            while others != 0 {
                let row = others.trailing_zeros() as usize;
                let field = Field::new(block, fields.range(row, columns.clone()), syntax);
                let mut written = Ok(());
                let Span { start, len } = arena.add(|out| written = field_writer.write(field, out));
                if written.is_err() {
                    count = count.min(row);
                    break;
                }
                out_column.spans[row] =
                    Span { start: start + quote.len() as u32, len: len - 2 * quote.len() as u32 };
                others &= others - 1;
            }
        }
        let next = &mut output[runs.len()].prefix;
        *next = arena.add_before(quote, *next);
        count
    }
}
