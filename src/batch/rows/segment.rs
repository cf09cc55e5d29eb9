//! Our own columns of a row, in stretches that are written at once.
//!
//! The text of `status,best` follows from the board alone, so it is made once for each board and
//! then copied. What a row is about comes in, and the text of some of its columns goes out.

use std::ops::Range;

use super::{
    Column,
    arena::{Arena, Span},
    layout::RowLayout,
    row::{RowSubject, key_count},
    sealed::Scope,
    text_cache::TextCache,
};

/// Neighbouring columns of a [`RowLayout`] that have the same scope.
#[derive(Clone, Debug)]
pub(super) struct Segment {
    pub columns: Range<usize>,
    pub scope: Scope,
    /// Their text by the row's [key](RowSubject::key), with the end of the row if they are the
    /// last.
    texts: TextCache,
    /// Their text in each row of the run that is being drafted.
    pub spans: Vec<Span>,
    /// What every row has before those spans. Cached text includes it, and so leaves this empty.
    pub lead: Box<[u8]>,
}

impl Segment {
    /// The segments that together write all of our columns, and the end of the row.
    pub fn all_of<C: Column>(layout: &RowLayout<C>) -> Vec<Self> {
        let new = |columns, scope| Self {
            columns,
            scope,
            texts: TextCache::new(key_count(scope)),
            spans: Vec::new(),
            lead: Box::default(),
        };
        // A column that cannot be cached is a segment of its own.
        let go_together =
            |left: C, right: C| left.scope() == right.scope() && left.scope() != Scope::Record;
        let mut segments = Vec::new();
        let mut start = 0;
        for alike in layout.columns.chunk_by(|(_, left), (_, right)| go_together(*left, *right)) {
            let (_, first) = alike[0];
            segments.push(new(start..start + alike.len(), first.scope()));
            start += alike.len();
        }
        // With no column of ours, an empty segment still ends the row.
        if segments.is_empty() {
            segments.push(new(0..0, Scope::Position));
        }
        segments
    }

    /// Appends these columns of `row`.
    #[inline(always)]
    pub fn write<T: RowSubject>(
        &mut self,
        layout: &RowLayout<T::Column>,
        row: T,
        arena: &mut Arena,
        out: &mut Vec<u8>,
    ) {
        match row.key(self.scope) {
            Some(key) => {
                let span = self.text_of(layout, row, key, arena);
                arena.append(span, out);
            }
            None => layout.write(self.columns.clone(), |column| row.value(column), out),
        }
    }

    /// Fills its `spans` with these columns of each of `rows`, if they can be cached.
    pub fn find_all<T: RowSubject>(
        &mut self,
        layout: &RowLayout<T::Column>,
        rows: &[T],
        arena: &mut Arena,
    ) {
        self.spans.resize(rows.len().max(self.spans.len()), Span::default());
        let mut done = 0;
        // The quick loop stops at each text that has not been made yet.
        loop {
            let rest = rows[done..].iter();
            let spans = &mut self.spans[done..];
            // The commonest scope gets a loop of its own, in which it is a constant.
            done += match self.scope {
                Scope::Position => {
                    self.texts.get_all(rest.map_while(|row| row.key(Scope::Position)), spans)
                }
                scope => self.texts.get_all(rest.map_while(|row| row.key(scope)), spans),
            };
            let Some(&row) = rows.get(done) else { return };
            let Some(key) = row.key(self.scope) else { return };
            self.text_of(layout, row, key, arena);
        }
    }

    #[inline(always)]
    fn text_of<T: RowSubject>(
        &mut self,
        layout: &RowLayout<T::Column>,
        row: T,
        key: usize,
        arena: &mut Arena,
    ) -> Span {
        let columns = &self.columns;
        self.texts.get_or_make(key, arena, move |text| {
            layout.write(columns.clone(), |column| row.value(column), text);
        })
    }
}
