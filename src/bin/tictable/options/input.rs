//! The options that say which files to read, and how.
//!
//! The names of the files come in, with options such as `--column`, `--cells` and `--first`. Out go
//! the library's [`BoardFormat`], [`GameFormat`] and [`Numbering`].

use std::{num::NonZeroUsize, path::PathBuf};

use clap::{
    ValueEnum,
    builder::{PossibleValuesParser, TypedValueParser},
};
use tictable::{
    Numbering, Player,
    batch::{BoardFormat, GameFormat, Opener, ParseSelectorError, Selector, Symbols, Turn},
};

use super::Destination;

#[derive(clap::Args)]
pub struct FileOptions {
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
    /// Go on past a bad record, and exit 1 at the end. Its answer is `error`, and an audit leaves it out
    #[arg(long)]
    pub keep_going: bool,
}

#[derive(clap::Args)]
pub struct BoardOptions {
    /// The symbols for X, O and an empty cell, as in 1,2,0 or -1,1,0; EMPTY may be blank, or `number` for a cell's own number
    #[arg(long, value_name = "X,O,EMPTY", allow_hyphen_values = true)]
    cells: Option<Symbols>,
    /// Where the board is, or starts: a name, a number from 1, a range such as c1..c9, a JSON key, or a list of those
    #[arg(long)]
    column: Option<Selector>,
    #[command(flatten)]
    first: FirstOption,
    /// Who is to move on each board: x, o, or the column that says so
    #[arg(long, value_name = "x|o|COLUMN", value_parser = parse_turn, conflicts_with = "first")]
    turn: Option<Turn>,
}

impl BoardOptions {
    /// Who began the games, as far as the options say.
    pub fn opener(&self) -> Opener {
        match (&self.turn, self.first.first) {
            (Some(_), _) => Opener::Either,
            (None, Some(first)) => Opener::Always(first.into()),
            (None, None) => Opener::Unstated,
        }
    }
}

/// Parses the value of `--turn`, which is a mark or else a column.
fn parse_turn(text: &str) -> Result<Turn, ParseSelectorError> {
    text.parse().map(Turn::Mover).or_else(|_| text.parse().map(Turn::Column))
}

impl From<BoardOptions> for BoardFormat {
    fn from(boards: BoardOptions) -> Self {
        let mut format = Self::default();
        format.symbols = boards.cells.unwrap_or_default();
        format.column = boards.column;
        format.turn = boards.turn.unwrap_or(Turn::First(boards.first.into()));
        format
    }
}

#[derive(clap::Args)]
pub struct GameOptions {
    /// Each line is a game, with no count: 519, 5 1 9, 5,1,9 or [5, 1, 9]
    #[arg(long)]
    lines: bool,
    /// Where the moves are: a name, a number from 1, a range such as m1..m9, a JSON key, or a list of those
    #[arg(long)]
    column: Option<Selector>,
    #[command(flatten)]
    numbering: NumberingOptions,
    #[command(flatten)]
    first: FirstOption,
}

impl From<GameOptions> for GameFormat {
    fn from(games: GameOptions) -> Self {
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
pub struct NumberingOptions {
    /// Moves count cells, or rows and columns, from 0; in the output, cells are still 1 to 9
    #[arg(long)]
    zero_based: bool,
    /// Each move is a row and a column: [2, 2], (2, 2) or 2-2
    #[arg(long)]
    pairs: bool,
}

impl From<NumberingOptions> for Numbering {
    fn from(NumberingOptions { zero_based, pairs }: NumberingOptions) -> Self {
        Self { zero_based, pairs }
    }
}

#[derive(Clone, Copy, clap::Args)]
pub struct FirstOption {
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

impl From<FirstOption> for Player {
    fn from(FirstOption { first }: FirstOption) -> Self {
        first.map_or(Self::X, Self::from)
    }
}
