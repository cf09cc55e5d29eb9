//! The first stage: where the records of a table or of JSON are, and their fields.
//!
//! Text comes in, and a [`FieldIndex`] of its first records goes out. A line that an indexer cannot
//! follow, such as a row with too few fields, gets a row of the index that is marked as malformed,
//! and indexing goes on below it. Rows of which only the board or the moves matter need no index,
//! and are walked as they are gathered.

mod json;
mod json_scan;
mod starts;
mod table;

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use self::{json::JsonIndexer, starts::FieldStarts, table::TableIndexer};
use crate::batch::{
    decode::RecordDecoder,
    frame::Cursor,
    kernel::record_set::RecordSet,
    vocabulary::{FieldIndex, Framing, Record, Schema, Subject, Syntax, as_range},
};

enum Indexer<'a> {
    Table(Box<TableIndexer<'a>>),
    Json(Box<JsonIndexer<'a>>),
}

/// Indexes one file, a run at a time.
pub struct Finder<'a> {
    schema: &'a Schema,
    indexer: Indexer<'a>,
    starts: FieldStarts,
    syntax: Syntax,
    is_spaced: bool,
}

impl<'a> Finder<'a> {
    /// `None` unless the file has columns, and each of its values is one stretch of its row.
    pub fn new(decoder: &RecordDecoder<'a>) -> Option<Self> {
        let RecordDecoder { request, schema, .. } = *decoder;
        if request.subject == Subject::Cows || as_range(&schema.value).is_none() {
            return None;
        }
        let indexer = match &schema.framing {
            Framing::Table(table) => Indexer::Table(TableIndexer::new(table, request).into()),
            Framing::Json(json) => Indexer::Json(JsonIndexer::new(json, schema)?.into()),
            Framing::Grid(_) | Framing::Counted => return None,
        };
        let syntax = if schema.is_json() { Syntax::Json } else { Syntax::Csv };
        let is_spaced = matches!(&indexer, Indexer::Table(table) if table.is_spaced());
        Some(Self { schema, indexer, starts: FieldStarts::new(), syntax, is_spaced })
    }

    /// Indexes the records that start `text`.
    pub fn build_index(&mut self, level: Level, text: &[u8]) {
        let starts = &mut self.starts;
        match &mut self.indexer {
            Indexer::Table(table) => dispatch!(level, simd => table.index(simd, text, starts)),
            Indexer::Json(json) => dispatch!(level, simd => json.index(simd, text, starts)),
        }
    }

    /// What [`build_index`](Self::build_index) has last found, which was in `text`.
    #[inline(always)]
    pub fn last_index<'i>(&'i self, text: &'i [u8]) -> FieldIndex<'i> {
        let Self { ref starts, syntax, is_spaced, .. } = *self;
        FieldIndex { text, starts: starts.as_slice(), stride: starts.stride(), syntax, is_spaced }
    }

    /// The rows of the index whose fields mean nothing.
    pub fn malformed(&self) -> RecordSet {
        self.starts.malformed
    }

    /// The offset of a row, or of the end of the last.
    #[inline(always)]
    pub fn start(&self, row: usize) -> usize {
        self.starts.row_start(row)
    }

    /// A row of the index that starts at `origin`, as the framer would cut it from the block.
    /// `None` if the framer has to see it: if it is malformed, or may be no record.
    #[inline(always)]
    pub fn framed<'r>(
        &self,
        row: usize,
        origin: &Cursor<'r>,
        fields: &'r mut Vec<Range<usize>>,
    ) -> Option<Record<'r>>
    where
        'a: 'r,
    {
        if self.starts.malformed.contains(row) {
            return None;
        }
        let text = origin.rest();
        let mut span = self.start(row)..self.start(row + 1);
        let width = match &self.indexer {
            Indexer::Table(table) if table.may_be_no_record(&text[span.clone()]) => return None,
            Indexer::Table(table) => table.width(),
            Indexer::Json(json) => {
                span.start += json.lead(&text[span.clone()]);
                self.schema.names.len()
            }
        };
        let in_block = |part: Range<usize>| origin.at + part.start..origin.at + part.end;
        let indexed = self.last_index(text).row(row);
        fields.clear();
        fields.extend((0..width).map(|column| in_block(indexed.field(column))));
        Some(Record {
            block: origin.text,
            span: in_block(span),
            syntax: self.syntax,
            fields,
            value: &self.schema.value,
            count: None,
            defect: None,
        })
    }

    /// The `line` of `block`, with its line end, as the framer would cut it. `None` unless it is
    /// plainly a record of a table with one column, which needs no index.
    #[inline(always)]
    pub fn framed_line<'r>(
        &self,
        block: &'r [u8],
        line: Range<usize>,
        fields: &'r mut Vec<Range<usize>>,
    ) -> Option<Record<'r>>
    where
        'a: 'r,
    {
        let Indexer::Table(table) = &self.indexer else { return None };
        let field =
            line.start..line.start + table.lone_field_len(&block[line.start..], line.len())?;
        fields.clear();
        fields.push(field.clone());
        let value = &self.schema.value;
        Some(Record {
            block,
            span: field,
            syntax: self.syntax,
            fields,
            value,
            count: None,
            defect: None,
        })
    }
}
