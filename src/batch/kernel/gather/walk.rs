//! Laying stencils over one whole record after another.
//!
//! Text comes in, and lanes go out. Each walk guesses the length of the record at hand, and lays
//! the stencil of that length over it. A wrong guess does not fit, so only the stencils decide what
//! is taken.
//!
//! ```text
//! text      5,1⏎7⏎5,1,9⏎      line ends after 4, 2 and 6 bytes
//! stencils  4   2 6
//! lanes     51⏎ 7⏎ 519⏎
//! ```

use fearless_simd::{prelude::*, u8x16, u8x32, u8x64};

use super::stencil::{Stencil, StencilVector};
use crate::batch::kernel::{
    group::{Lane, RUN},
    masks::{chunk_at, equal},
    offsets::{FEW_BITS, MAX_WINDOW, SPARE, push_bits, push_few_bits},
    record_set::RecordSet,
};

/// Stencils by [`slot`]. There is one for every `u8`, which spares a bounds check.
pub type StencilSlots = [Option<Box<Stencil>>; 256];

/// The offset of each record of a run, and then that of the end of the last.
pub type RecordStarts = [u16; 2 * RUN + SPARE];

/// The slot for a record of `len` bytes that starts `text`. The empty game has slots of its own, so
/// that `[]` and `51` do not push each other out.
#[inline(always)]
pub fn slot(text: &[u8], len: usize) -> usize {
    usize::from(len as u8 | u8::from(text.starts_with(b"[]")) << 7)
}

/// How much of a text a walk has covered.
#[derive(Clone, Copy, Debug, Default)]
pub struct Walked {
    pub records: usize,
    pub lines: usize,
    pub bytes: usize,
    /// Whether it met a record that fits no stencil.
    pub has_misfit: bool,
}

/// The length of a counted game, as `base + step * n` bytes, where `n` is the digit at offset
/// `count_at`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LengthRule {
    pub base: usize,
    pub step: usize,
    pub count_at: usize,
}

impl LengthRule {
    /// If the byte at `count_at` is no digit, the length means nothing, and no stencil will fit.
    #[inline(always)]
    fn length_of(self, record: &[u8; Stencil::MAX_LEN]) -> usize {
        let if_byte_were_zero = self.base.wrapping_sub(self.step * usize::from(b'0'));
        if_byte_were_zero.wrapping_add(self.step * usize::from(record[self.count_at]))
    }
}

/// Fills `lanes` from records of one line each. A line that fits no stencil is added to `misfits`.
#[inline(always)]
pub fn by_line<S: Simd, W: StencilVector<S>>(
    simd: S,
    slots: &StencilSlots,
    text: &[u8],
    lanes: &mut [Lane],
    starts: &mut RecordStarts,
    misfits: &mut RecordSet,
) -> Walked {
    // A stencil is laid over more bytes than its line has, so the last lines are left out.
    let searched = &text[..text.len().saturating_sub(Stencil::MAX_LEN)];
    let records = find_lines(simd, searched, starts).min(lanes.len());
    let mut has_misfit = false;
    for (record, (lane, bounds)) in lanes[..records].iter_mut().zip(starts.windows(2)).enumerate() {
        let line = &text[bounds[0].into()..][..Stencil::MAX_LEN];
        let len = usize::from(bounds[1] - bounds[0]);
        match &slots[slot(line, len)] {
            Some(stencil) if stencil.len == len && W::lay(simd, stencil, line, lane) => {}
            _ => {
                misfits.insert(record);
                has_misfit = true;
            }
        }
    }
    Walked { records, lines: records, bytes: starts[records].into(), has_misfit }
}

/// Fills `starts` with the offsets of the first lines of `text`, and says how many of those lines
/// are whole. It looks for no more than a run needs.
#[inline(always)]
pub fn find_lines<S: Simd>(simd: S, text: &[u8], starts: &mut RecordStarts) -> usize {
    let (chunks, _) = text[..text.len().min(MAX_WINDOW)].as_chunks();
    let mut len = 1;
    starts[0] = 0;
    for (number, chunk) in chunks.iter().enumerate() {
        let ends = line_ends(simd, chunk);
        len = match ends.count_ones() as usize {
            ..=FEW_BITS => push_few_bits(ends, 64 * number, starts, len),
            _ => push_bits(simd, ends, 64 * number, starts, len),
        };
        if len > RUN {
            break;
        }
    }
    len - 1
}

/// Fills `lanes` from records that are expected to fit the `usual` stencil. Any other is added to
/// `misfits`, unless it fits the stencil of its own length.
///
/// The walk goes on after as many lines as `usual` has, or ends if that is unlikely to be right.
#[inline(always)]
pub fn by_shape<S: Simd, W: StencilVector<S>>(
    simd: S,
    slots: &StencilSlots,
    usual: &Stencil,
    text: &[u8],
    lanes: &mut [Lane],
    starts: &mut RecordStarts,
    misfits: &mut RecordSet,
) -> Walked {
    let usual_filled_lines =
        line_pattern(simd, &usual.least, usual.lines).map(|lines| lines.filled);
    let mut walked = Walked::default();
    for (lane, start) in lanes.iter_mut().zip(starts) {
        let Some(record) = chunk_at::<{ Stencil::MAX_LEN }>(text, walked.bytes) else { break };
        *start = walked.bytes as u16;
        let mut len = usual.len;
        if !W::lay(simd, usual, record, lane) {
            walked.has_misfit = true;
            let lines = line_pattern(simd, record, usual.lines);
            // Blank lines in other places would put every later record out of step.
            let Some(lines) = lines.filter(|lines| Some(lines.filled) == usual_filled_lines) else {
                return end_with_misfit(walked, misfits);
            };
            len = lines.len;
            let own = slots[len].as_deref().filter(|own| own.lines == usual.lines);
            match own {
                Some(own) if W::lay(simd, own, record, lane) => {}
                _ => misfits.insert(walked.records),
            }
        }
        walked.records += 1;
        walked.bytes += len;
    }
    Walked { lines: walked.records * usual.lines, ..walked }
}

/// The first lines of a text.
struct LinePattern {
    /// How many bytes they take.
    len: usize,
    /// How many of them are not empty.
    filled: u32,
}

/// The pattern of the first `count` lines of `text`, if it has that many.
#[inline(always)]
fn line_pattern<S: Simd>(simd: S, text: &[u8; 64], count: usize) -> Option<LinePattern> {
    let bytes = u8x64::load_array_ref(simd, text);
    let feeds = equal(bytes, b'\n');
    let mut later_feeds = feeds;
    for _ in 1..count {
        later_feeds &= later_feeds.wrapping_sub(1);
    }
    if later_feeds == 0 {
        return None;
    }
    let len = later_feeds.trailing_zeros() as usize + 1;
    let filled_starts = (feeds << 1 | 1) & !(feeds | equal(bytes, b'\r'));
    Some(LinePattern { len, filled: (filled_starts << (64 - len)).count_ones() })
}

/// Ends a walk with a misfit whose end only the reader can find. It counts as one byte long, and by
/// itself it is not worth a run.
#[inline(always)]
fn end_with_misfit(walked: Walked, misfits: &mut RecordSet) -> Walked {
    let Walked { records, lines, bytes, .. } = walked;
    if records == 0 {
        return Walked { has_misfit: true, ..walked };
    }
    misfits.insert(records);
    Walked { records: records + 1, lines, bytes: bytes + 1, has_misfit: true }
}

/// Fills `lanes` from records whose lengths follow `rule`. A record that fits no stencil is
/// added to `misfits` and ends the walk, as only the reader can tell how long it is.
#[inline(always)]
pub fn by_count<S: Simd, W: StencilVector<S>>(
    simd: S,
    slots: &StencilSlots,
    rule: LengthRule,
    text: &[u8],
    lanes: &mut [Lane],
    starts: &mut RecordStarts,
    misfits: &mut RecordSet,
) -> Walked {
    let mut walked = Walked::default();
    for (lane, start) in lanes.iter_mut().zip(starts) {
        let Some(record) = chunk_at(text, walked.bytes) else { break };
        let len = rule.length_of(record);
        *start = walked.bytes as u16;
        match slots[..=Stencil::MAX_LEN].get(len) {
            Some(Some(stencil)) if W::lay(simd, stencil, record, lane) => {
                walked.records += 1;
                walked.lines += stencil.lines;
                walked.bytes += len;
            }
            _ => return end_with_misfit(walked, misfits),
        }
    }
    walked
}

/// Fills all of `lanes` from records that fit one `stencil` of up to 16 bytes, two to a vector.
/// `None` if any record does not fit, or if there are too few.
///
/// One load gets both records, if the first ends where the vector's low half does. The records are
/// boards, whose kernels read only the picked bytes, so there is no need to clear the others.
#[inline(always)]
pub fn in_pairs<S: Simd>(
    simd: S,
    stencil: &Stencil,
    text: &[u8],
    lanes: &mut [Lane],
) -> Option<Walked> {
    let records = lanes.len();
    // The minimum changes nothing, but spares the bounds checks in the loop.
    let len = stencil.len.min(16);
    let lead = 16 - len;
    let (eights, []) = lanes.as_chunks_mut::<8>() else { return None };
    let shuffle = u8x16::load(simd, &stencil.shuffle);
    let shuffle = (shuffle + lead as u8).combine(shuffle);
    let least = paired(simd, &stencil.least, len);

    // The first load would start before the text, so it reads a copy.
    let mut first_eight = [0; 9 * 16];
    first_eight[lead..][..8 * 16].copy_from_slice(text.get(..8 * 16)?);
    let mut ahead = &first_eight;
    let mut most_above_least = u8x32::splat(simd, 0);
    for (number, eight) in (1..).zip(eights) {
        for (at, pair) in eight.as_flattened_mut().chunks_exact_mut(32).enumerate() {
            let window = u8x32::load(simd, &ahead[2 * at * len..]);
            most_above_least = most_above_least.max(window - least);
            window.swizzle_dyn_within_blocks(shuffle).store_slice(pair);
        }
        ahead = chunk_at(text, (8 * len * number).checked_sub(lead)?)?;
    }
    if !most_above_least.simd_le(paired(simd, &stencil.spread, len)).all_true() {
        return None;
    }
    Some(Walked {
        records,
        lines: records * stencil.lines,
        bytes: records * len,
        has_misfit: false,
    })
}

/// The first 16 of a stencil's `bytes` for two records of `len` bytes that meet in the middle.
#[inline(always)]
fn paired<S: Simd>(simd: S, bytes: &[u8], len: usize) -> u8x32<S> {
    let bytes = u8x16::load(simd, bytes);
    let offsets = u8x16::from_fn(simd, |at| at as u8);
    bytes.swizzle_dyn_within_blocks((offsets + len as u8) & 15).combine(bytes)
}

#[inline(always)]
pub fn line_ends<S: Simd>(simd: S, text: &[u8; 64]) -> u64 {
    equal(u8x64::load_array_ref(simd, text), b'\n')
}
