//! Laying a stencil over one record.

use fearless_simd::{prelude::*, u8x16, u8x32, u8x64};

use super::stencil::Stencil;
use crate::kernel::group::Lane;

/// A vector that is long enough for the record at hand.
pub trait Window<S: Simd>: SimdInt<S, Element = u8, ByteVector = Self> {
    /// The bitwise or of each 16 bytes.
    fn fold(self) -> u8x16<S>;

    #[inline(always)]
    fn load(simd: S, bytes: &[u8]) -> Self {
        Self::from_slice(simd, &bytes[..Self::LEN])
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.simd_eq(0).all_true()
    }

    /// Fills `lane` from the record that starts `text`, and returns a zero for each byte that fits.
    #[inline(always)]
    fn lay(simd: S, stencil: &Stencil, text: &[u8], lane: &mut Lane) -> Self {
        let window = Self::load(simd, text);
        let shuffled = window.swizzle_dyn_within_blocks(Self::load(simd, &stencil.shuffle));
        let picked = (shuffled & Self::load(simd, &stencil.mask)).fold();
        (picked | u8x16::load_array_ref(simd, &stencil.fixed)).store_array(lane);
        (window - Self::load(simd, &stencil.least))
            .saturating_sub(Self::load(simd, &stencil.spread))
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
