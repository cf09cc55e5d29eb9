//! The `tictable` command.

#![cfg_attr(not(unix), allow(unused, reason = "some code serves only `check` and signals"))]

mod answer;
mod args;
mod commands;
mod cows;
mod os;
mod progress;
mod report;
mod words;

use std::{io::Write, process::ExitCode};

use anyhow::Result;
use args::{Args, Command};
use clap::{CommandFactory, Parser};
#[cfg(unix)]
use commands::check;
use commands::{audit, explore, generate, show, stats, table};
use os::output::Output;
use report::Usage;
use tictable::{
    Moves,
    batch::Batch,
    rows::{BoardColumn, Column, GameColumn},
};
use words::Sides;

fn main() -> ExitCode {
    let result = match Args::try_parse() {
        Ok(args) => run(args.command),
        Err(error) if error.use_stderr() => report::escape_arguments(error).exit(),
        Err(help) => Output::print(|out| write!(out, "{}", help.render().ansi())),
    };
    result.unwrap_or_else(|error| report::failure(&error).into())
}

fn run(command: Command) -> Result<ExitCode> {
    let (batch, files) = match command {
        Command::Validate { files, boards, engine } => {
            (Batch::validate(boards.into(), engine.engine), files)
        }
        Command::Replay { files, games, engine } => {
            (Batch::replay(games.into(), engine.engine), files)
        }
        Command::Teams { files } => (Batch::teams(), files),
        Command::Probe { files, boards, judged_move, numbering, kept, rows } => {
            let rows = rows.board_rows(judged_move.is_some(), "--move", &files.to)?;
            let (format, rows) = (boards.into(), rows.keep(kept.try_into()?));
            match judged_move {
                Some(column) => (Batch::probe_moves(format, column, numbering.into(), rows), files),
                None => (Batch::probe(format, rows), files),
            }
        }
        Command::Grade { files, games, each_move: false, kept, rows } => {
            let rows =
                rows.rows(GameColumn::DEFAULT, GameColumn::ALL, "needs --each-move", &files.to)?;
            (Batch::grade(games.into(), rows.keep(kept.try_into()?)), files)
        }
        Command::Grade { files, games, each_move: true, kept, rows } => {
            let otherwise = "is about a whole game, and --each-move writes moves";
            let rows =
                rows.rows(BoardColumn::OF_GAME_MOVE, BoardColumn::ALL, otherwise, &files.to)?;
            (Batch::grade_moves(games.into(), rows.keep(kept.try_into()?)), files)
        }
        Command::Table { filter, rows, to } => {
            let rows = rows.board_rows(filter.each_move, "--each-move", &to)?;
            return Output::fill(to, |out| table::write(&filter, &rows, out));
        }
        #[cfg(unix)]
        Command::Check(args) => return check::run(&args),
        Command::Show { teams: Some(text), .. } => {
            let cows = show::read(&text, str::parse)?;
            return Output::print(|out| show::teams(cows, out));
        }
        Command::Show { moves: Some(text), numbering, first, .. } => {
            let moves = Moves::parse_with(&text, numbering.into()).map_err(|error| {
                Usage(format!(
                    "invalid value {text:?} for --moves: {error}; see also --zero-based and --pairs"
                ))
            })?;
            let sides = Sides { first: first.into() };
            tictable::replay(&moves).map_err(|illegal| sides.named(illegal))?;
            return Output::print(|out| show::game(&moves, sides, out));
        }
        Command::Show { board, code, first, .. } => {
            let sides = Sides { first: first.into() };
            let board = match code {
                Some(board) => board,
                None => show::read(&board.unwrap_or_default(), show::paste::board)?,
            };
            return Output::print(|out| show::board(sides.named(board), sides, out));
        }
        Command::Audit(args) => return audit::run(args),
        Command::Stats { format } => return Output::print(|out| stats::write(format, out)),
        Command::Explore { to } => return Output::fill(to, |out| explore::write(out)),
        Command::Generate { request, to } => {
            request.check()?;
            return Output::fill(to, |out| generate::write(&request, out));
        }
        Command::Completions { shell } => {
            // `generate` panics if a write fails, so it gets a buffer.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Args::command(), "tictable", &mut script);
            return Output::print(|out| out.write_all(&script));
        }
    };
    answer::run(batch, files)
}
