//! Finding where a line ends.

use fearless_simd::{prelude::*, u8x64};

use crate::input::{Head, MAX_LINE, Stencil};

#[inline(always)]
pub(super) fn chunk_at<const N: usize>(text: &[u8], start: usize) -> Option<&[u8; N]> {
    text.get(start..start + N)?.first_chunk()
}

/// A bit for each line feed.
#[inline(always)]
pub(super) fn line_ends<S: Simd>(simd: S, text: &[u8; 64]) -> u64 {
    u8x64::load_array_ref(simd, text).simd_eq(b'\n').to_bitmask()
}

/// The length of what follows a line's head, with its line end, if that is the right number of
/// fields and holds nothing that a reader would have to think about.
#[inline(always)]
pub(super) fn tail_len<S: Simd>(simd: S, tail: &[u8], head: Head) -> Option<usize> {
    let (mut len, mut separators) = (0, 0);
    while len + 64 + Stencil::MAX_LEN <= MAX_LINE {
        let chunk = chunk_at(tail, len)?;
        let (bytes, ends) = (u8x64::load_array_ref(simd, chunk), line_ends(simd, chunk));
        let in_line = ends ^ ends.wrapping_sub(1);
        let stray_returns = bytes.simd_eq(b'\r').to_bitmask() & !(ends >> 1);
        if ((bytes.simd_eq(b'"') | bytes.simd_eq(0)).to_bitmask() | stray_returns) & in_line != 0 {
            return None;
        }
        separators += (bytes.simd_eq(head.separator).to_bitmask() & in_line).count_ones() as usize;
        if ends != 0 {
            let len = len + ends.trailing_zeros() as usize + 1;
            return (separators + 1 == head.fields_after).then_some(len);
        }
        len += 64;
    }
    None
}
