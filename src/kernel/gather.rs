//! Text to lanes, by the stencils of records that a reader has accepted.

use fearless_simd::{Level, dispatch, prelude::*, u8x16, u8x32, u8x64};

use super::{
    Lane,
    walk::{Progress, Slots, Walk, slot},
    window::Window,
};
use crate::input::{Stencil, Stride};

/// The latest stencil of each length, for one file.
#[derive(Debug)]
pub(crate) struct Stencils {
    slots: Slots,
    longest: usize,
    has_lists: bool,
    stride: Option<Stride>,
}

impl Stencils {
    pub fn new() -> Self {
        Self { slots: [const { None }; _], longest: 0, has_lists: false, stride: None }
    }

    /// One odd record among many that fit must not change the stride, hence `adopt_stride`.
    pub fn learn(&mut self, stencil: Stencil, adopt_stride: bool) {
        let is_list = stencil.stride == Some(Stride::Line) && stencil.least[0] == b'[';
        self.has_lists |= is_list;
        self.stride = stencil.stride.filter(|_| adopt_stride).or(self.stride);
        self.longest = self.longest.max(stencil.len);
        match &mut self.slots[slot(stencil.len, is_list)] {
            Some(known) => **known = stencil,
            vacant => *vacant = Some(Box::new(stencil)),
        }
    }

    /// Fills `lanes` from the start of `text`, up to the first record that fits no stencil.
    pub fn gather(&self, level: Level, text: &[u8], lanes: &mut [Lane]) -> Progress {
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
            Stride::Counted { at: 0, base, step: 2 } => walk.by_count::<S, W>(simd, 0, base, 2),
            Stride::Counted { at, base, step } => walk.by_count::<S, W>(simd, at, base, step),
            Stride::Line if self.has_lists => walk.by_line_end::<S, W>(simd, self.longest, true),
            Stride::Line => walk.by_line_end::<S, W>(simd, self.longest, false),
            Stride::Head(head) => walk.by_head::<S, W>(simd, head),
        }
    }
}
