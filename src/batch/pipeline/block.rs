//! Answering one block: text comes in, and its [`BlockAnswers`] go out.
//!
//! # Which path a record takes
//!
//! The kernels see the records first, a run of up to 512 at a time. They take each record that is
//! shaped like one which the reader has already accepted, mark the others as declined, and carry
//! on. The answers are then written in order: the kernels' for the records that they took, and the
//! reader's for each declined one. If the reader finds that record good, the kernels learn its
//! shape. Only the reader can call a record bad.
//!
//! Under `--keep-going`, a worker describes its first 20 bad records. After that, in `validate`,
//! `replay` and `probe`, the reader only confirms which values of a run are bad, and the kernels
//! write `error` for them among the other answers.

use std::{
    convert::Infallible,
    io, mem,
    ops::{ControlFlow, Range},
};

use super::{
    BadRecord, BatchSettings, advice::describe, boundary::last_record_end, query::Query,
    report::MAX_REPORTS,
};
use crate::batch::{
    decode::{Conventions, RecordDecoder},
    frame::{Cursor, Framer, FramerState, JsonStage, MAX_RECORD, count_lines},
    kernel::{Lesson, Scanner},
    sniff::Ending,
    vocabulary::{Cause, Fault, Record, Recovery, Schema},
};

/// Kernels read ahead, so this much at the end of a block is left to the reader.
const TAIL: usize = 128;

/// Breaks at the end of a block's whole records, with the fault that ended them, if one did.
type Flow<T = ()> = ControlFlow<Option<Fault>, T>;

/// All that a block yields. Line numbers count from the start of the block.
#[derive(Default)]
pub(super) struct BlockAnswers {
    pub text: Vec<u8>,
    pub lines: u64,
    /// How many records were answered, bad ones included.
    pub records: u64,
    /// How many of them the kernels answered.
    pub kernel_records: u64,
    pub empty_rows: u64,
    /// How many records were answered with `error`.
    pub bad_records: u64,
    /// Those of the bad records that may be among the first of the file.
    pub reports: Vec<BadRecord>,
    /// What ended the block early, and with it the batch.
    pub failure: Option<BadRecord>,
    pub read_error: Option<io::Error>,
    /// Whether no block follows.
    pub is_last: bool,
}

/// What the worker of a block needs to know of the blocks before it.
#[derive(Clone, Copy, Default)]
pub(super) struct Handover {
    pub framer: FramerState,
    /// What earlier records have settled for the whole file, such as whether `12` is two moves.
    conventions: Conventions,
    /// How many records the batch has had. It is kept up only for a query that numbers them.
    records: u64,
}

impl Handover {
    /// The start of a file, after this many `records` of earlier files.
    pub fn after(records: u64) -> Self {
        Self { records, ..Self::default() }
    }
}

/// What one thread needs to answer the blocks of one file.
pub(super) struct Worker<'a> {
    settings: &'a BatchSettings,
    framer: Framer<'a>,
    /// The kernels. They are made for the first block that is long enough.
    scanner: Option<Box<Scanner<'a>>>,
    /// The fields of a declined record, when the kernels' index has them.
    indexed_fields: Vec<Range<usize>>,
    respondent: Respondent<'a>,
}

/// Puts the query to records, and collects the answers of a block.
struct Respondent<'a> {
    query: &'a mut Query,
    decoder: RecordDecoder<'a>,
    answers: BlockAnswers,
    /// How many records the batch had before this block.
    earlier_records: u64,
    /// How many more bad records get a message. A thread's blocks come in the order of the file,
    /// so once it has described [`MAX_REPORTS`], no later one can be among the first of the file.
    reports_left: usize,
}

impl<'a> Worker<'a> {
    pub fn new(query: &'a mut Query, settings: &'a BatchSettings, schema: &'a Schema) -> Self {
        Self {
            settings,
            framer: Framer::new(&settings.request, &schema.framing, &schema.value),
            scanner: None,
            indexed_fields: Vec::new(),
            respondent: Respondent {
                query,
                decoder: RecordDecoder::new(&settings.request, schema),
                answers: BlockAnswers::default(),
                earlier_records: 0,
                reports_left: MAX_REPORTS,
            },
        }
    }

    pub fn query(&mut self) -> &mut Query {
        self.respondent.query
    }

    /// The answers of the block at hand.
    pub fn answers(&mut self) -> &mut BlockAnswers {
        &mut self.respondent.answers
    }

    /// Gives back the memory that a very long record has taken.
    pub fn free_memory(&mut self) {
        self.respondent.answers.text = Vec::new();
        self.respondent.decoder.moves = Vec::new();
    }

    /// Moves `handover` past the whole records of `text` and says where they end, if that is
    /// quicker than answering them.
    pub fn find_end(&mut self, handover: &mut Handover, text: &[u8]) -> Option<usize> {
        self.resume(handover);
        let has_one_move_per_line = handover.framer.has_one_move_per_line == Some(true);
        if !self.respondent.decoder.is_settled(has_one_move_per_line) {
            return None;
        }
        let end = last_record_end(&mut self.framer, text, self.settings.vectors.level)?;
        let framer_at_end = self.framer.state;
        if self.respondent.query.numbers_games() {
            handover.records += self.count_games(*handover, &text[..end]);
        }
        handover.framer = framer_at_end;
        Some(end)
    }

    /// Counts the games of `text`, by answering them with a query that writes nothing.
    fn count_games(&mut self, mut handover: Handover, text: &[u8]) -> u64 {
        let query = mem::replace(self.respondent.query, Query::CountGames);
        let answers = mem::take(&mut self.respondent.answers);
        let reports_left = mem::take(&mut self.respondent.reports_left);
        self.answer(&mut handover, text, Ending::More);
        *self.respondent.query = query;
        self.respondent.reports_left = reports_left;
        mem::replace(&mut self.respondent.answers, answers).records
    }

    /// Answers a `text` that [`find_end`](Self::find_end) found to be whole records.
    pub fn answer_whole(&mut self, mut handover: Handover, text: &[u8]) {
        let end = self.answer(&mut handover, text, Ending::More);
        // `find_end` and `answer` can disagree only after a fault that stops the batch. Anything
        // else would lose text.
        let has_failed = self.respondent.answers.failure.is_some();
        assert!(end == text.len() || has_failed, "a block ends inside a record");
    }

    /// Answers the whole records of `text`, moves `handover` past them and says where they end.
    pub fn answer(&mut self, handover: &mut Handover, text: &[u8], ending: Ending) -> usize {
        self.resume(handover);
        let mut cursor = Cursor::new(text);
        let ControlFlow::Break(stop) = self.answer_records(&mut cursor);
        let failure = self.failure(stop, &cursor, ending);

        let Respondent { decoder, answers, .. } = &mut self.respondent;
        answers.failure =
            failure.map(|fault| describe(&fault, text, decoder.request, &decoder.schema.names));
        answers.lines = cursor.lines;
        answers.empty_rows = self.framer.empty_rows;
        handover.framer = self.framer.state;
        handover.conventions = decoder.conventions;
        handover.records += answers.records;
        cursor.at
    }

    /// Prepares for the block that follows `handover`.
    fn resume(&mut self, handover: &Handover) {
        self.framer.state = handover.framer;
        self.framer.empty_rows = 0;
        self.respondent.decoder.conventions = handover.conventions;
        self.respondent.earlier_records = handover.records;
    }

    /// The fault that ends the batch, if any. The block ended at `cursor`, with the fault `stop`.
    /// An unfinished record is no fault if the next block can finish it.
    fn failure(&self, stop: Option<Fault>, cursor: &Cursor, ending: Ending) -> Option<Fault> {
        let text = cursor.text;
        match (stop, ending) {
            (Some(fault), _) if fault.recovery != Recovery::MoreInput => Some(fault),
            (stop, Ending::EndOfFile) => stop.or_else(|| self.framer.finish(text).err()),
            (_, Ending::TooMuch) if cursor.rest().len() > MAX_RECORD => {
                let unfinished = text.len() - cursor.rest().trim_ascii_start().len();
                Some(Fault::fatal(Cause::LongRecord, unfinished).within(unfinished..text.len()))
            }
            _ => None,
        }
    }

    /// Answers records until there are no more, or until a fault that stops the batch.
    fn answer_records(&mut self, cursor: &mut Cursor) -> Flow<Infallible> {
        loop {
            match self.scanner_for(cursor) {
                Some(mut scanner) => {
                    let flow = self.answer_run(&mut scanner, cursor);
                    self.scanner = Some(scanner);
                    flow?;
                }
                None => _ = self.read_record(None, cursor)?,
            }
        }
    }

    /// Takes out the scanner, if the kernels may see the text at `cursor`.
    #[inline]
    fn scanner_for(&mut self, cursor: &Cursor) -> Option<Box<Scanner<'a>>> {
        let level = self.settings.vectors.level?;
        let FramerState { is_closed, array, .. } = self.framer.state;
        let expects_records = !is_closed && array != JsonStage::Closed;
        let has_text = expects_records && cursor.rest().len() > TAIL;
        if !has_text || !self.respondent.query.has_kernel() {
            return None;
        }
        Some(self.scanner.take().unwrap_or_else(|| Scanner::new(level, &self.respondent.decoder)))
    }

    /// Answers the run of records at `cursor`, or one record if the kernels find no run there.
    fn answer_run(&mut self, scanner: &mut Scanner<'a>, cursor: &mut Cursor) -> Flow {
        let Respondent { query, decoder, .. } = &self.respondent;
        scanner.make_run(cursor.rest(), decoder, |run| query.run_kernel(run));
        if scanner.run().len() == 0 {
            self.read_record(Some(scanner), cursor)?;
            return ControlFlow::Continue(());
        }
        let run_start = *cursor;
        self.sort_out_bad(scanner, &run_start);
        let (run, index) = scanner.run_and_index(run_start.rest());
        if run.has_taken_any() {
            self.respondent.query.draft_rows(run, index);
        }
        let known_lines = scanner.lines();
        let flow = self.merge(scanner, &run_start, cursor);
        let covered = &cursor.text[run_start.at..cursor.at];
        cursor.lines = run_start.lines + known_lines.unwrap_or_else(|| count_lines(covered));
        flow
    }

    /// Once bad records need no message, has the reader pick them out of the declined ones, so that
    /// they do not interrupt the run.
    fn sort_out_bad(&mut self, scanner: &mut Scanner<'a>, run_start: &Cursor) {
        let Respondent { query, decoder, reports_left, .. } = &mut self.respondent;
        let needs_no_message = decoder.request.keep_going && *reports_left == 0;
        // These records are read out of turn, so they must not be able to settle a convention.
        let may_read_ahead = query.has_plain_errors() && decoder.is_settled(false);
        if needs_no_message && may_read_ahead {
            let fields = &mut self.indexed_fields;
            scanner.sort_out_bad(run_start, fields, |record| query.refuses(record, decoder));
        }
    }

    /// Writes the answers of a run in order, the kernels' and the reader's by turns. It leaves the
    /// count of lines in `cursor` to the caller.
    ///
    /// The kernels only guess where a declined record ends. So the reader goes on until it stands
    /// at the start of a record that they took, or has left the run.
    fn merge(
        &mut self,
        scanner: &mut Scanner<'a>,
        run_start: &Cursor,
        cursor: &mut Cursor,
    ) -> Flow {
        let len = scanner.run().len();
        let start_of = |scanner: &Scanner, record| run_start.at + scanner.start(record);
        let run_end = start_of(scanner, len);
        let mut next = 0;
        while cursor.at < run_end {
            while start_of(scanner, next) < cursor.at {
                next += 1;
            }
            let mut framed = None;
            if start_of(scanner, next) == cursor.at {
                next += self.respondent.answer_stretch(scanner, next, run_start.rest());
                cursor.at = start_of(scanner, next);
                if next == len {
                    break;
                }
                framed = scanner.framed(next, run_start, &mut self.indexed_fields);
            }
            let lesson = match framed {
                Some(record) => {
                    let part = cursor.at..start_of(scanner, next + 1);
                    cursor.at = part.end;
                    self.respondent.answer_record(&record, part, Some(scanner))?
                }
                None => self.read_record(Some(scanner), cursor)?,
            };
            if lesson == Lesson::New {
                break;
            }
        }
        ControlFlow::Continue(())
    }

    /// Cuts the next record from the text and answers it. If it is good, `scanner` learns from it.
    #[inline]
    fn read_record(&mut self, scanner: Option<&mut Scanner>, cursor: &mut Cursor) -> Flow<Lesson> {
        let start = cursor.at;
        match self.framer.next(cursor) {
            Ok(Some(record)) => self.respondent.answer_record(&record, start..cursor.at, scanner),
            Ok(None) => ControlFlow::Break(None),
            Err(fault) => ControlFlow::Break(Some(fault)),
        }
    }
}

impl Respondent<'_> {
    /// The number, from 1, of the next record among all those of the batch.
    #[inline(always)]
    fn next_number(&self) -> usize {
        (self.earlier_records + self.answers.records + 1) as usize
    }

    /// Answers the records of a run from number `first` up to the next that is declined, and says
    /// how many that was. The run was gathered from `text`.
    #[inline(always)]
    fn answer_stretch(&mut self, scanner: &Scanner, first: usize, text: &[u8]) -> usize {
        let stretch = scanner.stretch(first, text);
        if stretch.len() == 0 {
            return 0;
        }
        let number = self.next_number();
        let answered =
            self.query.answer_stretch(&stretch, number, &self.decoder, &mut self.answers.text);
        self.answers.records += answered as u64;
        self.answers.bad_records += stretch.bad_records(answered) as u64;
        self.answers.kernel_records += answered as u64;
        answered
    }

    /// Answers `record` by the reader. With the text around it, it takes up `part` of the block. If
    /// it is good, `scanner` learns from it.
    fn answer_record(
        &mut self,
        record: &Record,
        part: Range<usize>,
        scanner: Option<&mut Scanner>,
    ) -> Flow<Lesson> {
        let number = self.next_number();
        let mut lesson = Lesson::NothingNew;
        if let Some(defect) = &record.defect {
            self.answer_bad_record(record, defect)?;
        } else if let Err(fault) =
            self.query.answer(record, number, &mut self.decoder, &mut self.answers.text)
        {
            self.answer_bad_record(record, &fault)?;
        } else if let Some(scanner) = scanner {
            lesson = scanner.learn(part, record, &mut self.decoder);
        }
        self.answers.records += 1;
        ControlFlow::Continue(lesson)
    }

    /// Answers `record` with `error`, unless its `fault` stops the batch.
    #[inline(always)]
    fn answer_bad_record(&mut self, record: &Record, fault: &Fault) -> Flow {
        let RecordDecoder { request, schema, .. } = self.decoder;
        if !request.keep_going || fault.recovery != Recovery::NextRecord {
            return ControlFlow::Break(Some(fault.clone().within(record.span.clone())));
        }
        let number = self.next_number();
        let out = &mut self.answers.text;
        self.query.answer_error(record, number, &fault.cause, &mut self.decoder, out);
        self.answers.bad_records += 1;
        if self.reports_left > 0 {
            self.reports_left -= 1;
            let fault = fault.clone().within(record.span.clone());
            self.answers.reports.push(describe(&fault, record.block, request, &schema.names));
        }
        ControlFlow::Continue(())
    }
}

#[cfg(test)]
#[path = "../../../tests/unit/block.rs"]
mod tests;
