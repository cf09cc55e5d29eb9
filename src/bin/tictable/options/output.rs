//! The options that say what to write, and where.
//!
//! `-o`, `--format`, `--columns`, `--no-header` and `--keep` come in. Out go the library's [`Rows`]
//! and [`Keep`], or a [`UsageError`] if the options do not fit together.

use std::path::{Path, PathBuf};

use clap::{Arg, ValueEnum};
use tictable::{
    batch::{Keep, Selector},
    rows::{BoardColumn, Column, Format, GameColumn, Rows},
};

use super::one_of;
use crate::{messages::UsageError, os::gzip};

/// The columns of a board and of a move on it. They stand before those that need a whole game.
pub const BOARD_AND_MOVE_COLUMNS: &[BoardColumn] =
    BoardColumn::ALL.split_at(BoardColumn::Game as usize).0;

#[derive(clap::Args)]
pub struct Destination {
    /// Write to FILE, which appears whole or stays as it was; NAME.gz is compressed
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Destination {
    /// The file to write, or `None` for standard output.
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| path.as_os_str() != "-")
    }

    /// The extension of the name in lower case, before any `.gz`. JSON Lines has two, and both
    /// are given as `jsonl`.
    pub fn extension(&self) -> String {
        let name = self.path().map(gzip::unpacked_name);
        let extension = name.and_then(Path::extension).unwrap_or_default();
        let extension = extension.to_string_lossy().to_lowercase();
        if extension == "ndjson" { "jsonl".into() } else { extension }
    }
}

/// The form of a report, which is for people or for programs.
#[derive(Clone, Copy, ValueEnum)]
pub enum TextFormat {
    Text,
    Jsonl,
}

#[derive(clap::Args)]
pub struct RowOptions {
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

impl RowOptions {
    /// The rows to write. They have the `default` columns, unless `--columns` chose among those
    /// `offered`. For any other column, the error reads "the column NAME" and then `refusal`.
    pub fn rows<C: Column>(
        &self,
        default: &[C],
        offered: &[C],
        refusal: &str,
        to: &Destination,
    ) -> Result<Rows<C>, UsageError> {
        let find = |name: &String| {
            let column = offered.iter().copied().find(|column| column.name() == name);
            column.ok_or_else(|| UsageError(format!("the column {name} {refusal}")))
        };
        let columns = match &self.columns {
            Some(names) => names.iter().map(find).collect::<Result<_, _>>()?,
            None => default.to_vec(),
        };
        if let Some(column) = first_repeat(&columns) {
            return Err(UsageError(format!("--columns names {} twice", column.name())));
        }
        Ok(Rows::new(self.format(to)?, &columns).header(!self.no_header))
    }

    /// The rows of boards, with or without a move on each. `move_option` is the option that asks
    /// for moves, which the error names if `--columns` needs it.
    pub fn board_rows(
        &self,
        has_moves: bool,
        move_option: &str,
        to: &Destination,
    ) -> Result<Rows<BoardColumn>, UsageError> {
        let refusal = format!("needs {move_option}");
        if has_moves {
            self.rows(BoardColumn::WITH_MOVE, BOARD_AND_MOVE_COLUMNS, &refusal, to)
        } else {
            self.rows(BoardColumn::DEFAULT, BoardColumn::DEFAULT, &refusal, to)
        }
    }

    /// The format that was chosen, or else the one that the name of the output promises.
    fn format(&self, to: &Destination) -> Result<Format, UsageError> {
        if let Some(format) = self.format {
            return Ok(format);
        }
        match to.extension().as_str() {
            "jsonl" => Ok(Format::Jsonl),
            extension @ ("json" | "parquet" | "xlsx") => Err(UsageError(format!(
                "rows are written as CSV or JSON Lines, not as .{extension}; \
                 end the name in .csv or .jsonl, or choose with --format"
            ))),
            _ => Ok(Format::Csv),
        }
    }
}

/// Makes `--columns` take the names of these columns, and list them in its help.
pub fn offer_columns(
    games: &[GameColumn],
    boards: &[BoardColumn],
) -> impl FnOnce(Arg) -> Arg + use<> {
    let mut names = Vec::from_iter(games.iter().map(|column| column.name()));
    for column in boards {
        if !names.contains(&column.name()) {
            names.push(column.name());
        }
    }
    |option| option.value_parser(names)
}

#[derive(clap::Args)]
pub struct KeepOption {
    /// Write these columns of the input first, chosen as for --column, or `all`
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    keep: Vec<Selector>,
}

impl TryFrom<KeepOption> for Keep {
    type Error = UsageError;

    fn try_from(KeepOption { keep }: KeepOption) -> Result<Self, UsageError> {
        if let Some(column) = first_repeat(&keep) {
            return Err(UsageError(format!("--keep names {:?} twice", column.to_string())));
        }
        Ok(match &keep[..] {
            [] => Self::Nothing,
            [only] if only.to_string() == "all" => Self::All,
            _ => Self::Columns(keep),
        })
    }
}

/// The first of `items` that equals an earlier one.
fn first_repeat<T: PartialEq>(items: &[T]) -> Option<&T> {
    let index = (0..items.len()).find(|&index| items[..index].contains(&items[index]))?;
    Some(&items[index])
}
