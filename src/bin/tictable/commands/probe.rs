//! The `probe` command: files of boards come in, and each board's row of the table goes out. With
//! `--move`, the row also judges a move on that board.

use std::process::ExitCode;

use anyhow::Result;
use tictable::batch::{Batch, Selector};

use crate::{
    answer,
    options::{
        BOARD_AND_MOVE_COLUMNS, BoardOptions, FileOptions, KeepOption, NumberingOptions,
        RowOptions, offer_columns,
    },
};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo .X..O.OXX | tictable probe --columns outcome,best")]
#[command(mut_group("numbering", |group| group.requires("judged_move")))]
#[command(mut_arg("columns", offer_columns(&[], BOARD_AND_MOVE_COLUMNS)))]
pub struct ProbeArgs {
    #[command(flatten)]
    files: FileOptions,
    #[command(flatten)]
    boards: BoardOptions,
    /// Judge the move in this column on each board
    #[arg(long = "move", value_name = "COLUMN")]
    judged_move: Option<Selector>,
    #[command(flatten)]
    numbering: NumberingOptions,
    #[command(flatten)]
    kept: KeepOption,
    #[command(flatten)]
    rows: RowOptions,
}

pub fn run(args: ProbeArgs) -> Result<ExitCode> {
    let rows = args.rows.board_rows(args.judged_move.is_some(), "--move", &args.files.to)?;
    let rows = rows.keep(args.kept.try_into()?);
    let format = args.boards.into();
    let batch = match args.judged_move {
        Some(column) => Batch::probe_moves(format, column, args.numbering.into(), rows),
        None => Batch::probe(format, rows),
    };
    answer::run(batch, args.files)
}
