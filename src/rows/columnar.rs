//! Many rows at once, a column at a time. The text is the same as that of [`Writer::write`].

use std::{mem, ops::Range};

use fearless_simd::{Level, dispatch};

use super::{
    Column, Format,
    join::Strip,
    pool::Piece,
    sealed::Scope,
    topic::Topic,
    value::put_indices,
    verbatim::{RowSet, find_all},
    writer::{Part, Writer},
};
use crate::input::{Field, Syntax};

const LONG_ROW: usize = 512;

/// The fields of some rows of the input.
pub(crate) trait Fields<'a>: Copy {
    /// The text that holds the rows, and where they are in it.
    fn block(self) -> (&'a [u8], Range<usize>);

    /// Each row's text from the start of the first of `columns` to the end of the last.
    fn ranges(self, columns: Range<usize>) -> impl Iterator<Item = Range<usize>>;

    fn range(self, row: usize, columns: Range<usize>) -> Range<usize>;

    fn syntax(self) -> Syntax;
}

impl<C: Column> Writer<C> {
    /// Appends a row for each of up to [`ROWS`](super::ROWS) `topics`, up to any whose kept fields
    /// cannot be written, and says how many that was.
    pub fn write_many<'a, T: Topic<Column = C>>(
        &mut self,
        level: Level,
        fields: Option<impl Fields<'a>>,
        topics: &[T],
        out: &mut Vec<u8>,
    ) -> usize {
        if topics.is_empty() {
            return 0;
        }
        let runs = fields.map_or(Vec::new(), |fields| self.kept_runs(fields, topics.len()));
        let mut joiner = mem::take(&mut self.joiner);
        let strips = joiner.strips(runs.len() + self.parts.len());

        // Ready text stays in the pool, so it goes in before what serves only these rows.
        self.find_ready(topics, &mut strips[runs.len()..]);
        let lasting = self.pool.0.len();
        dispatch!(level, _ => self.add_moves(topics, &mut strips[runs.len()..]));
        let all = topics.len();
        let count = fields.map_or(all, |fields| self.add_kept(level, fields, (&runs, all), strips));
        dispatch!(level, _ => joiner.join(&mut self.pool, count, out));
        self.pool.0.truncate(lasting);
        self.joiner = joiner;
        count
    }

    fn find_ready<T: Topic<Column = C>>(&mut self, topics: &[T], strips: &mut [Strip]) {
        let Self { layout, parts, pool, .. } = self;
        for (Part { columns, scope, ready }, strip) in parts.iter_mut().zip(strips) {
            strip.prefix = Piece::default();
            let mut row = 0;
            // The quick loop stops at each text that is not ready yet.
            loop {
                let (rest, pieces) = (topics[row..].iter(), &mut strip.pieces[row..]);
                row += match *scope {
                    Scope::Position => {
                        ready.get_all(rest.map_while(|topic| topic.key(Scope::Position)), pieces)
                    }
                    scope => ready.get_all(rest.map_while(|topic| topic.key(scope)), pieces),
                };
                let Some(topic) = topics.get(row) else { break };
                let Some(key) = topic.key(*scope) else { break };
                let value = |column| topic.value(column);
                ready.find(key, pool, |out| layout.write(columns.clone(), value, out));
            }
        }
    }

    /// Fills the strips of the columns that list a game's moves.
    #[inline(always)]
    fn add_moves<T: Topic<Column = C>>(&mut self, topics: &[T], strips: &mut [Strip]) {
        let Self { layout, parts, pool, .. } = self;
        let is_game = topics.first().and_then(T::moves).is_some();
        let lists_moves = |part: &Part| is_game && part.scope == Scope::Record;
        for (part, strip) in parts.iter().zip(strips).filter(|(part, _)| lists_moves(part)) {
            let (is_last, format) = (part.columns.end == layout.columns.len(), layout.format);
            strip.prefix = pool.add_all([&layout.columns[part.columns.start].0]);
            let rooms = pool.add_rooms(topics.len());
            for ((piece, topic), (room, start)) in strip.pieces.iter_mut().zip(topics).zip(rooms) {
                let Some((indices, moves)) = topic.moves() else { break };
                let mut len = put_indices(indices, moves, format, room);
                if is_last {
                    let end = layout.row_end(len == 0);
                    room[len..][..end.len()].copy_from_slice(end);
                    len += end.len();
                }
                *piece = Piece { start, len: len as u32 };
            }
        }
    }

    /// The kept columns, by their place among them. From CSV to CSV, neighbours are copied at once
    /// with their commas, unless there are quotes to think about.
    fn kept_runs<'a>(&self, fields: impl Fields<'a>, count: usize) -> Vec<Range<usize>> {
        let ((block, rows), is_next) = (fields.block(), |a: &usize, b: &usize| a + 1 == *b);
        let may_join = self.keeper.has_commas
            && self.layout.format == Format::Csv
            && self.kept.windows(2).any(|pair| is_next(&pair[0], &pair[1]))
            && rows.len() <= LONG_ROW * count
            && memchr::memchr(b'"', &block[rows]).is_none();
        let runs = self.kept.chunk_by(|a, b| may_join && is_next(a, b));
        runs.scan(0, |start, run| Some(mem::replace(start, *start + run.len())..*start)).collect()
    }

    /// Fills a strip for each of `runs`, and says how many rows come before any that cannot be
    /// written.
    fn add_kept<'a>(
        &mut self,
        level: Level,
        fields: impl Fields<'a>,
        (runs, mut count): (&[Range<usize>], usize),
        strips: &mut [Strip],
    ) -> usize {
        let Self { layout, keeper, kept, pool, .. } = self;
        let ((block, rows), syntax) = (fields.block(), fields.syntax());
        // To copy long rows whole would cost more than to write a few short fields one by one.
        let kept_len =
            || kept.iter().map(|&column| fields.range(0, column..column + 1).len()).sum::<usize>();
        let is_sparse = rows.len() > LONG_ROW * count && rows.len() > 8 * count * kept_len();
        let copy = pool.add_all([if is_sparse { &[] } else { &block[rows.clone()] }]);
        let may_copy = !is_sparse
            && ((syntax, layout.format) == (Syntax::Csv, Format::Csv)
                || str::from_utf8(pool.text(copy)).is_ok());
        // A CSV field is a string in JSON. Its quotes are in the prefixes around it.
        let quote: &[u8] =
            if (syntax, layout.format) == (Syntax::Csv, Format::Jsonl) { b"\"" } else { b"" };
        for (run, strip) in runs.iter().zip(&mut *strips) {
            let closing = if run.start == 0 { &[] } else { quote };
            strip.prefix = pool.add_all([closing, &layout.kept[run.start], quote]);
            let columns = kept[run.start]..kept[run.end - 1] + 1;
            let (ranges, pieces) = (fields.ranges(columns.clone()), &mut strip.pieces);
            let mut others = match may_copy {
                true => {
                    dispatch!(level, simd => find_all(simd, (block, syntax, *keeper), ranges, pieces))
                }
                false => RowSet::MAX.unbounded_shr(RowSet::BITS - count as u32),
            };
            // An empty piece may start anywhere, even before the rows.
            for piece in &mut pieces[..count] {
                piece.start = copy.start + piece.start.saturating_sub(rows.start as u32);
            }
            while others != 0 {
                let row = others.trailing_zeros() as usize;
                let field = Field::new(block, fields.range(row, columns.clone()), syntax);
                let mut written = Ok(());
                let Piece { start, len } = pool.add(|out| written = keeper.write(field, out));
                if written.is_err() {
                    count = count.min(row);
                    break;
                }
                strip.pieces[row] =
                    Piece { start: start + quote.len() as u32, len: len - 2 * quote.len() as u32 };
                others &= others - 1;
            }
        }
        let next = &mut strips[runs.len()].prefix;
        *next = pool.add_before(quote, *next);
        count
    }
}
