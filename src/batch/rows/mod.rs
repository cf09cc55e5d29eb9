//! Boards and graded games as rows of CSV or JSON Lines.
//!
//! A [`Rows`] is a format and a choice of columns. A board or a game comes in, and its row goes
//! out. A [`Batch`](crate::batch::Batch) takes one to write the rows of a whole file.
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

// A `RowWriter` writes the `kept_columns` of a record, each field by `kept`. Our own columns
// follow, a `segment` at a time. Their text is made once from the `row`, by its `layout` and each
// `value`, and then comes from a `text_cache`. For the run of a kernel, `columnar` finds every part
// of every row as a span of one `arena`, copying the fields that need no change (`verbatim`), and
// joins the spans in a `draft`.
mod arena;
mod board_column;
mod columnar;
mod draft;
mod game_column;
mod kept;
mod kept_columns;
mod layout;
mod row;
mod segment;
mod text_cache;
mod value;
mod verbatim;
mod writer;

pub(crate) use arena::append_start;
pub use board_column::BoardColumn;
pub use game_column::GameColumn;
pub(crate) use row::{GameMove, GradedGame};
pub(crate) use writer::RowWriter;

use self::layout::RowLayout;
use crate::{
    analysis::Trace,
    batch::{decode::Play, vocabulary::Keep},
    rules::{Board, Cell, Player},
};

/// A column of some kind of row: a [`BoardColumn`] or a [`GameColumn`].
pub trait Column: sealed::Sealed + Copy + Eq + Send + Sync + 'static {
    /// Every column of that kind, in the usual order. Later versions may add to it.
    const ALL: &[Self];

    /// The columns that the tool writes unless others are chosen.
    const DEFAULT: &[Self];

    /// The column's name in a header or a JSON object.
    fn name(self) -> &'static str;
}

mod sealed {
    /// What decides the value of a column.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Scope {
        /// The board and who began on it, or the game's trace.
        Position,
        /// The board and the move on it.
        Move,
        /// The whole record, as for a game's moves or its number.
        Record,
    }

    /// What the writer needs to know of a column. Other crates cannot implement it.
    pub trait Sealed {
        fn scope(&self) -> Scope;

        /// Whether the column says `error` in the row of a bad record.
        fn is_status(&self) -> bool;
    }
}

/// How rows are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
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
    layout: RowLayout<C>,
    has_header: bool,
    pub(crate) keep: Keep,
}

impl Rows<BoardColumn> {
    /// Appends the row of `board`. The columns about a move are absent.
    pub fn write(&self, board: Board, out: &mut Vec<u8>) {
        let play = Play { board, first: Player::X, cell: None };
        self.layout.write_all(|column| column.value(play), out);
    }

    /// Appends the row of `board` and a move on it.
    pub fn write_move(&self, board: Board, cell: Cell, out: &mut Vec<u8>) {
        let play = Play { board, first: Player::X, cell: Some(cell) };
        self.layout.write_all(|column| column.value(play), out);
    }
}

impl Rows<GameColumn> {
    /// Appends the row of the game with these `moves`.
    pub fn write(&self, moves: &[Cell], out: &mut Vec<u8>) {
        let trace = Trace::of(moves);
        self.layout.write_all(|column| column.value(moves, trace, Player::X), out);
    }
}

impl<C: Column> Rows<C> {
    /// Rows with these columns, in this order, such as [`Column::DEFAULT`].
    pub fn new(format: Format, columns: &[C]) -> Self {
        Self { layout: RowLayout::new(format, &[], columns), has_header: true, keep: Keep::Nothing }
    }

    /// Sets whether CSV starts with the names of its columns, as it does by default.
    #[must_use]
    pub fn header(self, has_header: bool) -> Self {
        Self { has_header, ..self }
    }

    /// Sets the input's columns that a [`Batch`](crate::batch::Batch) writes first in each row. If
    /// one has the name of a column of these rows, that one becomes `table_NAME`.
    #[must_use]
    pub fn keep(self, keep: Keep) -> Self {
        Self { keep, ..self }
    }

    /// Appends the header, if there is one.
    pub fn write_header(&self, out: &mut Vec<u8>) {
        if self.has_header {
            self.layout.write_header(out);
        }
    }
}
