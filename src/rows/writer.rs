//! The rows of a batch: kept fields, and then our columns from ready text.

use std::ops::Range;

use super::{
    BoardColumn, Column, Format, GameColumn, Rows,
    kept::{Keeper, NotUtf8, defused},
    layout::Layout,
    ready::Ready,
    value::{Value, write_cells},
};
use crate::{
    grade::Trace,
    input::{Cause, Field, Framing, Keep, Record, Schema},
    rules::{Board, Cell, Player, Status},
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
    /// The columns to keep of the current file.
    kept: Vec<usize>,
    parts: Vec<Part>,
}

/// Neighbouring columns whose text follows from the same key.
#[derive(Clone, Debug)]
struct Part {
    columns: Range<usize>,
    stands_apart: bool,
    ready: Ready,
}

/// Enough for each [`Trace`], and for each board with each move.
const KEYS: usize = Board::COUNT * 9;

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
        let keeper = Keeper { format: layout.format, has_swapped_line_ends: false };
        let is_named = keep == Keep::Nothing;
        Self { layout, first, has_header, is_named, is_started: false, keeper, kept: vec![], parts }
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
        self.keeper.has_swapped_line_ends = has_swapped_line_ends;
        if self.layout.kept_names() == names { Ok(()) } else { Err(Cause::OtherKeptColumns) }
    }

    /// Appends the header, the first time that it is called with all the names known.
    pub fn start(&mut self, out: &mut Vec<u8>) {
        if self.is_named && !std::mem::replace(&mut self.is_started, true) && self.has_header {
            self.layout.write_header(out);
        }
    }

    /// Starts a row with the kept fields, or writes nothing if one of them cannot be written.
    #[inline(always)]
    pub fn write_kept<'a>(
        &self,
        field: impl Fn(usize) -> Field<'a>,
        out: &mut Vec<u8>,
    ) -> Result<(), NotUtf8> {
        let start = out.len();
        for (prefix, &column) in self.layout.kept.iter().zip(&self.kept) {
            write_prefix(prefix, out);
            if self.keeper.write(field(column), out).is_err() {
                out.truncate(start);
                return Err(NotUtf8);
            }
        }
        Ok(())
    }

    /// Appends the row of a bad record, with those of its kept fields that can be written.
    fn write_bad<'a>(&self, record: &Record, value: impl Fn(C) -> Value<'a>, out: &mut Vec<u8>) {
        for (prefix, &column) in self.layout.kept.iter().zip(&self.kept) {
            write_prefix(prefix, out);
            if column >= record.fields.len()
                || self.keeper.write(record.field(column), out).is_err()
            {
                Value::Absent.write(self.layout.format, out);
            }
        }
        let value =
            |column: C| if column.is_status() { Value::Word("error") } else { value(column) };
        self.layout.write_all(value, out);
    }

    pub fn write_error(&self, record: &Record, out: &mut Vec<u8>) {
        self.write_bad(record, |_| Value::Absent, out);
    }
}

impl Writer<BoardColumn> {
    /// Finishes a row. On `board` the first player's marks are X.
    #[inline(always)]
    pub fn write(&mut self, board: Board, cell: Option<Cell>, out: &mut Vec<u8>) {
        let Self { layout, first, parts, .. } = self;
        for Part { columns, stands_apart, ready } in parts {
            let key = match cell {
                Some(cell) if *stands_apart => {
                    // Of a move on an unreachable board, only the cell is told.
                    let is_reachable = board.status() != Status::Unreachable;
                    let code = if is_reachable { board.code().into() } else { Board::COUNT - 1 };
                    9 * code + cell.index()
                }
                _ => board.code().into(),
            };
            ready.write(key, out, |out| {
                layout.write(columns.clone(), |column| column.value(board, cell, *first), out);
            });
        }
    }
}

impl Writer<GameColumn> {
    /// Finishes the row of a game of `len` moves, which are the first of `indices`.
    #[inline(always)]
    pub fn write(
        &mut self,
        indices: impl Iterator<Item = u8> + Clone,
        len: usize,
        trace: Trace,
        out: &mut Vec<u8>,
    ) {
        let Self { layout, first, parts, .. } = self;
        for Part { columns, stands_apart, ready } in parts {
            if !*stands_apart {
                ready.write(trace.key(), out, |out| {
                    layout.write(columns.clone(), |column| column.value(&[], trace, *first), out);
                });
                continue;
            }
            let start = out.len();
            for (prefix, _) in &layout.columns[columns.clone()] {
                write_prefix(prefix, out);
                write_cells(indices.clone(), len, layout.format, out);
            }
            if columns.end == layout.columns.len() {
                layout.end_row(start, out);
            }
        }
    }

    /// Appends the row of a game whose move after these `moves` cannot be read.
    pub fn write_unreadable(&self, record: &Record, moves: &[Cell], out: &mut Vec<u8>) {
        let trace = Trace { status: Status::Unreachable, ..Trace::of(moves) };
        self.write_bad(record, |column| column.value(moves, trace, self.first), out);
    }
}

#[inline(always)]
fn write_prefix(prefix: &[u8], out: &mut Vec<u8>) {
    match prefix {
        [] => {}
        [comma] => out.push(*comma),
        _ => out.extend_from_slice(prefix),
    }
}
