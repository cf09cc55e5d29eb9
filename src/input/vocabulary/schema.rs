//! What holds for every record of a file: its framing, and the columns that are read.

use std::{collections::HashSet, ops::Range};

use super::{framing::Framing, selector::ColumnName};

#[derive(Debug)]
pub(crate) struct Schema {
    pub framing: Framing,
    /// The name of each column, or nothing if there is no header.
    pub names: Vec<ColumnName>,
    /// The columns of the board or the moves, in order.
    pub value: Vec<usize>,
    /// The columns of a move on the board.
    pub choice: Vec<usize>,
    /// The columns of a player's scores or weights.
    pub numbers: Vec<usize>,
    /// The column that says who is to move, if there is one.
    pub turn: Vec<usize>,
    pub kept: Vec<usize>,
}

/// These columns as a range, if they stand side by side and in order.
pub(crate) fn as_range(columns: &[usize]) -> Option<Range<usize>> {
    let start = columns.first().copied().unwrap_or_default();
    let range = start..start + columns.len();
    range.clone().eq(columns.iter().copied()).then_some(range)
}

impl Schema {
    /// Whether a query reads fields of its own, which a kernel then has to hand over to it.
    pub fn has_fields_for_query(&self) -> bool {
        !self.kept.is_empty() || !self.numbers.is_empty()
    }

    pub fn is_json(&self) -> bool {
        matches!(self.framing, Framing::Json(_))
    }

    /// The name of each kept column. One that has none, or that of an earlier one, goes by number.
    pub fn kept_names(&self) -> Vec<ColumnName> {
        let mut seen = HashSet::new();
        let name = |&column: &usize| {
            let own = self.names.get(column).filter(|&name| !seen.contains(name)).cloned();
            let mut name = own.unwrap_or_else(|| format!("column_{}", column + 1).into_bytes());
            while !seen.insert(name.clone()) {
                name.push(b'_');
            }
            name
        };
        self.kept.iter().map(name).collect()
    }
}
