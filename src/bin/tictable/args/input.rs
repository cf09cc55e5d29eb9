//! The options that say which files to read, and how.

use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use clap::{
    ValueEnum,
    builder::{PossibleValuesParser, TypedValueParser},
};
use tictable::{
    Numbering, Player,
    batch::{BoardFormat, GameFormat, Opener, ParseSelectorError, Selector, Symbols, Turn},
};

use crate::os::gzip;

#[derive(clap::Args)]
pub struct Destination {
    /// Write to FILE, which appears whole or stays as it was; NAME.gz is compressed
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

impl Destination {
    /// The extension of the name in lower case, before any `.gz`. JSON Lines has two, and both
    /// are given as `jsonl`.
    pub fn extension(&self) -> String {
        let name = self.output.as_deref().map(gzip::unpacked_name);
        let extension = name.and_then(Path::extension).unwrap_or_default();
        match extension.to_string_lossy().to_lowercase() {
            extension if extension == "ndjson" => "jsonl".into(),
            extension => extension,
        }
    }
}

#[derive(clap::Args)]
pub struct Files {
    /// The files to read, in order; - is standard input, and NAME.gz is unpacked
    #[arg(value_name = "FILE", default_value = "-")]
    pub inputs: Vec<PathBuf>,
    #[command(flatten)]
    pub to: Destination,
    /// The most threads to use [default: one for each core]
    #[arg(short = 'j', long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// Pass over the first N lines of each file, whatever they hold
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    pub skip: u64,
    /// Whether the first line is a header [default: only if its names show that it is]
    #[arg(long, value_name = "ANSWER")]
    #[arg(value_parser = PossibleValuesParser::new(["yes", "no"]).map(|answer| answer == "yes"))]
    pub input_header: Option<bool>,
    /// Answer a bad record with `error`, go on, and exit 1 at the end
    #[arg(long)]
    pub keep_going: bool,
}

#[derive(clap::Args)]
pub struct Boards {
    /// The symbols for X, O and an empty cell, as in 1,2,0 or -1,1,0; EMPTY may be blank, or `number` for a cell's own number
    #[arg(long, value_name = "X,O,EMPTY", allow_hyphen_values = true)]
    cells: Option<Symbols>,
    /// Where the board is, or starts: a name, a number from 1, a range such as c1..c9, a JSON key, or a list of those
    #[arg(long)]
    column: Option<Selector>,
    #[command(flatten)]
    first: First,
    /// Who is to move on each board: x, o, or the column that says so
    #[arg(long, value_name = "x|o|COLUMN", value_parser = turn, conflicts_with = "first")]
    turn: Option<Turn>,
}

impl Boards {
    /// Who began the games, as far as the options say.
    pub fn opener(&self) -> Opener {
        match (&self.turn, self.first.first) {
            (Some(_), _) => Opener::Either,
            (None, Some(first)) => Opener::Always(first.into()),
            (None, None) => Opener::Unstated,
        }
    }
}

fn turn(text: &str) -> Result<Turn, ParseSelectorError> {
    text.parse().map(Turn::Mover).or_else(|_| text.parse().map(Turn::Column))
}

impl From<Boards> for BoardFormat {
    fn from(boards: Boards) -> Self {
        let mut format = Self::default();
        format.symbols = boards.cells.unwrap_or_default();
        format.column = boards.column;
        format.turn = boards.turn.unwrap_or(Turn::First(boards.first.into()));
        format
    }
}

#[derive(clap::Args)]
pub struct Games {
    /// Each line is a game, with no count: 519, 5 1 9, 5,1,9 or [5, 1, 9]
    #[arg(long)]
    lines: bool,
    /// Where the moves are: a name, a number from 1, a range such as m1..m9, a JSON key, or a list of those
    #[arg(long)]
    column: Option<Selector>,
    #[command(flatten)]
    numbering: MoveNumbering,
    #[command(flatten)]
    first: First,
}

impl From<Games> for GameFormat {
    fn from(games: Games) -> Self {
        let mut format = Self::default();
        format.lines = games.lines;
        format.numbering = games.numbering.into();
        format.column = games.column;
        format.first = games.first.into();
        format
    }
}

#[derive(Clone, Copy, clap::Args)]
#[group(id = "numbering")]
pub struct MoveNumbering {
    /// Moves count cells, or rows and columns, from 0; in the output, cells are still 1 to 9
    #[arg(long)]
    zero_based: bool,
    /// Each move is a row and a column: [2, 2], (2, 2) or 2-2
    #[arg(long)]
    pairs: bool,
}

impl From<MoveNumbering> for Numbering {
    fn from(MoveNumbering { zero_based, pairs }: MoveNumbering) -> Self {
        Self { zero_based, pairs }
    }
}

#[derive(Clone, Copy, clap::Args)]
pub struct First {
    /// Who moved first [default: x]
    #[arg(long, value_name = "MARK", ignore_case = true)]
    first: Option<Mark>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Mark {
    X,
    O,
}

impl From<Mark> for Player {
    fn from(mark: Mark) -> Self {
        match mark {
            Mark::X => Self::X,
            Mark::O => Self::O,
        }
    }
}

impl From<First> for Player {
    fn from(First { first }: First) -> Self {
        first.map_or(Self::X, Self::from)
    }
}
