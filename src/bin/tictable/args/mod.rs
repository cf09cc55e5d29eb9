//! The command line.

pub mod input;
mod rows;

use std::time::Duration;

use clap::{ArgGroup, Parser, Subcommand, ValueEnum};
pub use input::{Destination, Files};
use tictable::{
    Board, Engine, Status,
    batch::Selector,
    rows::{BoardColumn, Column, GameColumn},
};

use self::{
    input::{Boards, First, Games, MoveNumbering},
    rows::{BOARD_COLUMNS, Kept, RowChoice, offer_columns, one_of},
};
#[cfg(unix)]
use crate::commands::check::args::Check;
use crate::{commands::audit::args::Audit, report::Usage};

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
    Check(Check),
    /// Find out whether a player can lose, and show the shortest game in which it does
    #[command(after_help = "Example:\n  tictable table | tictable audit --move best")]
    Audit(Audit),
    /// Write each board's row of the table
    #[command(after_help = "Example:\n  echo .X..O.OXX | tictable probe --columns outcome,best")]
    #[command(mut_group("numbering", |group| group.requires("judged_move")))]
    #[command(mut_arg("columns", offer_columns(&[], BOARD_COLUMNS)))]
    Probe {
        #[command(flatten)]
        files: Files,
        #[command(flatten)]
        boards: Boards,
        /// Judge the move in this column on each board
        #[arg(long = "move", value_name = "COLUMN")]
        judged_move: Option<Selector>,
        #[command(flatten)]
        numbering: MoveNumbering,
        #[command(flatten)]
        kept: Kept,
        #[command(flatten)]
        rows: RowChoice,
    },
    /// Count each game's mistakes against perfect play
    #[command(after_help = "Example:\n  echo 12 | tictable grade --lines")]
    #[command(mut_arg("columns", offer_columns(GameColumn::ALL, BoardColumn::ALL)))]
    Grade {
        #[command(flatten)]
        files: Files,
        #[command(flatten)]
        games: Games,
        /// Write a row for each move, with the columns of its board
        #[arg(long)]
        each_move: bool,
        #[command(flatten)]
        kept: Kept,
        #[command(flatten)]
        rows: RowChoice,
    },
    /// Write the row of every reachable board, by code
    #[command(after_help = "Example:\n  tictable table --canonical --status draw")]
    #[command(mut_arg("columns", offer_columns(&[], BOARD_COLUMNS)))]
    Table {
        #[command(flatten)]
        filter: Filter,
        #[command(flatten)]
        rows: RowChoice,
        #[command(flatten)]
        to: Destination,
    },
    /// Draw one position, with its verdict and the result of each move
    #[command(after_help = "Example:\n  tictable show .X..O.OXX")]
    #[command(group = ArgGroup::new("position").required(true))]
    #[command(mut_group("numbering", |group| group.conflicts_with_all(["board", "code", "teams"])))]
    Show {
        /// Nine of X, O and . for an empty cell, or a pasted grid, list or row; - is standard input
        #[arg(group = "position", allow_hyphen_values = true)]
        board: Option<String>,
        /// The board's base-3 code, from 0 to 19682, as in 11503
        #[arg(long, value_name = "N", group = "position", value_parser = board_of_code)]
        code: Option<Board>,
        /// The moves that lead to the position, as in 519; their mistakes are listed too
        #[arg(long, group = "position")]
        moves: Option<String>,
        #[command(flatten)]
        numbering: MoveNumbering,
        #[command(flatten)]
        first: First,
        /// A board of nine cows, as in COWXXOABC: name each cow and pair that wins
        #[arg(long, value_name = "COWS", group = "position")]
        teams: Option<String>,
    },
    /// Print the table's totals
    #[command(after_help = "Example:\n  tictable stats --format jsonl")]
    Stats {
        /// Tables to read, or a JSON object for each total
        #[arg(long, default_value = "text")]
        format: TextFormat,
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

fn board_of_code(text: &str) -> Result<Board, &'static str> {
    text.parse().ok().and_then(Board::from_code).ok_or("codes run from 0 to 19682")
}

#[derive(clap::Args)]
pub struct EngineChoice {
    /// The table's flat view, a hash-map probe, or the rules with no table; all answer alike
    #[arg(long, default_value = "flat", value_parser = one_of(&Engine::ALL, Engine::name))]
    pub engine: Engine,
}

#[derive(clap::Args)]
pub struct Filter {
    /// Include unreachable boards: all 19,683
    #[arg(long)]
    pub all: bool,
    /// Keep one board of each symmetry class
    #[arg(long)]
    pub canonical: bool,
    /// Write a row for each legal move of each position, with its grade and result
    #[arg(long, conflicts_with = "all")]
    pub each_move: bool,
    /// Keep the boards with these statuses
    #[arg(long, value_name = "S,..", value_delimiter = ',')]
    #[arg(value_parser = one_of(&Status::ALL, Status::name))]
    pub status: Vec<Status>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum TextFormat {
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
    pub games: GameStyle,
}

#[derive(Clone, Copy, clap::Args)]
pub struct GameStyle {
    /// Write each game on one line, with no count
    #[arg(long)]
    pub lines: bool,
    /// Write cells as 0 to 8
    #[arg(long)]
    pub zero_based: bool,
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

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a number of seconds above 0")
}
