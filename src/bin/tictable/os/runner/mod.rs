//! Running someone's program within limits of time and output.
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
use crate::{os::interrupt::Interrupt, progress::Progress};

/// A longer gap between two polls means that we were stopped, as by Ctrl-Z. It counts as this much.
const MAX_GAP: Duration = Duration::from_millis(50);

pub struct Runner<'a> {
    command: &'a [OsString],
    interrupt: &'a Interrupt,
    progress: &'a Progress,
    strays: Strays,
}

pub struct Job<'a> {
    pub input: &'a str,
    pub timeout: Duration,
    /// More bytes of output than this are a flood.
    pub max_output: u64,
    /// The working folder, if it is not ours.
    pub folder: Option<&'a Path>,
    /// A file that counts in place of standard output, if the program writes to it.
    pub output_file: Option<&'a Path>,
}

pub struct Execution {
    pub ending: Ending,
    pub elapsed: Duration,
    pub output: Vec<u8>,
    /// The first and the last few kilobytes.
    pub stderr: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Ending {
    #[error("{}{}", if .0.success() { "" } else { "crash, " }, .0)]
    Exited(ExitStatus),
    #[error("still running after {} s", .0.as_secs_f64())]
    TimedOut(Duration),
    #[error("far too much output")]
    Flooded,
}

impl<'a> Runner<'a> {
    pub fn new(command: &'a [OsString], interrupt: &'a Interrupt, progress: &'a Progress) -> Self {
        Self { command, interrupt, progress, strays: Strays::adopt() }
    }

    /// Runs the program once, and ends whatever it started. An interrupt makes it fail.
    pub fn run(&self, job: &Job) -> Result<Execution> {
        // Files, not pipes: some programs map their input, and Node exits without flushing a pipe.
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

    fn watch(&self, mut process: Process, stdout: File, job: &Job) -> Result<Execution> {
        let file_len = || job.output_file.and_then(|path| Some(path.metadata().ok()?.len()));
        let (mut elapsed, mut last_poll) = (Duration::ZERO, Instant::now());
        let ending = loop {
            let status = process.poll()?;
            elapsed += last_poll.elapsed().min(MAX_GAP);
            last_poll = Instant::now();
            ensure!(!self.interrupt.is_pending(), "interrupted");
            if stdout.metadata()?.len() + file_len().unwrap_or(0) > job.max_output {
                break Ending::Flooded;
            } else if let Some(status) = status {
                break Ending::Exited(status);
            } else if elapsed > job.timeout {
                break Ending::TimedOut(job.timeout);
            }
            self.progress.advance(0);
        };
        let stderr = process.end();
        let mut file = match job.output_file {
            Some(path) if file_len().is_some_and(|len| len > 0) => File::open(path)?,
            _ => stdout,
        };
        let mut output = Vec::new();
        file.rewind()?;
        file.take(job.max_output).read_to_end(&mut output)?;
        Ok(Execution { ending, elapsed, output, stderr })
    }
}

fn file_of(text: &str) -> io::Result<File> {
    let file = tempfile::tempfile()?;
    file.write_all_at(text.as_bytes(), 0)?;
    Ok(file)
}

impl Ending {
    /// `None` unless the program ended by itself.
    pub fn exit_code(self) -> Option<i32> {
        if let Self::Exited(status) = self { status.code() } else { None }
    }
}
