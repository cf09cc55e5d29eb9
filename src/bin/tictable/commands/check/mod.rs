//! The `check` command: someone's solution against every case of a judge's problem.

pub mod args;
mod case;
mod findings;
mod folder;
mod one_run;
mod order;
mod report;
mod run;
mod separate_runs;
mod solution;

use std::{num::NonZeroUsize, process::ExitCode, thread};

use anyhow::{Result, ensure};

use self::{
    args::{Check, Problem},
    findings::Findings,
    solution::Solution,
};
use crate::{
    os::{
        interrupt::{self, Interrupt},
        output::Output,
        runner::Runner,
    },
    progress::Progress,
    report::Usage,
};

const MAX_FAILURES: usize = 20;
/// Each run holds a few descriptors, of which a process may have as few as 256.
const MAX_THREADS: usize = 32;

pub fn run(args: &Check) -> Result<ExitCode> {
    let misuse = "--all is only for replay; the other problems always get every case";
    ensure!(!args.all || args.problem == Problem::Replay, Usage(misuse.into()));
    interrupt::defer(|interrupt| {
        let findings = examine(args, interrupt)?;
        let printed = Output::print(|out| report::write(args.problem, &findings, out));
        if findings.smallest.is_none() {
            return printed;
        }
        // A reader that leaves early, as `head` does, must not turn a failure into a success.
        _ = printed.inspect_err(|error| _ = crate::report::failure(error));
        Ok(ExitCode::FAILURE)
    })?
}

/// After an interrupt, returns what was found until then.
fn examine(args: &Check, interrupt: &Interrupt) -> Result<Findings> {
    let cases = args.problem.cases(args.all);
    let runs = if args.quick { order::SAMPLE_LEN } else { cases.len() };
    let is_one_run = args.problem == Problem::Validate;
    let progress = Progress::runs((!is_one_run).then_some(runs as u64));
    let runner = Runner::new(&args.command, interrupt, &progress);

    let mut findings = Findings { cases: cases.len(), ..Findings::default() };
    let result = if is_one_run {
        one_run::examine(&Solution::new(args, &runner)?, &cases, &mut findings)
    } else {
        let threads = args.threads.or_else(|| thread::available_parallelism().ok());
        let threads = threads.map_or(1, NonZeroUsize::get).min(MAX_THREADS);
        let solutions = (0..threads).map(|_| Solution::new(args, &runner));
        let solutions = solutions.collect::<Result<Vec<_>>>()?;
        let order = &order::sample_first(&cases)[..runs];
        findings.max_failures = (!args.keep_going).then_some(MAX_FAILURES);
        separate_runs::examine(&solutions, &cases, order, &progress, &mut findings)
    };
    match result {
        Err(error) if !interrupt.is_pending() => Err(error),
        _ => Ok(findings),
    }
}
