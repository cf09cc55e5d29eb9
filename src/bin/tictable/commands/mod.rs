//! The commands, each in a module that has its arguments and a function `run`.
//!
//! The parsed command comes in, and its exit code goes out. The doc comments of [`Command`] and of
//! all arguments are the text of `--help`.

mod audit;
#[cfg(unix)]
mod check;
mod completions;
mod explore;
mod generate;
mod grade;
mod probe;
mod replay;
mod show;
mod stats;
mod table;
mod teams;
mod validate;

use std::process::ExitCode;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Say whether some game ends on each board: valid or invalid (Baekjoon 7682)
    Validate(validate::ValidateArgs),
    /// Say where each game stands: 1 X to move, 2 O to move, 3 X won, 4 O won, 5 draw (Baekjoon 26361)
    Replay(replay::ReplayArgs),
    /// Count the cows, then the pairs of cows, that win each board (USACO "Team Tic Tac Toe")
    Teams(teams::TeamsArgs),
    /// Run a solution of validate, replay or teams on every case, and show its smallest failure
    #[cfg(unix)]
    Check(check::CheckArgs),
    /// Find out whether a player can lose, and show the shortest game in which it does
    Audit(audit::AuditArgs),
    /// Write each board's row of the table
    Probe(probe::ProbeArgs),
    /// Count each game's mistakes against perfect play
    Grade(grade::GradeArgs),
    /// Write the row of every reachable board, by code
    Table(table::TableArgs),
    /// Draw one position, with its verdict and the result of each move
    Show(show::ShowArgs),
    /// Print the table's totals
    Stats(stats::StatsArgs),
    /// Write an offline web page for clicking through the game
    Explore(explore::ExploreArgs),
    /// Write an input file, at random or exhaustively
    Generate(generate::GenerateArgs),
    /// Write a script of shell completions
    Completions(completions::CompletionsArgs),
}

impl Command {
    /// Runs the command. `grammar` describes the whole command line, for `completions`.
    pub fn run(self, grammar: fn() -> clap::Command) -> Result<ExitCode> {
        match self {
            Self::Validate(args) => validate::run(args),
            Self::Replay(args) => replay::run(args),
            Self::Teams(args) => teams::run(args),
            #[cfg(unix)]
            Self::Check(args) => check::run(&args),
            Self::Audit(args) => audit::run(args),
            Self::Probe(args) => probe::run(args),
            Self::Grade(args) => grade::run(args),
            Self::Table(args) => table::run(args),
            Self::Show(args) => show::run(args),
            Self::Stats(args) => stats::run(args),
            Self::Explore(args) => explore::run(args),
            Self::Generate(args) => generate::run(args),
            Self::Completions(args) => completions::run(args, grammar()),
        }
    }
}
