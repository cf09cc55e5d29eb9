//! How a file sets its records apart: by rows, by threes of lines, by counts or as JSON.
//!
//! Sniffing settles on one [`Framing`] for a file. The framer and the kernels then both follow it.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use foldhash::HashMap;

use super::selector::{ColumnName, numbered};

/// The form of a file, with all that is needed to find its records and their fields.
#[derive(Debug)]
pub(crate) enum Framing {
    /// A row for each record. Plain lines are a table of one column.
    Table(TableFraming),
    /// Three lines for each board.
    Grid(GridFraming),
    /// A count, and then that many moves, as in the judge's format.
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
    /// Whether a line that equals the header is dropped. If the header would be a good record, such
    /// a line is answered.
    pub drops_repeated_header: bool,
    /// Whether the rows are the data of an ARFF file, among which `%` starts a comment.
    pub is_arff: bool,
}

/// How a row is split into fields.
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

/// Which members of a JSON record are read. Each key and each path is a column.
#[derive(Debug)]
pub(crate) struct JsonFraming {
    pub container: JsonContainer,
    /// The column of each key that is read.
    pub wanted: HashMap<ColumnName, usize>,
    pub paths: Vec<JsonPath>,
    /// For each column, whether some record has had it. All threads note that here, so that a
    /// mistyped key can be reported at the end of the file.
    pub was_seen: Vec<AtomicBool>,
    pub refused: RefusedKeys,
}

impl JsonFraming {
    /// Each key that is read, with its column.
    pub fn wanted(&self) -> impl Iterator<Item = (&[u8], usize)> {
        self.wanted.iter().map(|(key, &column)| (&key[..], column))
    }

    /// Whether some record so far has had this column.
    pub fn was_seen(&self, column: usize) -> bool {
        self.was_seen[column].load(Relaxed)
    }

    /// Whether a record is bad if it has `key`, which has no column.
    #[inline]
    pub fn refuses(&self, key: &[u8]) -> bool {
        match &self.refused {
            RefusedKeys::None => false,
            RefusedKeys::All => true,
            RefusedKeys::Numbered(stem) => numbered(key).is_some_and(|(own, _)| own == stem),
        }
    }
}

/// What holds the records of a JSON file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum JsonContainer {
    /// An object on each line.
    Lines,
    /// One array of objects.
    Array,
    /// One object whose keys are boards. Each member is a record of two columns.
    Keyed,
}

/// The keys that are an error if the first record lacked them, as their values would be lost.
#[derive(Debug)]
pub(crate) enum RefusedKeys {
    None,
    /// Any key, as under `--keep all`.
    All,
    /// A key such as `m7`, where the moves or the cells are in numbered keys with this stem.
    Numbered(ColumnName),
}

/// A column that may be found inside another, as `game.moves` is inside `game`.
#[derive(Debug)]
pub(crate) struct JsonPath {
    pub column: usize,
    /// The column of the path's first key.
    pub parent: usize,
    /// The rest of the path.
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
        let index = str::from_utf8(key).ok().and_then(|key| key.parse().ok());
        Self { key: key.into(), index }
    }
}
