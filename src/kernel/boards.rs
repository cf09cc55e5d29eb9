//! Lanes of nine symbols to board codes, and codes to `valid` or `invalid`.
//!
//! Each symbol becomes a base-3 digit by two 16-entry lookups, one for each half of its byte. The
//! first four digits and the last five each fit a byte, and only their sum needs 16 bits.
//!
//! ```text
//! lane     X  O  .  O    X  .  .  .  X
//! digits   1  2  0  2    1  0  0  0  1
//! code     47 * 243   +  82              = 11503
//! ```

use fearless_simd::{prelude::*, u8x32};

use super::group::{Codes, GROUP, GROUPS, Group, codes, columns, look_up};
use crate::{
    engine::Engine,
    input::Dashes,
    notation::symbols::{DASH, EMPTY, Kind, Symbols},
    rules::Status,
};

/// Classifies a byte by looking up each of its halves and keeping the bits that both have. Bit 0
/// means X and bit 1 means O, so those two are the base-3 digit. Each empty cell has a higher bit.
#[derive(Debug, Default)]
pub(super) struct BoardDecoder {
    by_low_half: [u8; 16],
    by_high_half: [u8; 16],
}

impl BoardDecoder {
    /// Until a file has shown how it writes an empty cell, the decoder leaves them to the reader.
    pub fn new(symbols: &Symbols, dashes: Dashes) -> Self {
        let (mut decoder, mut empty_bit) = (Self::default(), 2);
        let empty = match dashes {
            _ if symbols.kind != Kind::Standard => Some(EMPTY),
            Dashes::Unknown => None,
            Dashes::Always => Some(DASH),
            Dashes::Never => Some(EMPTY),
        };
        for byte in 0..=u8::MAX {
            let class = match symbols.byte(byte) {
                // A letter's two cases share their low half, so they can share a bit.
                Some(digit @ (1 | 2)) => digit,
                value if value.is_some() && value == empty => {
                    empty_bit <<= 1;
                    empty_bit
                }
                _ => continue,
            };
            decoder.by_low_half[usize::from(byte & 15)] |= class;
            decoder.by_high_half[usize::from(byte >> 4)] |= class;
        }
        decoder
    }

    /// Fills in the code of each lane, and returns for each group a bit for each that is no board.
    #[inline(always)]
    pub fn decode<S: Simd>(&self, simd: S, groups: &[Group], decoded: &mut Codes) -> [u32; GROUPS] {
        let mut bad = [0; GROUPS];
        for ((group, decoded), bad) in groups.iter().zip(decoded).zip(&mut bad) {
            let columns = columns(simd, group);
            let mut least_class = u8x32::splat(simd, u8::MAX);
            let mut halves = [u8x32::splat(simd, 0); 2];
            for (at, &symbol) in columns[..9].iter().enumerate() {
                let class = look_up(&self.by_low_half, symbol & 15)
                    & look_up(&self.by_high_half, symbol >> 4);
                least_class = least_class.min(class);
                let half = &mut halves[usize::from(at >= 4)];
                *half = *half + *half + *half + (class & 3);
            }
            *decoded = codes(halves[0], halves[1]);
            *bad = least_class.simd_eq(0).to_bitmask() as u32;
        }
        bad
    }
}

/// For each way that four boards can be final or not, their four lines.
static VERDICTS: [[u8; 32]; 16] = {
    let mut table = [[0; 32]; 16];
    let mut finals = 0;
    while finals < 16 {
        let (mut rest, mut board) = (table[finals].as_mut_slice(), 0);
        while board < 4 {
            let word = verdict(finals >> board & 1 == 1);
            let (line, after) = rest.split_at_mut(word.len());
            line.copy_from_slice(word);
            (rest, board) = (after, board + 1);
        }
        finals += 1;
    }
    table
};

pub(crate) const fn verdict(is_final: bool) -> &'static [u8] {
    if is_final { b"valid\n" } else { b"invalid\n" }
}

/// Appends the verdicts of the first `count` codes.
#[inline(always)]
pub(super) fn validate<S: Simd>(
    simd: S,
    codes: &[[u16; GROUP]],
    count: usize,
    engine: Engine,
    out: &mut Vec<u8>,
) {
    let mut statuses = [[0; GROUP]; GROUPS];
    let statuses = &mut statuses[..count.div_ceil(GROUP)];
    engine.statuses(codes.as_flattened(), statuses.as_flattened_mut());
    // The boards that fill up the last group are written as invalid, and then cut off.
    let spare = &mut statuses.as_flattened_mut()[count..];
    spare.fill(Status::Unreachable as u8);
    let spare = spare.len() * verdict(false).len();

    for statuses in statuses {
        let statuses = u8x32::load_array_ref(simd, statuses);
        let is_final = statuses.simd_ge(Status::XWon as u8) & statuses.simd_le(Status::Draw as u8);
        let (finals, start) = (is_final.to_bitmask(), out.len());
        out.extend_from_slice(&[0; 8 * GROUP]);
        let (text, mut len) = (&mut out[start..][..8 * GROUP], 0);
        for four in 0..GROUP / 4 {
            let finals = finals >> (4 * four) & 15;
            text[len..len + 32].copy_from_slice(&VERDICTS[finals as usize]);
            len += 32 - 2 * finals.count_ones() as usize;
        }
        out.truncate(start + len);
    }
    out.truncate(out.len() - spare);
}
