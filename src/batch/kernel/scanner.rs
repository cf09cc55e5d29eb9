//! Making a run of the next records, in the way that suits one file.
//!
//! Text comes in, from the start of a record on, and a [`Run`] goes out. There are two routes.
//! Text records of which only the board or the moves matter are *walked*, until too many are
//! missed. Any others, and all JSON, are first *indexed* by field.
//!
//! The kernels take only values that are shaped like one which the reader has accepted, so the
//! scanner also [learns](Scanner::learn) from the good records that they missed. What they learn is
//! the punctuation. They assume that a move is a digit or a pair of digits, so a new `Numbering`
//! must be handled or declined in each module of `gather`.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::{
    Run, Stretch,
    answer::{boards::LaneDecoder, moves::LaneFormat},
    find::Finder,
    gather::{
        fields::FieldGatherer,
        plays::{read_choices, read_turns},
        walker::Walker,
    },
    group::{GROUP, RUN},
};
use crate::batch::{
    decode::RecordDecoder,
    frame::Cursor,
    vocabulary::{FieldIndex, Framing, Record, Subject, as_range},
};

/// Studying a record costs more than reading it, and some files have no shape to learn. So after
/// this many misses, only one in [`STUDY_INTERVAL`] is studied.
const STUDIED_MISSES: usize = 16;
/// The interval is a prime, so that in a repeating file it does not always land on the same record.
const STUDY_INTERVAL: usize = 61;
/// With more misses than this in a run, a table is faster to index than to walk.
const MAX_WALK_MISSES: usize = 32;

/// One thread's vector path through one file.
pub(crate) struct Scanner<'a> {
    run: Run,
    /// Whether runs are indexed by field, rather than walked.
    is_indexed: bool,
    walker: Walker,
    /// `None` if the file cannot be indexed.
    finder: Option<Finder<'a>>,
    fields: FieldGatherer,
    lane_decoder: LaneDecoder,
    /// How many good records the reader has had to take since the last full run was gathered, or
    /// since one had a new shape.
    misses: usize,
}

/// What came of showing a record to the kernels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lesson {
    /// They now take records that they used to decline, so the rest of the run is worth gathering
    /// again. That can happen only a limited number of times in a file.
    New,
    NothingNew,
}

impl<'a> Scanner<'a> {
    pub fn new(level: Level, decoder: &RecordDecoder<'a>) -> Box<Self> {
        let request = decoder.request;
        Box::new(Self {
            run: Run::new(level, request.first(), request.numbering),
            is_indexed: needs_index(decoder),
            walker: Walker::new(),
            finder: Finder::new(decoder),
            fields: FieldGatherer::new(as_range(&decoder.schema.value).unwrap_or_default()),
            lane_decoder: LaneDecoder::new(&request.symbols, decoder.conventions.dashes),
            misses: 0,
        })
    }

    /// Makes a run of the records that start `text`, and passes it to the command's `kernel`. The
    /// run is empty if there is no telling where the first record ends.
    pub fn make_run(
        &mut self,
        text: &[u8],
        decoder: &RecordDecoder,
        kernel: impl FnOnce(&mut Run),
    ) {
        if self.lane_decoder.dashes != decoder.conventions.dashes {
            self.lane_decoder =
                LaneDecoder::new(&decoder.request.symbols, decoder.conventions.dashes);
        }
        self.run.clear();
        if self.is_indexed {
            self.gather_indexed(text, decoder);
        } else {
            self.gather_walked(text, decoder);
        }
        if self.run.len == 0 {
            return;
        }
        kernel(&mut self.run);
        if self.run.len == RUN {
            self.misses = 0;
        }
        if !self.is_indexed && self.run.next_declined(0) < self.run.len {
            self.walker.find_starts(text, &self.run);
        }
    }

    fn gather_walked(&mut self, text: &[u8], decoder: &RecordDecoder) {
        let Self { run, walker, lane_decoder, .. } = self;
        walker.gather(text, run, decoder.request.numbering);
        if decoder.request.subject == Subject::Boards && run.len > 0 {
            let groups = &run.groups[..run.len.div_ceil(GROUP)];
            let Run { codes, declined, .. } = run;
            dispatch!(run.level, simd => lane_decoder.decode(simd, groups, codes, declined));
        }
    }

    fn gather_indexed(&mut self, text: &[u8], decoder: &RecordDecoder) {
        let Self { run, finder: Some(finder), fields, lane_decoder, .. } = self else { return };
        finder.build_index(run.level, text);
        let rows = finder.last_index(text);
        run.len = rows.len();
        run.declined = finder.malformed();
        run.format = LaneFormat::line(decoder.request.numbering);
        if run.len == 0 {
            return;
        }
        if decoder.request.subject == Subject::Games {
            dispatch!(run.level, simd => fields.read_games(simd, rows, decoder, run));
            return;
        }
        dispatch!(run.level, simd => fields.read_boards(simd, rows, decoder, lane_decoder, run));
        if decoder.request.has_turns() {
            read_turns(rows, decoder, run);
        }
        if !decoder.schema.choice.is_empty() {
            read_choices(rows, decoder, run);
        }
    }

    /// Asks `is_bad` about each declined record whose fields are known, and has the bad ones
    /// answered with `error` among the others. The run starts at `run_start`.
    #[inline(always)]
    pub fn sort_out_bad(
        &mut self,
        run_start: &Cursor,
        fields: &mut Vec<Range<usize>>,
        mut is_bad: impl FnMut(&Record) -> bool,
    ) {
        for number in self.run.declined.within(0..self.run.len) {
            let Some(record) = self.framed(number, run_start, fields) else { continue };
            if self.run.bad_moves.contains(number) || is_bad(&record) {
                self.run.declined.remove(number);
                self.run.bad.insert(number);
            }
        }
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    /// The run that was gathered from `text`, with its fields if it was indexed.
    pub fn run_and_index<'s>(
        &'s mut self,
        text: &'s [u8],
    ) -> (&'s mut Run, Option<FieldIndex<'s>>) {
        let finder = if self.is_indexed { self.finder.as_ref() } else { None };
        (&mut self.run, finder.map(|finder| finder.last_index(text)))
    }

    /// The records from number `first` up to the next that is declined, of the run that was
    /// gathered from `text`.
    #[inline(always)]
    pub fn stretch<'s>(&'s self, first: usize, text: &'s [u8]) -> Stretch<'s> {
        let index = self.active_finder().map(|finder| finder.last_index(text));
        Stretch { run: &self.run, records: first..self.run.next_declined(first), index }
    }

    /// The offset from the start of the run of a record, or of the end of the last.
    #[inline(always)]
    pub fn start(&self, record: usize) -> usize {
        match self.active_finder() {
            Some(finder) => finder.start(record),
            None => self.walker.start(record),
        }
    }

    /// How many lines the run takes, if that is known without counting them.
    pub fn lines(&self) -> Option<u64> {
        let is_known = !self.is_indexed && self.run.next_declined(0) == self.run.len;
        if is_known { Some(self.walker.lines() as u64) } else { None }
    }

    /// A record of the run that starts at `run_start`, as the framer would cut it, if its fields
    /// are known: from the index, or because it is a line of one field.
    #[inline(always)]
    pub fn framed<'r>(
        &self,
        record: usize,
        run_start: &Cursor<'r>,
        fields: &'r mut Vec<Range<usize>>,
    ) -> Option<Record<'r>>
    where
        'a: 'r,
    {
        let finder = self.finder.as_ref()?;
        if self.is_indexed {
            return finder.framed(record, run_start, fields);
        }
        let line =
            run_start.at + self.walker.start(record)..run_start.at + self.walker.start(record + 1);
        finder.framed_line(run_start.text, line, fields)
    }

    #[inline(always)]
    fn active_finder(&self) -> Option<&Finder<'a>> {
        if self.is_indexed { self.finder.as_ref() } else { None }
    }

    /// Shows the kernels a good `record` that they have missed. `decoder` has just read it, and
    /// with the text around it, it takes up `part` of the block.
    ///
    /// After a new lesson, the run may no longer be used.
    pub fn learn(
        &mut self,
        part: Range<usize>,
        record: &Record,
        decoder: &mut RecordDecoder,
    ) -> Lesson {
        self.misses += 1;
        let is_studied =
            self.misses <= STUDIED_MISSES || self.misses.is_multiple_of(STUDY_INTERVAL);
        let is_new_shape = match (is_studied, self.is_indexed) {
            (false, _) => false,
            (true, true) => self.fields.learn(record, decoder),
            (true, false) => self.walker.learn(part, record, decoder, &self.run),
        };
        let can_index = self.finder.is_some() && !self.walker.spans_lines();
        let may_index = can_index && !self.is_indexed;
        let gives_up_walking = may_index && self.misses > MAX_WALK_MISSES;
        self.is_indexed |= gives_up_walking;
        let has_settled_dashes = self.lane_decoder.dashes != decoder.conventions.dashes;
        let takes_more = is_new_shape || gives_up_walking || has_settled_dashes;
        if takes_more {
            self.misses = 0;
            return Lesson::New;
        }
        Lesson::NothingNew
    }
}

/// Whether anything but the board or the moves has a bearing on a record's answer.
fn needs_index(decoder: &RecordDecoder) -> bool {
    let RecordDecoder { request, schema, .. } = decoder;
    if schema.is_json() || request.has_turns() {
        return true;
    }
    let Framing::Table(table) = &schema.framing else { return false };
    // If the value can be empty, the other columns decide whether the row is a record at all.
    let may_be_empty = request.subject == Subject::Games || request.symbols.has_blank();
    let has_other_columns = schema.value.len() < table.width;
    let reads_other_columns = schema.has_fields_for_query() || !schema.choice.is_empty();
    let may_be_no_record = may_be_empty && has_other_columns;
    reads_other_columns || may_be_no_record
}
