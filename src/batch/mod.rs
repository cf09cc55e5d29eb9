//! Answering whole files, from any `Read` to any `Write`.
//!
//! A [`Batch`] is one question, such as `validate`. The bytes of a file of boards or games come in,
//! and an answer for each record goes out, in the same order.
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

// `sniff` runs once for a file. Each record is then read either by `frame` and `decode`, or by
// `kernel` straight from the text. `rows` writes the answers of both, and `pipeline` drives it all.
//
//   sniff      the top of a file  → its schema: the framing, and the columns to read
//   frame      a block of text    → records, each with the places of its fields
//   decode     a record           → its board, its moves or its scores
//   kernel     a run of records   → the work of `frame` and `decode` with vectors, and the answers
//   rows       an answer          → a row of CSV or JSON Lines
//   pipeline   a file             → blocks for the threads, and their answers in order
//
// The first three are *the reader*, which defines every form of file and every error. A kernel is
// faster, but takes only records that the reader would read in the same way. `vocabulary` has the
// types that the stages share, and `format` the caller's options.
mod decode;
mod format;
mod frame;
mod kernel;
mod pipeline;
pub mod rows;
mod sniff;
mod vocabulary;

use std::{
    fmt,
    io::{Read, Write},
    num::NonZeroUsize,
};

use encoding_rs_io::DecodeReaderBytesBuilder;

#[doc(hidden)]
pub use self::kernel::Vectors;
pub use self::{
    format::{BoardFormat, GameFormat},
    pipeline::{BadRecord, Error, Notice},
    vocabulary::{Keep, ParseSelectorError, Selector, Turn},
};
use self::{
    pipeline::{
        BatchSettings,
        query::Query,
        sink::{AnswerSink, Totals},
        source::{BlockSource, FusedReader, PAGE, padding},
    },
    rows::{BoardColumn, GameColumn, RowWriter, Rows},
    vocabulary::{ChoiceKind, NumberKind, Request},
};
use crate::{analysis::audit::RowForm, notation::moves::Numbering, table::Engine};
pub use crate::{
    analysis::audit::{Opener, Policy, PolicyError, TableRule, Ties},
    notation::symbols::{ParseSymbolsError, Symbols},
};

/// The size of the buffer for UTF-16 on its way to UTF-8.
const UNDECODED: usize = 128 * 1024;

/// One question, put to every record of one or more files.
pub struct Batch {
    query: Query,
    settings: BatchSettings,
    totals: Totals,
    /// The buffers of the calling thread, which serve one file after another.
    block: Vec<u8>,
    undecoded: Vec<u8>,
}

impl Batch {
    fn new(query: Query, request: Request) -> Self {
        Self {
            query,
            settings: BatchSettings { request, ..BatchSettings::default() },
            totals: Totals::default(),
            block: Vec::new(),
            undecoded: vec![0; PAGE + UNDECODED],
        }
    }

    /// Answers each board with `valid` if some game ends on it, and `invalid` if not.
    pub fn validate(format: BoardFormat, engine: Engine) -> Self {
        Self::new(Query::Validate(engine), format.into())
    }

    /// Answers each game with `1` (X to move), `2` (O to move), `3` (X won), `4` (O won) or `5`
    /// (draw). An illegal game is a bad record.
    pub fn replay(format: GameFormat, engine: Engine) -> Self {
        Self::new(Query::Replay(engine), format.into())
    }

    /// Answers each board of cows with its [`Winners`](crate::Winners), on two lines. Such a board
    /// has a letter in each cell, which names the cow that holds it.
    pub fn teams() -> Self {
        Self::new(Query::Teams, Request::cows())
    }

    /// Answers each board of cows with its nine letters, in upper case, on one line.
    #[doc(hidden)]
    pub fn cows() -> Self {
        Self::new(Query::Cows, Request::cows())
    }

    /// Answers each board with its row.
    pub fn probe(format: BoardFormat, rows: Rows<BoardColumn>) -> Self {
        let request = Request { keep: rows.keep.clone(), ..format.into() };
        Self::new(Query::Probe(RowWriter::new(rows)), request)
    }

    /// Like [`probe`](Self::probe), and judges the move in `column` on each board.
    pub fn probe_moves(
        format: BoardFormat,
        column: Selector,
        numbering: Numbering,
        rows: Rows<BoardColumn>,
    ) -> Self {
        let mut batch = Self::probe(format, rows);
        batch.settings.request.choice = Some(column);
        batch.settings.request.numbering = numbering;
        batch
    }

    /// Answers each game, legal or not, with its row.
    pub fn grade(format: GameFormat, rows: Rows<GameColumn>) -> Self {
        let request = Request { keep: rows.keep.clone(), ..format.into() };
        Self::new(Query::Grade(RowWriter::new(rows)), request)
    }

    /// Answers each game with a row for each move, up to and including an illegal one.
    pub fn grade_moves(format: GameFormat, rows: Rows<BoardColumn>) -> Self {
        let request = Request { keep: rows.keep.clone(), ..format.into() };
        Self::new(Query::EachMove(RowWriter::new(rows)), request)
    }

    /// Writes nothing, and adds each board's moves in `column` to the [`policy`](Self::policy).
    pub fn moves(format: BoardFormat, column: Selector, numbering: Numbering) -> Self {
        Self::collect(RowForm::Moves, format, Some(column), None, numbering)
    }

    /// Like [`moves`](Self::moves), for a player that takes the empty cell with the highest score.
    /// The `column` has nine numbers, or a JSON object whose keys are cells in this `numbering`.
    pub fn scores(format: BoardFormat, column: Selector, numbering: Numbering) -> Self {
        Self::collect(RowForm::Scores, format, None, Some(column), numbering)
    }

    /// Like [`scores`](Self::scores), for a player that takes cells in proportion to their weights.
    pub fn weights(format: BoardFormat, column: Selector, numbering: Numbering) -> Self {
        Self::collect(RowForm::Weights, format, None, Some(column), numbering)
    }

    /// Like [`scores`](Self::scores), for a table with one `cell` and its `score` in each row.
    pub fn move_scores(
        format: BoardFormat,
        cell: Selector,
        score: Selector,
        numbering: Numbering,
    ) -> Self {
        Self::collect(RowForm::MoveAndScore, format, Some(cell), Some(score), numbering)
    }

    /// Like [`weights`](Self::weights), for a table with one `cell` and its `weight` in each row.
    pub fn move_weights(
        format: BoardFormat,
        cell: Selector,
        weight: Selector,
        numbering: Numbering,
    ) -> Self {
        Self::collect(RowForm::MoveAndWeight, format, Some(cell), Some(weight), numbering)
    }

    fn collect(
        form: RowForm,
        format: BoardFormat,
        choice: Option<Selector>,
        numbers: Option<Selector>,
        numbering: Numbering,
    ) -> Self {
        let choice_kind =
            if numbers.is_some() { ChoiceKind::MoveOrNone } else { ChoiceKind::Moves };
        let number_kind =
            if form.has_weight_column() { NumberKind::Weight } else { NumberKind::Score };
        let request =
            Request { choice, choice_kind, numbers, number_kind, numbering, ..format.into() };
        Self::new(Query::Collect(Policy::new(form)), request)
    }

    /// In a batch of scores, sets the score of an empty cell that its row leaves out. Call it
    /// before the first run. Minus infinity means that the cell is never played, and NaN that it is
    /// unknown.
    pub fn unscored(&mut self, score: f64) -> &mut Self {
        if let Query::Collect(policy) = &mut self.query {
            policy.unscored = if score.is_nan() { None } else { Some(score) };
        }
        self
    }

    /// What a batch of moves, scores or weights has read, over all runs.
    pub fn policy(&self) -> Option<&Policy> {
        if let Query::Collect(policy) = &self.query { Some(policy) } else { None }
    }

    /// Sets how many lines to drop from the start of each file, whatever they hold.
    pub fn skip(&mut self, lines: u64) -> &mut Self {
        self.settings.skip = lines;
        self
    }

    /// Sets whether the first line of each file, after blank lines and comments, is its header. By
    /// default a header has to prove itself, by its names or by its place above a board.
    pub fn input_header(&mut self, has_header: bool) -> &mut Self {
        self.settings.request.has_header = Some(has_header);
        self
    }

    /// Sets the most threads to use; by default, one for each core. Output does not depend on it.
    pub fn threads(&mut self, threads: NonZeroUsize) -> &mut Self {
        self.settings.threads = Some(threads);
        self
    }

    /// Sets whether to answer a bad record with `error` and go on, where the start of the next
    /// record is known. See [`bad_records`](Self::bad_records).
    pub fn keep_going(&mut self, keep_going: bool) -> &mut Self {
        self.settings.request.keep_going = keep_going;
        self
    }

    /// Sets whether to return at a line `end`, as a person typing expects. By default the rest of
    /// the input is read, to check that no board goes unanswered.
    pub fn stop_at_end(&mut self, stop_at_end: bool) -> &mut Self {
        self.settings.stop_at_end = stop_at_end;
        self
    }

    /// Sets the vector instructions to use, for comparing them. Output does not depend on it.
    #[doc(hidden)]
    pub fn vectors(&mut self, vectors: Vectors) -> &mut Self {
        self.settings.vectors = vectors;
        self
    }

    /// How many records have been answered with `error`, over all runs.
    pub fn bad_records(&self) -> u64 {
        self.totals.bad_records
    }

    /// How many records the kernels have answered, over all runs, for tests of the kernels.
    #[doc(hidden)]
    pub fn kernel_records(&self) -> u64 {
        self.totals.kernel_records
    }

    /// Answers one file. Neither side needs buffering. Call it again for each further file: the
    /// layout is settled afresh, and a header is written only once.
    ///
    /// # Errors
    ///
    /// If reading or writing fails, or at a bad record that [`keep_going`](Self::keep_going) does
    /// not pass over. If it has passed over any, [`bad_records`](Self::bad_records) counts them.
    pub fn run(&mut self, input: impl Read + Send, output: impl Write + Send) -> Result<(), Error> {
        self.run_with(input, output, |_| {})
    }

    /// Like [`run`](Self::run), and passes each [`Notice`] to `notify`.
    ///
    /// # Errors
    ///
    /// If reading or writing fails, or at a bad record that [`keep_going`](Self::keep_going) does
    /// not pass over. If it has passed over any, [`bad_records`](Self::bad_records) counts them.
    pub fn run_with(
        &mut self,
        input: impl Read + Send,
        mut output: impl Write + Send,
        mut notify: impl FnMut(Notice) + Send,
    ) -> Result<(), Error> {
        let skipped = padding(&self.undecoded, 0);
        let mut text = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build_with_buffer(FusedReader::new(input), &mut self.undecoded[skipped..][..UNDECODED])
            .map_err(Error::Read)?;
        let sink =
            AnswerSink::new(&self.settings.request, &mut output, &mut notify, &mut self.totals);
        let source = BlockSource::new(&mut text);
        let result = pipeline::run(&mut self.query, &self.settings, source, sink, &mut self.block);
        if let Query::Collect(policy) = &mut self.query {
            policy.settle();
        }
        result
    }
}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batch").field("settings", &self.settings).finish_non_exhaustive()
    }
}
