//! Reading boards: lanes of nine symbols come in, and the boards' codes go out.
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

use crate::{
    batch::{
        decode::Dashes,
        kernel::{
            group::{Codes, Group, codes, columns, lanes_where, look_up},
            record_set::RecordSet,
        },
    },
    notation::symbols::{DASH, EMPTY, SymbolKind, Symbols},
};

/// Classifies a byte by looking up each of its halves and keeping the bits that both have. Bit 0
/// means X and bit 1 means O, so those two are the base-3 digit. Each empty cell has a higher bit.
#[derive(Debug, Default)]
pub struct LaneDecoder {
    by_low_half: [u8; 16],
    by_high_half: [u8; 16],
    /// The way of writing an empty cell that it was made for.
    pub dashes: Dashes,
}

impl LaneDecoder {
    /// Until a file has shown how it writes an empty cell, boards that have one are declined.
    pub fn new(symbols: &Symbols, dashes: Dashes) -> Self {
        let mut decoder = Self { dashes, ..Self::default() };
        let mut empty_bit = 2;
        let empty = match dashes {
            _ if symbols.kind != SymbolKind::Standard => Some(EMPTY),
            Dashes::Unknown => None,
            Dashes::Always => Some(DASH),
            Dashes::Never => Some(EMPTY),
        };
        for byte in 0..=u8::MAX {
            let class = match symbols.byte(byte) {
                // A letter's two cases share their low half, so they can share a bit.
                Some(digit @ (1 | 2)) => digit,
                Some(value) if Some(value) == empty => {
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

    /// Fills in the code of each lane, and adds those that are no board to `declined`.
    #[inline(always)]
    pub fn decode<S: Simd>(
        &self,
        simd: S,
        groups: &[Group],
        decoded: &mut Codes,
        declined: &mut RecordSet,
    ) {
        for (number, (group, decoded)) in groups.iter().zip(decoded).enumerate() {
            let columns = columns(simd, group);
            // A byte that is no symbol has the class 0.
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
            declined.insert_lanes(number, lanes_where(least_class.simd_eq(0)));
        }
    }
}
