//! The `grade` command: files of games come in, and a row goes out for each game, with its count of
//! mistakes. With `--each-move`, a row goes out for each move.

use std::process::ExitCode;

use anyhow::Result;
use tictable::{
    batch::Batch,
    rows::{BoardColumn, Column, GameColumn},
};

use crate::{
    answer,
    options::{FileOptions, GameOptions, KeepOption, RowOptions, offer_columns},
};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo 12 | tictable grade --lines")]
#[command(mut_arg("columns", offer_columns(GameColumn::ALL, BoardColumn::ALL)))]
pub struct GradeArgs {
    #[command(flatten)]
    files: FileOptions,
    #[command(flatten)]
    games: GameOptions,
    /// Write a row for each move, with the columns of its board
    #[arg(long)]
    each_move: bool,
    #[command(flatten)]
    kept: KeepOption,
    #[command(flatten)]
    rows: RowOptions,
}

pub fn run(args: GradeArgs) -> Result<ExitCode> {
    let to = &args.files.to;
    let batch = if args.each_move {
        let refusal = "is about a whole game, and --each-move writes moves";
        let rows = args.rows.rows(BoardColumn::OF_GAME_MOVE, BoardColumn::ALL, refusal, to)?;
        Batch::grade_moves(args.games.into(), rows.keep(args.kept.try_into()?))
    } else {
        let rows = args.rows.rows(GameColumn::DEFAULT, GameColumn::ALL, "needs --each-move", to)?;
        Batch::grade(args.games.into(), rows.keep(args.kept.try_into()?))
    };
    answer::run(batch, args.files)
}
