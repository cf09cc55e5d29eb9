//! The text of a row around its values: delimiters, keys and the line end.
//!
//! A format and the names of the columns come in. The header goes out, and the text of our own
//! columns for any values.

use std::{collections::HashSet, ops::Range};

use super::{
    Column, Format,
    kept::{write_csv_text, write_json_text},
    value::ColumnValue,
};

/// The columns of the output: the kept ones, and then our own.
#[derive(Clone, Debug)]
pub(super) struct RowLayout<C> {
    pub format: Format,
    /// The names of the kept columns, and then of our own.
    names: Vec<Vec<u8>>,
    /// What comes before the value of each kept column.
    pub kept: Vec<Box<[u8]>>,
    /// Each of our columns, after what comes before its value.
    pub columns: Vec<(Box<[u8]>, C)>,
}

impl<C: Column> RowLayout<C> {
    pub fn new(format: Format, kept_names: &[Vec<u8>], columns: &[C]) -> Self {
        let taken = HashSet::<_>::from_iter(kept_names.iter().map(Vec::as_slice));
        // A column of ours makes way for a kept one of the same name.
        let own_name = |column: &C| {
            let mut name = Vec::from(column.name());
            while taken.contains(&name[..]) {
                name.splice(..0, *b"table_");
            }
            name
        };
        let names = Vec::from_iter(kept_names.iter().cloned().chain(columns.iter().map(own_name)));
        let mut prefixes =
            names.iter().enumerate().map(|(index, name)| prefix(format, index, name));
        let kept = prefixes.by_ref().take(kept_names.len()).collect();
        let columns = prefixes.zip(columns.iter().copied()).collect();
        Self { format, names, kept, columns }
    }

    pub fn kept_names(&self) -> &[Vec<u8>] {
        &self.names[..self.kept.len()]
    }

    pub fn write_header(&self, out: &mut Vec<u8>) {
        if self.format == Format::Csv {
            let start = out.len();
            for (index, name) in self.names.iter().enumerate() {
                if index > 0 {
                    out.push(b',');
                }
                write_csv_text(name, out);
            }
            out.extend_from_slice(self.row_end(out.len() == start));
        }
    }

    /// Appends all of our columns, and the end of the row.
    pub fn write_all<'a>(&self, value: impl Fn(C) -> ColumnValue<'a>, out: &mut Vec<u8>) {
        self.write(0..self.columns.len(), value, out);
    }

    /// Appends our columns for a bad record: the status `error`, and what is `known` for the
    /// others.
    pub fn write_error<'a>(&self, known: impl Fn(C) -> ColumnValue<'a>, out: &mut Vec<u8>) {
        self.write_all(
            |column| if column.is_status() { ColumnValue::Word("error") } else { known(column) },
            out,
        );
    }

    /// Appends some of our columns, and after the last one the end of the row.
    pub fn write<'a>(
        &self,
        columns: Range<usize>,
        value: impl Fn(C) -> ColumnValue<'a>,
        out: &mut Vec<u8>,
    ) {
        let start = out.len();
        let is_last = columns.end == self.columns.len();
        for (prefix, column) in &self.columns[columns] {
            out.extend_from_slice(prefix);
            value(*column).write(self.format, out);
        }
        if is_last {
            out.extend_from_slice(self.row_end(out.len() == start));
        }
    }

    /// The end of a row. `is_empty` says whether the text of its last column is empty.
    pub fn row_end(&self, is_empty: bool) -> &'static [u8] {
        let has_nothing_else = self.kept.is_empty() && self.columns.len() < 2;
        match self.format {
            Format::Jsonl if self.names.is_empty() => b"{}\n",
            Format::Jsonl => b"}\n",
            // CSV readers drop a blank line, which would put the rows out of step.
            Format::Csv if is_empty && has_nothing_else => b"\"\"\n",
            Format::Csv => b"\n",
        }
    }
}

/// What comes before the value of the column at `index`.
fn prefix(format: Format, index: usize, name: &[u8]) -> Box<[u8]> {
    let mut prefix = match (index, format) {
        (0, Format::Csv) => Vec::new(),
        (0, Format::Jsonl) => vec![b'{'],
        _ => vec![b','],
    };
    if format == Format::Jsonl {
        write_json_text(&String::from_utf8_lossy(name), &mut prefix);
        prefix.push(b':');
    }
    prefix.into()
}
