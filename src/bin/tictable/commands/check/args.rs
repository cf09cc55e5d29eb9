//! The arguments of `check`.
//!
//! They name a judge's problem and the program that solves it, and set the limits of the runs.

use std::{ffi::OsString, num::NonZeroUsize, time::Duration};

use crate::options::seconds;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tictable check validate -- tictable validate")]
pub struct CheckArgs {
    /// The problem that the program solves
    pub problem: Problem,
    /// For replay and teams: stop after the first 300 runs, which hold every kind of case
    #[arg(long)]
    pub quick: bool,
    /// For replay: all 549,946 legal games, not one for each move of each position
    #[arg(long)]
    pub all: bool,
    /// The longest that one run may take [default: 5, or 60 for validate]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// For replay and teams: the most runs at once [default: one for each core]
    #[arg(short = 'j', long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// For replay and teams: do not stop after 20 failed runs
    #[arg(long)]
    pub keep_going: bool,
    /// The program and its arguments, started with no shell
    #[arg(last = true, required = true, value_name = "PROGRAM")]
    pub command: Vec<OsString>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Problem {
    /// Baekjoon 7682: all 19,683 boards, in one run
    Validate,
    /// Baekjoon 26361: 16,168 games, one run each
    Replay,
    /// USACO "Team Tic Tac Toe": 21,147 boards, one run each
    Teams,
}
