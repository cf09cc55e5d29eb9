//! Answering one block of text, by the kernels where they will and by the reader elsewhere.

use std::{
    io,
    ops::{ControlFlow, Range},
};

use super::{
    BadRecord, Settings, advice::describe, boundary::last_record_end, query::Query,
    report::MAX_REPORTS,
};
use crate::{
    input::{
        Cause, Conventions, Cursor, Ending, Fault, Framer, FramerState, MAX_RECORD, Recovery,
        Request, Schema, Stage, Values,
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

/// One thread's means of answering the blocks of one file.
pub(super) struct Answerer<'a> {
    pub query: &'a mut Query,
    settings: &'a Settings,
    framer: Framer<'a>,
    values: Values<'a>,
    /// It is made for the first block that is long enough.
    scanner: Option<Box<Scanner<'a>>>,
    pub answers: Answers,
}

/// What to do with a good record, besides answering it.
#[derive(Clone, Copy)]
enum Learning {
    Nothing,
    /// Let the kernels learn its shape.
    Shape,
}

impl<'a> Answerer<'a> {
    pub fn new(
        query: &'a mut Query,
        settings: &'a Settings,
        request: &'a Request,
        schema: &'a Schema,
    ) -> Self {
        Self {
            query,
            settings,
            framer: Framer::new(request, &schema.framing, &schema.value),
            values: Values::new(request, schema),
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
            (Some((fault, span)), _) if fault.recovery != Recovery::MoreInput => {
                Some((fault, span))
            }
            (Some(cut_off), Ending::Nothing) => Some(cut_off),
            (None, Ending::Nothing) => self.framer.finish(text).err().map(|fault| (fault, 0..0)),
            (_, Ending::TooMuch) if cursor.rest().len() > MAX_RECORD => {
                Some((Fault::fatal(Cause::LongRecord, unfinished), unfinished..text.len()))
            }
            _ => None,
        };
        let Values { request, schema, .. } = self.values;
        self.answers.failure =
            failure.map(|(fault, span)| describe(fault, text, span, request, &schema.names));
        (self.answers.lines, self.answers.empty_rows) = (cursor.lines, self.framer.empty_rows);
        *state = State { framer: self.framer.state, conventions: self.values.conventions };
        cursor.at
    }

    /// Answers records until there are no more, or until a fault in the text at some range.
    fn answer_records(
        &mut self,
        cursor: &mut Cursor,
    ) -> ControlFlow<Option<(Fault, Range<usize>)>, std::convert::Infallible> {
        if let Some(scanner) = &mut self.scanner {
            scanner.start_block();
        }
        // While the kernels do not earn their starts, the reader takes more and more at a time.
        let (mut credit, mut backoff) = (0, 1);
        loop {
            let Some(taken) = self.scan(cursor).filter(|_| cursor.rest().len() > TAIL) else {
                self.read_record(cursor, Learning::Nothing)?;
                continue;
            };
            self.read_record(cursor, Learning::Shape)?;
            let balance = (credit + taken).checked_sub(START_COST);
            backoff = if balance.is_none() { MAX_BACKOFF.min(2 * backoff + 1) } else { 1 };
            credit = balance.unwrap_or(0).min(MAX_CREDIT);
            for _ in 1..backoff {
                self.read_record(cursor, Learning::Nothing)?;
            }
        }
    }

    /// Lets the kernels take what they will, if they may, and says how many records that was.
    fn scan(&mut self, cursor: &mut Cursor) -> Option<usize> {
        let FramerState { is_closed, array, .. } = self.framer.state;
        let may_scan = self.query.has_kernel(self.values.request)
            && !is_closed
            && array != Stage::Closed
            && cursor.rest().len() > TAIL;
        let level = self.settings.vectors.level.filter(|_| may_scan)?;
        let scanner = self.scanner.get_or_insert_with(|| Scanner::new(level, &self.values));
        let out = &mut self.answers.text;
        let taken = scanner.scan(cursor, &self.values, &mut |run| self.query.answer_run(run, out));
        self.answers.records += taken as u64;
        Some(taken)
    }

    #[inline]
    fn read_record(
        &mut self,
        cursor: &mut Cursor,
        learning: Learning,
    ) -> ControlFlow<Option<(Fault, Range<usize>)>> {
        let (start, answers, values) = (cursor.at, &mut self.answers, &mut self.values);
        let record = match self.framer.next(cursor) {
            Ok(Some(record)) => record,
            Ok(None) => return ControlFlow::Break(None),
            Err(fault) => return ControlFlow::Break(Some((fault, 0..0))),
        };
        match (self.query.answer(&record, values, &mut answers.text), learning, &mut self.scanner) {
            // Under a header, the reader has to count the rows that are dropped.
            (Ok(()), Learning::Shape, Some(scanner))
                if values.schema.names.is_empty()
                    || values.schema.is_json()
                    || record.block[start..record.span.start]
                        .iter()
                        .all(|byte| b" \r\n".contains(byte)) =>
            {
                scanner.learn(start..cursor.at, &record, values);
            }
            (Ok(()), ..) => {}
            (Err(fault), ..)
                if values.request.keep_going && fault.recovery == Recovery::NextRecord =>
            {
                self.query.answer_error(&record, &fault.cause, values, &mut answers.text);
                answers.bad_records += 1;
                if answers.reports.len() < MAX_REPORTS {
                    answers.reports.push(describe(
                        fault,
                        record.block,
                        record.span,
                        values.request,
                        &values.schema.names,
                    ));
                }
            }
            (Err(fault), ..) => return ControlFlow::Break(Some((fault, record.span))),
        }
        answers.records += 1;
        ControlFlow::Continue(())
    }
}

/// A kernel that declined everything would pass every other test.
#[test]
fn kernels_take_the_common_layouts() {
    use super::{Batch, BoardFormat, GameFormat};
    use crate::{
        Engine,
        input::{Lookahead, read_top},
    };

    fn check(mut batch: Batch, head: &str, two_records: &str) {
        let text = format!("{head}{}", two_records.repeat(500));
        let mut read_all = |all: &mut Vec<u8>| {
            all.extend(text.bytes());
            Ending::Nothing
        };
        let top = read_top(&mut Lookahead::new(&mut read_all), &batch.request).unwrap();
        let (schema, records) = (top.schema.unwrap(), &text.as_bytes()[top.body..]);
        let mut answerer =
            Answerer::new(&mut batch.query, &batch.settings, &batch.request, &schema);
        answerer.answer(&mut State::default(), records, Ending::More);
        let again = two_records.repeat(500);
        let taken = answerer.scan(&mut Cursor::new(again.as_bytes())).unwrap();
        assert!(taken > 900, "{taken} of 1000 records like {two_records:?}");
    }

    for (cells, head, boards) in [
        (None, "", "XO.OX...X\r\nxo_ox_bbx\r\n"),
        (None, "", "7,XO.OX...X,won\r\n100,XO.OX....,\"open,\nstill\"\r\n"),
        (None, "", "7  x o b o x b b b x\n100 x o b o x b b b b\n"),
        (
            None,
            "",
            "['X', 'O', '', 'O', 'X', '', '', '', 'X']\n['X', '', '', '', '', '', '', '', '']\n",
        ),
        (Some("1,-1,0"), "", "1,-1,0,-1,1,0,0,0,1\n1.0,0,0,0,0,0,0,0,0\n"),
        (
            None,
            "[{\"a\":0.5,\"board\":\"X........\"}",
            ",{\"a\":1,\"board\":\"XO.OX...X\"},{\"a\":null,\"board\":\"X........\"}",
        ),
    ] {
        let symbols = cells.map(|cells| cells.parse().unwrap()).unwrap_or_default();
        check(
            Batch::validate(BoardFormat { symbols, ..Default::default() }, Engine::Flat),
            head,
            boards,
        );
    }
    check(Batch::teams(), "", "\nC O W\nX X O\nA B C\n\nc o w\nx x o\na b c\n");
    for (lines, head, games) in [
        (false, "", "2\n5\n1\n0\n"),
        (false, "", "2\r\n5\r\n1\r\n0\r\n"),
        (true, "", "51\n[]\n"),
        (true, "", "5,1\n5\n"),
        (false, "id,m1,m2\n", "1,5,?\n22,5,1\n"),
        (false, "", "{\"moves\": [5, 1]}\n{\"moves\": []}\n"),
    ] {
        check(Batch::replay(GameFormat { lines, ..Default::default() }, Engine::Flat), head, games);
    }
}
