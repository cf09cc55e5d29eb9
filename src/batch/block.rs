//! Answering one block of text, by the kernels where they will and by the reader elsewhere.

use std::{convert::Infallible, io, ops::ControlFlow};

use super::{
    BadRecord, Settings, advice::describe, boundary::last_record_end, query::Query,
    report::MAX_REPORTS,
};
use crate::{
    input::{
        Cause, Conventions, Cursor, Ending, Fault, Framer, FramerState, MAX_RECORD, Recovery,
        Schema, Stage, Values,
    },
    kernel::Scanner,
};

/// To start a kernel costs about as much as to read this many records.
const START_COST: usize = 5;
/// The most records that a good start can make up for in later ones.
const MAX_CREDIT: usize = 64;
/// The most records that the reader takes before the kernel gets another try. It is a prime, so
/// that in a repeating file the kernel does not always land on the same record.
const MAX_BACKOFF: usize = 251;
/// Kernels read ahead, so they may decline this much at the end of a block for no other reason.
const TAIL: usize = 128;

/// All that a block yields. Line numbers count from the start of the block.
#[derive(Default)]
pub(super) struct Answers {
    pub text: Vec<u8>,
    pub lines: u64,
    /// How many records were answered, bad ones included.
    pub records: u64,
    pub empty_rows: u64,
    /// How many were answered with `error`, and the first few of them.
    pub bad_records: u64,
    pub reports: Vec<BadRecord>,
    /// What ended the block early, and with it the run.
    pub failure: Option<BadRecord>,
    pub read_error: Option<io::Error>,
    /// Whether no block follows.
    pub is_last: bool,
}

/// What the reader of a block needs to know of the blocks before it.
#[derive(Clone, Copy, Default)]
pub(super) struct State {
    pub framer: FramerState,
    conventions: Conventions,
}

/// What one thread needs to answer the blocks of one file.
pub(super) struct Worker<'a> {
    pub query: &'a mut Query,
    settings: &'a Settings,
    framer: Framer<'a>,
    values: Values<'a>,
    /// It is made for the first block that is long enough.
    scanner: Option<Box<Scanner<'a>>>,
    pub answers: Answers,
}

impl<'a> Worker<'a> {
    pub fn new(query: &'a mut Query, settings: &'a Settings, schema: &'a Schema) -> Self {
        Self {
            query,
            settings,
            framer: Framer::new(&settings.request, &schema.framing, &schema.value),
            values: Values::new(&settings.request, schema),
            scanner: None,
            answers: Answers::default(),
        }
    }

    pub fn free_memory(&mut self) {
        (self.answers.text, self.values.moves) = Default::default();
    }

    /// Moves `state` past the whole records of `text` and says where they end, if that is quicker
    /// than answering them.
    pub fn skip(&mut self, state: &mut State, text: &[u8]) -> Option<usize> {
        (self.framer.state, self.values.conventions) = (state.framer, state.conventions);
        let is_settled = self.values.is_settled(state.framer.has_one_move_per_line == Some(true));
        let end = is_settled.then(|| last_record_end(&mut self.framer, text))??;
        state.framer = self.framer.state;
        Some(end)
    }

    /// Answers a `text` that [`skip`](Self::skip) found to be whole records.
    pub fn answer_whole(&mut self, state: &mut State, text: &[u8]) {
        let end = self.answer(state, text, Ending::More);
        // The two can disagree only after a fault that stops the run. Anything else would lose
        // text.
        assert!(
            end == text.len() || self.answers.failure.is_some(),
            "a block ends inside a record"
        );
    }

    /// Answers the whole records of `text`, moves `state` past them and says where they end.
    pub fn answer(&mut self, state: &mut State, text: &[u8], ending: Ending) -> usize {
        (self.framer.state, self.values.conventions) = (state.framer, state.conventions);
        self.framer.empty_rows = 0;
        let mut cursor = Cursor::new(text);
        let ControlFlow::Break(stop) = self.answer_records(&mut cursor);
        let unfinished = text.len() - cursor.rest().trim_ascii_start().len();
        let failure = match (stop, ending) {
            (Some(fault), _) if fault.recovery != Recovery::MoreInput => Some(fault),
            (stop, Ending::Nothing) => stop.or_else(|| self.framer.finish(text).err()),
            (_, Ending::TooMuch) if cursor.rest().len() > MAX_RECORD => {
                Some(Fault::fatal(Cause::LongRecord, unfinished).within(unfinished..text.len()))
            }
            _ => None,
        };
        let Values { request, schema, .. } = self.values;
        self.answers.failure = failure.map(|fault| describe(&fault, text, request, &schema.names));
        (self.answers.lines, self.answers.empty_rows) = (cursor.lines, self.framer.empty_rows);
        *state = State { framer: self.framer.state, conventions: self.values.conventions };
        cursor.at
    }

    /// Answers records until there are no more, or until a fault that stops the run.
    fn answer_records(&mut self, cursor: &mut Cursor) -> ControlFlow<Option<Fault>, Infallible> {
        if let Some(scanner) = &mut self.scanner {
            scanner.start_block();
        }
        // While the kernels do not earn their starts, the reader takes more and more at a time.
        let (mut credit, mut backoff) = (0, 1);
        loop {
            let Some(taken) = self.scan(cursor).filter(|_| cursor.rest().len() > TAIL) else {
                self.read_record(cursor, false)?;
                continue;
            };
            self.read_record(cursor, true)?;
            let balance = (credit + taken).checked_sub(START_COST);
            backoff = if balance.is_none() { MAX_BACKOFF.min(2 * backoff + 1) } else { 1 };
            credit = balance.unwrap_or(0).min(MAX_CREDIT);
            for _ in 1..backoff {
                self.read_record(cursor, false)?;
            }
        }
    }

    /// Lets the kernels take what they will, if they may, and says how many records that was.
    fn scan(&mut self, cursor: &mut Cursor) -> Option<usize> {
        let FramerState { is_closed, array, .. } = self.framer.state;
        let may_scan = self.query.has_kernel()
            && !is_closed
            && array != Stage::Closed
            && cursor.rest().len() > TAIL;
        let level = self.settings.vectors.level.filter(|_| may_scan)?;
        let scanner = self.scanner.get_or_insert_with(|| Scanner::new(level, &self.values));
        let out = &mut self.answers.text;
        let taken = scanner
            .scan(cursor, &self.values, &mut |run| self.query.answer_run(run, &self.values, out));
        self.answers.records += taken as u64;
        Some(taken)
    }

    /// Answers one record. If the kernels have declined it, they may learn its shape.
    #[inline]
    fn read_record(
        &mut self,
        cursor: &mut Cursor,
        was_declined: bool,
    ) -> ControlFlow<Option<Fault>> {
        let (start, answers, values) = (cursor.at, &mut self.answers, &mut self.values);
        let record = match self.framer.next(cursor) {
            Ok(Some(record)) => record,
            end => return ControlFlow::Break(end.err()),
        };
        if let Err(fault) = self.query.answer(&record, values, &mut answers.text) {
            let fault = fault.within(record.span.clone());
            if !values.request.keep_going || fault.recovery != Recovery::NextRecord {
                return ControlFlow::Break(Some(fault));
            }
            self.query.answer_error(&record, &fault.cause, values, &mut answers.text);
            answers.bad_records += 1;
            if answers.reports.len() < MAX_REPORTS {
                answers.reports.push(describe(
                    &fault,
                    record.block,
                    values.request,
                    &values.schema.names,
                ));
            }
        } else if let Some(scanner) = self.scanner.as_mut().filter(|_| was_declined) {
            scanner.learn(start..cursor.at, &record, values);
        }
        answers.records += 1;
        ControlFlow::Continue(())
    }
}

#[cfg(test)]
#[path = "../../tests/unit/block.rs"]
mod tests;
