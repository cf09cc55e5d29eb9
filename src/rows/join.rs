//! Rows as spans of one arena of text.
//!
//! The spans are found a column at a time, which keeps each loop short and lets its cache misses
//! overlap. They are then joined a row at a time. Each is copied at a fixed size and cut to its
//! own, which spares a branch on its length.
//!
//! ```text
//! arena    ,x-won⏎,draw⏎7,XO.OX...X⏎12,XOXXOOOXX⏎
//! kept     13..14  25..27
//! cached   0..7    7..13        so the rows are 7,x-won⏎ and 12,draw⏎
//! ```

use super::arena::{Arena, Span};

/// The most rows that are written at once.
pub(crate) const ROWS: usize = 128;

/// How far past its start a span may be read.
const REACH: usize = 96;

/// One column of the rows: a span for each, and the prefix that they share.
#[derive(Clone, Debug)]
pub(super) struct SpanColumn {
    pub prefix: Span,
    pub spans: [Span; ROWS],
    longest: u32,
    /// The prefix, if it is one byte.
    delimiter: u8,
}

impl Default for SpanColumn {
    fn default() -> Self {
        Self { prefix: Span::default(), spans: [Span::default(); _], longest: 0, delimiter: 0 }
    }
}

/// Space for short rows. Any `u16` is an offset into it, so none needs a check.
type Scratch = [u8; (1 << 16) + 32];

/// Some rows that are being put together.
#[derive(Clone, Debug, Default)]
pub(super) struct Joiner {
    columns: Vec<SpanColumn>,
    width: usize,
    scratch: Vec<u8>,
}

impl Joiner {
    /// The columns of rows that are this wide, to be filled.
    pub fn columns(&mut self, width: usize) -> &mut [SpanColumn] {
        self.columns.resize_with(width.max(self.columns.len()), SpanColumn::default);
        self.width = width;
        &mut self.columns[..width]
    }

    /// Appends the first `count` rows. It leaves padding at the end of `arena`.
    #[inline(always)]
    pub fn join(&mut self, arena: &mut Arena, count: usize, out: &mut Vec<u8>) {
        arena.0.extend_from_slice(&[0; REACH]);
        let (arena, columns, count) =
            (&arena.0[..], &mut self.columns[..self.width], count.min(ROWS));
        for column in &mut *columns {
            column.longest = column.spans[..count].iter().fold(0, |most, span| span.len.max(most));
            column.delimiter = arena[column.prefix.start as usize];
        }
        let is_short = |column: &SpanColumn| column.prefix.len <= 1 && column.longest <= 32;
        match &*columns {
            [only] if only.prefix.len == 0 => {
                for &span in &only.spans[..count] {
                    append(arena, span, only.longest, out);
                }
            }
            columns if columns.iter().all(is_short) && 33 * columns.len() * count < 1 << 16 => {
                self.scratch.resize(size_of::<Scratch>(), 0);
                let scratch = self.scratch.first_chunk_mut().expect("it was made that long");
                out.extend_from_slice(join_short(arena, columns, count, scratch));
            }
            columns => {
                for row in 0..count {
                    for column in columns {
                        if column.prefix.len > 0 {
                            append(arena, column.prefix, column.prefix.len, out);
                        }
                        append(arena, column.spans[row], column.longest, out);
                    }
                }
            }
        }
    }
}

/// For such short spans, to grow a vector by each would cost more than to copy them all again.
#[inline(always)]
fn join_short<'r>(
    arena: &[u8],
    columns: &[SpanColumn],
    count: usize,
    scratch: &'r mut Scratch,
) -> &'r [u8] {
    let mut len = 0;
    for row in 0..count {
        for SpanColumn { prefix, spans, longest, delimiter } in columns {
            scratch[usize::from(len as u16)] = *delimiter;
            len += prefix.len;
            let (start, slot) =
                (spans[row].start as usize, &mut scratch[usize::from(len as u16)..]);
            match longest {
                ..=16 => slot[..16].copy_from_slice(&arena[start..start + 16]),
                _ => slot[..32].copy_from_slice(&arena[start..start + 32]),
            }
            len += spans[row].len;
        }
    }
    &scratch[..len as usize]
}

/// Appends one of some spans, at a size that fits the `longest` of them.
#[inline(always)]
fn append(arena: &[u8], span: Span, longest: u32, out: &mut Vec<u8>) {
    let (start, len) = (span.start as usize, span.len as usize);
    let end = out.len() + len;
    if longest <= 32 {
        out.extend_from_slice(&arena[start..start + 32]);
    } else if longest <= 72 {
        out.extend_from_slice(&arena[start..start + 72]);
    } else if len <= REACH {
        out.extend_from_slice(&arena[start..start + REACH]);
    } else {
        out.extend_from_slice(&arena[start..start + len]);
    }
    out.truncate(end);
}
