//! The options that say which rows to write.

use std::path::Path;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use tictable::{
    batch::{Keep, Selector},
    rows::{BoardColumn, Column, Format, Rows},
};

use super::Destination;
use crate::{gzip, report::Usage};

#[derive(clap::Args)]
pub struct RowChoice<C: Column> {
    /// CSV with a header, or a JSON object on each line [default: csv, or jsonl for -o NAME.jsonl]
    #[arg(long, value_parser = one_of(&Format::ALL, Format::name))]
    format: Option<Format>,
    /// The columns to write, in order
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = one_of(C::ALL, C::name))]
    columns: Option<Vec<C>>,
    /// Leave out the CSV header
    #[arg(long)]
    no_header: bool,
}

impl<C: Column> RowChoice<C> {
    /// The rows to write `to` there, which have the `default` columns unless others were chosen.
    pub fn rows(self, default: &[C], to: &Destination) -> Result<Rows<C>, Usage> {
        let columns = self.columns.as_deref().unwrap_or(default);
        if let Some(column) = repeated(columns) {
            return Err(Usage(format!("--columns names {} twice", column.name())));
        }
        let name = to.output.as_deref().map(gzip::unpacked_name);
        let extension = name.and_then(Path::extension).unwrap_or_default().to_string_lossy();
        let format = match (self.format, &extension.to_lowercase()[..]) {
            (Some(format), _) => format,
            (None, "jsonl") => Format::Jsonl,
            (None, "json" | "parquet" | "xlsx") => {
                return Err(Usage(format!(
                    "rows are written as CSV or JSON Lines, not as .{extension}; \
                     end the name in .csv or .jsonl, or choose with --format"
                )));
            }
            (None, _) => Format::Csv,
        };
        Ok(Rows::new(format, columns).header(!self.no_header))
    }
}

impl RowChoice<BoardColumn> {
    /// The rows of boards. Those about a move are there only `with_moves`, which `option` asks for.
    pub fn board_rows(
        self,
        (with_moves, option): (bool, &str),
        to: &Destination,
    ) -> Result<Rows<BoardColumn>, Usage> {
        match self.columns.iter().flatten().find(|column| column.needs_move()) {
            _ if with_moves => self.rows(BoardColumn::ALL, to),
            Some(column) => Err(Usage(format!("the column {} needs {option}", column.name()))),
            None => self.rows(BoardColumn::DEFAULT, to),
        }
    }
}

#[derive(clap::Args)]
pub struct Kept {
    /// Write these columns of the input first, chosen as for --column, or `all`
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    keep: Vec<Selector>,
}

impl TryFrom<Kept> for Keep {
    type Error = Usage;

    fn try_from(Kept { keep }: Kept) -> Result<Self, Usage> {
        match (&keep[..], repeated(&keep)) {
            (_, Some(column)) => Err(Usage(format!("--keep names {:?} twice", column.to_string()))),
            ([], _) => Ok(Self::Nothing),
            ([only], _) if only.to_string() == "all" => Ok(Self::All),
            _ => Ok(Self::Columns(keep)),
        }
    }
}

fn repeated<T: PartialEq>(items: &[T]) -> Option<&T> {
    items.iter().enumerate().find(|(at, item)| items[..*at].contains(item)).map(|(_, item)| item)
}

/// Parses a value of a library enum, which cannot derive `ValueEnum`, by its name.
pub(super) fn one_of<T: Copy + Send + Sync>(
    values: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let find = move |text: String| values.iter().copied().find(|&value| name(value) == text);
    let names = PossibleValuesParser::new(values.iter().copied().map(name));
    names.try_map(move |text| find(text).ok_or("no such value"))
}
