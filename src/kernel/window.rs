//! Laying a stencil over one record.

use fearless_simd::{prelude::*, u8x16, u8x32, u8x64};

use super::Lane;
use crate::input::Stencil;

/// A vector that is long enough for the record at hand.
pub(super) trait Window<S: Simd>: SimdInt<S, Element = u8, ByteVector = Self> {
    /// The bitwise or of each 16 bytes.
    fn fold(self) -> u8x16<S>;

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.simd_eq(0).all_true()
    }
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
}

impl<W> Overlay<W> {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, stencil: &Stencil) -> Self
    where
        W: Window<S>,
    {
        Self {
            least: W::from_slice(simd, &stencil.least[..W::LEN]),
            spread: W::from_slice(simd, &stencil.spread[..W::LEN]),
            shuffle: W::from_slice(simd, &stencil.shuffle[..W::LEN]),
            mask: W::from_slice(simd, &stencil.mask[..W::LEN]),
        }
    }

    /// The picked bytes of each sixteen in `window`. A byte that does not fit sets bits in `excess`.
    #[inline(always)]
    pub fn apply<S: Simd>(self, window: W, excess: &mut W) -> W
    where
        W: Window<S>,
    {
        *excess |= (window - self.least).saturating_sub(self.spread);
        window.swizzle_dyn_within_blocks(self.shuffle) & self.mask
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
        }
    }
}

/// Fills `lane` from the record at the start of `text`.
#[inline(always)]
pub(super) fn fill<S: Simd, W: Window<S>>(
    simd: S,
    stencil: &Stencil,
    text: &[u8],
    lane: &mut Lane,
    excess: &mut W,
) {
    let window = W::from_slice(simd, &text[..W::LEN]);
    Overlay::new(simd, stencil).apply(window, excess).fold().store_array(lane);
}
