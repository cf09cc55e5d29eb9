//! The command line.

use std::{num::NonZeroUsize, path::PathBuf};

use clap::{
    ArgGroup, Parser, Subcommand, ValueEnum,
    builder::{PossibleValuesParser, TypedValueParser},
};
use tictable::{
    Board, Engine, Moves, Status,
    batch::{BoardFormat, GameFormat, Symbols},
    rows::{BoardColumn, Column, Format, GameColumn, Rows},
};

use crate::{cows::Cows, report::Usage};

/// Tic-tac-toe, solved at compile time
///
/// Cells are numbered 1 to 9, row by row from the top left, and X moves first. A board is nine of
/// X, O and . in that order.
#[derive(Parser)]
#[command(version, max_term_width = 100, after_help = "Example:\n  tictable show --moves 519")]
pub struct Args {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Say whether some game ends on each board: valid or invalid (Baekjoon 7682)
    #[command(after_help = "Example:\n  echo XO.OX...X | tictable validate")]
    Validate {
        #[command(flatten)]
        files: Files,
        #[command(flatten)]
        boards: Boards,
        #[command(flatten)]
        engine: EngineChoice,
    },
    /// Say where each game stands: 1 X to move, 2 O to move, 3 X won, 4 O won, 5 draw (Baekjoon 26361)
    #[command(after_help = "Example:\n  echo 519 | tictable replay --lines")]
    Replay {
        #[command(flatten)]
        files: Files,
        #[command(flatten)]
        games: Games,
        #[command(flatten)]
        engine: EngineChoice,
    },
    /// Count the cows, then the pairs of cows, that win each board (USACO "Team Tic Tac Toe")
    #[command(after_help = "Example:\n  echo COW/XXO/ABC | tictable teams")]
    Teams {
        #[command(flatten)]
        files: Files,
    },
    /// Run a solution of validate, replay or teams on every case, and show its smallest failure
    #[cfg(unix)]
    #[command(after_help = "Example:\n  tictable check validate -- tictable validate")]
    Check(crate::check::Args),
    /// Write each board's row of the table
    #[command(after_help = "Example:\n  echo .X..O.OXX | tictable probe --columns outcome,best")]
    Probe {
        #[command(flatten)]
        files: Files,
        #[command(flatten)]
        boards: Boards,
        #[command(flatten)]
        rows: RowChoice<BoardColumn>,
    },
    /// Count each game's mistakes against perfect play
    #[command(after_help = "Example:\n  echo 12 | tictable grade --lines")]
    Grade {
        #[command(flatten)]
        files: Files,
        #[command(flatten)]
        games: Games,
        #[command(flatten)]
        rows: RowChoice<GameColumn>,
    },
    /// Write the row of every reachable board, by code
    #[command(after_help = "Example:\n  tictable table --canonical --status draw")]
    Table {
        #[command(flatten)]
        filter: Filter,
        #[command(flatten)]
        rows: RowChoice<BoardColumn>,
        #[command(flatten)]
        to: Destination,
    },
    /// Draw one position, with its verdict and the result of each move
    #[command(after_help = "Example:\n  tictable show .X..O.OXX")]
    #[command(group = ArgGroup::new("position").required(true))]
    Show {
        /// Nine of X, O and . for an empty cell
        #[arg(group = "position", allow_hyphen_values = true)]
        board: Option<Board>,
        /// The moves that lead to the position, as in 519; their mistakes are listed too
        #[arg(long, group = "position")]
        moves: Option<Moves>,
        /// A board of nine cows, as in COWXXOABC: name each cow and pair that wins
        #[arg(long, value_name = "COWS", group = "position")]
        teams: Option<Cows>,
    },
    /// Print the table's totals
    #[command(after_help = "Example:\n  tictable stats --format jsonl")]
    Stats {
        /// Tables to read, or a JSON object for each total
        #[arg(long, default_value = "text")]
        format: StatsFormat,
    },
    /// Write an offline web page for clicking through the game
    #[command(after_help = "Example:\n  tictable explore -o explore.html")]
    Explore {
        #[command(flatten)]
        to: Destination,
    },
    /// Write an input file, at random or exhaustively
    #[command(after_help = "Example:\n  tictable generate games --count 1000 --seed 7 --lines")]
    Generate {
        #[command(flatten)]
        request: Request,
        #[command(flatten)]
        to: Destination,
    },
    /// Write a script of shell completions
    #[command(after_help = "Example:\n  tictable completions bash > tictable.bash")]
    Completions {
        /// The shell that will run it
        shell: clap_complete::Shell,
    },
}

#[derive(clap::Args)]
pub struct Destination {
    /// Write to FILE, which appears whole or stays as it was
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Files {
    /// The files to read, in order; - is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    pub inputs: Vec<PathBuf>,
    #[command(flatten)]
    pub to: Destination,
    /// The most threads to use [default: one for each core]
    #[arg(short = 'j', long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// Answer a bad record with `error`, go on, and exit 1 at the end
    #[arg(long)]
    pub keep_going: bool,
}

#[derive(clap::Args)]
pub struct Boards {
    /// The symbols for X, O and an empty cell, as in 1,2,0 or -1,1,0; EMPTY may be blank
    #[arg(long, value_name = "X,O,EMPTY", allow_hyphen_values = true)]
    cells: Option<Symbols>,
    /// The column, from 1, where the board starts in a wider row
    #[arg(long, value_name = "N")]
    column: Option<NonZeroUsize>,
}

impl From<Boards> for BoardFormat {
    fn from(Boards { cells, column }: Boards) -> Self {
        Self { symbols: cells.unwrap_or_default(), column }
    }
}

#[derive(Clone, Copy, clap::Args)]
pub struct Games {
    /// Each line is a game, with no count: 519, 5 1 9, 5,1,9 or [5, 1, 9]
    #[arg(long)]
    pub lines: bool,
    /// Cells are 0 to 8
    #[arg(long)]
    pub zero_based: bool,
}

impl From<Games> for GameFormat {
    fn from(Games { lines, zero_based }: Games) -> Self {
        Self { lines, zero_based }
    }
}

#[derive(clap::Args)]
pub struct EngineChoice {
    /// The table's flat view, a hash-map probe, or the rules with no table; all answer alike
    #[arg(long, default_value = "flat", value_parser = one_of(&Engine::ALL, Engine::name))]
    pub engine: Engine,
}

#[derive(clap::Args)]
pub struct RowChoice<C: Column> {
    /// CSV with a header, or a JSON object on each line
    #[arg(long, default_value = "csv", value_parser = one_of(&Format::ALL, Format::name))]
    format: Format,
    /// The columns to write, in order [default: all]
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = one_of(C::ALL, C::name))]
    columns: Option<Vec<C>>,
    /// Leave out the CSV header
    #[arg(long)]
    no_header: bool,
}

impl<C: Column> From<RowChoice<C>> for Rows<C> {
    fn from(RowChoice { format, columns, no_header }: RowChoice<C>) -> Self {
        Self::new(format, columns.as_deref().unwrap_or(C::ALL)).header(!no_header)
    }
}

#[derive(clap::Args)]
pub struct Filter {
    /// Include unreachable boards: all 19,683
    #[arg(long)]
    pub all: bool,
    /// Keep one board of each symmetry class
    #[arg(long)]
    pub canonical: bool,
    /// Keep the boards with these statuses
    #[arg(long, value_name = "S,..", value_delimiter = ',')]
    #[arg(value_parser = one_of(&Status::ALL, Status::name))]
    pub status: Vec<Status>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum StatsFormat {
    Text,
    Jsonl,
}

#[derive(clap::Args)]
#[command(group = ArgGroup::new("amount").required(true))]
pub struct Request {
    /// The records to write
    pub kind: Kind,
    /// Write N records at random
    #[arg(long, value_name = "N", group = "amount")]
    pub count: Option<usize>,
    /// The same seed gives the same records
    #[arg(long, value_name = "S", default_value_t = 0, conflicts_with = "all")]
    pub seed: u64,
    /// Write all 19,683 boards, all 255,168 complete games, or all 21,147 patterns of cows
    #[arg(long, group = "amount")]
    all: bool,
    #[command(flatten)]
    pub games: Games,
}

impl Request {
    pub fn check(&self) -> Result<(), Usage> {
        if self.kind != Kind::Games && (self.games.lines || self.games.zero_based) {
            Err(Usage("--lines and --zero-based are only for games".into()))
        } else {
            Ok(())
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Kind {
    /// Half final boards, and half any board
    Boards,
    /// Half complete games, and half cut short
    Games,
    /// Boards of two to nine cows
    Teams,
}

/// Parses a value of a library enum, which cannot derive `ValueEnum`, by its name.
fn one_of<T: Copy + Send + Sync>(
    values: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let find = move |text: String| values.iter().copied().find(|&value| name(value) == text);
    let names = PossibleValuesParser::new(values.iter().copied().map(name));
    names.try_map(move |text| find(text).ok_or("no such value"))
}
