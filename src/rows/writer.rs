//! The rows of a batch: kept fields, and then our columns from ready text.

use std::ops::Range;

use super::{
    BoardColumn, Column, Format, GameColumn, Rows,
    join::Joiner,
    kept::{Keeper, NotUtf8, defused},
    layout::Layout,
    pool::{Pool, append_start},
    ready::Ready,
    sealed::Scope,
    topic::{Game, GameMove, KEYS, Play, Topic},
    value::Value,
};
use crate::{
    grade::Trace,
    input::{Cause, Framing, Keep, Record, Schema},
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
    pub(super) keeper: Keeper,
    /// The columns to keep of the current file.
    pub(super) kept: Vec<usize>,
    pub(super) parts: Vec<Part>,
    pub(super) pool: Pool,
    pub(super) joiner: Joiner,
}

/// Neighbouring columns whose text follows from the same key.
#[derive(Clone, Debug)]
pub(super) struct Part {
    pub columns: Range<usize>,
    pub scope: Scope,
    pub ready: Ready,
}

impl<C: Column> Writer<C> {
    pub fn new(rows: Rows<C>) -> Self {
        let Rows { layout, has_header, keep } = rows;
        let (mut parts, mut start) = (Vec::new(), 0);
        // A list of moves is a part of its own, even if the column is there twice.
        let is_alike = |a: &(_, C), b: &(_, C)| a.1.scope() == b.1.scope() && a.1 != b.1;
        for run in layout.columns.chunk_by(is_alike) {
            let (columns, scope) = (start..start + run.len(), run[0].1.scope());
            parts.push(Part { columns, scope, ready: Ready::new(KEYS) });
            start += run.len();
        }
        if parts.is_empty() {
            parts.push(Part { columns: 0..0, scope: Scope::Position, ready: Ready::new(KEYS) });
        }
        Self {
            keeper: Keeper {
                format: layout.format,
                has_commas: false,
                has_swapped_line_ends: false,
            },
            layout,
            has_header,
            is_named: keep == Keep::Nothing,
            is_started: false,
            kept: Vec::new(),
            parts,
            pool: Pool::default(),
            joiner: Joiner::default(),
        }
    }

    /// Gets ready for a file with this schema.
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
        self.keeper.has_commas = matches!(&schema.framing, Framing::Table(table) if table.dialect.delimiter == Some(b','));
        self.keeper.has_swapped_line_ends = has_swapped_line_ends;
        if self.layout.kept_names() == names { Ok(()) } else { Err(Cause::OtherKeptColumns) }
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

    /// Appends a row for each of the `topics` of one record, or nothing if one of its kept fields
    /// cannot be written.
    #[inline]
    pub fn write(
        &mut self,
        record: &Record,
        topics: impl IntoIterator<Item: Topic<Column = C>>,
        out: &mut Vec<u8>,
    ) -> Result<(), NotUtf8> {
        // The kept fields and the columns of the record that follow them are the same in each row.
        let mut shared: Option<(Range<usize>, usize)> = None;
        for topic in topics {
            let (start, mut first_part) = (out.len(), 0);
            match shared.clone() {
                Some((text, parts)) => {
                    out.extend_from_within(text);
                    first_part = parts;
                }
                None => self.write_kept(record, out)?,
            }
            let Self { layout, parts, pool, .. } = self;
            for (number, Part { columns, scope, ready }) in
                parts.iter_mut().enumerate().skip(first_part)
            {
                if shared.is_none() && *scope != Scope::Record {
                    shared = Some((start..out.len(), number));
                }
                let write =
                    |out: &mut _| layout.write(columns.clone(), |column| topic.value(column), out);
                match topic.key(*scope) {
                    Some(key) => {
                        let piece = ready.find(key, pool, write);
                        append_start(&pool.0[piece.start as usize..], piece.len as usize, out);
                    }
                    None => write(out),
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn write_kept(&self, record: &Record, out: &mut Vec<u8>) -> Result<(), NotUtf8> {
        self.keeper.write_all(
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
                || self.keeper.write(record.field(column), out).is_err()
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
