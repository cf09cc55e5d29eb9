//! The rows of a whole run, put together from columns of spans.
//!
//! Spans are found a column at a time, which keeps each loop short and lets its cache misses
//! overlap. They are then joined a row at a time. Each is copied at a fixed size and the next one
//! overwrites what is too much, which spares a branch on its length.
//!
//! ```text
//! arena    ,x-won⏎,draw⏎7,XO.OX...X⏎12,XOXXOOOXX⏎
//! kept     13..14  25..27
//! cached   0..7    7..13        so the rows are 7,x-won⏎ and 12,draw⏎
//! ```

use std::ops::Range;

use super::arena::{Arena, Span};

/// The most bytes that are copied at a fixed size, and so how far past its start a span may be
/// read.
const REACH: usize = 96;

/// The size of a short span, and space for short rows. Any `u16` is an offset into that space, so
/// none needs a bounds check.
const SHORT: usize = 32;
type ShortRows = [u8; (1 << 16) + SHORT];

/// One column of a draft: a span for each row.
#[derive(Clone, Debug, Default)]
struct SpanColumn {
    /// The text that every row has between the previous column and this one.
    lead: Vec<u8>,
    spans: Vec<Span>,
}

/// A column that is ready to be joined.
#[derive(Clone, Copy)]
struct JoinableColumn<'a> {
    spans: &'a [Span],
    /// The length of the longest of `spans`.
    longest: u32,
    lead: Span,
    first_of_lead: u8,
}

impl JoinableColumn<'_> {
    fn is_short(&self) -> bool {
        self.lead.len <= 1 && self.longest as usize <= SHORT
    }
}

/// Some rows, which are described from left to right, joined, and then copied out in stretches.
#[derive(Clone, Debug, Default)]
pub(super) struct RowDraft {
    rows: usize,
    /// Only the first `width` columns are in use. The others keep their memory for later drafts.
    columns: Vec<SpanColumn>,
    width: usize,
    /// The text for every row that has been pushed since the last column.
    pending_text: Vec<u8>,
    /// The joined rows and then anything, and the offset of each row and of the end of the last.
    text: Vec<u8>,
    row_starts: Vec<usize>,
}

impl RowDraft {
    /// Starts afresh, with this many empty `rows`.
    pub fn clear(&mut self, rows: usize) {
        self.rows = rows;
        self.width = 0;
        self.pending_text.clear();
    }

    /// Adds the same `text` to every row. A column must follow it.
    pub fn push_text(&mut self, text: &[u8]) {
        self.pending_text.extend_from_slice(text);
    }

    /// Adds a column, and returns its span for each row, to be filled in.
    pub fn push_column(&mut self) -> &mut [Span] {
        if self.columns.len() == self.width {
            self.columns.push(SpanColumn::default());
        }
        let column = &mut self.columns[self.width];
        column.spans.resize(self.rows.max(column.spans.len()), Span::default());
        column.lead.clear();
        column.lead.append(&mut self.pending_text);
        self.width += 1;
        &mut column.spans[..self.rows]
    }

    /// Puts the rows together. It adds text to `arena`, which is not needed afterwards.
    #[inline(always)]
    pub fn join(&mut self, arena: &mut Arena) {
        let mut columns = Vec::with_capacity(self.width);
        let mut total_len = 0;
        for column in &self.columns[..self.width] {
            let spans = &column.spans[..self.rows];
            let mut longest = 0;
            let mut sum = 0;
            for span in spans {
                longest = span.len.max(longest);
                sum += span.len;
            }
            total_len += sum as usize + self.rows * column.lead.len();
            let first_of_lead = column.lead.first().copied().unwrap_or_default();
            columns.push(JoinableColumn {
                spans,
                longest,
                lead: arena.add(&column.lead),
                first_of_lead,
            });
        }
        arena.add(&[0; REACH]);
        self.text.resize(self.text.len().max(total_len + REACH).max(size_of::<ShortRows>()), 0);
        self.row_starts.resize(self.row_starts.len().max(self.rows + 1), 0);

        let arena = arena.as_bytes();
        let row_ends = &mut self.row_starts[1..=self.rows];
        let is_short = total_len <= u16::MAX.into() && columns.iter().all(JoinableColumn::is_short);
        let text = self.text.first_chunk_mut().expect("it was made that long");
        match columns[..] {
            [only] if is_short => join_short([only], arena, text, row_ends),
            [a, b] if is_short => join_short([a, b], arena, text, row_ends),
            [a, b, c] if is_short => join_short([a, b, c], arena, text, row_ends),
            [a, b, c, d] if is_short => join_short([a, b, c, d], arena, text, row_ends),
            [only] => SpanJoiner { arena, text: &mut self.text, len: 0 }.join(&[only], row_ends),
            _ => SpanJoiner { arena, text: &mut self.text, len: 0 }.join(&columns, row_ends),
        }
    }

    /// The text of some of the joined rows.
    #[inline(always)]
    pub fn text_of(&self, rows: Range<usize>) -> &[u8] {
        &self.text[self.row_starts[rows.start]..self.row_starts[rows.end]]
    }
}

/// Joins the commonest rows: a few short fields with commas between them. It has no branches, and
/// keeps the columns in registers.
#[inline(always)]
fn join_short<const WIDTH: usize>(
    columns: [JoinableColumn; WIDTH],
    arena: &[u8],
    text: &mut ShortRows,
    row_ends: &mut [usize],
) {
    let spans = columns.map(|column| &column.spans[..row_ends.len()]);
    let mut len = 0u16;
    for (row, row_end) in row_ends.iter_mut().enumerate() {
        let row_spans = spans.map(|spans| spans[row]);
        for (column, span) in columns.iter().zip(row_spans) {
            text[usize::from(len)] = column.first_of_lead;
            len += column.lead.len as u16;
            let from = span.start as usize;
            text[usize::from(len)..][..SHORT].copy_from_slice(&arena[from..from + SHORT]);
            len += span.len as u16;
        }
        *row_end = len.into();
    }
}

/// Joins any rows. It appends spans of `arena` to the first `len` bytes of `text`, which has space
/// for them.
struct SpanJoiner<'a> {
    arena: &'a [u8],
    text: &'a mut [u8],
    len: usize,
}

impl SpanJoiner<'_> {
    #[inline(always)]
    fn join(&mut self, columns: &[JoinableColumn], row_ends: &mut [usize]) {
        for (row, row_end) in row_ends.iter_mut().enumerate() {
            for column in columns {
                self.push_field(column, column.spans[row]);
            }
            *row_end = self.len;
        }
    }

    /// Appends the lead of `column`, and then one of its spans.
    #[inline(always)]
    fn push_field(&mut self, column: &JoinableColumn, span: Span) {
        match column.lead.len {
            0 => {}
            1 => {
                self.text[self.len] = column.first_of_lead;
                self.len += 1;
            }
            len => self.push(column.lead, len),
        }
        self.push(span, column.longest);
    }

    /// Appends `span`. The size of the copy goes by the `longest` span of its column, so that the
    /// branch is the same for every row.
    #[inline(always)]
    fn push(&mut self, span: Span, longest: u32) {
        let from = span.start as usize;
        let len = span.len as usize;
        if longest <= 32 {
            self.copy::<32>(from);
        } else if longest <= 72 {
            self.copy::<72>(from);
        } else if len <= REACH {
            self.copy::<REACH>(from);
        } else {
            self.text[self.len..][..len].copy_from_slice(&self.arena[from..][..len]);
        }
        self.len += len;
    }

    #[inline(always)]
    fn copy<const SIZE: usize>(&mut self, from: usize) {
        self.text[self.len..][..SIZE].copy_from_slice(&self.arena[from..from + SIZE]);
    }
}
