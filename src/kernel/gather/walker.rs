//! Choosing how to walk over records that have no other columns.

use fearless_simd::{Level, dispatch, prelude::*, u8x16, u8x32, u8x64};

use super::{
    counted::CountedGames,
    digit_lines,
    stencil::{Stencil, Window},
    walk::{Progress, Slots, Walk, slot},
};
use crate::{
    input::{Record, Subject},
    kernel::group::Lane,
};

/// How to guess the length of the record at hand. Only a stencil of that length can confirm it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stride {
    /// Every record has this many bytes.
    Fixed(usize),
    /// A record is one line.
    Line,
    /// A record is a line of nothing but its moves, or `[]`. It needs no stencil.
    DigitLines,
    /// A record is a count and its moves, each a line of one digit. It needs no stencil.
    CountedDigits,
    /// A record has a digit `n` at offset `at`, and `base + step * n` bytes.
    Counted { at: usize, base: usize, step: usize },
}

impl Stride {
    /// `None` if the record says nothing of the others.
    fn of(stencil: &Stencil, record: &Record, subject: Subject) -> Option<Self> {
        match (subject, record.count, stencil.first_picks) {
            (Subject::Boards, ..) if record.fields.len() > record.value.len() => Some(Self::Line),
            (Subject::Boards | Subject::Cows, ..) => Some(Self::Fixed(stencil.len)),
            (Subject::Games, None, [_, Some(_)]) if stencil.len == stencil.picks + 1 => {
                Some(Self::DigitLines)
            }
            (Subject::Games, None, _) => Some(Self::Line),
            (Subject::Games, Some(2..), _)
                if stencil.len == 2 * stencil.lines && stencil.lines == stencil.picks + 1 =>
            {
                Some(Self::CountedDigits)
            }
            (Subject::Games, Some(count), [Some(first), Some(second)]) => {
                let (at, step) =
                    (stencil.least.iter().position(u8::is_ascii_digit)?, second - first);
                Some(Self::Counted { at, base: stencil.len.checked_sub(step * count)?, step })
            }
            _ => None,
        }
    }
}

/// Walks over one file, with the latest stencil of each length.
#[derive(Debug)]
pub struct Walker {
    slots: Slots,
    longest: usize,
    has_lists: bool,
    stride: Option<Stride>,
    counted: CountedGames,
}

impl Walker {
    pub fn new() -> Self {
        Self {
            slots: [const { None }; _],
            longest: 0,
            has_lists: false,
            stride: None,
            counted: CountedGames::new(),
        }
    }

    /// Stores the stencil of `record`, and says whether it took the place of another. One odd
    /// record among many that fit must not change the stride, hence `adopt_stride`.
    pub fn learn(
        &mut self,
        stencil: Stencil,
        record: &Record,
        subject: Subject,
        adopt_stride: bool,
    ) -> bool {
        let stride = Stride::of(&stencil, record, subject);
        let is_list = stride == Some(Stride::Line) && stencil.least[0] == b'[';
        // A game of one move or none looks the same in either stride.
        let is_digit_line =
            matches!(stencil.least[..stencil.len], [_, b'\n'] | [b'[', b']', b'\n']);
        let adopt_stride =
            adopt_stride && !(is_digit_line && self.stride == Some(Stride::DigitLines));
        self.has_lists |= is_list;
        self.stride = stride.filter(|_| adopt_stride).or(self.stride);
        self.longest = self.longest.max(stencil.len);
        let slot = &mut self.slots[slot(stencil.len, is_list)];
        slot.replace(Box::new(stencil)).is_some()
    }

    /// Whether the lanes that it gathers start with a count of moves.
    pub fn leaves_counts(&self) -> bool {
        self.stride == Some(Stride::CountedDigits)
    }

    /// Fills `lanes` from the start of `text`, up to the first record that fits no stencil.
    pub fn gather(&mut self, level: Level, text: &[u8], lanes: &mut [Lane]) -> Progress {
        if self.leaves_counts() {
            return dispatch!(level, simd => self.counted.walk(simd, text, lanes));
        } else if self.stride == Some(Stride::DigitLines) {
            return dispatch!(level, simd => digit_lines::walk(simd, text, lanes).unwrap_or_default());
        }
        // Misfits are rare, so check once at the end, and only then go back to find the first.
        let slots = &self.slots;
        let quickly = self.walk(level, Walk::<false> { slots, text, lanes });
        quickly
            .or_else(|| self.walk(level, Walk::<true> { slots, text, lanes }))
            .unwrap_or_default()
    }

    fn walk<const CAREFUL: bool>(&self, level: Level, walk: Walk<CAREFUL>) -> Option<Progress> {
        let longest = match self.stride? {
            Stride::Fixed(len @ ..=16) if !CAREFUL => {
                return dispatch!(level, simd => walk.in_pairs(simd, len));
            }
            Stride::Fixed(len) => len,
            _ => self.longest,
        };
        dispatch!(level, simd => match longest {
            ..=16 => self.walk_in::<_, u8x16<_>, CAREFUL>(simd, walk),
            17..=32 => self.walk_in::<_, u8x32<_>, CAREFUL>(simd, walk),
            _ => self.walk_in::<_, u8x64<_>, CAREFUL>(simd, walk),
        })
    }

    /// The arms that differ only by a constant are the common cases, compiled apart for speed.
    #[inline(always)]
    fn walk_in<S: Simd, W: Window<S>, const CAREFUL: bool>(
        &self,
        simd: S,
        walk: Walk<CAREFUL>,
    ) -> Option<Progress> {
        match self.stride? {
            Stride::Fixed(len) => walk.by_count::<S, W>(simd, 0, len, 0),
            Stride::Counted { at, base, step } => walk.by_count::<S, W>(simd, at, base, step),
            Stride::CountedDigits | Stride::DigitLines => None,
            Stride::Line if self.has_lists => walk.by_line_end::<S, W>(simd, self.longest, true),
            Stride::Line => walk.by_line_end::<S, W>(simd, self.longest, false),
        }
    }
}
