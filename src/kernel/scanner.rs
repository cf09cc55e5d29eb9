//! Finding and gathering records, in the way that suits one file's schema.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::{
    Run,
    answer::{boards::BoardDecoder, moves::LaneFormat},
    find::Finder,
    gather::{
        fields::FieldReader,
        plays::{read_choices, read_turns},
        stencil::Stencil,
        walker::Walker,
    },
    group::{Codes, GROUP, GROUPS, Group, RUN},
};
use crate::{
    input::{Cursor, Dashes, Framing, Index, Record, Subject, Values, as_range},
    rules::{Cells, Player},
};

/// After a walk of fewer records than this, the next record decides how to walk.
const FEW: usize = 8;
/// A walk has failed if it takes fewer records than this, and then meets one that has no stencil
/// or takes the place of another's. After a few failures in one block, a table is indexed instead.
const SHORT_WALK: usize = 64;
const MAX_FAILED_WALKS: usize = 4;

/// Answers a run, up to any record that it declines, and says how many that was.
type Answer<'a> = &'a mut dyn FnMut(Run) -> usize;

/// One thread's vector path through one file.
pub(crate) struct Scanner<'a> {
    walker: Walker,
    failed_walks: usize,
    /// How many records the last scan took.
    taken: usize,
    finder: Option<Finder<'a>>,
    lanes: Lanes,
}

/// The buffers in which a run is gathered.
#[repr(C, align(64))]
struct Lanes {
    groups: [Group; GROUPS],
    codes: Codes,
    firsts: [Player; RUN],
    choices: [Cells; RUN],
    level: Level,
    decoder: (Dashes, BoardDecoder),
    fields: FieldReader,
}

impl<'a> Scanner<'a> {
    pub fn new(level: Level, values: &Values<'a>) -> Box<Self> {
        let (request, dashes) = (values.request, values.conventions.dashes);
        Box::new(Self {
            walker: Walker::new(),
            failed_walks: 0,
            taken: 0,
            finder: Finder::new(values),
            lanes: Lanes {
                level,
                decoder: (dashes, BoardDecoder::new(&request.symbols, dashes)),
                fields: FieldReader::new(as_range(&values.schema.value).unwrap_or_default()),
                groups: [[[0; _]; _]; _],
                codes: [[0; _]; _],
                firsts: [Player::X; _],
                choices: [Cells::EMPTY; _],
            },
        })
    }

    /// Gives the stencils another chance, as they are the fastest way where they work.
    pub fn start_block(&mut self) {
        self.failed_walks = 0;
        self.finder.iter_mut().for_each(Finder::start_block);
    }

    /// Whether records need an index of their fields, rather than a walk.
    fn needs_index(&self, values: &Values) -> bool {
        let Values { request, schema, .. } = values;
        if schema.is_json() || request.has_turns() {
            return true;
        }
        let Framing::Table(table) = &schema.framing else { return false };
        // Beside a game or blank cells, other columns decide whether the row is skipped.
        let may_be_blank = request.subject == Subject::Games || request.symbols.has_blank();
        schema.value.len() < table.width && may_be_blank
            || schema.has_fields_for_query()
            || !schema.choice.is_empty()
            || self.finder.is_some() && self.failed_walks > MAX_FAILED_WALKS
    }

    /// Learns the shape of `record`, which `values` has just read, and which with the text around
    /// it takes up `part` of the block.
    pub fn learn(&mut self, part: Range<usize>, record: &Record, values: &mut Values) {
        let Values { request, schema, .. } = *values;
        if self.needs_index(values) {
            return self.lanes.fields.learn(record, values);
        }
        let mut stencil = Stencil::new(part.clone(), record, values);
        if let Framing::Table(table) = &schema.framing {
            // Only the reader counts the empty rows that are dropped, so none may be in a stencil.
            let dropped = &record.block[part.start..record.span.start];
            stencil.take_if(|_| {
                table.header.is_some() && dropped.iter().any(|byte| !b" \r\n".contains(byte))
            });
            if let (Some(stencil), Some(delimiter), Subject::Boards) =
                (&mut stencil, table.dialect.delimiter, request.subject)
            {
                stencil.allow_other_labels(delimiter);
            }
        }
        let is_unstable = stencil.is_none_or(|stencil| {
            self.walker.learn(stencil, record, request.subject, self.taken < FEW)
        });
        self.failed_walks += usize::from(is_unstable && self.taken < SHORT_WALK);
    }

    /// Takes records from `cursor` up to the first that is declined, and says how many that was.
    pub fn scan(&mut self, cursor: &mut Cursor, values: &Values, answer: Answer) -> usize {
        let dashes = values.conventions.dashes;
        if self.lanes.decoder.0 != dashes {
            self.lanes.decoder = (dashes, BoardDecoder::new(&values.request.symbols, dashes));
        }
        self.taken = match self.needs_index(values) {
            true => self.scan_indexed(cursor, values, answer),
            false => self.walk(cursor, values, answer),
        };
        self.taken
    }

    fn walk(&mut self, cursor: &mut Cursor, values: &Values, answer: Answer) -> usize {
        let (level, lanes) = (self.lanes.level, &mut self.lanes);
        let mut total = 0;
        loop {
            let wanted = run_len(total, self.taken);
            let mut taken = self.walker.gather(level, cursor.rest(), lanes.first(wanted));
            let count = match values.request.subject {
                Subject::Boards => lanes.decode(taken.records),
                _ => taken.records,
            };
            let mut run = lanes.run(count, None, values);
            if self.walker.leaves_counts() {
                run.format = LaneFormat::counted(values.request.numbering);
            }
            let good = if count == 0 { 0 } else { answer(run) };
            if good < taken.records {
                taken = self.walker.gather(level, cursor.rest(), lanes.first(good));
            }
            (cursor.at, cursor.lines) =
                (cursor.at + taken.bytes, cursor.lines + taken.lines as u64);
            total += good;
            if good < wanted {
                return total;
            }
        }
    }

    fn scan_indexed(&mut self, cursor: &mut Cursor, values: &Values, answer: Answer) -> usize {
        let Some(finder) = &mut self.finder else { return 0 };
        let mut total = 0;
        loop {
            let (rows, base) = finder.rows(self.lanes.level, cursor, run_len(total, self.taken));
            let count = if rows.len() == 0 { 0 } else { self.lanes.read(rows, values) };
            if count == 0 {
                return total;
            }
            let (good, all) = (answer(self.lanes.run(count, Some(rows), values)), rows.len());
            cursor.move_to(base + rows.start(good));
            finder.advance(good);
            total += good;
            if good < all {
                return total;
            }
        }
    }
}

/// How many records to gather at once. What follows a bad one is wasted work, so it stays well
/// within what has gone well in this scan and in the last.
fn run_len(taken: usize, taken_before: usize) -> usize {
    (taken.max(taken_before / 2) / (2 * GROUP)).clamp(1, GROUPS) * GROUP
}

impl Lanes {
    fn first(&mut self, count: usize) -> &mut [[u8; 16]] {
        &mut self.groups.as_flattened_mut()[..count]
    }

    /// Decodes the first `count` lanes, up to any that is no board, and says how many that was.
    fn decode(&mut self, count: usize) -> usize {
        let (groups, decoder) = (&self.groups[..count.div_ceil(GROUP)], &self.decoder.1);
        let bad = dispatch!(self.level, simd => decoder.decode(simd, groups, &mut self.codes));
        let first_bad = bad.iter().position(|&bad| bad != 0);
        first_bad
            .map_or(count, |group| count.min(group * GROUP + bad[group].trailing_zeros() as usize))
    }

    fn read(&mut self, rows: Index, values: &Values) -> usize {
        let Self { level, decoder: (_, decoder), fields, groups, codes, firsts, choices } = self;
        if values.request.subject == Subject::Games {
            return dispatch!(*level, simd => fields.games(simd, rows, values, groups.as_flattened_mut()));
        }
        let mut count =
            dispatch!(*level, simd => fields.boards(simd, rows, values, decoder, groups, codes));
        let codes = codes.as_flattened_mut();
        if values.request.has_turns() {
            count = read_turns(rows, values, &mut codes[..count], firsts);
        }
        if !values.schema.choice.is_empty() {
            count = read_choices(rows, values, &codes[..count], choices);
        }
        count
    }

    fn run<'r>(&'r self, count: usize, rows: Option<Index<'r>>, values: &Values) -> Run<'r> {
        Run {
            level: self.level,
            count,
            first: values.request.first(),
            codes: &self.codes,
            groups: &self.groups,
            format: LaneFormat::line(values.request.numbering),
            index: rows.filter(|_| values.schema.has_fields_for_query()),
            firsts: if values.request.has_turns() { &self.firsts[..count] } else { &[] },
            choices: if values.schema.choice.is_empty() { &[] } else { &self.choices[..count] },
        }
    }
}
