//! Files named `*.gz`.

use std::{
    io::{self, BufReader, ErrorKind, Read, Write},
    path::Path,
};

use flate2::{Compression, bufread::MultiGzDecoder, write::GzEncoder};

/// The fastest level that fits its codes to the data. Level 1 makes far larger files.
const LEVEL: Compression = Compression::new(2);

fn is_gzip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "gz")
}

/// The name that the file at `path` would have if it were not compressed.
pub fn unpacked_name(path: &Path) -> &Path {
    path.file_stem().filter(|_| is_gzip(path)).map_or(path, Path::new)
}

/// The content of the `file` at `path`.
pub fn reader<'a>(path: &Path, file: impl Read + Send + 'a) -> Box<dyn Read + Send + 'a> {
    if is_gzip(path) {
        Box::new(Decoder(MultiGzDecoder::new(BufReader::with_capacity(128 * 1024, file))))
    } else {
        Box::new(file)
    }
}

/// Says that an error is about gzip, which `flate2` often leaves out.
struct Decoder<R>(MultiGzDecoder<BufReader<R>>);

impl<R: Read> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| match error.kind() {
            ErrorKind::UnexpectedEof => io::Error::other("the gzip data is cut off"),
            ErrorKind::InvalidInput => io::Error::other(format!("not valid gzip: {error}")),
            _ => error,
        })
    }
}

/// A writer that compresses if its file is named for that.
pub enum Writer<W: Write> {
    Plain(W),
    Gzip(Box<GzEncoder<W>>),
}

impl<W: Write> Writer<W> {
    pub fn new(path: &Path, file: W) -> Self {
        if is_gzip(path) {
            Self::Gzip(GzEncoder::new(file, LEVEL).into())
        } else {
            Self::Plain(file)
        }
    }

    /// Writes what the compressor still holds, and the checksum.
    pub fn finish(&mut self) -> io::Result<()> {
        match self {
            Self::Plain(_) => Ok(()),
            Self::Gzip(encoder) => encoder.try_finish(),
        }
    }
}

impl<W: Write> Write for Writer<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Plain(file) => file.write(bytes),
            Self::Gzip(encoder) => encoder.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Plain(file) => file.flush(),
            Self::Gzip(encoder) => encoder.flush(),
        }
    }
}
