//! The arguments of `audit`.

use std::{ffi::OsString, time::Duration};

use clap::ArgGroup;
use tictable::batch::Selector;

use super::{
    Files, TextFormat,
    check::seconds,
    input::{Boards, Mark, MoveNumbering},
};

#[derive(clap::Args)]
#[command(group = ArgGroup::new("player").required(true))]
pub struct Audit {
    #[command(flatten)]
    pub files: Files,
    #[command(flatten)]
    pub boards: Boards,
    /// The player is in the files, and may play the cells in this column
    #[arg(long = "move", value_name = "COLUMN", group = "player")]
    pub moves: Option<Selector>,
    /// The player is in the files, and plays the empty cells with the highest score in this column
    #[arg(long, value_name = "COLUMN", group = "player")]
    pub scores: Option<Selector>,
    #[command(flatten)]
    pub numbering: MoveNumbering,
    /// Audit one side only
    #[arg(long, value_name = "MARK", ignore_case = true)]
    pub side: Option<Mark>,
    /// A report to read, or a JSON object for each side [default: text, or jsonl for -o NAME.jsonl]
    #[arg(long)]
    pub format: Option<TextFormat>,
    /// The longest that the program may take for all its answers
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "60")]
    #[arg(conflicts_with_all = ["moves", "scores"])]
    pub timeout: Duration,
    /// The player is this program. It reads lines such as `XO..X.... O`, and writes a cell for each
    #[arg(last = true, value_name = "PROGRAM", group = "player")]
    #[arg(conflicts_with_all = ["inputs", "cells", "column", "turn", "skip", "input_header", "keep_going", "threads"])]
    pub command: Vec<OsString>,
}
