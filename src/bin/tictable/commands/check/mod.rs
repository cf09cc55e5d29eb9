//! The `check` command, which runs someone's solution on every case of a judge's problem.
//!
//! A problem and a program come in, and a report of one screen goes out. On the way:
//!
//! 1. [`case`] lists the cases with their right answers, and [`order`] puts a sample of them first.
//! 2. [`one_run`] gives them all to one run, as the judge of `validate` does. [`separate_runs`]
//!    starts the program for each, as the other judges do.
//! 3. [`solution`] makes each run, and [`solution_run`] compares its output with the right answer.
//! 4. [`findings`] counts the failures and keeps the smallest, for [`report`] to show.

mod args;
mod case;
mod findings;
mod folder;
mod one_run;
mod order;
mod report;
mod separate_runs;
mod solution;
mod solution_run;

use std::{num::NonZeroUsize, process::ExitCode, thread};

use anyhow::{Result, ensure};

pub use self::args::CheckArgs;
use self::{args::Problem, findings::CheckFindings, solution::Solution};
use crate::{
    messages::{self, UsageError},
    os::{
        interrupt::{self, Interrupt},
        output::Output,
        runner::Runner,
    },
    progress::ProgressMeter,
};

/// The check stops after this many failed runs, unless it has `--keep-going`.
const MAX_FAILURES: usize = 20;
/// The most runs at once. Each holds a few descriptors, and a process may have as few as 256.
const MAX_THREADS: usize = 32;

pub fn run(args: &CheckArgs) -> Result<ExitCode> {
    let misuse = "--all is only for replay; the other problems always get every case";
    ensure!(!args.all || args.problem == Problem::Replay, UsageError(misuse.into()));
    interrupt::defer(|interrupt| {
        let findings = examine(args, interrupt)?;
        let printed = Output::print(|out| report::write(args.problem, &findings, out));
        if findings.smallest.is_none() {
            return printed;
        }
        // A reader that leaves early, as `head` does, must not turn a failure into a success.
        if let Err(error) = printed {
            messages::print_failure(&error);
        }
        Ok(ExitCode::FAILURE)
    })?
}

/// Runs the solution on the cases. After an interrupt, returns what was found until then.
fn examine(args: &CheckArgs, interrupt: &Interrupt) -> Result<CheckFindings> {
    let cases = args.problem.cases(args.all);
    let mut findings = CheckFindings { cases: cases.len(), ..CheckFindings::default() };
    let result = if args.problem == Problem::Validate {
        let progress = ProgressMeter::runs(None);
        let runner = Runner::new(&args.command, interrupt, &progress);
        one_run::examine(&Solution::new(args, &runner)?, &cases, &mut findings)
    } else {
        let mut order = order::sample_first(&cases);
        if args.quick {
            order.truncate(order::SAMPLE_LEN);
        }
        if !args.keep_going {
            findings.max_failures = Some(MAX_FAILURES);
        }
        let progress = ProgressMeter::runs(Some(order.len() as u64));
        let runner = Runner::new(&args.command, interrupt, &progress);
        let solutions = (0..worker_count(args)).map(|_| Solution::new(args, &runner));
        let solutions = solutions.collect::<Result<Vec<_>>>()?;
        separate_runs::examine(&solutions, &cases, &order, &progress, &mut findings)
    };
    match result {
        Err(error) if !interrupt.is_pending() => Err(error),
        _ => Ok(findings),
    }
}

fn worker_count(args: &CheckArgs) -> usize {
    let wanted = args.threads.or_else(|| thread::available_parallelism().ok());
    wanted.map_or(1, NonZeroUsize::get).min(MAX_THREADS)
}
