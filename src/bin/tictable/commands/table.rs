//! The `table` command, which exports the solved game.
//!
//! It reads no input. Out goes a row for each board that passes the filters, in the order of the
//! boards' codes, or with `--each-move` a row for each legal move on those boards.

use std::{io::Write, process::ExitCode};

use anyhow::Result;
use tictable::{Board, Status};

use crate::{
    options::{BOARD_AND_MOVE_COLUMNS, Destination, RowOptions, offer_columns, one_of},
    os::output::Output,
};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tictable table --canonical --status draw")]
#[command(mut_arg("columns", offer_columns(&[], BOARD_AND_MOVE_COLUMNS)))]
pub struct TableArgs {
    /// Include unreachable boards: all 19,683
    #[arg(long)]
    all: bool,
    /// Keep one board of each symmetry class
    #[arg(long)]
    canonical: bool,
    /// Write a row for each legal move of each position, with its grade and result
    #[arg(long, conflicts_with = "all")]
    each_move: bool,
    /// Keep the boards with these statuses
    #[arg(long, value_name = "S,..", value_delimiter = ',')]
    #[arg(value_parser = one_of(&Status::ALL, Status::name))]
    status: Vec<Status>,
    #[command(flatten)]
    rows: RowOptions,
    #[command(flatten)]
    to: Destination,
}

impl TableArgs {
    fn keeps(&self, board: Board) -> bool {
        let has_wanted_status = if self.status.is_empty() {
            self.all || board.status() != Status::Unreachable
        } else {
            self.status.contains(&board.status())
        };
        let has_wanted_form = || !self.canonical || board.canonical() == board;
        has_wanted_status && has_wanted_form()
    }
}

pub fn run(args: TableArgs) -> Result<ExitCode> {
    let rows = args.rows.board_rows(args.each_move, "--each-move", &args.to)?;
    let mut text = Vec::new();
    rows.write_header(&mut text);
    for board in Board::all().filter(|&board| args.keeps(board)) {
        if !args.each_move {
            rows.write(board, &mut text);
        } else if let Some(position) = board.position() {
            for cell in position.legal_moves().iter() {
                rows.write_move(board, cell, &mut text);
            }
        }
    }
    Output::fill(args.to.path(), |out| out.write_all(&text))
}
