//! Finding and gathering records, in the way that suits one file's schema.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::{
    Run,
    answer::{boards::BoardDecoder, moves::LaneFormat},
    find::{
        index::{Index, MAX_WINDOW, Starts},
        json::JsonIndexer,
        table::TableIndexer,
    },
    gather::{
        fields::{FieldReader, read_moves},
        stencil::Stencil,
        walker::Walker,
    },
    group::{Codes, GROUP, GROUPS, Group, RUN},
};
use crate::{
    input::{Cursor, Dashes, Framing, Record, Subject, Syntax, Values, as_range},
    rules::{Cell, Player},
};

/// After a walk of fewer records than this, the next record decides how to walk.
const FEW: usize = 8;
/// A walk has failed if it takes fewer records than this, and then meets one that has no stencil
/// or takes the place of another's. After a few failures in one block, a table is indexed instead.
const SHORT_WALK: usize = 64;
const MAX_FAILED_WALKS: usize = 4;
/// The bytes of a table that are indexed at first. What follows a bad row is wasted work.
const FIRST_WINDOW: usize = 512;
/// The bytes that are indexed while all goes well, so that they stay in the first-level cache.
const USUAL_WINDOW: usize = 8 * 1024;

/// Answers a run, up to any record that it declines, and says how many that was.
type Answer<'a> = &'a mut dyn FnMut(Run) -> usize;

/// One thread's vector path through one file.
pub(crate) struct Scanner<'a> {
    walker: Walker,
    failed_walks: usize,
    /// How many records the last scan took.
    taken: usize,
    table: Option<TableIndexer<'a>>,
    json: Option<JsonIndexer<'a>>,
    indexed: Indexed,
    starts: Box<Starts>,
    lanes: Lanes,
}

/// The rows that `starts` holds. They outlast a declined row, so that it costs only itself.
#[derive(Clone, Copy, Default)]
struct Indexed {
    /// The offset in the block from which `starts` counts.
    base: usize,
    stride: usize,
    /// The first row that may not have been answered, and how many there are.
    next: usize,
    len: usize,
    /// Whether the row after them may be a good one.
    is_clean: bool,
}

/// The room in which a run is gathered.
#[repr(C, align(64))]
struct Lanes {
    groups: [Group; GROUPS],
    codes: Codes,
    judged_moves: [Cell; RUN],
    level: Level,
    decoder: (Dashes, BoardDecoder),
    fields: FieldReader,
}

impl<'a> Scanner<'a> {
    pub fn new(level: Level, values: &Values<'a>) -> Box<Self> {
        let (request, dashes) = (values.request, values.conventions.dashes);
        let table = match &values.schema.framing {
            Framing::Table(table) if can_index(values) => Some(table),
            _ => None,
        };
        Box::new(Self {
            walker: Walker::new(),
            failed_walks: 0,
            taken: 0,
            table: table.map(|table| TableIndexer::new(table, request)),
            json: match &values.schema.framing {
                Framing::Json(json) if can_index(values) => JsonIndexer::new(json, values.schema),
                _ => None,
            },
            indexed: Indexed::default(),
            starts: vec![0; size_of::<Starts>() / 2].try_into().expect("the length is right"),
            lanes: Lanes {
                level,
                decoder: (dashes, BoardDecoder::new(&request.symbols, dashes)),
                fields: FieldReader::new(as_range(&values.schema.value).unwrap_or_default()),
                groups: [[[0; _]; _]; _],
                codes: [[0; _]; _],
                judged_moves: [Cell::TopLeft; _],
            },
        })
    }

    /// Gives the stencils another chance, as they are the fastest way where they work.
    pub fn start_block(&mut self) {
        self.failed_walks = 0;
        self.indexed = Indexed::default();
    }

    fn indexes_table(&self, values: &Values) -> bool {
        let Framing::Table(table) = &values.schema.framing else { return false };
        // Beside a game or blank cells, other columns decide whether the row is skipped.
        let request = values.request;
        let may_be_blank = request.subject == Subject::Games || request.symbols.has_blank();
        let needs_fields = values.schema.value.len() < table.width && may_be_blank
            || !values.schema.kept.is_empty()
            || !values.schema.choice.is_empty();
        needs_fields || self.table.is_some() && self.failed_walks > MAX_FAILED_WALKS
    }

    /// Learns the shape of `record`, which `values` has just read, and which with the text around
    /// it takes up `part` of the block.
    pub fn learn(&mut self, part: Range<usize>, record: &Record, values: &mut Values) {
        if values.schema.is_json() || self.indexes_table(values) {
            self.lanes.fields.learn(record, values);
        } else {
            let (subject, mut stencil) =
                (values.request.subject, Stencil::new(part, record, values));
            if let (Some(stencil), Framing::Table(table), Subject::Boards) =
                (&mut stencil, &values.schema.framing, subject)
                && let Some(separator) = table.dialect.delimiter
            {
                stencil.allow_other_labels(separator);
            }
            let is_unstable = stencil.is_none_or(|stencil| {
                self.walker.learn(stencil, record, subject, self.taken < FEW)
            });
            self.failed_walks += usize::from(is_unstable && self.taken < SHORT_WALK);
        }
    }

    /// Takes records from `cursor` up to the first that is declined, and says how many that was.
    pub fn scan(&mut self, cursor: &mut Cursor, values: &Values, answer: Answer) -> usize {
        let dashes = values.conventions.dashes;
        if self.lanes.decoder.0 != dashes {
            self.lanes.decoder = (dashes, BoardDecoder::new(&values.request.symbols, dashes));
        }
        self.taken = if self.json.is_some() || self.table.is_some() && self.indexes_table(values) {
            self.scan_indexed(cursor, values, answer)
        } else if values.schema.is_json() {
            0
        } else {
            self.walk(cursor, values, answer)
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
        let (start, mut total, mut window) = (cursor.at, 0, FIRST_WINDOW);
        loop {
            if !self.resumes_at(cursor.at) {
                self.index(cursor, window, run_len(total, self.taken));
            }
            let Indexed { base, stride, next, len, is_clean } = self.indexed;
            let (syntax, is_spaced) = match &self.table {
                Some(table) => (Syntax::Csv, table.is_spaced()),
                None => (Syntax::Json, false),
            };
            let index = Index {
                text: &cursor.text[base..],
                starts: &self.starts[..],
                stride,
                syntax,
                is_spaced,
            };
            let rows = index.slice(next..len.min(next + run_len(total, self.taken)));
            let count = if rows.len() == 0 { 0 } else { self.lanes.read(rows, values) };
            let good =
                if count == 0 { 0 } else { answer(self.lanes.run(count, Some(rows), values)) };
            cursor.move_to(base + rows.start(good));
            (total, self.indexed.next) = (total + good, next + good);
            let may_grow = window < MAX_WINDOW.min(cursor.rest().len()) && self.table.is_some();
            window = match len {
                _ if good < rows.len() || next + good == len && !is_clean => return total,
                0 if !may_grow => return total,
                // The rows are long.
                ..GROUP => MAX_WINDOW.min(2 * window),
                _ => window.max(USUAL_WINDOW.min(cursor.at - start)),
            };
        }
    }

    /// Whether a row that has been indexed starts at the offset `at`.
    fn resumes_at(&mut self, at: usize) -> bool {
        let Indexed { base, stride, next, len, .. } = &mut self.indexed;
        let start = |row: usize| *base + usize::from(self.starts[row * *stride]);
        *next = (*next..*len).find(|&row| start(row) >= at).unwrap_or(*len);
        next < len && start(*next) == at
    }

    /// Indexes `window` bytes of a table, or `most` records of JSON.
    fn index(&mut self, cursor: &Cursor, window: usize, most: usize) {
        let (level, text, starts) = (self.lanes.level, cursor.rest(), &mut *self.starts);
        let (index, is_clean) = match (&self.table, &mut self.json) {
            (Some(table), _) => dispatch!(level, simd => table.index(simd, (text, window), starts)),
            (_, Some(json)) => dispatch!(level, simd => json.index(simd, text, most, starts)),
            _ => unreachable!("only tables and JSON are indexed"),
        };
        self.indexed =
            Indexed { base: cursor.at, stride: index.stride, next: 0, len: index.len(), is_clean };
    }
}

/// How many records to gather at once. What follows a bad one is wasted work, so it stays well
/// within what has gone well in this scan and in the last.
fn run_len(taken: usize, taken_before: usize) -> usize {
    (taken.max(taken_before / 2) / (2 * GROUP)).clamp(1, GROUPS) * GROUP
}

/// Whether each value is one stretch of its row.
fn can_index(values: &Values) -> bool {
    let are_side_by_side = |columns| as_range(columns).is_some();
    values.request.subject != Subject::Cows
        && are_side_by_side(&values.schema.value)
        && are_side_by_side(&values.schema.choice)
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
        let Self { level, decoder: (_, decoder), fields, groups, codes, judged_moves } = self;
        if values.request.subject == Subject::Games {
            return dispatch!(*level, simd => fields.games(simd, rows, values, groups.as_flattened_mut()));
        }
        let count =
            dispatch!(*level, simd => fields.boards(simd, rows, values, decoder, groups, codes));
        if values.schema.choice.is_empty() {
            count
        } else {
            read_moves(rows, values, &mut judged_moves[..count])
        }
    }

    fn run<'r>(&'r self, count: usize, rows: Option<Index<'r>>, values: &Values) -> Run<'r> {
        let judged = if values.schema.choice.is_empty() { 0 } else { count };
        Run {
            level: self.level,
            count,
            first: values.request.first().unwrap_or(Player::X),
            codes: &self.codes,
            groups: &self.groups,
            format: LaneFormat::line(values.request.numbering),
            rows: rows.filter(|_| !values.schema.kept.is_empty()),
            judged_moves: &self.judged_moves[..judged],
        }
    }
}
