//! Boards and graded games as rows of CSV or JSON Lines.
//!
//! ```
//! use tictable::rows::{Format, Rows};
//!
//! let rows = Rows::boards(Format::Jsonl).select(["status", "best"])?;
//! let mut out = Vec::new();
//! rows.write(".X..O.OXX".parse()?, &mut out);
//! assert_eq!(out, b"{\"status\":\"o-to-move\",\"best\":[3]}\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod columns;
mod value;

pub use columns::{BoardColumn, GameColumn};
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
pub struct Rows<Column> {
    format: Format,
    columns: Vec<(&'static str, Column)>,
    /// What comes before each value.
    prefixes: Vec<String>,
    has_header: bool,
}

/// Why a list of names is not a choice of columns.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ColumnError {
    /// No column has this name.
    #[error("no column is named {name:?}; choose from {}", .known.join(", "))]
    Unknown {
        /// The name that was asked for.
        name: String,
        /// The names that there are.
        known: Vec<&'static str>,
    },
    /// This column was named twice.
    #[error("column {0:?} is named twice")]
    Repeated(&'static str),
}

impl Rows<BoardColumn> {
    /// Rows that describe boards, with every column.
    pub fn boards(format: Format) -> Self {
        Self::new(format, BoardColumn::NAMED.into())
    }

    /// Appends the row of `board`.
    pub fn write(&self, board: Board, out: &mut Vec<u8>) {
        let position = board.position();
        self.write_row(|_, column| column.value(board, position), out);
    }
}

impl Rows<GameColumn> {
    /// Rows that grade games, with every column.
    pub fn games(format: Format) -> Self {
        Self::new(format, GameColumn::NAMED.into())
    }

    /// Appends the row of the game with these `moves`.
    #[inline]
    pub fn write(&self, moves: &[Cell], out: &mut Vec<u8>) {
        let grade = grade(moves);
        self.write_row(|_, column| column.value(moves, &grade), out);
    }
}

impl<Column: Copy> Rows<Column> {
    fn new(format: Format, columns: Vec<(&'static str, Column)>) -> Self {
        let prefixes = columns.iter().enumerate().map(|(index, (name, _))| match (format, index) {
            (Format::Csv, 0) => String::new(),
            (Format::Csv, _) => ",".into(),
            (Format::Jsonl, 0) => format!("{{\"{name}\":"),
            (Format::Jsonl, _) => format!(",\"{name}\":"),
        });
        Self { format, prefixes: prefixes.collect(), columns, has_header: true }
    }

    /// Keeps only the columns with these names, in this order.
    ///
    /// # Errors
    ///
    /// If a name is unknown or repeated.
    pub fn select(self, names: impl IntoIterator<Item: AsRef<str>>) -> Result<Self, ColumnError> {
        let mut columns: Vec<(&str, Column)> = Vec::new();
        for name in names {
            let name = name.as_ref();
            let Some(&column) = self.columns.iter().find(|(known, _)| *known == name) else {
                let known = self.columns.iter().map(|&(known, _)| known).collect();
                return Err(ColumnError::Unknown { name: name.into(), known });
            };
            if columns.iter().any(|(chosen, _)| *chosen == name) {
                return Err(ColumnError::Repeated(column.0));
            }
            columns.push(column);
        }
        Ok(Self::new(self.format, columns).header(self.has_header))
    }

    /// Sets whether CSV starts with the names of its columns, as it does by default.
    #[must_use]
    pub fn header(self, has_header: bool) -> Self {
        Self { has_header, ..self }
    }

    /// Appends the header, if there is one.
    pub fn write_header(&self, out: &mut Vec<u8>) {
        if self.has_header && self.format == Format::Csv {
            self.write_row(|name, _| Value::Word(name), out);
        }
    }

    /// Appends the row that stands in for a bad record.
    pub(crate) fn write_error(&self, out: &mut Vec<u8>) {
        self.write_row(|name, _| (name == "status").then_some(Value::Word("error")).into(), out);
    }

    #[inline]
    fn write_row<'a>(&self, value: impl Fn(&'static str, Column) -> Value<'a>, out: &mut Vec<u8>) {
        let start = out.len();
        for (&(name, column), prefix) in self.columns.iter().zip(&self.prefixes) {
            match prefix.as_bytes() {
                [comma] => out.push(*comma),
                prefix => out.extend_from_slice(prefix),
            }
            value(name, column).write(self.format, out);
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
