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

use super::{
    group::Lane,
    stencil::Stencil,
    window::{Window, chunk_at},
};
use crate::input::masks::equal;

/// Stencils by [`slot`]. There is one for every `u8`, which spares a bounds check.
pub(super) type Slots = [Option<Box<Stencil>>; 256];

/// Lines that are lists have slots of their own, so that `[]` and `51` do not push each other out.
#[inline(always)]
pub(super) fn slot(len: usize, is_list: bool) -> usize {
    usize::from(len as u8 | u8::from(is_list) << 7)
}

/// How much of a text has been taken.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Progress {
    pub records: usize,
    pub lines: usize,
    pub bytes: usize,
}

/// One attempt to fill `lanes` from `text`. It stops where it has no stencil to try. At a record
/// that does not fit its stencil, a `CAREFUL` walk stops too; any other goes on, and fails at the end.
pub(super) struct Walk<'a, const CAREFUL: bool> {
    pub slots: &'a Slots,
    pub text: &'a [u8],
    pub lanes: &'a mut [Lane],
}

impl<const CAREFUL: bool> Walk<'_, CAREFUL> {
    /// Short records of one length, two to a vector. It fills all the lanes or fails. They are
    /// grids, whose kernels read only picked bytes, so there is no need to mask the others.
    #[inline(always)]
    pub fn in_pairs<S: Simd>(self, simd: S, len: usize) -> Option<Progress> {
        let (records, len) = (self.lanes.len(), len.min(16));
        let stencil = self.slots[len].as_ref()?;
        let (eights, []) = self.lanes.as_chunks_mut::<8>() else { return None };
        let (least, shuffle) = (doubled(simd, &stencil.least), doubled(simd, &stencil.shuffle));
        let mut most_above_least = u8x32::splat(simd, 0);
        for (number, eight) in eights.iter_mut().enumerate() {
            let ahead = chunk_at::<{ 8 * 16 }>(self.text, 8 * len * number)?;
            for (at, pair) in eight.as_flattened_mut().chunks_exact_mut(32).enumerate() {
                let first = u8x16::load(simd, &ahead[2 * at * len..]);
                let window = first.combine(u8x16::load(simd, &ahead[(2 * at + 1) * len..]));
                most_above_least = most_above_least.max(window - least);
                window.swizzle_dyn_within_blocks(shuffle).store_slice(pair);
            }
        }
        let all = Progress { records, lines: records * stencil.lines, bytes: records * len };
        most_above_least.simd_le(doubled(simd, &stencil.spread)).all_true().then_some(all)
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

    /// Games that are one line of digits each. Such a line already is a lane, and the kernel that
    /// plays it checks the digits.
    #[inline(always)]
    pub fn by_digit_line<S: Simd>(self, simd: S) -> Option<Progress> {
        /// So many lines of up to nine moves are sure to end within 64 bytes.
        const SURE: usize = 6;
        let (mut records, mut bytes) = (0, 0);
        let mut in_reach = line_ends(simd, self.text.first_chunk()?);
        for lanes in self.lanes.as_chunks_mut::<SURE>().0 {
            let Some(ahead) = chunk_at::<128>(self.text, bytes) else { break };
            if in_reach.count_ones() < SURE as u32 || has_blank_line(in_reach) {
                break;
            }
            let beyond = line_ends(simd, chunk_at(ahead, 64)?);
            let (mut start, mut ends) = (0, in_reach);
            for lane in lanes {
                *lane = *chunk_at(ahead, start)?;
                (start, ends) = (ends.trailing_zeros() as usize + 1, ends & ends.wrapping_sub(1));
            }
            (records, bytes) = (records + SURE, bytes + start);
            in_reach = ((u128::from(beyond) << 64 | u128::from(in_reach)) >> start) as u64;
        }
        // The last few, one at a time. A blank line would read as the empty game.
        for lane in &mut self.lanes[records..] {
            let Some(ahead) = chunk_at(self.text, bytes) else { break };
            let len @ 1..16 = line_ends(simd, ahead).trailing_zeros() as usize else { break };
            *lane = *ahead.first_chunk()?;
            (records, bytes) = (records + 1, bytes + len + 1);
        }
        Some(Progress { records, lines: records, bytes })
    }
}

/// Whether a text with these line `ends` starts with one, or has two in a row.
#[inline(always)]
fn has_blank_line(ends: u64) -> bool {
    ends & (ends << 1 | 1) != 0
}

/// The first 16 of `bytes`, in each half of a vector.
#[inline(always)]
fn doubled<S: Simd>(simd: S, bytes: &[u8]) -> u8x32<S> {
    u8x32::block_splat(u8x16::load(simd, bytes))
}

#[inline(always)]
fn line_ends<S: Simd>(simd: S, text: &[u8; 64]) -> u64 {
    equal(u8x64::load_array_ref(simd, text), b'\n')
}
