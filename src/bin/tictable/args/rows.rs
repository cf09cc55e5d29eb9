//! The options that say which rows to write.

use clap::{
    Arg,
    builder::{PossibleValuesParser, TypedValueParser},
};
use tictable::{
    batch::{Keep, Selector},
    rows::{BoardColumn, Column, Format, GameColumn, Rows},
};

use super::Destination;
use crate::report::Usage;

#[derive(clap::Args)]
pub struct RowChoice {
    /// CSV with a header, or a JSON object on each line [default: csv, or jsonl for -o NAME.jsonl]
    #[arg(long, value_parser = one_of(&Format::ALL, Format::name))]
    format: Option<Format>,
    /// The columns to write, in order
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    columns: Option<Vec<String>>,
    /// Leave out the CSV header
    #[arg(long)]
    no_header: bool,
}

/// Lets `--columns` take the names of these columns.
pub fn offer_columns(
    games: &[GameColumn],
    boards: &[BoardColumn],
) -> impl FnOnce(Arg) -> Arg + use<> {
    let mut names = Vec::from_iter(games.iter().map(|column| column.name()));
    names.extend(Vec::from_iter(
        boards.iter().map(|column| column.name()).filter(|name| !names.contains(name)),
    ));
    |columns| columns.value_parser(names)
}

impl RowChoice {
    /// The rows to write `to` there, which have the `default` columns unless others of the `offered`
    /// were chosen. `otherwise` says why a column is not among those.
    pub fn rows<C: Column>(
        self,
        default: &[C],
        offered: &[C],
        otherwise: &str,
        to: &Destination,
    ) -> Result<Rows<C>, Usage> {
        let find = |name: &String| {
            let column = offered.iter().copied().find(|column| column.name() == name);
            column.ok_or_else(|| Usage(format!("the column {name} {otherwise}")))
        };
        let columns = match &self.columns {
            Some(names) => names.iter().map(find).collect::<Result<_, _>>()?,
            None => default.to_vec(),
        };
        if let Some(column) = repeated(&columns) {
            return Err(Usage(format!("--columns names {} twice", column.name())));
        }
        let extension = to.extension();
        let format = match (self.format, &extension[..]) {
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
        Ok(Rows::new(format, &columns).header(!self.no_header))
    }

    /// The rows of boards, each with a move or none. `option` is the one that asks for moves.
    pub fn board_rows(
        self,
        has_moves: bool,
        option: &str,
        to: &Destination,
    ) -> Result<Rows<BoardColumn>, Usage> {
        let (default, offered) = match has_moves {
            true => (BoardColumn::WITH_MOVE, BOARD_COLUMNS),
            false => (BoardColumn::DEFAULT, BoardColumn::DEFAULT),
        };
        self.rows(default, offered, &format!("needs {option}"), to)
    }
}

/// The columns of a board and a move that is part of no game.
pub const BOARD_COLUMNS: &[BoardColumn] = BoardColumn::ALL.split_at(BoardColumn::Game as usize).0;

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
