//! Gathering short records straight from the text, with no index of their fields.
//!
//! Text comes in, and a run of lanes goes out. The walker has to get from each record to the next,
//! and learns how from the records that the reader accepts:
//!
//! | The records | [`Stride`] | [`Shortcut`] |
//! |---|---|---|
//! | `XO.OX...X⏎` or `XO.⏎OX.⏎..X⏎` | by shape | pairs |
//! | `7,XO.OX...X,won⏎` or `[5, 1]⏎` | by line | |
//! | `519⏎` | by line | digit lines |
//! | `2⏎5 1⏎` | by count | |
//! | `2⏎5⏎1⏎` | by count | counted digits |
//!
//! The stride checks each record by itself, and so copes with any text. A shortcut is faster, and
//! is tried first for as long as the text is regular.

use std::ops::Range;

use fearless_simd::{dispatch, prelude::*, u8x16, u8x32, u8x64};

use super::{
    counted::CountedGames,
    digit_lines,
    stencil::{Stencil, StencilVector},
    walk::{self, LengthRule, RecordStarts, StencilSlots, Walked, slot},
};
use crate::{
    batch::{
        decode::RecordDecoder,
        kernel::{Run, answer::moves::LaneFormat, offsets::MAX_WINDOW},
        vocabulary::{Framing, Record, Subject},
    },
    notation::moves::Numbering,
};

/// A run that yields fewer records than this shows that the walker has the wrong gait.
const FEW: usize = 8;

/// How to find where the record at hand ends. Only a stencil of that length can confirm it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stride {
    /// A record most likely fits the stencil of this length.
    Shape(usize),
    /// A record is one line.
    Line,
    /// The length of a game follows from its count of moves.
    Count(LengthRule),
}

/// A faster walk, which suits one common layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Shortcut {
    /// Every record fits the stencil of this length, and two fit a vector.
    Pairs(usize),
    /// A record is a line of nothing but its moves, or `[]`. It needs no stencil.
    DigitLines,
    /// A record is a count and its moves, each a line of one digit. It needs no stencil.
    CountedDigits,
}

/// How to walk over the records of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Gait {
    stride: Stride,
    shortcut: Option<Shortcut>,
}

impl Gait {
    /// The gait for records like this one. `None` if it says too little about the others.
    fn of(stencil: &Stencil, record: &Record, subject: Subject) -> Option<Self> {
        match (subject, record.count) {
            (Subject::Boards | Subject::Cows, _) => Some(Self::of_board(stencil, record)),
            (Subject::Games, None) => Some(Self::of_game_line(stencil)),
            (Subject::Games, Some(count)) => Self::of_counted_game(stencil, count),
        }
    }

    fn of_board(stencil: &Stencil, record: &Record) -> Self {
        // Other columns make rows of many lengths.
        if record.fields.len() > record.value.len() {
            return Self { stride: Stride::Line, shortcut: None };
        }
        let shortcut = if stencil.len <= 16 { Some(Shortcut::Pairs(stencil.len)) } else { None };
        Self { stride: Stride::Shape(stencil.len), shortcut }
    }

    fn of_game_line(stencil: &Stencil) -> Self {
        let moves = stencil.picks.len();
        // A single move does not show whether the file writes `519` or `5 1 9`.
        let has_joined_moves = moves >= 2 && stencil.len == moves + 1;
        let shortcut = if has_joined_moves { Some(Shortcut::DigitLines) } else { None };
        Self { stride: Stride::Line, shortcut }
    }

    /// It takes two moves to show how far apart moves stand.
    fn of_counted_game(stencil: &Stencil, count: usize) -> Option<Self> {
        let [first, second, ..] = stencil.picks[..] else { return None };
        let step = second - first;
        let base = stencil.len.checked_sub(step * count)?;
        let count_at = stencil.least.iter().position(u8::is_ascii_digit)?;
        let has_a_digit_a_line = stencil.lines == count + 1 && stencil.len == 2 * stencil.lines;
        let shortcut = if has_a_digit_a_line { Some(Shortcut::CountedDigits) } else { None };
        Some(Self { stride: Stride::Count(LengthRule { base, step, count_at }), shortcut })
    }
}

/// Walks over one file, with the latest stencil of each length.
#[derive(Debug)]
pub struct Walker {
    slots: StencilSlots,
    /// The length of the longest stencil, which decides the size of the vectors.
    longest: usize,
    /// `None` until a record has shown it.
    gait: Option<Gait>,
    counted: CountedGames,
    /// What the last walk covered.
    walked: Walked,
    /// The shortcut that the last walk took.
    taken_shortcut: Option<Shortcut>,
    starts: RecordStarts,
}

impl Walker {
    pub fn new() -> Self {
        Self {
            slots: [const { None }; _],
            longest: 0,
            gait: None,
            counted: CountedGames::new(),
            walked: Walked::default(),
            taken_shortcut: None,
            starts: [0; _],
        }
    }

    /// Learns the shape of `record`, which the kernels missed in or after `run`, and says whether
    /// its length is new. `decoder` has just read it, and it takes up `part` of the block.
    pub fn learn(
        &mut self,
        part: Range<usize>,
        record: &Record,
        decoder: &RecordDecoder,
        run: &Run,
    ) -> bool {
        let Some(stencil) = stencil_of_record(part, record, decoder) else { return false };
        let gait = Gait::of(&stencil, record, decoder.request.subject);

        // One odd record among many that fit must not change the gait.
        let declined = run.declined.count_in(0..run.len);
        let is_failing = run.len - declined < declined.max(FEW);
        let shows_gait = gait.is_some() && !self.is_covered_by_digit_lines(&stencil);
        if is_failing && shows_gait {
            self.gait = gait;
            self.walked.has_misfit = false;
        }
        self.longest = self.longest.max(stencil.len);
        let slot = &mut self.slots[slot(&stencil.least, stencil.len)];
        slot.replace(Box::new(stencil)).is_none()
    }

    /// Whether `stencil` is of a game with one move or none, which the present shortcut takes too.
    fn is_covered_by_digit_lines(&self, stencil: &Stencil) -> bool {
        let has_digit_lines =
            self.gait.and_then(|gait| gait.shortcut) == Some(Shortcut::DigitLines);
        has_digit_lines && matches!(stencil.least[..stencil.len], [_, b'\n'] | [b'[', b']', b'\n'])
    }

    /// Whether its records take several lines, or have blank lines between them.
    pub fn spans_lines(&self) -> bool {
        match self.gait.map(|gait| gait.stride) {
            Some(Stride::Shape(len)) => {
                self.slots[len].as_ref().is_some_and(|usual| usual.lines > 1)
            }
            Some(Stride::Count(_)) => true,
            Some(Stride::Line) | None => false,
        }
    }

    /// Fills the lanes of the empty `run` from the start of `text`.
    pub fn gather(&mut self, text: &[u8], run: &mut Run, numbering: Numbering) {
        let Some(Gait { stride, shortcut }) = self.gait else { return };
        // A shortcut that fails has wasted its work, so none is tried right after a misfit.
        let shortcut = if self.walked.has_misfit { None } else { shortcut };
        let quick = shortcut.and_then(|shortcut| self.take_shortcut(shortcut, text, run));
        self.taken_shortcut = if quick.is_some() { shortcut } else { None };
        self.walked = quick.unwrap_or_else(|| self.take_strides(stride, text, run));

        run.len = self.walked.records;
        run.format = match self.taken_shortcut {
            Some(Shortcut::CountedDigits) => LaneFormat::counted(numbering),
            _ => LaneFormat::line(numbering),
        };
        self.starts[0] = 0;
        self.starts[run.len] = self.walked.bytes as u16;
    }

    /// `None` if the text is not regular enough.
    fn take_shortcut(&mut self, shortcut: Shortcut, text: &[u8], run: &mut Run) -> Option<Walked> {
        let level = run.level;
        let lanes = run.groups.as_flattened_mut();
        match shortcut {
            Shortcut::Pairs(len) => {
                let stencil = self.slots[len].as_ref()?;
                dispatch!(level, simd => walk::in_pairs(simd, stencil, text, lanes))
            }
            Shortcut::DigitLines => {
                let window = &text[..text.len().min(MAX_WINDOW)];
                dispatch!(level, simd => digit_lines::walk(simd, window, lanes))
            }
            Shortcut::CountedDigits => {
                dispatch!(level, simd => self.counted.walk(simd, text, lanes))
            }
        }
    }

    fn take_strides(&mut self, stride: Stride, text: &[u8], run: &mut Run) -> Walked {
        dispatch!(run.level, simd => match self.longest {
            ..=16 => self.take_strides_in::<_, u8x16<_>>(simd, stride, text, run),
            17..=32 => self.take_strides_in::<_, u8x32<_>>(simd, stride, text, run),
            _ => self.take_strides_in::<_, u8x64<_>>(simd, stride, text, run),
        })
    }

    #[inline(always)]
    fn take_strides_in<S: Simd, W: StencilVector<S>>(
        &mut self,
        simd: S,
        stride: Stride,
        text: &[u8],
        run: &mut Run,
    ) -> Walked {
        let Self { slots, starts, .. } = self;
        let lanes = run.groups.as_flattened_mut();
        match stride {
            Stride::Shape(len) => match &slots[len] {
                Some(usual) => walk::by_shape::<S, W>(
                    simd,
                    slots,
                    usual,
                    text,
                    lanes,
                    starts,
                    &mut run.declined,
                ),
                None => Walked::default(),
            },
            Stride::Line => {
                walk::by_line::<S, W>(simd, slots, text, lanes, starts, &mut run.declined)
            }
            Stride::Count(rule) => {
                walk::by_count::<S, W>(simd, slots, rule, text, lanes, starts, &mut run.declined)
            }
        }
    }

    /// Finds where each record of the `run` that was gathered from `text` starts. A shortcut does
    /// not note that, as it only matters once a record has been declined.
    pub fn find_starts(&mut self, text: &[u8], run: &Run) {
        let starts = &mut self.starts;
        match self.taken_shortcut {
            None => {}
            Some(Shortcut::Pairs(len)) => {
                for (record, start) in starts[..run.len].iter_mut().enumerate() {
                    *start = (record * len) as u16;
                }
            }
            Some(Shortcut::DigitLines) => {
                dispatch!(run.level, simd => walk::find_lines(simd, text, starts));
            }
            Some(Shortcut::CountedDigits) => {
                // The first byte of such a lane is how many lines the game takes.
                let mut offset = 0;
                for (lane, start) in run.groups.as_flattened()[..run.len].iter().zip(&mut *starts) {
                    *start = offset;
                    offset += 2 * u16::from(lane[0]);
                }
            }
        }
        starts[run.len] = self.walked.bytes as u16;
    }

    /// The offset of a record of the last run, or of the end of its last record.
    #[inline(always)]
    pub fn start(&self, record: usize) -> usize {
        self.starts[record].into()
    }

    /// How many lines the last run takes, if none of its records is declined.
    pub fn lines(&self) -> usize {
        self.walked.lines
    }
}

/// The stencil of a whole `record`, which with the text around it takes up `part` of the block.
fn stencil_of_record(
    part: Range<usize>,
    record: &Record,
    decoder: &RecordDecoder,
) -> Option<Stencil> {
    let mut stencil = Stencil::new(part.clone(), record, decoder)?;
    let Framing::Table(table) = &decoder.schema.framing else { return Some(stencil) };
    // Only the reader counts the empty rows that it drops under a header, so a stencil has none.
    let dropped = &record.block[part.start..record.span.start];
    if table.header.is_some() && dropped.iter().any(|byte| !b" \r\n".contains(byte)) {
        return None;
    }
    if let Some(delimiter) = table.dialect.delimiter
        && decoder.request.subject == Subject::Boards
    {
        stencil.allow_other_labels(part.start, record, delimiter);
    }
    Some(stencil)
}
