//! Reading and writing files named `*.gz`.
//!
//! A file goes in, and a reader or a writer of its plain content comes out. `flate2` does the
//! compression. This module adds threads to the writer, and lets the reader pass over padding.

use std::{
    collections::VecDeque,
    io::{self, BufRead, BufReader, ErrorKind, Read, Write},
    mem,
    num::NonZeroUsize,
    path::Path,
    thread::{self, JoinHandle},
};

use flate2::{Compression, Crc, bufread::GzDecoder, write::DeflateEncoder};

/// The fastest level that fits its codes to the data. Level 1 makes far larger files.
const LEVEL: Compression = Compression::new(2);

/// The bytes that one thread compresses at a time.
const CHUNK: usize = 512 * 1024;

/// By RFC 1952: deflate, with no name and no time, from an unknown system.
const HEADER: [u8; 10] = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 255];

/// By RFC 1951: an empty block that is marked as the last.
const LAST_BLOCK: [u8; 2] = [3, 0];

/// The most chunks that are compressed at once, however many cores there are.
const MAX_RUNNING: usize = 64;

/// Whether `path` ends in `.gz`, in any letter case.
pub fn is_gzip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

/// The name that the file at `path` would have if it were not compressed.
pub fn unpacked_name(path: &Path) -> &Path {
    match path.file_stem() {
        Some(stem) if is_gzip(path) => Path::new(stem),
        _ => path,
    }
}

/// The content of the `file` at `path`.
pub fn reader<'a>(path: &Path, file: impl Read + Send + 'a) -> Box<dyn Read + Send + 'a> {
    if is_gzip(path) {
        let file = BufReader::with_capacity(128 * 1024, file);
        Box::new(GzipReader { member: Some(GzDecoder::new(file)) })
    } else {
        Box::new(file)
    }
}

/// Reads every member of a gzip file. Zeros may follow a member, as tapes and some writers pad
/// their files to whole blocks. `flate2`'s own reader of several members refuses those.
struct GzipReader<R> {
    /// The member that is being read, or `None` after the last.
    member: Option<GzDecoder<BufReader<R>>>,
}

impl<R: Read> GzipReader<R> {
    fn read_members(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.member {
            let len = member.read(buffer)?;
            if len > 0 || buffer.is_empty() {
                return Ok(len);
            }
            let has_more = skip_zeros(member.get_mut())?;
            if let Some(finished) = self.member.take()
                && has_more
            {
                self.member = Some(GzDecoder::new(finished.into_inner()));
            }
        }
        Ok(0)
    }
}

/// Moves `file` to its next byte that is not zero, and says whether it has one.
fn skip_zeros(file: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let bytes = file.fill_buf()?;
        let zeros = bytes.iter().take_while(|&&byte| byte == 0).count();
        if zeros == 0 {
            return Ok(!bytes.is_empty());
        }
        file.consume(zeros);
    }
}

impl<R: Read> Read for GzipReader<R> {
    /// An error says that it is about gzip, which `flate2` often leaves out.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.read_members(buffer).map_err(|error| match error.kind() {
            ErrorKind::UnexpectedEof => io::Error::other("the gzip data is cut off"),
            ErrorKind::InvalidInput => io::Error::other(format!("not valid gzip: {error}")),
            _ => error,
        })
    }
}

/// Writes one gzip stream, whose chunks are compressed on threads of their own, as `pigz` does.
pub struct GzipWriter<W> {
    file: W,
    threads: usize,
    /// The bytes that have been written since the last chunk was started.
    chunk: Vec<u8>,
    /// The chunks that are being compressed, oldest first.
    running: VecDeque<JoinHandle<io::Result<DeflatedChunk>>>,
    /// The checksum of the chunks that have gone to the file.
    checksum: Crc,
}

/// The deflate blocks of one chunk, and the checksum of its plain bytes.
struct DeflatedChunk {
    bytes: Vec<u8>,
    checksum: Crc,
}

impl<W: Write> GzipWriter<W> {
    pub fn new(mut file: W, threads: Option<NonZeroUsize>) -> io::Result<Self> {
        file.write_all(&HEADER)?;
        let threads = threads.map_or_else(thread::available_parallelism, Ok).map_or(1, usize::from);
        Ok(Self {
            file,
            threads,
            chunk: Vec::new(),
            running: VecDeque::new(),
            checksum: Crc::new(),
        })
    }

    /// Writes the rest of the content and the trailer. Without this, the file is cut off.
    pub fn finish(&mut self) -> io::Result<()> {
        self.start_chunk()?;
        self.write_chunks(0)?;
        let sum = self.checksum.sum().to_le_bytes();
        let len = self.checksum.amount().to_le_bytes();
        self.file.write_all(&[&LAST_BLOCK[..], &sum, &len].concat())
    }

    /// Hands the current chunk to a new thread, once few enough are running.
    fn start_chunk(&mut self) -> io::Result<()> {
        // With more than one thread, a spare chunk keeps them busy while the oldest is written.
        let may_run = if self.threads == 1 { 0 } else { self.threads.min(MAX_RUNNING) };
        self.write_chunks(may_run)?;
        let chunk = mem::replace(&mut self.chunk, Vec::with_capacity(CHUNK));
        self.running.push_back(thread::Builder::new().spawn(move || deflate(&chunk))?);
        Ok(())
    }

    /// Writes the oldest chunks, until only `left` are running.
    fn write_chunks(&mut self, left: usize) -> io::Result<()> {
        for thread in self.running.drain(..self.running.len().saturating_sub(left)) {
            let DeflatedChunk { bytes, checksum } =
                thread.join().expect("the compressor does not panic")?;
            self.checksum.combine(&checksum);
            self.file.write_all(&bytes)?;
        }
        Ok(())
    }
}

fn deflate(chunk: &[u8]) -> io::Result<DeflatedChunk> {
    let mut checksum = Crc::new();
    checksum.update(chunk);
    let mut encoder = DeflateEncoder::new(Vec::new(), LEVEL);
    encoder.write_all(chunk)?;
    // A flush ends on a whole byte and leaves the stream open for the next chunk.
    encoder.flush()?;
    Ok(DeflatedChunk { bytes: mem::take(encoder.get_mut()), checksum })
}

impl<W: Write> Write for GzipWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.chunk.len() == CHUNK {
            self.start_chunk()?;
        }
        let len = bytes.len().min(CHUNK - self.chunk.len());
        self.chunk.write(&bytes[..len])
    }

    /// Does nothing. Chunks are cut by size alone, so the file does not depend on how it was
    /// written.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
