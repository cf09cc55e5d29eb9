//! The `tictable` tool, which is a thin client of the library.
//!
//! A command line comes in. Answers go to standard output or a file, messages go to standard error,
//! and the exit code is 0 for success, 1 for a failure and 2 for a misuse.
//!
//! Each command is in [`commands`] with its own arguments, and [`options`] has the arguments that
//! several share. [`os`] has files, gzip, processes and signals. Imports point in that order.

#![cfg_attr(not(unix), allow(unused, reason = "some code serves only `check` and signals"))]

mod answer;
mod commands;
mod cows;
mod messages;
mod options;
mod os;
mod progress;
mod words;

use std::{io::Write, process::ExitCode};

use clap::{CommandFactory, Parser};

use crate::{commands::Command, os::output::Output};

/// Tic-tac-toe, solved at compile time
///
/// Cells are numbered 1 to 9, row by row from the top left, and X moves first. A board is nine of
/// X, O and . in that order.
#[derive(Parser)]
#[command(version, max_term_width = 100, after_help = "Example:\n  tictable show --moves 519")]
struct CommandLine {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    let result = match CommandLine::try_parse() {
        Ok(command_line) => command_line.command.run(CommandLine::command),
        Err(misuse) if misuse.use_stderr() => messages::escape_arguments(misuse).exit(),
        Err(help) => Output::print(|out| write!(out, "{}", help.render().ansi())),
    };
    result.unwrap_or_else(|error| messages::print_failure(&error))
}
