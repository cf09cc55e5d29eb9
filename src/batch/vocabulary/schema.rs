//! What holds for every record of one file: its framing, and the columns that are read.
//!
//! Sniffing makes the [`Schema`], and every later stage only looks at it.

use std::{collections::HashSet, ops::Range};

use super::{framing::Framing, selector::ColumnName};

/// The framing of a file, and what each option has found in it. Columns count from 0.
#[derive(Debug)]
pub(crate) struct Schema {
    pub framing: Framing,
    /// The name of each column, or nothing if there is no header.
    pub names: Vec<ColumnName>,
    /// The columns of a record's value, which is its board or its moves, in order.
    pub value: Vec<usize>,
    /// The columns of a move on the board.
    pub choice: Vec<usize>,
    /// The columns of a player's scores or weights.
    pub numbers: Vec<usize>,
    /// The column that says who is to move, if there is one.
    pub turn: Vec<usize>,
    /// The columns that are copied to the output.
    pub kept: Vec<usize>,
}

/// These columns as a range, if they stand side by side and in order.
pub(crate) fn as_range(columns: &[usize]) -> Option<Range<usize>> {
    let start = columns.first().copied().unwrap_or_default();
    let range = start..start + columns.len();
    let are_adjacent = range.clone().eq(columns.iter().copied());
    if are_adjacent { Some(range) } else { None }
}

impl Schema {
    /// Whether a query reads fields of its own, which a kernel then has to hand over to it.
    pub fn has_fields_for_query(&self) -> bool {
        !self.kept.is_empty() || !self.numbers.is_empty()
    }

    pub fn is_json(&self) -> bool {
        matches!(self.framing, Framing::Json(_))
    }

    /// A distinct name for each kept column. A column that has no name, or that of an earlier one,
    /// is named by its number.
    pub fn kept_names(&self) -> Vec<ColumnName> {
        let mut taken = HashSet::new();
        let mut names = Vec::new();
        for &column in &self.kept {
            let mut name = match self.names.get(column) {
                Some(name) if !taken.contains(name) => name.clone(),
                _ => format!("column_{}", column + 1).into_bytes(),
            };
            while taken.contains(&name) {
                name.push(b'_');
            }
            taken.insert(name.clone());
            names.push(name);
        }
        names
    }
}
