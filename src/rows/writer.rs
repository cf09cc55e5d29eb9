//! The rows of a batch: kept fields, and then our columns from cached text.

use std::ops::Range;

use super::{
    BoardColumn, Column, Format, GameColumn, Rows,
    arena::{Arena, TextCache, append_start},
    join::Joiner,
    kept::{FieldWriter, NotUtf8, defused},
    layout::Layout,
    row::{Game, GameMove, KEYS, Row},
    sealed::Scope,
    value::Value,
};
use crate::{
    grade::Trace,
    input::{Cause, Framing, Keep, Play, Record, Schema},
    replay::replay,
    rules::{Cell, Player, Status},
};

/// One thread's writer of rows.
#[derive(Clone, Debug)]
pub(crate) struct Writer<C> {
    pub(super) layout: Layout<C>,
    has_header: bool,
    /// Whether the names of the kept columns are known, and whether the header has been written.
    is_named: bool,
    is_started: bool,
    pub(super) field_writer: FieldWriter,
    /// The columns to keep of the current file.
    pub(super) kept: Vec<usize>,
    pub(super) segments: Vec<Segment>,
    pub(super) arena: Arena,
    pub(super) joiner: Joiner,
}

/// Neighbouring columns whose text follows from the same key.
#[derive(Clone, Debug)]
pub(super) struct Segment {
    pub columns: Range<usize>,
    pub scope: Scope,
    pub cache: TextCache,
}

impl<C: Column> Writer<C> {
    pub fn new(rows: Rows<C>) -> Self {
        let Rows { layout, has_header, keep } = rows;
        // A list of moves is a segment of its own, even if the column is there twice.
        let is_alike = |a: &(_, C), b: &(_, C)| a.1.scope() == b.1.scope() && a.1 != b.1;
        let segment = |columns, scope| Segment { columns, scope, cache: TextCache::new(KEYS) };
        let (mut segments, mut start) = (Vec::new(), 0);
        for run in layout.columns.chunk_by(is_alike) {
            segments.push(segment(start..start + run.len(), run[0].1.scope()));
            start += run.len();
        }
        // With no column of ours, an empty segment still ends the row.
        if segments.is_empty() {
            segments.push(segment(0..0, Scope::Position));
        }
        Self {
            field_writer: FieldWriter {
                format: layout.format,
                has_commas: false,
                has_swapped_line_ends: false,
            },
            layout,
            has_header,
            is_named: keep == Keep::Nothing,
            is_started: false,
            kept: Vec::new(),
            segments,
            arena: Arena::default(),
            joiner: Joiner::default(),
        }
    }

    /// Prepares for a file with this schema.
    pub fn open(&mut self, schema: &Schema, has_swapped_line_ends: bool) -> Result<(), Cause> {
        let mut names = schema.kept_names();
        if matches!(schema.framing, Framing::Json(_)) && self.layout.format == Format::Csv {
            names = names.into_iter().map(|name| defused(name.into()).into()).collect();
        }
        if !std::mem::replace(&mut self.is_named, true) {
            let columns = Vec::from_iter(self.layout.columns.iter().map(|(_, column)| *column));
            self.layout = Layout::new(self.layout.format, &names, &columns);
        }
        self.kept.clone_from(&schema.kept);
        self.field_writer.has_commas = matches!(&schema.framing, Framing::Table(table) if table.dialect.delimiter == Some(b','));
        self.field_writer.has_swapped_line_ends = has_swapped_line_ends;
        if self.layout.kept_names() == names { Ok(()) } else { Err(Cause::OtherKeptColumns) }
    }

    pub fn has_column(&self, column: C) -> bool {
        self.layout.columns.iter().any(|(_, own)| *own == column)
    }

    /// The bytes that the names of the kept columns take, if any are kept.
    pub fn len_of_kept_names(&self) -> Option<usize> {
        self.layout.kept_names().iter().map(Vec::len).reduce(|a, b| a + b)
    }

    /// Appends the header, the first time that it is called with all the names known.
    pub fn start(&mut self, out: &mut Vec<u8>) {
        if self.is_named && !std::mem::replace(&mut self.is_started, true) && self.has_header {
            self.layout.write_header(out);
        }
    }

    /// Appends a row for each of the `rows` of one record, or nothing if one of its kept fields
    /// cannot be written.
    #[inline]
    pub fn write(
        &mut self,
        record: &Record,
        rows: impl IntoIterator<Item: Row<Column = C>>,
        out: &mut Vec<u8>,
    ) -> Result<(), NotUtf8> {
        // The kept fields and the columns of the record that follow them are the same in each row.
        let mut shared: Option<(Range<usize>, usize)> = None;
        for row in rows {
            let (start, mut first_segment) = (out.len(), 0);
            match shared.clone() {
                Some((text, segments)) => {
                    out.extend_from_within(text);
                    first_segment = segments;
                }
                None => self.write_kept(record, out)?,
            }
            let Self { layout, segments, arena, .. } = self;
            for (number, Segment { columns, scope, cache }) in
                segments.iter_mut().enumerate().skip(first_segment)
            {
                if shared.is_none() && *scope != Scope::Record {
                    shared = Some((start..out.len(), number));
                }
                let write =
                    |out: &mut _| layout.write(columns.clone(), |column| row.value(column), out);
                match row.key(*scope) {
                    Some(key) => {
                        let span = cache.find(key, arena, write);
                        append_start(&arena.0[span.start as usize..], span.len as usize, out);
                    }
                    None => write(out),
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn write_kept(&self, record: &Record, out: &mut Vec<u8>) -> Result<(), NotUtf8> {
        self.field_writer.write_all(
            &self.layout.kept,
            self.kept.iter().map(|&column| record.field(column)),
            out,
        )
    }

    /// Appends the row of a bad record, with what is `known` of it and with those of its kept
    /// fields that can be written.
    pub fn write_error<'a>(
        &self,
        record: &Record,
        known: impl Fn(C) -> Option<Value<'a>>,
        out: &mut Vec<u8>,
    ) {
        for (prefix, &column) in self.layout.kept.iter().zip(&self.kept) {
            out.extend_from_slice(prefix);
            if column >= record.fields.len()
                || self.field_writer.write(record.field(column), out).is_err()
            {
                Value::Absent.write(self.layout.format, out);
            }
        }
        let value = |column: C| match column.is_status() {
            true => Value::Word("error"),
            false => known(column).unwrap_or(Value::Absent),
        };
        self.layout.write_all(value, out);
    }
}

impl Writer<BoardColumn> {
    /// Appends the rows of the `moves` that could be read of a bad game, if any could, and then a
    /// row with no move.
    pub fn write_unreadable(
        &mut self,
        record: &Record,
        game: usize,
        moves: Option<&[Cell]>,
        first: Player,
        out: &mut Vec<u8>,
    ) {
        _ = self.write(record, GameMove::all(game, moves.unwrap_or_default(), first), out);
        let board = moves.and_then(|moves| replay(moves).ok()).map(|(board, _)| board);
        let known = |column| match column {
            BoardColumn::Game => Some(Value::Number(game)),
            BoardColumn::MoveGrade => Some(Value::Word("error")),
            _ => board.map(|board| column.value(Play { board, first, cell: None })),
        };
        self.write_error(record, known, out);
    }
}

impl Writer<GameColumn> {
    /// Appends the row of a game of any length, or nothing if a kept field cannot be written.
    #[inline]
    pub fn write_game(
        &mut self,
        record: &Record,
        moves: &[Cell],
        first: Player,
        out: &mut Vec<u8>,
    ) -> Result<(), NotUtf8> {
        let trace = Trace::of(moves);
        if moves.len() <= 9 {
            let indices =
                std::array::from_fn(|ply| moves.get(ply).map_or(0, |cell| cell.index() as u8));
            return self.write(
                record,
                [Game { indices, len: moves.len() as u8, trace, first }],
                out,
            );
        }
        self.write_kept(record, out)?;
        self.layout.write_all(|column| column.value(moves, trace, first), out);
        Ok(())
    }

    /// Appends the row of a game whose move after these `moves` cannot be read.
    pub fn write_unreadable(
        &self,
        record: &Record,
        moves: &[Cell],
        first: Player,
        out: &mut Vec<u8>,
    ) {
        let trace = Trace::of(moves);
        let trace = Trace::new(trace.mistakes, Status::Unreachable, trace.legal_moves());
        self.write_error(record, |column| Some(column.value(moves, trace, first)), out);
    }
}
