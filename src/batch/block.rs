//! Answering one block of lines, by the kernel where it will and by the reader elsewhere.

use std::{mem, ops::ControlFlow};

use fearless_simd::{Level, dispatch};

use super::{Settings, query::Query, report::MAX_REPORTS};
use crate::{
    input::{Cause, Fault, MAX_LINE, MAX_LINE_AND_END, Reader, Recovery, Stencil, split_line},
    kernel::{GROUP, GROUPS, Group, Progress, Stencils},
};

/// A kernel that takes fewer records than this in a row is not paying for its start.
const WORTHWHILE: usize = 8;
/// The most records that the reader takes before the kernel gets another try. It is a prime, so
/// that in a repeating file the kernel does not always land on the same record.
const MAX_DETOUR: usize = 251;

/// All that a block yields. Line numbers count from the start of the block.
#[derive(Default)]
pub(super) struct Answers {
    pub text: Vec<u8>,
    pub lines: u64,
    pub titles: usize,
    /// How many records were answered with `error`, and the first few of them.
    pub bad_records: u64,
    pub reports: Vec<(u64, Fault)>,
    /// What ended the block early, and with it the run.
    pub failure: Option<(u64, Fault)>,
}

/// One thread's means of answering the blocks of one file.
pub(super) struct Answerer<'a, Q> {
    query: &'a Q,
    settings: &'a Settings,
    stencils: Stencils,
    groups: Vec<Group>,
    pub answers: Answers,
}

impl<'a, Q: Query> Answerer<'a, Q> {
    pub fn new(query: &'a Q, settings: &'a Settings) -> Self {
        Self {
            query,
            settings,
            stencils: Stencils::new(),
            groups: Vec::new(),
            answers: Answers::default(),
        }
    }

    /// Answers `lines`, which `reader` is ready for, and which may be the last of the file.
    pub fn answer(&mut self, reader: &mut Q::Reader, lines: &[u8], is_last: bool) {
        if self.answer_lines(reader, lines).is_continue()
            && is_last
            && let Err(fault) = reader.finish()
        {
            self.answers.failure = Some((self.answers.lines, fault));
        }
        self.answers.titles = reader.take_titles();
    }

    fn answer_lines(&mut self, reader: &mut Q::Reader, mut rest: &[u8]) -> ControlFlow<()> {
        let mut detour = 1;
        while !rest.is_empty() {
            if let Some(level) = self.settings.vectors.level
                && reader.is_between_records()
                && rest.len() > Stencil::MAX_LEN
            {
                let is_struggling = self.run_kernel(level, &mut rest) < WORTHWHILE;
                // Teach the kernel the record that it declined.
                let start = rest;
                if self.read_record(reader, &mut rest)?
                    && let Some(stencil) = reader.stencil(&start[..start.len() - rest.len()])
                {
                    self.stencils.learn(stencil, is_struggling);
                }
                detour = if is_struggling { MAX_DETOUR.min(2 * detour + 1) } else { 1 };
                for _ in 1..detour {
                    self.read_record(reader, &mut rest)?;
                }
            } else {
                self.read_record(reader, &mut rest)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Lets the kernel take what it will from `rest`, and says how many records that was.
    fn run_kernel(&mut self, level: Level, rest: &mut &[u8]) -> usize {
        // What follows a bad record is wasted work, so start small.
        let (mut total, mut groups) = (0, 1);
        loop {
            self.groups.resize(self.groups.len().max(groups), [[0; 16]; GROUP]);
            let gathered =
                self.stencils.gather(level, rest, self.groups[..groups].as_flattened_mut());
            let (count, out) = (gathered.records, &mut self.answers.text);
            let filled = &self.groups[..count.div_ceil(GROUP)];
            let good = match count {
                0 => return total,
                _ => dispatch!(level, simd => self.query.answer_lanes(simd, filled, count, out)),
            };
            let Progress { records, lines, bytes } = if good == count {
                gathered
            } else {
                self.stencils.gather(level, rest, &mut self.groups.as_flattened_mut()[..good])
            };
            *rest = &rest[bytes..];
            self.answers.lines += lines as u64;
            total += records;
            if records < groups * GROUP {
                return total;
            }
            groups = (total / (2 * GROUP)).clamp(1, GROUPS);
        }
    }

    /// Feeds lines to `reader` up to the end of a record, and says whether that was a good one.
    #[inline]
    fn read_record(&mut self, reader: &mut Q::Reader, rest: &mut &[u8]) -> ControlFlow<(), bool> {
        while !rest.is_empty() {
            let (line, after) = split_line(rest);
            let number = self.answers.lines + 1;
            let unread = mem::replace(rest, after);
            self.answers.lines = number;
            let fault = if line.len() > MAX_LINE || unread.len() - after.len() > MAX_LINE_AND_END {
                Fault::fatal(Cause::LongLine)
            } else {
                match reader.read_line(line) {
                    Ok(false) => continue,
                    Ok(true) => match self.query.answer(reader, &mut self.answers.text) {
                        Ok(()) => return ControlFlow::Continue(true),
                        Err(fault) => fault,
                    },
                    Err(fault) => fault,
                }
            };
            if fault.recovery == Recovery::SameLine {
                (*rest, self.answers.lines) = (unread, number - 1);
            }
            return self.reject(fault, number, line).map_continue(|()| false);
        }
        ControlFlow::Continue(false)
    }

    fn reject(&mut self, fault: Fault, number: u64, line: &[u8]) -> ControlFlow<()> {
        let answers = &mut self.answers;
        if !self.settings.keep_going || fault.recovery == Recovery::Never {
            answers.failure = Some((number, fault.quoting(line)));
            return ControlFlow::Break(());
        }
        self.query.answer_error(&mut answers.text);
        answers.bad_records += 1;
        if answers.reports.len() < MAX_REPORTS {
            answers.reports.push((number, fault.quoting(line)));
        }
        ControlFlow::Continue(())
    }
}

/// A kernel that declined everything would pass every other test.
#[test]
fn kernels_take_the_common_layouts() {
    use super::query::{Replay, Teams, Validate};
    use crate::{engine::Engine, input::*, kernel::BoardDecoder};

    fn check<Q: Query>(query: &Q, mut reader: Q::Reader, two_records: &str) {
        let (settings, text) = (Settings::default(), two_records.repeat(500));
        let mut answerer = Answerer::new(query, &settings);
        answerer.answer(&mut reader, text.as_bytes(), false);
        let taken = answerer.run_kernel(settings.vectors.level.unwrap(), &mut text.as_bytes());
        assert!(taken > 950, "{taken} of 1000 records like {two_records:?}");
    }

    let engine = Engine::Flat;
    let validate = Validate { decoder: BoardDecoder::new(&Symbols::default()), engine };
    for boards in [
        "XO.OX...X\r\nxo_ox-bbx\r\n",
        "XO.OX...X,won\nXO.OX....,open\n",
        "XO.OX...X,1,22\r\nXO.OX...X,22,1\r\n",
    ] {
        check(&validate, GridReader::new(BoardFormat::default()), boards);
    }
    check(&Teams, GridReader::cows(), "\nC O W\nX X O\nA B C\n\nc o w\nx x o\na b c\n");
    for (lines, games) in [(false, "2\r\n5\r\n1\r\n0\r\n"), (true, "51\n[]\n"), (true, "5,1\n5\n")]
    {
        let format = GameFormat { lines, zero_based: false };
        check(&Replay { format, engine }, GameReader::new(format), games);
    }
}
