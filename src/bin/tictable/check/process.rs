//! A program that runs in a process group of its own, and what it writes.

use std::{
    io::{self, PipeReader, Read},
    mem,
    os::{fd::OwnedFd, unix::process::CommandExt},
    process::{Child, Command, ExitStatus, Stdio},
    time::Duration,
};

use rustix::{
    event::{PollFd, PollFlags, Timespec, poll},
    io::retry_on_intr,
    process::{Pid, Signal, kill_process_group},
};

/// How much of the end of standard error is kept.
const STDERR_TAIL: usize = 4 * 1024;
/// How often to look for an exit. The pipes may outlast it, if a child holds them.
const PAUSE: Duration = Duration::from_millis(2);
/// The same once both pipes have ended, when the exit is usually microseconds away.
const LAST_PAUSE: Duration = Duration::from_micros(10);

/// Dropping it kills the whole group.
pub struct Process {
    child: Child,
    status: Option<ExitStatus>,
    stdout: Capture,
    stderr: Capture,
}

impl Process {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        let mut child =
            command.stdout(Stdio::piped()).stderr(Stdio::piped()).process_group(0).spawn()?;
        let (stdout, stderr) =
            (Capture::new(child.stdout.take()), Capture::new(child.stderr.take()));
        Ok(Self { child, status: None, stdout, stderr })
    }

    /// Waits a moment for more output. Returns the status once the program has exited and all that
    /// it wrote has been read.
    pub fn poll(&mut self) -> io::Result<Option<ExitStatus>> {
        if self.status.is_none() {
            self.status = self.child.try_wait()?;
            self.status.inspect(|_| self.kill_group());
        }
        let mut open = Vec::from_iter([&mut self.stdout, &mut self.stderr]);
        open.retain(|capture| capture.pipe.is_some());
        let pause = match self.status {
            Some(_) => Duration::ZERO,
            None if open.is_empty() => LAST_PAUSE,
            None => PAUSE,
        };
        let pause = Timespec::try_from(pause).map_err(io::Error::other)?;

        let pipes = open.iter().flat_map(|capture| &capture.pipe);
        let mut pipes = Vec::from_iter(pipes.map(|pipe| PollFd::new(pipe, PollFlags::IN)));
        let is_idle = retry_on_intr(|| poll(&mut pipes, Some(&pause)))? == 0;
        let events = Vec::from_iter(pipes.iter().map(PollFd::revents));
        for (capture, _) in open.into_iter().zip(events).filter(|(_, events)| !events.is_empty()) {
            capture.read()?;
        }
        self.stderr.bytes.drain(..self.stderr.bytes.len().saturating_sub(STDERR_TAIL));
        Ok(self.status.filter(|_| is_idle))
    }

    pub fn output_len(&self) -> usize {
        self.stdout.bytes.len()
    }

    /// Standard output, and the end of standard error.
    pub fn into_output(mut self) -> (Vec<u8>, Vec<u8>) {
        (mem::take(&mut self.stdout.bytes), mem::take(&mut self.stderr.bytes))
    }

    fn kill_group(&self) {
        // It fails if the group is empty already.
        _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.status.is_none() {
            self.kill_group();
            _ = self.child.kill().and_then(|()| self.child.wait());
        }
    }
}

struct Capture {
    /// `None` once it has ended.
    pipe: Option<PipeReader>,
    bytes: Vec<u8>,
}

impl Capture {
    fn new(pipe: Option<impl Into<OwnedFd>>) -> Self {
        Self { pipe: pipe.map(|pipe| pipe.into().into()), bytes: Vec::new() }
    }

    fn read(&mut self) -> io::Result<()> {
        let Some(pipe) = &mut self.pipe else { return Ok(()) };
        let mut buffer = [0; 16 * 1024];
        match pipe.read(&mut buffer)? {
            0 => self.pipe = None,
            len => self.bytes.extend_from_slice(&buffer[..len]),
        }
        Ok(())
    }
}
