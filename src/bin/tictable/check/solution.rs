//! Running someone's program within limits of time and output.

use std::{
    ffi::OsString,
    fs::File,
    io::{self, ErrorKind, Seek, Write},
    path::Path,
    process::Command,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail};

use super::{
    case::{Case, Problem},
    process::Process,
    run::{End, Run},
    strays::Strays,
};
use crate::{
    interrupt::Interrupt,
    progress::Progress,
    report::{self, Usage},
};

/// The output that is kept is this much, and [`OUTPUT_PER_CASE`] for each case. More is a flood.
const SPARE_OUTPUT: usize = 64 * 1024;
const OUTPUT_PER_CASE: usize = 64;

pub struct Solution<'a> {
    problem: Problem,
    command: &'a [OsString],
    interrupt: &'a Interrupt,
    progress: &'a Progress,
    strays: Strays,
}

impl<'a> Solution<'a> {
    pub fn new(
        problem: Problem,
        command: &'a [OsString],
        interrupt: &'a Interrupt,
        progress: &'a Progress,
    ) -> Self {
        Self { problem, command, interrupt, progress, strays: Strays::adopt() }
    }

    /// Runs the program once, and ends whatever it started.
    pub fn run(&self, cases: &[Case], timeout: Duration) -> Result<Run> {
        let input = file_of(&self.problem.input(cases)).context("cannot write a temporary file")?;
        let run = self.strays.end_after(|| self.watch(self.start(input)?, cases, timeout));
        self.progress.advance(1);
        run
    }

    fn start(&self, input: File) -> Result<Process, Usage> {
        let (program, arguments) = self.command.split_first().expect("a program is required");
        Process::start(Command::new(program).args(arguments).stdin(input)).map_err(|error| {
            let name = report::name(program.as_ref());
            let is_here = error.kind() == ErrorKind::NotFound
                && !name.contains('/')
                && Path::new(program).is_file();
            let hint = if is_here { format!("; try ./{name}") } else { String::new() };
            Usage(format!("cannot start {name}: {error}{hint}"))
        })
    }

    fn watch(&self, mut process: Process, cases: &[Case], timeout: Duration) -> Result<Run> {
        let started = Instant::now();
        let end = loop {
            let status = process.poll()?;
            if self.interrupt.is_pending() {
                bail!("interrupted");
            } else if process.output_len() > SPARE_OUTPUT + OUTPUT_PER_CASE * cases.len() {
                break End::Flooded;
            } else if let Some(status) = status {
                break End::Exited(status);
            } else if started.elapsed() > timeout {
                break End::TimedOut(timeout);
            }
            self.progress.advance(0);
        };
        let (stdout, stderr) = process.into_output();
        Ok(Run { cases: cases.to_vec(), end, stdout, stderr })
    }
}

/// Input comes from a file, as on a judge: some solutions ask for its size, or map it.
fn file_of(text: &str) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(text.as_bytes())?;
    file.rewind()?;
    Ok(file)
}
