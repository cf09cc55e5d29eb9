//! An index while it is being made.
//!
//! An indexer adds rows, good or malformed, and the offsets of a
//! [`FieldIndex`](crate::batch::vocabulary::FieldIndex) go out.

use std::mem;

use crate::batch::kernel::{group::RUN, offsets::SPARE, record_set::RecordSet};

/// There is space for an offset for each byte of a window.
const CAPACITY: usize = 32 * 1024;

pub type OffsetBuffer = Box<[u16; CAPACITY + SPARE]>;

pub fn offset_buffer() -> OffsetBuffer {
    vec![0; CAPACITY + SPARE].try_into().expect("the length is right")
}

/// Up to [`RUN`] rows of `stride` offsets each, and then the end of the last row.
pub struct FieldStarts {
    offsets: OffsetBuffer,
    stride: usize,
    rows: usize,
    /// The rows that only hold the place of some text, which is left to the reader.
    pub malformed: RecordSet,
}

impl FieldStarts {
    pub fn new() -> Self {
        Self { offsets: offset_buffer(), stride: 1, rows: 0, malformed: RecordSet::EMPTY }
    }

    /// Drops all rows. The next ones have `stride` offsets each, and start at offset 0.
    #[inline(always)]
    pub fn clear(&mut self, stride: usize) {
        self.offsets[0] = 0;
        self.stride = stride;
        self.rows = 0;
        self.malformed = RecordSet::EMPTY;
    }

    /// Takes its first `rows` rows from `offsets`, by exchanging buffers.
    #[inline(always)]
    pub fn take_rows(&mut self, offsets: &mut OffsetBuffer, rows: usize) {
        mem::swap(&mut self.offsets, offsets);
        self.rows = rows.min(RUN);
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.rows == RUN || (self.rows + 1) * self.stride >= CAPACITY
    }

    /// The offsets of the next row, of which only the first is set. The index must not be full.
    #[inline(always)]
    pub fn next_row(&mut self) -> &mut [u16] {
        &mut self.offsets[self.rows * self.stride..][..self.stride]
    }

    /// Adds the row that has been filled in, which ends at `end`.
    #[inline(always)]
    pub fn finish_row(&mut self, end: usize) {
        self.rows += 1;
        self.offsets[self.rows * self.stride] = end as u16;
    }

    /// Adds a row for the text up to `end`, in which no fields were found.
    #[inline(always)]
    pub fn push_malformed(&mut self, end: usize) {
        let row = self.next_row();
        row.fill(row[0]);
        self.malformed.insert(self.rows);
        self.finish_row(end);
    }

    #[inline(always)]
    pub fn rows(&self) -> usize {
        self.rows
    }

    #[inline(always)]
    pub fn stride(&self) -> usize {
        self.stride
    }

    /// The offset of a row, or of the end of the last.
    #[inline(always)]
    pub fn row_start(&self, row: usize) -> usize {
        self.offsets[row * self.stride].into()
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[u16] {
        &self.offsets[..=self.rows * self.stride]
    }
}
