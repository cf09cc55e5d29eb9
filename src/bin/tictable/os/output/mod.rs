//! Where answers go: a stream, or a file that appears whole or not at all.
//!
//! The path of `-o` comes in, if there is one, and an [`Output`] to write to goes out. A regular
//! file is written as a [`DraftFile`], which takes the file's place when the output is committed.

mod draft;
mod stream;

use std::{
    fs::{self, File},
    io::{self, BufWriter, ErrorKind, IsTerminal, Write},
    iter,
    num::NonZeroUsize,
    path::{self, Path, PathBuf},
    process::ExitCode,
};

use anstream::AutoStream;
use anyhow::{Context, Result};

use self::draft::DraftFile;
use crate::{
    messages,
    os::{gzip, pipe},
};

const STDOUT: &str = "standard output";
/// More symbolic links in a row than any system follows.
const MAX_LINKS: usize = 64;

/// The stream under an [`Output`]. Gzip is told apart, because its end must be written.
pub enum OutputWriter {
    Plain(Box<dyn Write + Send>),
    Gzip(gzip::GzipWriter<File>),
}

impl OutputWriter {
    pub fn stream(&mut self) -> &mut (dyn Write + Send) {
        match self {
            Self::Plain(stream) => stream,
            Self::Gzip(encoder) => encoder,
        }
    }
}

pub struct Output {
    /// What messages call the output.
    pub name: String,
    pub is_terminal: bool,
    pub writer: OutputWriter,
    /// The draft that `writer` writes to, if the output is a regular file. To drop the draft is to
    /// discard all that was written.
    pub draft: Option<DraftFile>,
}

impl Output {
    /// Opens the file at `path`, or else standard output. Up to `threads` threads compress a gzip
    /// file.
    pub fn create(path: Option<&Path>, threads: Option<NonZeroUsize>) -> Result<Self> {
        let Some(path) = path else {
            pipe::widen(io::stdout());
            let writer = OutputWriter::Plain(Box::new(stream::stdout()?));
            let is_terminal = io::stdout().is_terminal();
            return Ok(Self { name: STDOUT.into(), is_terminal, writer, draft: None });
        };
        let name = messages::path_name(path);
        let (file, draft) = open(path).with_context(|| cannot_write(&name))?;
        let is_terminal = file.is_terminal();
        let writer = if gzip::is_gzip(path) {
            OutputWriter::Gzip(gzip::GzipWriter::new(file, threads).context(cannot_write(&name))?)
        } else {
            OutputWriter::Plain(Box::new(file))
        };
        Ok(Self { name, is_terminal, writer, draft })
    }

    /// Creates an output, passes it to `write`, and commits it.
    pub fn fill(
        path: Option<&Path>,
        write: impl FnOnce(&mut BufWriter<&mut (dyn Write + Send)>) -> io::Result<()>,
    ) -> Result<ExitCode> {
        let mut output = Self::create(path, None)?;
        let mut buffered = BufWriter::with_capacity(256 * 1024, output.writer.stream());
        write(&mut buffered).context(cannot_write(&output.name))?;
        buffered.flush().context(cannot_write(&output.name))?;
        drop(buffered);
        output.commit()?;
        Ok(ExitCode::SUCCESS)
    }

    /// Prints what `write` writes, without its colours where they are not wanted.
    pub fn print(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> Result<ExitCode> {
        let mut text = Vec::new();
        write(&mut text)?;
        AutoStream::auto(stream::stdout()?).write_all(&text).context(cannot_write(STDOUT))?;
        Ok(ExitCode::SUCCESS)
    }

    pub fn write_all(&mut self, text: &[u8]) -> Result<()> {
        self.writer.stream().write_all(text).context(cannot_write(&self.name))
    }

    /// Puts the finished file in its place.
    pub fn commit(mut self) -> Result<()> {
        if let OutputWriter::Gzip(encoder) = &mut self.writer {
            encoder.finish().context(cannot_write(&self.name))?;
        }
        if let Some(draft) = self.draft {
            draft.commit().context(cannot_write(&self.name))?;
        }
        Ok(())
    }
}

fn cannot_write(name: &str) -> String {
    format!("cannot write {name}")
}

/// Opens a stream, a device or a FIFO itself. For a regular file, opens a draft of it.
fn open(path: &Path) -> Result<(File, Option<DraftFile>)> {
    // Links are followed one by one. The last may dangle, which `canonicalize` refuses, and any of
    // them may name an open stream.
    let follow = |link: &PathBuf| Some(link.with_file_name(fs::read_link(link).ok()?));
    let mut target = path::absolute(path)?;
    for step in iter::successors(Some(target.clone()), follow).take(MAX_LINKS) {
        if let Some(stream) = stream::open(&step) {
            return Ok((stream?, None));
        }
        target = step;
    }
    // Opening the old file also proves that we may write to it, which a rename would never ask.
    let old = match File::options().append(true).open(path) {
        Ok(file) if !file.metadata()?.is_file() => return Ok((file, None)),
        Ok(file) => Some(file),
        Err(error) if error.kind() == ErrorKind::NotFound && !names_folder(path) => None,
        Err(error) => return Err(error.into()),
    };
    let draft = DraftFile::create(&target, old.as_ref())?;
    Ok((draft.writer()?, Some(draft)))
}

/// Whether `path` ends in a slash, so that no file may be made of it.
fn names_folder(path: &Path) -> bool {
    path.to_string_lossy().ends_with(path::is_separator)
}
