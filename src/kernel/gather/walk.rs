//! The ways to step from one record to the next.
//!
//! Each guesses the length of the record at hand, and lays the stencil of that length over it. A
//! wrong guess does not fit, so only the stencils decide what is taken.
//!
//! ```text
//! text      5,1⏎7⏎5,1,9⏎      line ends after 4, 2 and 6 bytes
//! stencils  4   2 6
//! lanes     51⏎ 7⏎ 519⏎
//! ```

use fearless_simd::{prelude::*, u8x16, u8x32, u8x64};

use super::stencil::{Stencil, Window};
use crate::kernel::{
    group::Lane,
    masks::{chunk_at, equal},
};

/// Stencils by [`slot`]. There is one for every `u8`, which spares a bounds check.
pub type Slots = [Option<Box<Stencil>>; 256];

/// Lines that are lists have slots of their own, so that `[]` and `51` do not push each other out.
#[inline(always)]
pub fn slot(len: usize, is_list: bool) -> usize {
    usize::from(len as u8 | u8::from(is_list) << 7)
}

/// How much of a text has been taken.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    pub records: usize,
    pub lines: usize,
    pub bytes: usize,
}

/// One attempt to fill `lanes` from `text`. It stops where it has no stencil to try. At a record
/// that does not fit its stencil, a `CAREFUL` walk stops too; any other goes on, and fails at the
/// end.
pub struct Walk<'a, const CAREFUL: bool> {
    pub slots: &'a Slots,
    pub text: &'a [u8],
    pub lanes: &'a mut [Lane],
}

impl<const CAREFUL: bool> Walk<'_, CAREFUL> {
    /// Short records of one length, two to a vector. It fills all the lanes or fails. They are
    /// grids, whose kernels read only picked bytes, so there is no need to mask the others.
    ///
    /// One load gets both records, if the first ends where the vector's low half does.
    #[inline(always)]
    pub fn in_pairs<S: Simd>(self, simd: S, len: usize) -> Option<Progress> {
        let (records, len) = (self.lanes.len(), len.min(16));
        let (stencil, lead) = (self.slots[len].as_ref()?, 16 - len);
        let (eights, []) = self.lanes.as_chunks_mut::<8>() else { return None };
        let shuffle = u8x16::load(simd, &stencil.shuffle);
        let shuffle = (shuffle + lead as u8).combine(shuffle);
        let least = paired(simd, &stencil.least, len);
        // The first load would start before the text.
        let mut first = [0; 9 * 16];
        first[lead..][..8 * 16].copy_from_slice(self.text.get(..8 * 16)?);
        let (mut ahead, mut most_above_least) = (&first, u8x32::splat(simd, 0));
        for (number, eight) in (1..).zip(eights) {
            for (at, pair) in eight.as_flattened_mut().chunks_exact_mut(32).enumerate() {
                let window = u8x32::load(simd, &ahead[2 * at * len..]);
                most_above_least = most_above_least.max(window - least);
                window.swizzle_dyn_within_blocks(shuffle).store_slice(pair);
            }
            ahead = chunk_at(self.text, (8 * len * number).checked_sub(lead)?)?;
        }
        let all = Progress { records, lines: records * stencil.lines, bytes: records * len };
        most_above_least.simd_le(paired(simd, &stencil.spread, len)).all_true().then_some(all)
    }

    /// Records of `base + step * n` bytes, with the digit `n` at offset `at`.
    #[inline(always)]
    pub fn by_count<S: Simd, W: Window<S>>(
        self,
        simd: S,
        at: usize,
        base: usize,
        step: usize,
    ) -> Option<Progress> {
        let (mut taken, mut excess) = (Progress::default(), W::splat(simd, 0));
        let if_byte_were_zero = base.wrapping_sub(step * usize::from(b'0'));
        for lane in self.lanes {
            let Some(ahead) = chunk_at::<{ Stencil::MAX_LEN }>(self.text, taken.bytes) else {
                break;
            };
            let len = if_byte_were_zero.wrapping_add(step * usize::from(ahead[at]));
            let Some(Some(stencil)) = self.slots.get(len) else { break };
            excess |= W::lay(simd, stencil, ahead, lane);
            if CAREFUL && !excess.is_zero() {
                break;
            }
            taken.records += 1;
            taken.lines += stencil.lines;
            taken.bytes += len;
        }
        (CAREFUL || excess.is_zero()).then_some(taken)
    }

    /// Records of one line each. Of the line ends in each 64 bytes it uses only as many as are sure
    /// to be there, so that the branch to look for more is predictable.
    #[inline(always)]
    pub fn by_line_end<S: Simd, W: Window<S>>(
        self,
        simd: S,
        longest: usize,
        has_lists: bool,
    ) -> Option<Progress> {
        let (mut records, mut bytes, mut excess) = (0, 0, W::splat(simd, 0));
        let mut in_reach = line_ends(simd, self.text.first_chunk()?);
        'text: for lanes in self.lanes.chunks_mut(64 / longest) {
            let Some(ahead) = chunk_at::<{ 65 + Stencil::MAX_LEN }>(self.text, bytes) else {
                break;
            };
            // Searching one step early keeps the search off the path from record to record.
            let beyond = line_ends(simd, chunk_at(ahead, 64)?);
            let (mut start, mut ends) = (0, in_reach);
            for (at, lane) in lanes.iter_mut().enumerate() {
                let end = ends.trailing_zeros() as usize + 1;
                let stencil = &self.slots[slot(end - start, has_lists && ahead[start] == b'[')];
                if let Some(stencil) = stencil {
                    excess |= W::lay(simd, stencil, &ahead[start..], lane);
                }
                if stencil.is_none() || CAREFUL && !excess.is_zero() {
                    (records, bytes) = (records + at, bytes + start);
                    break 'text;
                }
                (start, ends) = (end, ends & ends.wrapping_sub(1));
            }
            (records, bytes) = (records + lanes.len(), bytes + start);
            in_reach = ((u128::from(beyond) << 64 | u128::from(in_reach)) >> start) as u64;
        }
        (CAREFUL || excess.is_zero()).then_some(Progress { records, lines: records, bytes })
    }
}

/// The first 16 of a stencil's `bytes` for two records of `len` bytes that meet in the middle.
#[inline(always)]
fn paired<S: Simd>(simd: S, bytes: &[u8], len: usize) -> u8x32<S> {
    let (bytes, offsets) = (u8x16::load(simd, bytes), u8x16::from_fn(simd, |at| at as u8));
    bytes.swizzle_dyn_within_blocks((offsets + len as u8) & 15).combine(bytes)
}

#[inline(always)]
pub fn line_ends<S: Simd>(simd: S, text: &[u8; 64]) -> u64 {
    equal(u8x64::load_array_ref(simd, text), b'\n')
}
