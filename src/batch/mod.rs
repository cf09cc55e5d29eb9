//! Answering whole files, from any reader to any writer.
//!
//! ```
//! use tictable::{Engine, batch::{Batch, BoardFormat}};
//!
//! let input = "board,winner\nXXXOO....,x\nX........,none\n";
//! let mut output = Vec::new();
//! Batch::validate(BoardFormat::default(), Engine::Flat).run(input.as_bytes(), &mut output)?;
//! assert_eq!(output, b"valid\ninvalid\n");
//! # Ok::<(), tictable::batch::Error>(())
//! ```

mod block;
mod pipeline;
mod query;
mod report;
mod sink;
mod source;

use std::{
    fmt,
    io::{Read, Write},
    mem,
    num::NonZeroUsize,
};

use encoding_rs_io::DecodeReaderBytesBuilder;
pub use report::{Error, Notice};

use self::{query::Query, sink::Sink, source::Source};
use crate::{
    engine::Engine,
    input::{GameReader, GridReader},
    kernel::BoardDecoder,
    rows::{BoardColumn, GameColumn, Rows},
};
pub use crate::{
    input::{BadRecord, BoardFormat, GameFormat, ParseSymbolsError, Symbols},
    kernel::Vectors,
};

#[derive(Debug, Default)]
struct Settings {
    threads: Option<NonZeroUsize>,
    keep_going: bool,
    stop_at_end: bool,
    vectors: Vectors,
}

/// Runs the pipeline for one query, whose type it hides.
type Job = dyn for<'a> FnMut(&Settings, Source<'a>, Sink<'a>) -> Result<(), Error> + Send;

/// One question, put to every record of one or more files.
pub struct Batch {
    job: Box<Job>,
    settings: Settings,
    /// The header of the rows, until it has been written.
    header: Vec<u8>,
    bad_records: u64,
    /// Room for UTF-16 on its way to UTF-8.
    undecoded: Vec<u8>,
}

impl Batch {
    fn new<Q: Query + 'static>(query: Q, reader: Q::Reader) -> Self {
        let mut buffer = Vec::new();
        Self {
            job: Box::new(move |settings, source, sink| {
                pipeline::run(&query, reader.clone(), settings, (source, sink), &mut buffer)
            }),
            settings: Settings::default(),
            header: Vec::new(),
            bad_records: 0,
            undecoded: vec![0; source::PAGE + Q::BLOCK],
        }
    }

    /// Answers each board with `valid` if some game ends on it, and `invalid` if not.
    pub fn validate(format: BoardFormat, engine: Engine) -> Self {
        let decoder = BoardDecoder::new(&format.symbols);
        Self::new(query::Validate { decoder, engine }, GridReader::new(format))
    }

    /// Answers each game with `1` (X to move), `2` (O to move), `3` (X won), `4` (O won) or `5`
    /// (draw). An illegal game is a bad record.
    pub fn replay(format: GameFormat, engine: Engine) -> Self {
        Self::new(query::Replay { format, engine }, GameReader::new(format))
    }

    /// Answers each board of cows with its [`Winners`](crate::Winners), on two lines.
    pub fn teams() -> Self {
        Self::new(query::Teams, GridReader::cows())
    }

    /// Answers each board with its row.
    pub fn probe(format: BoardFormat, rows: Rows<BoardColumn>) -> Self {
        let mut header = Vec::new();
        rows.write_header(&mut header);
        let query = query::Probe::new(BoardDecoder::new(&format.symbols), rows);
        Self { header, ..Self::new(query, GridReader::new(format)) }
    }

    /// Answers each game, legal or not, with its row.
    pub fn grade(format: GameFormat, rows: Rows<GameColumn>) -> Self {
        let mut header = Vec::new();
        rows.write_header(&mut header);
        Self { header, ..Self::new(query::Grade { format, rows }, GameReader::new(format)) }
    }

    /// Sets the most threads to use; by default, one for each core. Output does not depend on it.
    pub fn threads(&mut self, threads: NonZeroUsize) -> &mut Self {
        self.settings.threads = Some(threads);
        self
    }

    /// Sets whether to answer a bad record with `error` and go on, where the start of the next
    /// record is known. See [`bad_records`](Self::bad_records).
    pub fn keep_going(&mut self, keep_going: bool) -> &mut Self {
        self.settings.keep_going = keep_going;
        self
    }

    /// Sets whether to return at a line `end`, as a person typing expects. By default the rest of
    /// the input is read, to check that no board goes unanswered.
    pub fn stop_at_end(&mut self, stop_at_end: bool) -> &mut Self {
        self.settings.stop_at_end = stop_at_end;
        self
    }

    /// Sets the vector instructions to use, for comparing them. Output does not depend on it.
    pub fn vectors(&mut self, vectors: Vectors) -> &mut Self {
        self.settings.vectors = vectors;
        self
    }

    /// How many records have been answered with `error`, over all runs.
    pub fn bad_records(&self) -> u64 {
        self.bad_records
    }

    /// Answers one file. Neither side needs buffering. Call it again for each further file: the
    /// layout is settled afresh, and a header is written only once.
    ///
    /// # Errors
    ///
    /// At the first bad record, or if either side fails.
    pub fn run(&mut self, input: impl Read + Send, output: impl Write + Send) -> Result<(), Error> {
        self.run_with(input, output, |_| {})
    }

    /// Like [`run`](Self::run), and passes each [`Notice`] to `notify`.
    ///
    /// # Errors
    ///
    /// At the first bad record, or if either side fails.
    pub fn run_with(
        &mut self,
        input: impl Read + Send,
        mut output: impl Write + Send,
        mut notify: impl FnMut(Notice) + Send,
    ) -> Result<(), Error> {
        let (padding, len) =
            (source::padding(&self.undecoded, 0), self.undecoded.len() - source::PAGE);
        let mut text = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build_with_buffer(input, &mut self.undecoded[padding..][..len])
            .map_err(Error::Read)?;
        let mut sink = Sink {
            output: &mut output,
            notify: &mut notify,
            lines: 0,
            bad_records: &mut self.bad_records,
        };
        let header = sink.output.write_all(&mem::take(&mut self.header));
        header.map_err(Error::Write).inspect_err(|error| sink.announce(error))?;
        (self.job)(&self.settings, Source::new(&mut text), sink)
    }
}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batch").field("settings", &self.settings).finish_non_exhaustive()
    }
}
