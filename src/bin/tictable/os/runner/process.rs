//! A running program, in a process group of its own.
//!
//! A command comes in. Its exit status goes out, with the two ends of its standard error. The group
//! lets one signal kill the program together with its children.

use std::{
    io::{self, Read},
    mem,
    os::unix::process::CommandExt,
    process::{Child, Command, ExitStatus, Stdio},
    thread,
    time::Duration,
};

use rustix::{
    event::{PollFd, PollFlags, Timespec, poll},
    io::retry_on_intr,
    process::{Pid, Signal, kill_process_group},
};

/// How many bytes are kept of each end of standard error.
const KEPT: usize = 4 * 1024;
/// How often to look whether the program has exited. The end of its standard error is no sure sign,
/// because a child may hold the pipe open.
const PAUSE: Duration = Duration::from_millis(2);

/// A program that has been started. Dropping this kills its whole group.
pub struct Process {
    child: Child,
    status: Option<ExitStatus>,
    stderr: Vec<u8>,
    /// How long to sleep between polls once standard error has closed. The exit is then usually
    /// microseconds away, so the sleep starts short and doubles.
    backoff: Duration,
}

impl Process {
    pub fn start(mut command: Command) -> io::Result<Self> {
        let child = command.stderr(Stdio::piped()).process_group(0).spawn()?;
        Ok(Self { child, status: None, stderr: Vec::new(), backoff: Duration::from_micros(10) })
    }

    /// Waits a moment. Returns the status once the program has exited and its pipe is empty.
    pub fn poll(&mut self) -> io::Result<Option<ExitStatus>> {
        if self.status.is_none() {
            self.status = self.child.try_wait()?;
            if self.status.is_some() {
                self.kill_group();
            }
        }
        let Some(pipe) = &mut self.child.stderr else {
            if self.status.is_none() {
                thread::sleep(self.backoff);
                self.backoff = PAUSE.min(2 * self.backoff);
            }
            return Ok(self.status);
        };
        let pause = if self.status.is_some() { Duration::ZERO } else { PAUSE };
        let pause = Timespec::try_from(pause).map_err(io::Error::other)?;
        let ready = retry_on_intr(|| poll(&mut [PollFd::new(pipe, PollFlags::IN)], Some(&pause)))?;
        if ready == 0 {
            return Ok(self.status);
        }
        let mut buffer = [0; 16 * 1024];
        match pipe.read(&mut buffer)? {
            0 => self.child.stderr = None,
            len => self.stderr.extend_from_slice(&buffer[..len]),
        }
        if self.stderr.len() > 3 * KEPT {
            self.stderr.splice(KEPT..self.stderr.len() - KEPT, "…\n…".bytes());
        }
        Ok(None)
    }

    /// Kills the program if it still runs, and returns its standard error.
    pub fn end(mut self) -> Vec<u8> {
        mem::take(&mut self.stderr)
    }

    fn kill_group(&self) {
        // The kill fails if the group is empty already, which is no error.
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
