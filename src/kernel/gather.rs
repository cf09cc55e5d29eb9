//! Text to lanes, by the stencils of records that a reader has accepted.

use fearless_simd::{Level, dispatch, prelude::*, u8x16, u8x64};

use super::Lane;
use crate::input::{Stencil, Stride};

/// How much of a text has been taken.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Progress {
    pub records: usize,
    pub lines: usize,
    pub bytes: usize,
}

/// The latest stencil of each length, for one file.
#[derive(Debug, Default)]
pub(crate) struct Stencils {
    by_len: Vec<Option<Stencil>>,
    longest: usize,
    stride: Option<Stride>,
}

impl Stencils {
    pub fn learn(&mut self, stencil: Stencil) {
        let len = stencil.len;
        self.stride = stencil.stride.or(self.stride);
        self.longest = self.longest.max(len);
        self.by_len.resize(self.longest + 1, None);
        self.by_len[len] = Some(stencil);
    }

    /// Fills `lanes` from the start of `text`, up to the first record that fits no stencil.
    pub fn gather(&self, level: Level, text: &[u8], lanes: &mut [Lane]) -> Progress {
        let Some(stride) = self.stride else { return Progress::default() };
        let longest = if let Stride::Fixed(len) = stride { len } else { self.longest };
        match longest {
            ..=16 => dispatch!(level, simd => self.walk::<_, 16>(simd, stride, text, lanes)),
            17..=32 => dispatch!(level, simd => self.walk::<_, 32>(simd, stride, text, lanes)),
            _ => dispatch!(level, simd => self.walk::<_, 64>(simd, stride, text, lanes)),
        }
    }

    /// `WINDOW` bytes hold any record that has a stencil.
    #[inline(always)]
    fn walk<S: Simd, const WINDOW: usize>(
        &self,
        simd: S,
        stride: Stride,
        text: &[u8],
        lanes: &mut [Lane],
    ) -> Progress {
        match stride {
            Stride::Fixed(len) => self.take::<S, WINDOW>(simd, Fixed(len), text, lanes),
            Stride::Line => self.take::<S, WINDOW>(simd, Line::default(), text, lanes),
            // Each record's address waits on the count before it, and a constant step is quicker.
            Stride::Counted { base, step: 2 } => {
                self.take::<S, WINDOW>(simd, Counted { base, step: 2 }, text, lanes)
            }
            Stride::Counted { base, step } => {
                self.take::<S, WINDOW>(simd, Counted { base, step }, text, lanes)
            }
        }
    }

    #[inline(always)]
    fn take<S: Simd, const WINDOW: usize>(
        &self,
        simd: S,
        mut guide: impl Guide,
        text: &[u8],
        lanes: &mut [Lane],
    ) -> Progress {
        let mut taken = Progress::default();
        let Some(last_start) = text.len().checked_sub(64) else { return taken };
        for lane in lanes {
            if taken.bytes > last_start {
                break;
            }
            let window = &text[taken.bytes..][..WINDOW];
            let end = guide.end_of_record(simd, text, taken.bytes);
            let Some(Some(stencil)) = self.by_len.get(end.wrapping_sub(taken.bytes)) else { break };

            let (mut excess, mut picked) = (u8x16::splat(simd, 0), u8x16::splat(simd, 0));
            let picks = u8x16::load_array_ref(simd, &stencil.picks);
            for chunk in 0..WINDOW / 16 {
                let at = 16 * chunk;
                let bytes = u8x16::from_slice(simd, &window[at..at + 16]);
                let least = u8x16::from_slice(simd, &stencil.least[at..at + 16]);
                let spread = u8x16::from_slice(simd, &stencil.spread[at..at + 16]);
                excess |= (bytes - least).saturating_sub(spread);
                picked |= bytes.swizzle_dyn_precise(picks - at as u8);
            }
            if !excess.simd_eq(0).all_true() {
                break;
            }
            picked.store_array(lane);
            taken = Progress {
                records: taken.records + 1,
                lines: taken.lines + stencil.lines,
                bytes: end,
            };
        }
        taken
    }
}

/// A [`Stride`] at work. It is asked about each record in turn.
trait Guide {
    fn end_of_record<S: Simd>(&mut self, simd: S, text: &[u8], start: usize) -> usize;
}

struct Fixed(usize);

impl Guide for Fixed {
    #[inline(always)]
    fn end_of_record<S: Simd>(&mut self, _: S, _: &[u8], start: usize) -> usize {
        start + self.0
    }
}

struct Counted {
    base: usize,
    step: usize,
}

impl Guide for Counted {
    #[inline(always)]
    fn end_of_record<S: Simd>(&mut self, _: S, text: &[u8], start: usize) -> usize {
        let if_byte_were_zero = (start + self.base).wrapping_sub(self.step * usize::from(b'0'));
        if_byte_were_zero.wrapping_add(self.step * usize::from(text[start]))
    }
}

/// The line ends not yet used, of the 64 bytes from `offset`.
#[derive(Default)]
struct Line {
    offset: usize,
    ends: u64,
}

impl Guide for Line {
    #[inline(always)]
    fn end_of_record<S: Simd>(&mut self, simd: S, text: &[u8], start: usize) -> usize {
        if self.ends == 0 {
            self.offset = start;
            self.ends = u8x64::from_slice(simd, &text[start..][..64]).simd_eq(b'\n').to_bitmask();
        }
        let end = self.offset + self.ends.trailing_zeros() as usize + 1;
        self.ends &= self.ends.wrapping_sub(1);
        end
    }
}
