//! Many rows at once, a column at a time. The text is the same as that of [`Writer::write`].

use std::ops::Range;

use super::{
    Column, Format,
    layout::Layout,
    sheet::{ROWS, Sheet, Short, append_all},
    topic::Topic,
    value::put_cells,
    writer::{Part, Writer, write_parts},
};
use crate::input::{Field, Syntax};

/// The fields of some rows of the input.
pub(crate) trait Fields<'a>: Copy {
    /// Each row's text from the start of the first of `columns` to the end of the last.
    fn column(self, columns: Range<usize>) -> impl Iterator<Item = Field<'a>>;

    fn field(self, row: usize, column: usize) -> Field<'a>;

    fn syntax(self) -> Syntax;

    fn has_quotes(self) -> bool;
}

impl<C: Column> Writer<C> {
    /// Appends a row for each of up to [`ROWS`] `topics`, up to any whose kept fields cannot be
    /// written, and says how many that was.
    #[inline(always)]
    pub fn write_many<'a, T: Topic<Column = C>>(
        &mut self,
        fields: Option<impl Fields<'a>>,
        topics: &[T],
        out: &mut Vec<u8>,
    ) -> usize {
        match fields {
            // The sheet would not exchange quoted line ends back.
            Some(fields) if self.keeper.has_swapped_line_ends && fields.has_quotes() => {
                self.sheet.give_up()
            }
            Some(fields) => self.fill_kept(fields),
            None => {}
        }
        let Self { layout, first, keeper, kept, parts, sheet, .. } = self;
        let is_one_piece = fields.is_none() && parts.len() == 1;
        for Part { columns, is_about_moves, ready } in &mut *parts {
            if topics.first().is_some_and(|topic| topic.key(*is_about_moves).is_none()) {
                fill_moves(sheet, layout, columns.clone(), topics);
                continue;
            }
            let mut texts = [const { 0..0 }; ROWS];
            for (text, topic) in texts.iter_mut().zip(topics) {
                let write =
                    |out: &mut _| layout.write(columns.clone(), |c| topic.value(c, *first), out);
                *text = ready.find(topic.key(*is_about_moves).unwrap_or_default(), write);
            }
            let bytes = ready.bytes();
            let texts = texts[..topics.len()]
                .iter()
                .map(|text| (&bytes[text.start as usize..], text.len()));
            if is_one_piece {
                append_all(texts, ready.longest, out);
                return topics.len();
            }
            sheet.fill_texts(texts, ready.longest);
        }
        sheet.empty_into(topics.len(), out, |row, out| {
            let fields = kept.iter().filter_map(|&column| Some(fields?.field(row, column)));
            let is_written = keeper.write_all(&layout.kept, fields, out).is_ok();
            if is_written {
                write_parts(parts, (layout, *first), topics[row], out);
            }
            is_written
        })
    }

    #[inline(always)]
    fn fill_kept<'a>(&mut self, fields: impl Fields<'a>) {
        let (format, mut prefixes) = (self.layout.format, &self.layout.kept[..]);
        let is_next = |column: &usize, next: &usize| column + 1 == *next;
        // From CSV to CSV, neighbouring fields without quotes are copied with their commas.
        let may_join = self.has_commas && format == Format::Csv && !fields.has_quotes();
        for run in self.kept.chunk_by(|column, next| may_join && is_next(column, next)) {
            let column = fields.column(run[0]..run[0] + run.len());
            match Short::new(&prefixes[0]).filter(|_| may_join) {
                Some(prefix) => self.sheet.fill(
                    column,
                    #[inline(always)]
                    |pen, field| {
                        pen.put_short(&prefix)?.put_plain(field.onward, field.len, |_| false)
                    },
                ),
                None => self.sheet.fill_kept(&prefixes[0], column, (fields.syntax(), format)),
            }
            prefixes = &prefixes[run.len()..];
        }
    }
}

/// Fills `columns`, each of which lists the moves.
#[inline(always)]
fn fill_moves<T: Topic>(
    sheet: &mut Sheet,
    layout: &Layout<T::Column>,
    columns: Range<usize>,
    topics: &[T],
) {
    let is_last = columns.end == layout.columns.len();
    for (prefix, _) in &layout.columns[columns] {
        let prefix = Short::new(prefix);
        sheet.fill(
            topics.iter(),
            #[inline(always)]
            |pen, topic| {
                put_cells(pen.put_short(prefix.as_ref()?)?, topic.indices(), layout.format)
            },
        );
    }
    if is_last {
        let ends = [false, true].map(|is_empty| Short::new(layout.row_end(is_empty)));
        sheet.fill(topics.iter(), |pen, topic| {
            pen.put_short(ends[usize::from(topic.indices().1 == 0)].as_ref()?).map(drop)
        });
    }
}
