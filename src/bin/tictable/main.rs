//! The `tictable` command.

#![cfg_attr(not(unix), allow(unused, reason = "some code serves only `check` and signals"))]

mod answer;
mod args;
#[cfg(unix)]
mod check;
mod cows;
mod explore;
mod generate;
mod gzip;
mod interrupt;
mod output;
mod pipe;
mod progress;
mod report;
mod show;
mod stats;
mod table;
mod words;

use std::{io::Write, process::ExitCode};

use anyhow::Result;
use args::{Args, Command};
use clap::{CommandFactory, Parser};
use output::Output;
use tictable::batch::Batch;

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
        Command::Probe { files, boards, rows } => (Batch::probe(boards.into(), rows.into()), files),
        Command::Grade { files, games, rows } => (Batch::grade(games.into(), rows.into()), files),
        Command::Table { filter, rows, to } => {
            return Output::fill(to, |out| table::write(&filter, &rows.into(), out));
        }
        #[cfg(unix)]
        Command::Check(args) => return check::run(&args),
        Command::Show { teams: Some(cows), .. } => {
            return Output::print(|out| show::teams(cows, out));
        }
        Command::Show { moves: Some(moves), .. } => {
            tictable::replay(&moves)?;
            return Output::print(|out| show::game(&moves, out));
        }
        Command::Show { board, .. } => {
            return Output::print(|out| show::board(board.unwrap_or_default(), out));
        }
        Command::Stats { format } => return Output::print(|out| stats::write(format, out)),
        Command::Explore { to } => return Output::fill(to, explore::write),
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
