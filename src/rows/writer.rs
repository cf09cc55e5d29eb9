//! The rows of a batch: kept fields, and then our columns from ready text.

use std::ops::Range;

use super::{
    Column, Format, GameColumn, Rows,
    kept::{Keeper, NotUtf8, defused},
    layout::Layout,
    ready::Ready,
    sheet::{ROWS, Sheet, Short, append_all},
    topic::{Game, KEYS, Topic},
    value::{Value, put_cells},
};
use crate::{
    grade::Trace,
    input::{Cause, Field, Framing, Keep, Record, Schema, Syntax},
    rules::{Cell, Player, Status},
};

/// One thread's writer of rows.
#[derive(Clone, Debug)]
pub(crate) struct Writer<C> {
    layout: Layout<C>,
    first: Player,
    has_header: bool,
    /// Whether the names of the kept columns are known, and whether the header has been written.
    is_named: bool,
    is_started: bool,
    keeper: Keeper,
    /// The columns to keep of the current file, and whether it parts them by commas.
    kept: Vec<usize>,
    has_commas: bool,
    parts: Vec<Part>,
    sheet: Box<Sheet>,
}

/// Neighbouring columns whose text follows from the same key.
#[derive(Clone, Debug)]
struct Part {
    columns: Range<usize>,
    stands_apart: bool,
    ready: Ready,
}

/// The fields of some rows of the input.
pub(crate) trait Fields<'a>: Copy {
    /// Each row's text from the start of the first of `columns` to the end of the last.
    fn column(self, columns: Range<usize>) -> impl Iterator<Item = Field<'a>>;

    fn field(self, row: usize, column: usize) -> Field<'a>;

    fn syntax(self) -> Syntax;

    fn has_quotes(self) -> bool;
}

impl<C: Column> Writer<C> {
    pub fn new(rows: Rows<C>, first: Player) -> Self {
        let Rows { layout, has_header, keep } = rows;
        let (mut parts, mut start) = (Vec::new(), 0);
        let is_alike = |a: &(_, C), b: &(_, C)| a.1.stands_apart() == b.1.stands_apart();
        for run in layout.columns.chunk_by(is_alike) {
            let (columns, stands_apart) = (start..start + run.len(), run[0].1.stands_apart());
            parts.push(Part { columns, stands_apart, ready: Ready::new(KEYS) });
            start += run.len();
        }
        if parts.is_empty() {
            parts.push(Part { columns: 0..0, stands_apart: false, ready: Ready::new(KEYS) });
        }
        Self {
            keeper: Keeper { format: layout.format, has_swapped_line_ends: false },
            layout,
            first,
            has_header,
            is_named: keep == Keep::Nothing,
            is_started: false,
            kept: Vec::new(),
            has_commas: false,
            parts,
            sheet: Box::new(Sheet::new()),
        }
    }

    /// Gets ready for a file with this schema.
    pub fn open(&mut self, schema: &Schema, has_swapped_line_ends: bool) -> Result<(), Cause> {
        let mut names = schema.kept_names();
        if matches!(schema.framing, Framing::Json(_)) && self.layout.format == Format::Csv {
            names = names.into_iter().map(defused).collect();
        }
        if !std::mem::replace(&mut self.is_named, true) {
            let columns = Vec::from_iter(self.layout.columns.iter().map(|(_, column)| *column));
            self.layout = Layout::new(self.layout.format, &names, &columns);
        }
        self.kept.clone_from(&schema.kept);
        self.has_commas = matches!(&schema.framing, Framing::Table(table) if table.dialect.separator == Some(b','));
        self.keeper.has_swapped_line_ends = has_swapped_line_ends;
        if self.layout.kept_names() == names { Ok(()) } else { Err(Cause::OtherKeptColumns) }
    }

    /// Appends the header, the first time that it is called with all the names known.
    pub fn start(&mut self, out: &mut Vec<u8>) {
        if self.is_named && !std::mem::replace(&mut self.is_started, true) && self.has_header {
            self.layout.write_header(out);
        }
    }

    /// Appends one row, or nothing if one of its kept fields cannot be written.
    pub fn write<'a>(
        &mut self,
        field: impl Fn(usize) -> Field<'a>,
        topic: impl Topic<Column = C>,
        out: &mut Vec<u8>,
    ) -> Result<(), NotUtf8> {
        self.keeper.write_all(
            &self.layout.kept,
            self.kept.iter().map(|&column| field(column)),
            out,
        )?;
        write_parts(&mut self.parts, (&self.layout, self.first), topic, out);
        Ok(())
    }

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
        for Part { columns, stands_apart, ready } in &mut *parts {
            if topics.first().is_some_and(|topic| topic.key(*stands_apart).is_none()) {
                fill_moves(sheet, layout, columns.clone(), topics);
                continue;
            }
            let mut texts = [const { 0..0 }; ROWS];
            for (text, topic) in texts.iter_mut().zip(topics) {
                let write =
                    |out: &mut _| layout.write(columns.clone(), |c| topic.value(c, *first), out);
                *text = ready.find(topic.key(*stands_apart).unwrap_or_default(), write);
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

    /// Appends a row from scratch, with those of its kept fields that can be written.
    fn write_anyhow<'a>(&self, record: &Record, value: impl Fn(C) -> Value<'a>, out: &mut Vec<u8>) {
        for (prefix, &column) in self.layout.kept.iter().zip(&self.kept) {
            out.extend_from_slice(prefix);
            if column >= record.fields.len()
                || self.keeper.write(record.field(column), out).is_err()
            {
                Value::Absent.write(self.layout.format, out);
            }
        }
        self.layout.write_all(value, out);
    }

    /// Appends the row of a bad record.
    pub fn write_error(&self, record: &Record, out: &mut Vec<u8>) {
        self.write_anyhow(record, |column| error_or(column, Value::Absent), out);
    }
}

impl Writer<GameColumn> {
    /// Appends the row of a game of any length, or nothing if a kept field cannot be written.
    pub fn write_game(
        &mut self,
        record: &Record,
        moves: &[Cell],
        out: &mut Vec<u8>,
    ) -> Result<(), NotUtf8> {
        let (trace, field) = (Trace::of(moves), |column| record.field(column));
        if moves.len() <= 9 {
            let indices =
                std::array::from_fn(|ply| moves.get(ply).map_or(0, |cell| cell.index() as u8));
            return self.write(field, Game { indices, len: moves.len() as u8, trace }, out);
        }
        self.keeper.write_all(&self.layout.kept, self.kept.iter().copied().map(field), out)?;
        self.layout.write_all(|column| column.value(moves, trace, self.first), out);
        Ok(())
    }

    /// Appends the row of a game whose move after these `moves` cannot be read.
    pub fn write_unreadable(&self, record: &Record, moves: &[Cell], out: &mut Vec<u8>) {
        let trace = Trace { status: Status::Unreachable, ..Trace::of(moves) };
        let value = |column: GameColumn| error_or(column, column.value(moves, trace, self.first));
        self.write_anyhow(record, value, out);
    }
}

fn error_or<C: Column>(column: C, value: Value) -> Value {
    if column.is_status() { Value::Word("error") } else { value }
}

/// Appends our columns of one row.
fn write_parts<T: Topic>(
    parts: &mut [Part],
    (layout, first): (&Layout<T::Column>, Player),
    topic: T,
    out: &mut Vec<u8>,
) {
    for Part { columns, stands_apart, ready } in parts {
        let write =
            |out: &mut _| layout.write(columns.clone(), |column| topic.value(column, first), out);
        match topic.key(*stands_apart) {
            Some(key) => {
                let text = ready.find(key, write);
                out.extend_from_slice(&ready.bytes()[text.start as usize..text.end as usize]);
            }
            None => write(out),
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
