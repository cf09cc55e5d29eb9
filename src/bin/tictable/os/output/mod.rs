//! Where answers go: a stream, or a file that appears whole or not at all.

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

use self::draft::Draft;
use crate::{
    args::Destination,
    os::{gzip, pipe},
    report,
};

const STDOUT: &str = "standard output";
/// More symbolic links in a row than any system follows.
const MAX_LINKS: usize = 64;

pub enum Writer {
    Plain(Box<dyn Write + Send>),
    Gzip(gzip::Encoder<File>),
}

impl Writer {
    pub fn stream(&mut self) -> &mut (dyn Write + Send) {
        match self {
            Self::Plain(stream) => stream,
            Self::Gzip(encoder) => encoder,
        }
    }
}

pub struct Output {
    pub name: String,
    pub is_terminal: bool,
    pub writer: Writer,
    /// The file behind `writer`, if it has yet to take its place. Dropping it discards it.
    pub draft: Option<Draft>,
}

impl Output {
    /// `threads` is the most that may compress it.
    pub fn create(to: Destination, threads: Option<NonZeroUsize>) -> Result<Self> {
        let Some(path) = to.output.filter(|path| path.as_os_str() != "-") else {
            pipe::widen(io::stdout());
            let writer = Writer::Plain(Box::new(stream::stdout()?));
            let is_terminal = io::stdout().is_terminal();
            return Ok(Self { name: STDOUT.into(), is_terminal, writer, draft: None });
        };
        let name = report::name(&path);
        let (file, draft) = open(&path).with_context(|| cannot_write(&name))?;
        let is_terminal = file.is_terminal();
        let writer = match gzip::is_gzip(&path) {
            true => Writer::Gzip(gzip::Encoder::new(file, threads).context(cannot_write(&name))?),
            false => Writer::Plain(Box::new(file)),
        };
        Ok(Self { name, is_terminal, writer, draft })
    }

    /// Creates an output, passes it to `write`, and commits it.
    pub fn fill(
        to: Destination,
        write: impl FnOnce(&mut BufWriter<&mut (dyn Write + Send)>) -> io::Result<()>,
    ) -> Result<ExitCode> {
        let mut output = Self::create(to, None)?;
        let mut buffered = BufWriter::with_capacity(256 * 1024, output.writer.stream());
        write(&mut buffered).and_then(|()| buffered.flush()).context(cannot_write(&output.name))?;
        drop(buffered);
        output.commit().map(|()| ExitCode::SUCCESS)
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
        if let Writer::Gzip(encoder) = &mut self.writer {
            encoder.finish().context(cannot_write(&self.name))?;
        }
        self.draft.map_or(Ok(()), Draft::commit).context(cannot_write(&self.name))
    }
}

fn cannot_write(name: &str) -> String {
    format!("cannot write {name}")
}

/// Opens a stream, a device or a FIFO itself. For a regular file, opens a draft of it.
fn open(path: &Path) -> Result<(File, Option<Draft>)> {
    // A link may dangle, so `canonicalize` will not do.
    let follow = |link: &PathBuf| Some(link.with_file_name(fs::read_link(link).ok()?));
    let mut target = path::absolute(path)?;
    for step in iter::successors(Some(target.clone()), follow).take(MAX_LINKS) {
        if let Some(stream) = stream::open(&step) {
            return Ok((stream?, None));
        }
        target = step;
    }
    // Opening it also proves that we may write to it, which a rename would never ask.
    let old = match File::options().append(true).open(path) {
        Ok(file) if !file.metadata()?.is_file() => return Ok((file, None)),
        Ok(file) => Some(file),
        Err(error) if error.kind() == ErrorKind::NotFound && !names_folder(path) => None,
        Err(error) => return Err(error.into()),
    };
    let draft = Draft::create(&target, old.as_ref())?;
    Ok((draft.writer()?, Some(draft)))
}

fn names_folder(path: &Path) -> bool {
    path.to_string_lossy().ends_with(path::is_separator)
}
