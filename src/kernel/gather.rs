//! Text to lanes, by the stencils of records that a reader has accepted.
//!
//! Each loop here guesses the length of the record at hand, and lays the stencil of that length
//! over it. A wrong guess does not fit, so only the stencils decide what is taken.

use fearless_simd::{Level, dispatch, prelude::*, u8x16, u8x32, u8x64};

use super::{Lane, window::Window};
use crate::input::{Stencil, Stride};

/// How much of a text has been taken.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Progress {
    pub records: usize,
    pub lines: usize,
    pub bytes: usize,
}

/// The latest stencil of each length, for one file.
#[derive(Debug)]
pub(crate) struct Stencils {
    /// There is a slot for every `u8`, which spares a bounds check.
    by_len: [Option<Box<Stencil>>; 256],
    longest: usize,
    stride: Option<Stride>,
}

impl Stencils {
    pub fn new() -> Self {
        Self { by_len: [const { None }; 256], longest: 0, stride: None }
    }

    /// One odd record among many that fit must not change the stride, hence `adopt_stride`.
    pub fn learn(&mut self, stencil: Stencil, adopt_stride: bool) {
        self.stride = stencil.stride.filter(|_| adopt_stride).or(self.stride);
        self.longest = self.longest.max(stencil.len);
        match &mut self.by_len[stencil.len] {
            Some(known) => **known = stencil,
            vacant => *vacant = Some(Box::new(stencil)),
        }
    }

    /// Fills `lanes` from the start of `text`, up to the first record that fits no stencil.
    pub fn gather(&self, level: Level, text: &[u8], lanes: &mut [Lane]) -> Progress {
        let Some(stride) = self.stride else { return Progress::default() };
        // Misfits are rare, so check once at the end, and only then go back to find the first.
        let (taken, all_fit) = match stride {
            Stride::Fixed(len @ ..=16) => {
                dispatch!(level, simd => self.in_pairs(simd, len, text, lanes))
            }
            _ => self.in_windows::<false>(level, stride, text, lanes),
        };
        if all_fit { taken } else { self.in_windows::<true>(level, stride, text, lanes).0 }
    }

    /// Fills lanes, and says whether every record fitted. If `CAREFUL`, it stops at a misfit.
    fn in_windows<const CAREFUL: bool>(
        &self,
        level: Level,
        stride: Stride,
        text: &[u8],
        lanes: &mut [Lane],
    ) -> (Progress, bool) {
        dispatch!(level, simd => match if let Stride::Fixed(len) = stride { len } else { self.longest } {
            ..=16 => self.walk::<_, u8x16<_>, CAREFUL>(simd, stride, text, lanes),
            17..=32 => self.walk::<_, u8x32<_>, CAREFUL>(simd, stride, text, lanes),
            _ => self.walk::<_, u8x64<_>, CAREFUL>(simd, stride, text, lanes),
        })
    }

    #[inline(always)]
    fn walk<S: Simd, W: Window<S>, const CAREFUL: bool>(
        &self,
        simd: S,
        stride: Stride,
        text: &[u8],
        lanes: &mut [Lane],
    ) -> (Progress, bool) {
        match stride {
            Stride::Line => self.by_line_end::<S, W, CAREFUL>(simd, text, lanes),
            Stride::Fixed(len) => self.by_count::<S, W, CAREFUL>(simd, (0, len, 0), text, lanes),
            // Each record's address waits on the count before it, and a constant step is quicker.
            Stride::Counted { at: 0, base, step: 2 } => {
                self.by_count::<S, W, CAREFUL>(simd, (0, base, 2), text, lanes)
            }
            Stride::Counted { at, base, step } => {
                self.by_count::<S, W, CAREFUL>(simd, (at, base, step), text, lanes)
            }
        }
    }

    /// Short records of one length, two to a vector. It fills all the lanes or fails. They
    /// are grids, whose kernels read only picked bytes, so there is no need to mask the others.
    #[inline(always)]
    fn in_pairs<S: Simd>(
        &self,
        simd: S,
        len: usize,
        text: &[u8],
        lanes: &mut [Lane],
    ) -> (Progress, bool) {
        let (records, len, failure) = (lanes.len(), len.min(16), (Progress::default(), false));
        let Some(stencil) = &self.by_len[len] else { return failure };
        let (eights, []) = lanes.as_chunks_mut::<8>() else { return failure };
        let (least, shuffle) = (doubled(simd, &stencil.least), doubled(simd, &stencil.shuffle));
        let mut most_above_least = u8x32::splat(simd, 0);
        for (number, eight) in eights.iter_mut().enumerate() {
            let Some(ahead) = chunk_at::<{ 8 * 16 }>(text, 8 * len * number) else {
                return failure;
            };
            for (at, pair) in eight.as_flattened_mut().chunks_exact_mut(32).enumerate() {
                let first = u8x16::from_slice(simd, &ahead[2 * at * len..][..16]);
                let second = u8x16::from_slice(simd, &ahead[(2 * at + 1) * len..][..16]);
                let window = first.combine(second);
                most_above_least = most_above_least.max(window - least);
                window.swizzle_dyn_within_blocks(shuffle).store_slice(pair);
            }
        }
        let all = Progress { records, lines: records * stencil.lines, bytes: records * len };
        (all, most_above_least.simd_le(doubled(simd, &stencil.spread)).all_true())
    }

    /// Records of `base + step * n` bytes with the digit `n` at offset `at`.
    #[inline(always)]
    fn by_count<S: Simd, W: Window<S>, const CAREFUL: bool>(
        &self,
        simd: S,
        (at, base, step): (usize, usize, usize),
        text: &[u8],
        lanes: &mut [Lane],
    ) -> (Progress, bool) {
        let (mut taken, mut excess) = (Progress::default(), W::splat(simd, 0));
        let if_byte_were_zero = base.wrapping_sub(step * usize::from(b'0'));
        for lane in lanes {
            let Some(ahead) = chunk_at::<{ Stencil::MAX_LEN }>(text, taken.bytes) else { break };
            let len = if_byte_were_zero.wrapping_add(step * usize::from(ahead[at]));
            let Some(Some(stencil)) = self.by_len.get(len) else { break };
            excess |= W::lay(simd, stencil, ahead, lane);
            if CAREFUL && !excess.is_zero() {
                break;
            }
            taken.records += 1;
            taken.lines += stencil.lines;
            taken.bytes += len;
        }
        (taken, excess.is_zero())
    }

    /// Records of one line each. Of the line ends in each 64 bytes it uses only as many as are sure
    /// to be there, so that the branch to look for more is predictable.
    #[inline(always)]
    fn by_line_end<S: Simd, W: Window<S>, const CAREFUL: bool>(
        &self,
        simd: S,
        text: &[u8],
        lanes: &mut [Lane],
    ) -> (Progress, bool) {
        let (mut records, mut bytes, mut excess) = (0, 0, W::splat(simd, 0));
        let Some(first) = text.first_chunk() else { return (Progress::default(), true) };
        let mut in_reach = line_ends(simd, first);
        'text: for lanes in lanes.chunks_mut(64 / self.longest) {
            let Some(ahead) = chunk_at::<{ 65 + Stencil::MAX_LEN }>(text, bytes) else { break };
            // Searching one step early keeps the search off the path from record to record.
            let beyond = line_ends(simd, ahead[64..].first_chunk().unwrap());
            let (mut start, mut ends) = (0, in_reach);
            for (at, lane) in lanes.iter_mut().enumerate() {
                let end = ends.trailing_zeros() as usize + 1;
                let stencil = &self.by_len[usize::from((end - start) as u8)];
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
        (Progress { records, lines: records, bytes }, excess.is_zero())
    }
}

#[inline(always)]
fn chunk_at<const N: usize>(text: &[u8], start: usize) -> Option<&[u8; N]> {
    text.get(start..start + N)?.first_chunk()
}

/// A bit for each line feed.
#[inline(always)]
fn line_ends<S: Simd>(simd: S, text: &[u8; 64]) -> u64 {
    u8x64::load_array_ref(simd, text).simd_eq(b'\n').to_bitmask()
}

/// The first 16 of `bytes`, in each half of a vector.
#[inline(always)]
fn doubled<S: Simd>(simd: S, bytes: &[u8]) -> u8x32<S> {
    u8x32::block_splat(u8x16::from_slice(simd, &bytes[..16]))
}
