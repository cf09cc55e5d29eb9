//! The columns of the input that start each row.
//!
//! A record from the reader comes in, and its kept fields go out as text. Or the index of a run
//! comes in, and the kept fields of all its rows go out as columns of a [`RowDraft`].

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::{
    Format,
    arena::{Arena, Span},
    draft::RowDraft,
    kept::{FieldWriter, NotUtf8},
    value::ColumnValue,
    verbatim,
};
use crate::batch::vocabulary::{Field, FieldIndex, Record, Syntax};

/// The bytes of an input row above which it may not pay to copy it whole.
const LONG_ROW: usize = 512;

/// Writes the kept fields of one file's records.
#[derive(Clone, Debug)]
pub(super) struct KeptColumns {
    columns: Vec<KeptColumn>,
    field_writer: FieldWriter,
}

#[derive(Clone, Debug)]
struct KeptColumn {
    /// What comes before the field: nothing, a comma, or a key of JSON.
    prefix: Box<[u8]>,
    /// The column's index in the input.
    source: usize,
}

impl KeptColumns {
    /// Keeps the input's columns at `sources`, each after one of `prefixes`.
    pub fn new(prefixes: &[Box<[u8]>], sources: &[usize], field_writer: FieldWriter) -> Self {
        let columns = prefixes.iter().zip(sources);
        let columns =
            columns.map(|(prefix, &source)| KeptColumn { prefix: prefix.clone(), source });
        Self { columns: columns.collect(), field_writer }
    }

    /// Appends the kept fields, which `field_at` finds by their columns in the input, or nothing if
    /// one cannot be written.
    #[inline(always)]
    pub fn write<'a>(
        &self,
        field_at: impl Fn(usize) -> Field<'a>,
        out: &mut Vec<u8>,
    ) -> Result<(), NotUtf8> {
        let start = out.len();
        for column in &self.columns {
            column.write_prefix(out);
            if let Err(error) = self.field_writer.write(field_at(column.source), out) {
                out.truncate(start);
                return Err(error);
            }
        }
        Ok(())
    }

    /// Appends the kept fields of a bad `record`. Those that it lacks, or that cannot be written,
    /// are absent.
    #[inline]
    pub fn write_damaged(&self, record: &Record, out: &mut Vec<u8>) {
        for column in &self.columns {
            column.write_prefix(out);
            let is_written = column.source < record.fields.len()
                && self.field_writer.write(record.field(column.source), out).is_ok();
            if !is_written {
                ColumnValue::Absent.write(self.field_writer.format, out);
            }
        }
    }

    /// Pushes the kept fields of each row of `index` onto `draft`, and returns the rows that have
    /// one which cannot be written.
    pub fn draft(
        &self,
        level: Level,
        index: FieldIndex,
        arena: &mut Arena,
        draft: &mut RowDraft,
    ) -> Vec<usize> {
        if self.columns.is_empty() {
            return Vec::new();
        }
        let mut fields = FieldSpans::new(level, index, self, arena);
        // A CSV field is a string in JSON.
        let is_string = index.syntax == Syntax::Csv && self.field_writer.format == Format::Jsonl;
        let quote: &[u8] = if is_string { b"\"" } else { b"" };
        let may_join = self.may_join_neighbours(index);
        for neighbours in self.columns.chunk_by(|left, right| may_join && left.precedes(right)) {
            let first = &neighbours[0];
            draft.push_text(&first.prefix);
            draft.push_text(quote);
            let sources = first.source..first.source + neighbours.len();
            fields.find(sources, quote.len(), draft.push_column());
            draft.push_text(quote);
        }
        fields.unwritable_rows
    }

    /// Whether neighbouring fields can be copied as one, with the commas between them. That is so
    /// from CSV to CSV, if there are no quotes to think about.
    fn may_join_neighbours(&self, index: FieldIndex) -> bool {
        let shares_commas = self.field_writer.has_commas && self.field_writer.format == Format::Csv;
        let has_neighbours = self.columns.windows(2).any(|pair| pair[0].precedes(&pair[1]));
        let is_worth_a_search = shares_commas && has_neighbours && !has_long_rows(index);
        is_worth_a_search && memchr::memchr(b'"', index.text_of_rows()).is_none()
    }

    /// Whether so little of the rows is kept that to copy them whole would cost more than to write
    /// the kept fields one by one. The first row stands for all.
    fn is_sparse_in(&self, index: FieldIndex) -> bool {
        let first_row = index.row(0);
        let kept_len = || {
            self.columns.iter().map(|column| first_row.field(column.source).len()).sum::<usize>()
        };
        has_long_rows(index) && index.text_of_rows().len() > 8 * index.len() * kept_len()
    }
}

impl KeptColumn {
    fn precedes(&self, next: &Self) -> bool {
        self.source + 1 == next.source
    }

    #[inline(always)]
    fn write_prefix(&self, out: &mut Vec<u8>) {
        // The short cases spare a call.
        match *self.prefix {
            [] => {}
            [comma] => out.push(comma),
            _ => out.extend_from_slice(&self.prefix),
        }
    }
}

fn has_long_rows(index: FieldIndex) -> bool {
    index.text_of_rows().len() > LONG_ROW * index.len()
}

/// Finds the text of each kept field of an index as a span of an arena.
///
/// Most fields need no change, so the rows are copied into the arena whole, and such a field is a
/// span of that copy. Any other field is rewritten at the end of the arena.
struct FieldSpans<'a> {
    level: Level,
    index: FieldIndex<'a>,
    field_writer: FieldWriter,
    arena: &'a mut Arena,
    /// Where the copy of the rows starts. `None` if every field is to be rewritten.
    copy_start: Option<u32>,
    unwritable_rows: Vec<usize>,
}

impl<'a> FieldSpans<'a> {
    fn new(level: Level, index: FieldIndex<'a>, kept: &KeptColumns, arena: &'a mut Arena) -> Self {
        let field_writer = kept.field_writer;
        let rows = index.text_of_rows();
        let is_valid =
            || field_writer.allows_any_bytes(index.syntax) || str::from_utf8(rows).is_ok();
        let may_copy = !kept.is_sparse_in(index) && is_valid();
        let copy_start = if may_copy { Some(arena.add(rows).start) } else { None };
        Self { level, index, field_writer, arena, copy_start, unwritable_rows: Vec::new() }
    }

    /// Fills `spans` with each row's text in the input's columns `sources`, but for `quote_len`
    /// bytes at each end.
    fn find(&mut self, sources: Range<usize>, quote_len: usize, spans: &mut [Span]) {
        let Self { level, index, field_writer, .. } = *self;
        let to_rewrite = match self.copy_start {
            Some(copy_start) => {
                let fields = index.ranges(sources.clone());
                let copy = verbatim::RowsCopy {
                    text: index.text,
                    syntax: index.syntax,
                    start: copy_start,
                };
                dispatch!(level, simd => copy.find_all(simd, field_writer, fields, spans))
            }
            None => (0..spans.len()).collect(),
        };
        for row in to_rewrite {
            let field =
                Field::new(index.text, index.row(row).fields(sources.clone()), index.syntax);
            let mut written = Ok(());
            let span = self.arena.add_with(|text| written = field_writer.write(field, text));
            if written.is_ok() {
                let quote_len = quote_len as u32;
                spans[row] = Span { start: span.start + quote_len, len: span.len - 2 * quote_len };
            } else {
                spans[row] = Span::default();
                self.unwritable_rows.push(row);
            }
        }
    }
}
