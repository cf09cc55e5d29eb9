//! Running someone's program within limits of time and output.
//!
//! A [`Job`] comes in, with the program's input. An [`Execution`] goes out, with what the program
//! wrote and how it ended. Nothing that the program started is left running.
//!
//! Both limits are kept by watching the program, and none is set on the process itself. A limit on
//! the size of files would kill runtimes that back their memory with a large file, as .NET and
//! Java's ZGC do.

mod advice;
mod excerpt;
mod process;
mod strays;

use std::{
    ffi::OsString,
    fs::File,
    io::{self, Read, Seek},
    os::unix::fs::FileExt,
    path::Path,
    process::{Command, ExitStatus},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};

pub use self::excerpt::excerpt;
use self::{process::Process, strays::Strays};
use crate::{os::interrupt::Interrupt, progress::ProgressMeter};

/// The most time that is counted between two polls. A longer gap means that the tool was stopped,
/// as by Ctrl-Z, and must not count against the program.
const MAX_GAP: Duration = Duration::from_millis(50);

/// Runs one command any number of times, also from several threads at once.
pub struct Runner<'a> {
    command: &'a [OsString],
    interrupt: &'a Interrupt,
    progress: &'a ProgressMeter,
    strays: Strays,
}

/// The input and the limits of one run.
pub struct Job<'a> {
    pub input: &'a str,
    pub timeout: Duration,
    /// More bytes of output than this are a flood.
    pub max_output: u64,
    /// The program's working folder, if that is not the tool's own.
    pub folder: Option<&'a Path>,
    /// A file that counts in place of standard output, if the program writes to it.
    pub output_file: Option<&'a Path>,
}

/// What came of one run.
pub struct Execution {
    pub ending: RunEnding,
    pub elapsed: Duration,
    pub output: Vec<u8>,
    /// The first and the last few kilobytes of standard error.
    pub stderr: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RunEnding {
    #[error("{}{}", if .0.success() { "" } else { "crash, " }, .0)]
    Exited(ExitStatus),
    #[error("still running after {} s", .0.as_secs_f64())]
    TimedOut(Duration),
    #[error("far too much output")]
    Flooded,
}

impl<'a> Runner<'a> {
    pub fn new(
        command: &'a [OsString],
        interrupt: &'a Interrupt,
        progress: &'a ProgressMeter,
    ) -> Self {
        Self { command, interrupt, progress, strays: Strays::adopt() }
    }

    /// Runs the program once, and ends whatever it started. An interrupt is an error.
    pub fn run(&self, job: &Job) -> Result<Execution> {
        // Input and output are files and not pipes, because some programs map their input into
        // memory, and Node exits without flushing a pipe.
        let stdin = file_of(job.input).context("cannot write a temporary file")?;
        let stdout = file_of("").context("cannot write a temporary file")?;
        let (program, arguments) = self.command.split_first().expect("a program is required");
        let mut command = Command::new(program);
        command.args(arguments).stdin(stdin).stdout(stdout.try_clone()?);
        if let Some(folder) = job.folder {
            command.current_dir(folder).env("PWD", folder);
        }
        self.strays.end_after(|| match Process::start(command) {
            Ok(process) => self.watch(process, stdout, job),
            Err(error) => Err(advice::cannot_start(program.as_ref(), &error).into()),
        })
    }

    /// Polls `process` until it exits or passes a limit, and then collects its output.
    fn watch(&self, mut process: Process, stdout: File, job: &Job) -> Result<Execution> {
        let mut elapsed = Duration::ZERO;
        let mut last_poll = Instant::now();
        let ending = loop {
            let status = process.poll()?;
            elapsed += last_poll.elapsed().min(MAX_GAP);
            last_poll = Instant::now();
            ensure!(!self.interrupt.is_pending(), "interrupted");
            if stdout.metadata()?.len() + job.output_file_len() > job.max_output {
                break RunEnding::Flooded;
            } else if let Some(status) = status {
                break RunEnding::Exited(status);
            } else if elapsed > job.timeout {
                break RunEnding::TimedOut(job.timeout);
            }
            // The bar's clock keeps going during a long run.
            self.progress.advance(0);
        };
        let stderr = process.end();
        let mut file = match job.output_file {
            Some(path) if job.output_file_len() > 0 => File::open(path)?,
            _ => stdout,
        };
        let mut output = Vec::new();
        file.rewind()?;
        file.take(job.max_output).read_to_end(&mut output)?;
        Ok(Execution { ending, elapsed, output, stderr })
    }
}

impl Job<'_> {
    /// The bytes in the output file, or 0 if there is none.
    fn output_file_len(&self) -> u64 {
        let metadata = self.output_file.and_then(|path| path.metadata().ok());
        metadata.map_or(0, |metadata| metadata.len())
    }
}

/// A temporary file that holds `text`, ready to be read from its start.
fn file_of(text: &str) -> io::Result<File> {
    let file = tempfile::tempfile()?;
    file.write_all_at(text.as_bytes(), 0)?;
    Ok(file)
}

impl RunEnding {
    /// The exit code, if the program exited by itself and not by a signal.
    pub fn exit_code(self) -> Option<i32> {
        if let Self::Exited(status) = self { status.code() } else { None }
    }
}
