//! The first stage: where the records of a table or of JSON are, and their fields. Both give an
//! [`Index`]. Short records with nothing to keep need none, and are walked as they are gathered.

mod json;
mod json_scan;
mod table;

use fearless_simd::{Level, dispatch};

use self::{json::JsonIndexer, table::TableIndexer};
use super::group::GROUP;
use crate::input::{Cursor, Framing, Index, Subject, Syntax, Values, as_range};

/// The most bytes that are indexed at once, so that an offset fits 16 bits.
const MAX_WINDOW: usize = 32 * 1024 - 128;

/// An offset for each byte of a window, and space for a vector that is written at the last of them.
type Starts = [u16; 32 * 1024 + 8];

/// The bytes of a table that are indexed after a bad row, as what follows another is wasted work.
const FIRST_WINDOW: usize = 512;
/// The bytes that are indexed while all goes well, so that they stay in the first-level cache.
const USUAL_WINDOW: usize = 8 * 1024;

enum Indexer<'a> {
    Table(Box<TableIndexer<'a>>),
    Json(Box<JsonIndexer<'a>>),
}

/// Indexes a block a window at a time. The index outlasts a declined row, so that such a row costs
/// only itself.
pub struct Finder<'a> {
    indexer: Indexer<'a>,
    starts: Box<Starts>,
    window: usize,
    /// The offset in the block from which `starts` counts.
    base: usize,
    stride: usize,
    /// The first row that may not have been answered, and how many there are.
    next: usize,
    len: usize,
    /// Whether the row after them is known to need the reader.
    is_stopped: bool,
}

impl<'a> Finder<'a> {
    /// `None` unless the file has columns, and each of its values is one stretch of its row.
    pub fn new(values: &Values<'a>) -> Option<Self> {
        let Values { request, schema, .. } = *values;
        as_range(&schema.value)?;
        let indexer = match &schema.framing {
            _ if request.subject == Subject::Cows => return None,
            Framing::Table(table) => Indexer::Table(TableIndexer::new(table, request).into()),
            Framing::Json(json) => Indexer::Json(JsonIndexer::new(json, schema)?.into()),
            _ => return None,
        };
        let starts = vec![0; size_of::<Starts>() / 2].try_into().expect("the length is right");
        Some(Self {
            indexer,
            starts,
            window: FIRST_WINDOW,
            base: 0,
            stride: 1,
            next: 0,
            len: 0,
            is_stopped: false,
        })
    }

    pub fn start_block(&mut self) {
        (self.base, self.next, self.len, self.is_stopped) = (0, 0, 0, false);
    }

    /// Up to `most` rows from the cursor on, and the offset in the block from which they count.
    /// There are none if the reader has to take the next.
    pub fn rows<'r, 't: 'r>(
        &'r mut self,
        level: Level,
        cursor: &Cursor<'t>,
        most: usize,
    ) -> (Index<'r>, usize) {
        let start = |row: usize| self.base + usize::from(self.starts[row * self.stride]);
        self.next = (self.next..self.len).find(|&row| start(row) >= cursor.at).unwrap_or(self.len);
        if start(self.next) != cursor.at || self.next == self.len && !self.is_stopped {
            self.index(level, cursor, most);
        }
        let (syntax, is_spaced) = match &self.indexer {
            Indexer::Table(table) => (Syntax::Csv, table.is_spaced()),
            Indexer::Json(_) => (Syntax::Json, false),
        };
        let (text, starts) = (&cursor.text[self.base..], &self.starts[..]);
        let index = Index { text, starts, stride: self.stride, syntax, is_spaced };
        (index.slice(self.next..self.len.min(self.next + most)), self.base)
    }

    /// Notes that this many of the last [`rows`](Self::rows) have been answered.
    pub fn advance(&mut self, rows: usize) {
        self.next += rows;
    }

    fn index(&mut self, level: Level, cursor: &Cursor, most: usize) {
        let (text, window, starts) = (cursor.rest(), self.window, &mut *self.starts);
        let (index, is_clean) = match &mut self.indexer {
            Indexer::Table(table) => {
                dispatch!(level, simd => table.index(simd, text, window, starts))
            }
            Indexer::Json(json) => dispatch!(level, simd => json.index(simd, text, most, starts)),
        };
        (self.base, self.stride, self.next, self.len) = (cursor.at, index.stride, 0, index.len());
        // Long rows need a window that is larger than usual.
        let limit = if self.len < GROUP { MAX_WINDOW } else { USUAL_WINDOW.max(window) };
        self.window = if is_clean { limit.min(2 * window) } else { FIRST_WINDOW.max(window / 4) };
        self.is_stopped = !is_clean;
        if is_clean && self.len == 0 && window < MAX_WINDOW.min(text.len()) {
            self.index(level, cursor, most);
        }
    }
}
