//! A solution, run as its judge would run it.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::{
    args::{Check, Problem},
    case::Case,
    folder::PrivateFolder,
    run::Run,
};
use crate::os::runner::{Job, Runner};

/// A run may write this much, and [`OUTPUT_PER_CASE`] for each case.
const SPARE_OUTPUT: u64 = 64 * 1024;
const OUTPUT_PER_CASE: u64 = 64;
/// A failure is run again this often, or for this long if that is less.
const RERUNS: usize = 10;
const RERUN_TIME: Duration = Duration::from_secs(2);

/// Each thread needs its own.
pub struct Solution<'a> {
    problem: Problem,
    runner: &'a Runner<'a>,
    folder: Option<PrivateFolder>,
    pub timeout: Duration,
}

impl<'a> Solution<'a> {
    pub fn new(args: &Check, runner: &'a Runner) -> Result<Self> {
        let folder = (args.problem == Problem::Teams).then(PrivateFolder::create).transpose();
        let folder = folder.context("cannot make a temporary folder")?;
        let seconds = if args.problem == Problem::Validate { 60 } else { 5 };
        let timeout = args.timeout.unwrap_or(Duration::from_secs(seconds));
        Ok(Self { problem: args.problem, runner, folder, timeout })
    }

    pub fn run(&self, cases: &[Case]) -> Result<Run> {
        self.run_within(self.timeout, cases)
    }

    pub fn run_within(&self, timeout: Duration, cases: &[Case]) -> Result<Run> {
        let input = &self.problem.input(cases);
        let max_output = SPARE_OUTPUT + OUTPUT_PER_CASE * cases.len() as u64;
        let mut job = Job { input, timeout, max_output, folder: None, output_file: None };
        if let Some(folder) = &self.folder {
            folder.prepare(input).context("cannot write a temporary file")?;
            job.folder = Some(&folder.path);
            job.output_file = Some(&folder.output_file);
        }
        Ok(Run { cases: cases.to_vec(), execution: self.runner.run(&job)? })
    }

    /// Whether the input of `failure` fails on every rerun, and at the same answer.
    pub fn repeats(&self, failure: &Run) -> Result<bool> {
        let started = Instant::now();
        for _ in (0..RERUNS).take_while(|&done| done == 0 || started.elapsed() < RERUN_TIME) {
            let rerun = self.run(&failure.cases)?;
            if !rerun.has_failed() || rerun.first_wrong_word() != failure.first_wrong_word() {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
