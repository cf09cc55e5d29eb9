//! Text to lanes, by the stencils of records that a reader has accepted.

use fearless_simd::{Level, dispatch, prelude::*, u8x16, u8x32, u8x64};

use super::{
    Lane,
    window::{Overlay, Window},
};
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
    by_len: Vec<Option<Box<Stencil>>>,
    stride: Option<Stride>,
}

impl Stencils {
    pub fn learn(&mut self, stencil: Stencil) {
        let len = stencil.len;
        self.stride = stencil.stride.or(self.stride);
        self.by_len.resize(self.by_len.len().max(len + 1), None);
        match &mut self.by_len[len] {
            Some(known) => **known = stencil,
            vacant => *vacant = Some(Box::new(stencil)),
        }
    }

    /// Fills `lanes` from the start of `text`, up to the first record that fits no stencil.
    pub fn gather(&self, level: Level, text: &[u8], lanes: &mut [Lane]) -> Progress {
        let Some(stride) = self.stride else { return Progress::default() };
        let longest = if let Stride::Fixed(len) = stride { len } else { self.by_len.len() - 1 };
        if let Stride::Fixed(len @ ..=16) = stride
            && let Some(all) = dispatch!(level, simd => self.take_pairs(simd, len, text, lanes))
        {
            return all;
        }
        match longest {
            ..=16 => dispatch!(level, simd => self.walk::<_, u8x16<_>>(simd, stride, text, lanes)),
            17..=32 => {
                dispatch!(level, simd => self.walk::<_, u8x32<_>>(simd, stride, text, lanes))
            }
            _ => dispatch!(level, simd => self.walk::<_, u8x64<_>>(simd, stride, text, lanes)),
        }
    }

    /// The commonest case, at two records to a vector: all the lanes fill with short records of
    /// one length.
    #[inline(always)]
    fn take_pairs<S: Simd>(
        &self,
        simd: S,
        len: usize,
        text: &[u8],
        lanes: &mut [Lane],
    ) -> Option<Progress> {
        let overlay = Overlay::<u8x16<S>>::load(simd, &self.by_len, len)?.doubled();
        let (records, len) = (lanes.len(), len.min(16));
        let (eights, []) = lanes.as_chunks_mut::<8>() else { return None };
        let mut excess = u8x32::splat(simd, 0);
        for (number, eight) in eights.iter_mut().enumerate() {
            let text = text.get(8 * len * number..)?.first_chunk::<{ 8 * 16 }>()?;
            for (at, pair) in eight.as_flattened_mut().chunks_exact_mut(32).enumerate() {
                let first = u8x16::from_slice(simd, &text[2 * at * len..][..16]);
                let second = u8x16::from_slice(simd, &text[(2 * at + 1) * len..][..16]);
                let (picked, misfit) = overlay.apply(first.combine(second));
                picked.store_slice(pair);
                excess |= misfit;
            }
        }
        let all = Progress { records, lines: records * overlay.lines, bytes: records * len };
        excess.simd_eq(0).all_true().then_some(all)
    }

    #[inline(always)]
    fn walk<S: Simd, W: Window<S>>(
        &self,
        simd: S,
        stride: Stride,
        text: &[u8],
        lanes: &mut [Lane],
    ) -> Progress {
        let stencils = &self.by_len[..];
        match stride {
            Stride::Fixed(len) => match Overlay::<W>::load(simd, stencils, len) {
                Some(overlay) => follow(simd, overlay, text, lanes),
                None => Progress::default(),
            },
            Stride::Line => follow::<S, W>(simd, ByLineEnd::new(stencils), text, lanes),
            // Each record's address waits on the count before it, and a constant step is quicker.
            Stride::Counted { base, step: 2 } => {
                follow::<S, W>(simd, ByCount { stencils, base, step: 2 }, text, lanes)
            }
            Stride::Counted { base, step } => {
                follow::<S, W>(simd, ByCount { stencils, base, step }, text, lanes)
            }
        }
    }
}

/// Misfits are rare, so look for one only at the end, and if there was one go back to find it.
#[inline(always)]
fn follow<S: Simd, W: Window<S>>(
    simd: S,
    guide: impl Guide<S, W>,
    text: &[u8],
    lanes: &mut [Lane],
) -> Progress {
    match take::<S, W, false>(simd, guide, text, lanes) {
        (taken, true) => taken,
        (_, false) => take::<S, W, true>(simd, guide, text, lanes).0,
    }
}

/// Fills lanes, and says whether every record fitted.
#[inline(always)]
fn take<S: Simd, W: Window<S>, const STOP_AT_MISFIT: bool>(
    simd: S,
    mut guide: impl Guide<S, W>,
    text: &[u8],
    lanes: &mut [Lane],
) -> (Progress, bool) {
    let (mut taken, mut excess) = (Progress::default(), W::splat(simd, 0));
    let Some(last_start) = text.len().checked_sub(Stencil::MAX_LEN) else { return (taken, true) };
    while taken.records < lanes.len() && taken.bytes <= last_start {
        let ahead = &text[taken.bytes..][..Stencil::MAX_LEN];
        let Some(overlay) = guide.next(simd, ahead, taken.bytes) else { break };
        let (picked, misfit) = overlay.apply(W::from_slice(simd, &ahead[..W::LEN]));
        picked.fold().store_array(&mut lanes[taken.records]);
        excess |= misfit;
        if STOP_AT_MISFIT && !excess.simd_eq(0).all_true() {
            break;
        }
        taken.records += 1;
        taken.lines += overlay.lines;
        taken.bytes += overlay.len;
    }
    (taken, excess.simd_eq(0).all_true())
}

/// A [`Stride`] at work. It is asked about each record in turn.
trait Guide<S: Simd, W>: Copy {
    /// The likely stencil of the record that starts `ahead`, which is `offset` bytes into the text.
    fn next(&mut self, simd: S, ahead: &[u8], offset: usize) -> Option<Overlay<W>>;
}

impl<S: Simd, W: Copy> Guide<S, W> for Overlay<W> {
    #[inline(always)]
    fn next(&mut self, _: S, _: &[u8], _: usize) -> Option<Self> {
        Some(*self)
    }
}

#[derive(Clone, Copy)]
struct ByCount<'a> {
    stencils: &'a [Option<Box<Stencil>>],
    base: usize,
    step: usize,
}

impl<S: Simd, W: Window<S>> Guide<S, W> for ByCount<'_> {
    #[inline(always)]
    fn next(&mut self, simd: S, ahead: &[u8], _: usize) -> Option<Overlay<W>> {
        let if_byte_were_zero = self.base.wrapping_sub(self.step * usize::from(b'0'));
        let len = if_byte_were_zero.wrapping_add(self.step * usize::from(ahead[0]));
        Overlay::load(simd, self.stencils, len)
    }
}

/// Finds line ends 64 bytes at a time. It takes from each search only as many as are sure to be
/// there, so that the branch to search again is predictable.
#[derive(Clone, Copy)]
struct ByLineEnd<'a> {
    stencils: &'a [Option<Box<Stencil>>],
    per_search: usize,
    left: usize,
    searched_from: usize,
    ends: u64,
}

impl<'a> ByLineEnd<'a> {
    fn new(stencils: &'a [Option<Box<Stencil>>]) -> Self {
        Self { stencils, per_search: 64 / (stencils.len() - 1), left: 0, searched_from: 0, ends: 0 }
    }
}

impl<S: Simd, W: Window<S>> Guide<S, W> for ByLineEnd<'_> {
    #[inline(always)]
    fn next(&mut self, simd: S, ahead: &[u8], offset: usize) -> Option<Overlay<W>> {
        if self.left == 0 {
            self.ends = u8x64::from_slice(simd, ahead).simd_eq(b'\n').to_bitmask();
            (self.left, self.searched_from) = (self.per_search, offset);
        }
        let next_start = self.searched_from + self.ends.trailing_zeros() as usize + 1;
        self.ends &= self.ends.wrapping_sub(1);
        self.left -= 1;
        Overlay::load(simd, self.stencils, next_start - offset)
    }
}
