//! Where answers go: standard output, or a file that appears whole or not at all.

use std::{
    fs::{self, File, Metadata},
    io::{self, BufWriter, ErrorKind, IsTerminal, Write},
    path::{Path, PathBuf},
    process::ExitCode,
    sync::{Mutex, MutexGuard, PoisonError},
};

use anstream::AutoStream;
use anyhow::{Context, Result};
use tempfile::TempPath;

use crate::{args::Destination, pipe, report};

const STDOUT: &str = "standard output";

/// The temporary file. It is here so that a signal or an early exit can delete it.
static DRAFT: Mutex<Option<TempPath>> = Mutex::new(None);

pub struct Output {
    pub name: String,
    /// `None` for standard output.
    file: Option<File>,
    /// The path that the draft will take over.
    target: Option<PathBuf>,
}

impl Output {
    pub fn create(to: Destination) -> Result<Self> {
        let Some(path) = to.output.filter(|path| path.as_os_str() != "-") else {
            pipe::widen(io::stdout());
            return Ok(Self { name: STDOUT.into(), file: None, target: None });
        };
        let name = report::name(&path);
        let (file, target) = open(&path).with_context(|| format!("cannot write {name}"))?;
        Ok(Self { name, file: Some(file), target })
    }

    /// Creates an output, passes it to `write`, and commits it.
    pub fn fill(
        to: Destination,
        write: impl FnOnce(&mut BufWriter<Self>) -> io::Result<()>,
    ) -> Result<ExitCode> {
        let mut buffered = BufWriter::with_capacity(256 * 1024, Self::create(to)?);
        let written = write(&mut buffered).and_then(|()| buffered.flush());
        let (output, _) = buffered.into_parts();
        written.with_context(|| format!("cannot write {}", output.name))?;
        output.commit().map(|()| ExitCode::SUCCESS)
    }

    /// Prints what `write` writes, without its colours where they are not wanted.
    pub fn print(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> Result<ExitCode> {
        let mut text = Vec::new();
        write(&mut text)?;
        AutoStream::auto(io::stdout())
            .write_all(&text)
            .context(format!("cannot write {STDOUT}"))?;
        Ok(ExitCode::SUCCESS)
    }

    pub fn is_terminal(&self) -> bool {
        self.file.as_ref().map_or_else(|| io::stdout().is_terminal(), File::is_terminal)
    }

    /// Puts the finished file in its place.
    pub fn commit(self) -> Result<()> {
        // The lock is held throughout, so a signal comes either before the rename or after it.
        let mut draft = draft();
        let (Some(draft), Some(target)) = (draft.take(), &self.target) else { return Ok(()) };
        draft
            .persist(target)
            .map_err(|failed| failed.error)
            .context(format!("cannot write {}", self.name))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.file {
            Some(file) => file.write(bytes),
            None => io::stdout().write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.file.is_none() { io::stdout().flush() } else { Ok(()) }
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        discard();
    }
}

/// Deletes the unfinished file, if there is one.
pub fn discard() {
    draft().take();
}

fn draft() -> MutexGuard<'static, Option<TempPath>> {
    DRAFT.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Opens a device or a FIFO itself. For a regular file, opens a draft and says where it belongs.
fn open(path: &Path) -> io::Result<(File, Option<PathBuf>)> {
    // Opening it also proves that we may write to it, which a rename would never ask.
    let mut existing = match File::options().append(true).open(path) {
        Ok(file) if !file.metadata()?.is_file() => return Ok((file, None)),
        Ok(file) => Some(file),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    // A link may dangle, so `canonicalize` will not do. A loop of links has failed above.
    let mut target = std::path::absolute(path)?;
    while let Ok(link) = fs::read_link(&target) {
        // `-o /dev/stderr 2>> log` names an open stream: add to the log, and do not replace it.
        if let Some(file) =
            existing.take_if(|_| target.starts_with("/proc") || target.starts_with("/dev/fd"))
        {
            return Ok((file, None));
        }
        target.pop();
        target.push(link);
    }

    discard_on_signals()?;
    let mut draft = draft();
    let create = |path: &Path| File::create_new(path);
    let folder = target.parent().unwrap_or(&target);
    let (file, path) =
        tempfile::Builder::new().prefix(".tictable-").make_in(folder, create)?.into_parts();
    if let Some(existing) = existing {
        let existing = existing.metadata()?;
        copy_owner(&existing, &file);
        file.set_permissions(existing.permissions())?;
    }
    *draft = Some(path);
    Ok((file, Some(target)))
}

/// Keeps the group and the owner, as far as this user is allowed to.
#[cfg(unix)]
fn copy_owner(from: &Metadata, to: &File) {
    use std::os::unix::fs::{MetadataExt, fchown};
    _ = fchown(to, None, Some(from.gid()));
    _ = fchown(to, Some(from.uid()), None);
}

#[cfg(unix)]
fn discard_on_signals() -> io::Result<()> {
    use signal_hook::{consts::*, iterator::Signals, low_level::emulate_default_handler};

    // `nohup` takes standard error off the terminal, and its runs must outlive a hangup.
    let hangup = io::stderr().is_terminal().then_some(SIGHUP);
    let mut signals = Signals::new([SIGINT, SIGQUIT, SIGTERM, SIGXFSZ].into_iter().chain(hangup))?;
    std::thread::Builder::new().spawn(move || {
        // With SIGXFSZ caught, the write fails and is reported like any other.
        if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
            let mut draft = draft();
            draft.take();
            _ = emulate_default_handler(signal);
        }
    })?;
    Ok(())
}

#[cfg(not(unix))]
fn copy_owner(_: &Metadata, _: &File) {}

#[cfg(not(unix))]
fn discard_on_signals() -> io::Result<()> {
    Ok(())
}
