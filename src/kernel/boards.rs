//! Lanes of nine symbols to board codes, and statuses to `valid` or `invalid`.

use fearless_simd::{prelude::*, u8x32};

use super::{
    GROUP, Group,
    group::{append, codes, columns, count_good, look_up},
};
use crate::{input::Symbols, rules::Status};

/// Classifies a byte by looking up each of its halves and keeping the bits that both have. Bit 0
/// means X and bit 1 means O, so those two are the base-3 digit. Each empty cell has a higher bit.
#[derive(Debug, Default)]
pub(crate) struct BoardDecoder {
    by_low_half: [u8; 16],
    by_high_half: [u8; 16],
}

impl BoardDecoder {
    pub fn new(symbols: &Symbols) -> Self {
        let (mut decoder, mut empty_bit) = (Self::default(), 2);
        for byte in 0..=u8::MAX {
            let class = match symbols.visible(byte) {
                None => continue,
                Some(0) => {
                    empty_bit <<= 1;
                    empty_bit
                }
                // A letter's two cases share their low half, so they can share a bit.
                Some(digit) => digit,
            };
            decoder.by_low_half[usize::from(byte & 15)] |= class;
            decoder.by_high_half[usize::from(byte >> 4)] |= class;
        }
        decoder
    }

    /// The code of each lane, and how many of the first `count` come before any that is no board.
    #[inline(always)]
    pub fn decode<S: Simd>(&self, simd: S, group: &Group, count: usize) -> ([u16; GROUP], usize) {
        let columns = columns(simd, group);
        let mut least_class = u8x32::splat(simd, u8::MAX);
        let mut halves = [u8x32::splat(simd, 0); 2];
        for (at, &symbol) in columns[..9].iter().enumerate() {
            let class =
                look_up(&self.by_low_half, symbol & 15) & look_up(&self.by_high_half, symbol >> 4);
            least_class = least_class.min(class);
            let half = &mut halves[usize::from(at >= 4)];
            *half = *half + *half + *half + (class & 3);
        }
        (codes(halves[0], halves[1]), count_good(least_class.simd_eq(0), count))
    }
}

/// For each way that four boards can be final or not, their four lines and the length of those.
static VERDICTS: [([u8; 32], usize); 16] = {
    let mut table = [([0; 32], 0); 16];
    let mut at = 0;
    while at < 16 * 4 {
        let (finals, board) = (at / 4, at % 4);
        let (text, len) = &mut table[finals];
        let word = verdict(finals >> board & 1 == 1);
        text.split_at_mut(*len).1.split_at_mut(word.len()).0.copy_from_slice(word);
        *len += word.len();
        at += 1;
    }
    table
};

pub(crate) const fn verdict(is_final: bool) -> &'static [u8] {
    if is_final { b"valid\n" } else { b"invalid\n" }
}

/// Appends the verdicts of the first `count` statuses.
#[inline(always)]
pub(crate) fn write_verdicts<S: Simd>(
    simd: S,
    statuses: [u8; GROUP],
    count: usize,
    out: &mut Vec<u8>,
) {
    let statuses = u8x32::load_array(simd, statuses);
    let is_final = statuses.simd_ge(Status::XWon as u8) & statuses.simd_le(Status::Draw as u8);
    // The boards past `count` are written as invalid, and then cut off.
    let finals = is_final.to_bitmask() & ((1 << count) - 1);
    let len = count * verdict(false).len() - 2 * finals.count_ones() as usize;

    let (mut text, mut end) = ([0; 8 * GROUP], 0);
    for four in 0..GROUP / 4 {
        let (lines, len) = &VERDICTS[(finals >> (4 * four) & 15) as usize];
        text[end..end + 32].copy_from_slice(lines);
        end += len;
    }
    append(out, &text, len);
}
