//! Boards and graded games as rows of CSV or JSON Lines.
//!
//! ```
//! use tictable::rows::{BoardColumn, Format, Rows};
//!
//! let rows = Rows::new(Format::Jsonl, &[BoardColumn::Status, BoardColumn::Best]);
//! let mut out = Vec::new();
//! rows.write(".X..O.OXX".parse()?, &mut out);
//! assert_eq!(out, b"{\"status\":\"o-to-move\",\"best\":[3]}\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod columns;
mod value;

pub use columns::{BoardColumn, Column, GameColumn};
use value::Value;

use crate::{
    grade::grade,
    rules::{Board, Cell},
};

/// How rows are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// Comma-separated values. A list of cells is its digits, and an absent value is empty.
    #[default]
    Csv,
    /// A JSON object on each line. A list of cells is an array, and an absent value is null.
    Jsonl,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 2] = [Self::Csv, Self::Jsonl];

    /// The format's name: `csv` or `jsonl`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::Jsonl => "jsonl",
        }
    }
}

/// A writer of rows: a format and a choice of columns.
#[derive(Clone, Debug)]
pub struct Rows<C> {
    format: Format,
    /// Each column, after the text that comes before its value.
    columns: Vec<(String, C)>,
    has_header: bool,
}

impl Rows<BoardColumn> {
    /// Appends the row of `board`.
    pub fn write(&self, board: Board, out: &mut Vec<u8>) {
        let position = board.position();
        self.write_row(|column| column.value(board, position), out);
    }
}

impl Rows<GameColumn> {
    /// Appends the row of the game with these `moves`.
    #[inline]
    pub fn write(&self, moves: &[Cell], out: &mut Vec<u8>) {
        let grade = grade(moves);
        self.write_row(|column| column.value(moves, &grade), out);
    }
}

impl<C: Column> Rows<C> {
    /// Rows with these columns, in this order. [`Column::ALL`] has them all.
    pub fn new(format: Format, columns: &[C]) -> Self {
        let prefixed = columns.iter().enumerate().map(|(index, &column)| match (format, index) {
            (Format::Csv, 0) => (String::new(), column),
            (Format::Csv, _) => (",".into(), column),
            (Format::Jsonl, 0) => (format!("{{\"{}\":", column.name()), column),
            (Format::Jsonl, _) => (format!(",\"{}\":", column.name()), column),
        });
        Self { format, columns: prefixed.collect(), has_header: true }
    }

    /// Sets whether CSV starts with the names of its columns, as it does by default.
    #[must_use]
    pub fn header(self, has_header: bool) -> Self {
        Self { has_header, ..self }
    }

    /// Appends the header, if there is one.
    pub fn write_header(&self, out: &mut Vec<u8>) {
        if self.has_header && self.format == Format::Csv {
            self.write_row(|column| Value::Word(column.name()), out);
        }
    }

    /// Appends the row that stands in for a bad record.
    pub(crate) fn write_error(&self, out: &mut Vec<u8>) {
        self.write_row(
            |column| (column.name() == "status").then_some(Value::Word("error")).into(),
            out,
        );
    }

    #[inline]
    fn write_row<'a>(&self, value: impl Fn(C) -> Value<'a>, out: &mut Vec<u8>) {
        let start = out.len();
        for (prefix, column) in &self.columns {
            match prefix.as_bytes() {
                [comma] => out.push(*comma),
                prefix => out.extend_from_slice(prefix),
            }
            value(*column).write(self.format, out);
        }
        match self.format {
            Format::Jsonl if out.len() == start => out.extend_from_slice(b"{}\n"),
            Format::Jsonl => out.extend_from_slice(b"}\n"),
            // CSV readers drop a blank line, which would put the rows out of step.
            Format::Csv if out.len() == start => out.extend_from_slice(b"\"\"\n"),
            Format::Csv => out.push(b'\n'),
        }
    }
}
