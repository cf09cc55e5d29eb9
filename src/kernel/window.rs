//! Laying a stencil over one record.

use fearless_simd::{prelude::*, u8x16, u8x32, u8x64};

use crate::input::Stencil;

/// A vector that is long enough for the record at hand.
pub(super) trait Window<S: Simd>: SimdInt<S, Element = u8, ByteVector = Self> {
    /// The bitwise or of each 16 bytes.
    fn fold(self) -> u8x16<S>;
}

impl<S: Simd> Window<S> for u8x16<S> {
    #[inline(always)]
    fn fold(self) -> u8x16<S> {
        self
    }
}

impl<S: Simd> Window<S> for u8x32<S> {
    #[inline(always)]
    fn fold(self) -> u8x16<S> {
        let (low, high) = self.split();
        low | high
    }
}

impl<S: Simd> Window<S> for u8x64<S> {
    #[inline(always)]
    fn fold(self) -> u8x16<S> {
        let (low, high) = self.split();
        (low | high).fold()
    }
}

/// A [`Stencil`] in registers.
#[derive(Clone, Copy)]
pub(super) struct Overlay<W> {
    least: W,
    spread: W,
    shuffle: W,
    mask: W,
    pub len: usize,
    pub lines: usize,
}

impl<W> Overlay<W> {
    /// The stencil for records of `len` bytes, if there is one.
    #[inline(always)]
    pub fn load<S: Simd>(simd: S, stencils: &[Option<Box<Stencil>>], len: usize) -> Option<Self>
    where
        W: Window<S>,
    {
        let stencil = stencils.get(len)?.as_ref()?;
        Some(Self {
            least: W::from_slice(simd, &stencil.least[..W::LEN]),
            spread: W::from_slice(simd, &stencil.spread[..W::LEN]),
            shuffle: W::from_slice(simd, &stencil.shuffle[..W::LEN]),
            mask: W::from_slice(simd, &stencil.mask[..W::LEN]),
            len,
            lines: stencil.lines,
        })
    }

    /// The picked bytes of each sixteen in `window`, and a zero for each byte that fits.
    #[inline(always)]
    pub fn apply<S: Simd>(self, window: W) -> (W, W)
    where
        W: Window<S>,
    {
        let picked = window.swizzle_dyn_within_blocks(self.shuffle) & self.mask;
        (picked, (window - self.least).saturating_sub(self.spread))
    }
}

impl<S: Simd> Overlay<u8x16<S>> {
    /// The overlay for two records, one in each half of a window.
    #[inline(always)]
    pub fn doubled(self) -> Overlay<u8x32<S>> {
        Overlay {
            least: self.least.combine(self.least),
            spread: self.spread.combine(self.spread),
            shuffle: self.shuffle.combine(self.shuffle),
            mask: self.mask.combine(self.mask),
            len: self.len,
            lines: self.lines,
        }
    }
}
