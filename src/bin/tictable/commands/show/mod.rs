//! The `show` command, which explains one position to a person.
//!
//! A pasted board, a code, a list of moves or a board of cows comes in. [`paste`] reads the first
//! of those, and [`describe`] writes the drawing and the verdict that go out.

pub mod describe;
mod paste;

use std::{
    io::{self, Read},
    process::ExitCode,
};

use anyhow::{Context, Result, ensure};
use clap::ArgGroup;
use tictable::{Board, Moves, Numbering};

use crate::{
    messages::UsageError,
    options::{FirstOption, NumberingOptions},
    os::output::Output,
    words::Sides,
};

/// Standard input must be shorter than this many bytes, so that an endless one is refused.
const MAX_INPUT: u64 = 1024 * 1024;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tictable show .X..O.OXX")]
#[command(group = ArgGroup::new("position").required(true))]
#[command(mut_group("numbering", |group| group.conflicts_with_all(["board", "code", "teams"])))]
pub struct ShowArgs {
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
    numbering: NumberingOptions,
    #[command(flatten)]
    first: FirstOption,
    /// A board of nine cows, as in COWXXOABC: name each cow and pair that wins
    #[arg(long, value_name = "COWS", group = "position")]
    teams: Option<String>,
}

pub fn run(args: ShowArgs) -> Result<ExitCode> {
    let sides = Sides { first: args.first.into() };
    if let Some(text) = args.teams {
        let cows = read(&text, str::parse)?;
        return Output::print(|out| describe::teams(cows, out));
    }
    if let Some(text) = args.moves {
        let moves = parse_moves(&text, args.numbering.into())?;
        tictable::replay(&moves).map_err(|illegal| sides.named(illegal))?;
        return Output::print(|out| describe::game(&moves, sides, out));
    }
    let board = match args.board {
        Some(text) => read(&text, paste::board)?,
        None => args.code.expect("the arguments require a position"),
    };
    Output::print(|out| describe::board(sides.named(board), sides, out))
}

fn board_of_code(text: &str) -> Result<Board, &'static str> {
    text.parse().ok().and_then(Board::from_code).ok_or("codes run from 0 to 19682")
}

fn parse_moves(text: &str, numbering: Numbering) -> Result<Moves, UsageError> {
    Moves::parse_with(text, numbering).map_err(|error| {
        UsageError(format!(
            "invalid value {text:?} for --moves: {error}; see also --zero-based and --pairs"
        ))
    })
}

/// Parses `argument`, or standard input if the argument is `-`.
fn read<T>(argument: &str, parse: fn(&str) -> Result<T>) -> Result<T> {
    if argument != "-" {
        return parse(argument).context(UsageError(format!("invalid value {argument:?}")));
    }
    let text = io::read_to_string(io::stdin().take(MAX_INPUT)).context("cannot read <stdin>")?;
    ensure!((text.len() as u64) < MAX_INPUT, "<stdin>: too long for one board");
    let without_byte_order_mark = text.trim_start_matches('\u{feff}');
    parse(without_byte_order_mark).context("<stdin>")
}
