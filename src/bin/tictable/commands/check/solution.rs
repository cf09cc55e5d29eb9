//! A solution, run as its judge would run it.
//!
//! Some cases come in. They are written in the judge's format and given to the program, within the
//! problem's limits of time and output. The finished [`SolutionRun`] goes out.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::{
    args::{CheckArgs, Problem},
    case::Case,
    folder::PrivateFolder,
    solution_run::SolutionRun,
};
use crate::os::runner::{Job, Runner};

/// A run may write this many bytes, and [`OUTPUT_PER_CASE`] more for each case.
const SPARE_OUTPUT: u64 = 64 * 1024;
const OUTPUT_PER_CASE: u64 = 64;
/// A failed input is run again this often, unless that takes longer than [`RERUN_TIME`].
const RERUNS: usize = 10;
const RERUN_TIME: Duration = Duration::from_secs(2);

/// One worker's way to run the program. Workers cannot share one, as it holds a working folder.
pub struct Solution<'a> {
    problem: Problem,
    runner: &'a Runner<'a>,
    /// Only `teams` has one, for USACO's two files.
    folder: Option<PrivateFolder>,
    pub timeout: Duration,
}

impl<'a> Solution<'a> {
    pub fn new(args: &CheckArgs, runner: &'a Runner) -> Result<Self> {
        let folder = match args.problem {
            Problem::Teams => {
                Some(PrivateFolder::create().context("cannot make a temporary folder")?)
            }
            Problem::Validate | Problem::Replay => None,
        };
        let seconds = if args.problem == Problem::Validate { 60 } else { 5 };
        let timeout = args.timeout.unwrap_or(Duration::from_secs(seconds));
        Ok(Self { problem: args.problem, runner, folder, timeout })
    }

    pub fn run(&self, cases: &[Case]) -> Result<SolutionRun> {
        self.run_within(self.timeout, cases)
    }

    pub fn run_within(&self, timeout: Duration, cases: &[Case]) -> Result<SolutionRun> {
        let input = &self.problem.input(cases);
        let max_output = SPARE_OUTPUT + OUTPUT_PER_CASE * cases.len() as u64;
        let mut job = Job { input, timeout, max_output, folder: None, output_file: None };
        if let Some(folder) = &self.folder {
            folder.prepare(input).context("cannot write a temporary file")?;
            job.folder = Some(&folder.path);
            job.output_file = Some(&folder.output_file);
        }
        Ok(SolutionRun { cases: cases.to_vec(), execution: self.runner.run(&job)? })
    }

    /// Whether the input of `failure` fails on every rerun, and at the same answer.
    pub fn repeats(&self, failure: &SolutionRun) -> Result<bool> {
        let started = Instant::now();
        for _ in 0..RERUNS {
            let rerun = self.run(&failure.cases)?;
            if !rerun.has_failed() || rerun.first_wrong_word() != failure.first_wrong_word() {
                return Ok(false);
            }
            if started.elapsed() >= RERUN_TIME {
                break;
            }
        }
        Ok(true)
    }
}
