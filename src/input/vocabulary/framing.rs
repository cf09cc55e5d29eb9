//! How a file sets its records apart.

use std::sync::atomic::AtomicBool;

use foldhash::HashMap;

use super::selector::ColumnName;

#[derive(Debug)]
pub(crate) enum Framing {
    /// A row for each record. Plain lines are a table of one column.
    Table(TableFraming),
    /// Three lines for each board.
    Grid(GridFraming),
    /// A count, then the moves.
    Counted,
    Json(JsonFraming),
}

#[derive(Debug)]
pub(crate) struct TableFraming {
    pub dialect: Dialect,
    /// How many fields each row has.
    pub width: usize,
    /// The header as it is written, to know it again where files have been joined.
    pub header: Option<Box<[u8]>>,
    /// Whether a repeat of the header is dropped. It is not if it could be a good record.
    pub drops_repeated_header: bool,
    pub is_arff: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Dialect {
    /// `None` if the whole line is one field. A space stands for any run of spaces and tabs.
    pub delimiter: Option<u8>,
    /// Whether a quoted field may hold line ends.
    pub is_multiline: bool,
}

#[derive(Debug)]
pub(crate) struct GridFraming {
    /// Whether rules such as `---+---+---` stand between the rows.
    pub has_rules: bool,
    /// Whether the three lines are one list, as NumPy prints a matrix.
    pub is_one_list: bool,
}

#[derive(Debug)]
pub(crate) struct JsonFraming {
    pub container: JsonContainer,
    /// The column of each key that is read.
    pub wanted: HashMap<ColumnName, usize>,
    pub paths: Vec<JsonPath>,
    /// For each column, whether some record has had it.
    pub was_seen: Vec<AtomicBool>,
    pub refused: RefusedKeys,
}

/// A column that may be found inside another, as `game.moves` is inside `game`.
#[derive(Debug)]
pub(crate) struct JsonPath {
    pub column: usize,
    pub parent: usize,
    pub steps: Vec<PathStep>,
}

/// One step of a path such as `a.b.0`: a key, which may also be an index.
#[derive(Debug)]
pub(crate) struct PathStep {
    pub key: Vec<u8>,
    pub index: Option<usize>,
}

impl From<&[u8]> for PathStep {
    fn from(key: &[u8]) -> Self {
        Self { key: key.into(), index: str::from_utf8(key).ok().and_then(|key| key.parse().ok()) }
    }
}

/// The keys that are an error if they have no column, as their values would be lost.
#[derive(Debug)]
pub(crate) enum RefusedKeys {
    None,
    All,
    /// Those such as `m7`, where the value is in numbered keys with this stem.
    Numbered(ColumnName),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum JsonContainer {
    Lines,
    Array,
    /// One object whose keys are boards. Each member is a record of two columns.
    Keyed,
}
