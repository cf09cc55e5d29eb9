//! The `check` command: someone's solution against every case of a judge's problem.

mod case;
mod findings;
mod one_run;
mod process;
mod report;
mod run;
mod separate_runs;
mod solution;
mod strays;

use std::{ffi::OsString, num::NonZeroUsize, process::ExitCode, thread, time::Duration};

use anyhow::{Result, bail};

use self::{case::Problem, findings::Findings, solution::Solution};
use crate::{
    interrupt::{self, Interrupt},
    output::Output,
    progress::Progress,
    report::Usage,
};

/// Each run holds a few descriptors, of which a process may have as few as 256.
const MAX_THREADS: usize = 32;

#[derive(clap::Args)]
pub struct Args {
    /// The problem that the program solves
    problem: Problem,
    /// For replay: all 549,946 legal games, not one for each move of each position
    #[arg(long)]
    all: bool,
    /// The longest that one run may take
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    timeout: Duration,
    /// The most runs at once [default: one for each core]
    #[arg(short = 'j', long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Do not stop after 20 failed runs
    #[arg(long)]
    keep_going: bool,
    /// The program and its arguments, started with no shell
    #[arg(last = true, required = true, value_name = "PROGRAM")]
    command: Vec<OsString>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a number of seconds above 0")
}

pub fn run(args: &Args) -> Result<ExitCode> {
    if args.all && args.problem != Problem::Replay {
        bail!(Usage("--all is only for replay; the other problems always get every case".into()));
    }
    let findings = interrupt::defer(|interrupt| examine(args, interrupt))??;
    let printed = Output::print(|out| report::write(args.problem, &findings, out));
    if findings.smallest.is_none() {
        return printed;
    }
    // A reader that leaves early, as `head` does, must not turn a failure into a success.
    _ = printed.inspect_err(|error| _ = crate::report::failure(error));
    Ok(ExitCode::FAILURE)
}

fn examine(args: &Args, interrupt: &Interrupt) -> Result<Findings> {
    let cases = args.problem.cases(args.all);
    let is_one_run = args.problem == Problem::Validate;
    let progress = Progress::runs((!is_one_run).then_some(cases.len() as u64));
    let threads = args.threads.or_else(|| thread::available_parallelism().ok());
    let threads = threads.map_or(1, NonZeroUsize::get).min(MAX_THREADS);

    let solution = Solution::new(args.problem, &args.command, interrupt, &progress);
    // `strays` needs the main thread to start no program.
    let work = || match args.problem {
        Problem::Validate => one_run::examine(&solution, &cases, args.timeout),
        _ => separate_runs::examine(&solution, &cases, args.timeout, threads, args.keep_going),
    };
    thread::scope(|scope| scope.spawn(work).join().expect("no run panics"))
}
