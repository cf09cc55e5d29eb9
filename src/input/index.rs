//! Many records at once: where each of their fields starts, for tables and for JSON alike.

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
pub(crate) struct Index<'a> {
    /// The block from the first indexed row on.
    pub text: &'a [u8],
    /// `stride` offsets for each row, and then the end of the last.
    pub starts: &'a [u16],
    pub stride: usize,
    pub syntax: Syntax,
    /// Whether a field may start with more of the spaces that separate it from the one before.
    pub is_spaced: bool,
}

impl<'a> Index<'a> {
    pub fn len(self) -> usize {
        (self.starts.len() - 1) / self.stride
    }

    #[inline(always)]
    pub fn slice(self, rows: Range<usize>) -> Self {
        Self { starts: &self.starts[rows.start * self.stride..=rows.end * self.stride], ..self }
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
            fields[column] = self.range(row, column..column + 1);
        }
        let (block, span, syntax) = (self.text, self.start(row)..self.start(row + 1), self.syntax);
        Record { block, span, syntax, fields, value: columns, count: None, defect: None }
    }

    /// Where the rows are in the text.
    pub fn span(self) -> Range<usize> {
        self.start(0)..self.start(self.len())
    }

    /// Each row's text from the start of the first of `columns` to the end of the last.
    #[inline(always)]
    pub fn ranges(self, columns: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let has_gaps = usize::from(self.syntax == Syntax::Json);
        let (first, last) = ((columns.start << has_gaps) + has_gaps, (columns.end << has_gaps) - 1);
        // Checked here, they need not be for each row.
        assert!(first < self.stride && last < self.stride);
        let nexts = self.starts[1..].chunks_exact(self.stride);
        self.starts.chunks_exact(self.stride).zip(nexts).map(
            #[inline(always)]
            move |(starts, nexts)| {
                let mut start = usize::from(starts[first]);
                while self.is_spaced && self.text[start] == b' ' {
                    start += 1;
                }
                start..usize::from(nexts[last]) - 1
            },
        )
    }

    #[inline(always)]
    pub fn range(self, row: usize, columns: Range<usize>) -> Range<usize> {
        self.slice(row..row + 1).ranges(columns).next().unwrap_or_default()
    }
}
