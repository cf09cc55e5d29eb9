//! Many records at once: where each of their fields starts, for tables and for JSON alike.
//!
//! The kernels make an index of a run. The fields of one column, or of one row, come out of it as
//! ranges of the text, to be decoded or kept.

use std::ops::Range;

use super::{Record, Syntax};

/// Rows of text, and the offsets of their fields. A field ends one byte before the next starts.
///
/// ```text
/// text     7,XO.OX...X,won⏎12,…
/// starts   0 2         12  16 19
/// ```
///
/// JSON has text between its values, so there every other offset starts such a gap.
#[derive(Clone, Copy)]
pub(crate) struct FieldIndex<'a> {
    /// The block from the first indexed row on.
    pub text: &'a [u8],
    /// `stride` offsets for each row, and then the end of the last.
    pub starts: &'a [u16],
    pub stride: usize,
    pub syntax: Syntax,
    /// Whether a field may start with more of the spaces that separate it from the one before.
    pub is_spaced: bool,
}

impl<'a> FieldIndex<'a> {
    pub fn len(self) -> usize {
        (self.starts.len() - 1) / self.stride
    }

    /// The offset of a row, or of the end of the last.
    #[inline(always)]
    pub fn start(self, row: usize) -> usize {
        self.starts[row * self.stride].into()
    }

    /// Each row's offsets, and that of its end.
    #[inline(always)]
    pub fn rows(self) -> impl Iterator<Item = &'a [u16]> {
        self.starts.windows(self.stride + 1).step_by(self.stride)
    }

    #[inline(always)]
    pub fn row(self, row: usize) -> IndexedRow<'a> {
        let Self { text, starts, stride, syntax, is_spaced } = self;
        IndexedRow { text, starts: &starts[row * stride..][..=stride], syntax, is_spaced }
    }

    /// A row as the reader would see it. Of `fields`, only these `columns` are filled in.
    pub fn record<'r>(
        self,
        row: usize,
        columns: &'r [usize],
        fields: &'r mut Vec<Range<usize>>,
    ) -> Record<'r>
    where
        'a: 'r,
    {
        fields.resize(fields.len().max(self.stride), 0..0);
        for &column in columns {
            fields[column] = self.row(row).field(column);
        }
        Record {
            block: self.text,
            span: self.start(row)..self.start(row + 1),
            syntax: self.syntax,
            fields,
            value: columns,
            count: None,
            defect: None,
        }
    }

    /// The text of all the rows.
    #[inline(always)]
    pub fn text_of_rows(self) -> &'a [u8] {
        &self.text[..self.start(self.len())]
    }

    /// Each row's text from the start of the first of `columns` to the end of the last.
    #[inline(always)]
    pub fn ranges(self, columns: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let (first, after) = places(self.syntax, columns);
        let last = after - 1;
        // With this check here, the loop needs none for each row.
        assert!(first < self.stride && last < self.stride);
        let nexts = self.starts[1..].chunks_exact(self.stride);
        self.starts.chunks_exact(self.stride).zip(nexts).map(
            #[inline(always)]
            move |(starts, nexts)| {
                let mut start = usize::from(starts[first]);
                while self.is_spaced && self.text[start] == b' ' {
                    start += 1;
                }
                field(start, nexts[last])
            },
        )
    }
}

/// The places, among the offsets of a row, of the start of `columns` and of what follows them.
#[inline(always)]
fn places(syntax: Syntax, columns: Range<usize>) -> (usize, usize) {
    match syntax {
        Syntax::Csv => (columns.start, columns.end),
        Syntax::Json => (2 * columns.start + 1, 2 * columns.end),
    }
}

/// The field from `start` to just before `next_start`. It is empty if the two are the same, as they
/// are in a row that only holds the place of malformed text.
#[inline(always)]
fn field(start: usize, next_start: u16) -> Range<usize> {
    start..usize::from(next_start).max(start + 1) - 1
}

/// One row of a [`FieldIndex`].
#[derive(Clone, Copy)]
pub(crate) struct IndexedRow<'a> {
    text: &'a [u8],
    /// The row's offsets, and that of its end.
    starts: &'a [u16],
    syntax: Syntax,
    is_spaced: bool,
}

impl IndexedRow<'_> {
    #[inline(always)]
    pub fn field(self, column: usize) -> Range<usize> {
        self.fields(column..column + 1)
    }

    /// The text from the start of the first of `columns` to the end of the last.
    #[inline(always)]
    pub fn fields(self, columns: Range<usize>) -> Range<usize> {
        let (first, after) = places(self.syntax, columns);
        let mut start = usize::from(self.starts[first]);
        while self.is_spaced && self.text[start] == b' ' {
            start += 1;
        }
        field(start, self.starts[after])
    }
}
