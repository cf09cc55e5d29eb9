//! The arguments of `audit`.
//!
//! They name a player, which is a program or some columns of the files, and say how to read it.
//! Clap refuses the options of one kind of player beside the other kind.

use std::{ffi::OsString, num::NonZeroU32, time::Duration};

use clap::{ArgGroup, ValueEnum};
use tictable::batch::{Selector, Ties};

use crate::options::{BoardOptions, FileOptions, Mark, NumberingOptions, TextFormat, seconds};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tictable table | tictable audit --move best")]
#[command(group = ArgGroup::new("table").multiple(true).args(["moves", "scores", "weights"]))]
#[command(mut_arg("zero_based", |arg| arg.help("Cells, or rows and columns, count from 0, in the text of the report too; in JSON they are 1 to 9")))]
pub struct AuditArgs {
    #[command(flatten)]
    pub files: FileOptions,
    #[command(flatten)]
    pub boards: BoardOptions,
    /// The player is in the files, and plays the cells in this column; beside --scores or --weights, each row is about this one cell
    #[arg(long = "move", value_name = "COLUMN")]
    pub moves: Option<Selector>,
    /// The player is in the files, and plays the empty cell with the highest score in this column
    #[arg(long, value_name = "COLUMN")]
    pub scores: Option<Selector>,
    /// The player is in the files, and plays cells in proportion to the chances or counts in this column
    #[arg(long, value_name = "COLUMN", conflicts_with = "scores")]
    pub weights: Option<Selector>,
    /// The score of an empty cell that its row leaves out, or gives as NaN; -inf means never
    #[arg(long, value_name = "N", value_parser = score, allow_hyphen_values = true)]
    #[arg(requires = "scores", conflicts_with = "weights")]
    pub unscored: Option<f64>,
    /// Under --scores, which cell the player takes among equal ones [default: random]
    #[arg(long, requires = "scores", conflicts_with = "weights")]
    pub ties: Option<TieBreak>,
    /// A board with no row takes the rows of its rotations and reflections
    #[arg(long)]
    pub symmetric: bool,
    #[command(flatten)]
    pub numbering: NumberingOptions,
    /// Audit one side only
    #[arg(long, value_name = "MARK", ignore_case = true)]
    pub side: Option<Mark>,
    /// List every mistake and illegal move that the player can be led to
    #[arg(long)]
    pub mistakes: bool,
    /// A report to read, or a JSON object for each side [default: text, or jsonl for -o NAME.jsonl]
    #[arg(long)]
    pub format: Option<TextFormat>,
    /// How often to ask the program about each position [default: what fits in 5 seconds, from 2 to 100]
    #[arg(long, value_name = "N", value_parser = samples, conflicts_with = "table")]
    pub samples: Option<NonZeroU32>,
    /// The longest that each start of the program may take
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "60")]
    #[arg(conflicts_with = "table")]
    pub timeout: Duration,
    /// The player is this program. It reads lines such as `XO..X.... O`, and writes a cell for each
    #[arg(last = true, value_name = "PROGRAM")]
    #[arg(conflicts_with_all = ["table", "unscored", "ties", "symmetric"])]
    #[arg(conflicts_with_all = ["inputs", "cells", "column", "turn", "skip", "input_header", "keep_going", "threads"])]
    pub command: Vec<OsString>,
}

/// Parses the value of `--samples`.
fn samples(text: &str) -> Result<NonZeroU32, &'static str> {
    text.parse().or(Err("expected a whole number from 1"))
}

/// Parses the value of `--unscored`.
fn score(text: &str) -> Result<f64, &'static str> {
    let score = text.parse::<f64>().ok().filter(|score| !score.is_nan());
    score.ok_or("expected a number, or -inf")
}

#[derive(Clone, Copy, ValueEnum)]
pub enum TieBreak {
    /// The lowest cell, as argmax has it
    First,
    /// Any of them, with equal chances
    Random,
}

impl From<TieBreak> for Ties {
    fn from(tie_break: TieBreak) -> Self {
        match tie_break {
            TieBreak::First => Self::First,
            TieBreak::Random => Self::Random,
        }
    }
}
