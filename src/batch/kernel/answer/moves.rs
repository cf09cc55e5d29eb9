//! Reading games: 32 lanes come in, and a vector of their moves goes out for each ply.
//!
//! Subtracting a floor from a digit gives its cell's number. Past the end of a game the floor is
//! 255, so whatever is there becomes 0.
//!
//! ```text
//! lane      5   1   9   ⏎   7   …
//! floors   48  48  48 255 255
//! numbers   5   1   9   0   0
//! ```

use fearless_simd::{mask8x32, prelude::*, u8x32};

use crate::{
    batch::kernel::group::{Group, columns},
    notation::moves::Numbering,
};

/// The bit of each of the first eight cells, by its number. The ninth does not fit a byte.
pub const BITS: [u8; 16] = [0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];

/// How the lanes of a run hold their games.
#[derive(Clone, Copy)]
pub struct LaneFormat {
    /// The byte that names the first cell.
    pub first_digit: u8,
    /// Whether a lane starts with its count of moves, in place of ending with a line feed.
    pub is_counted: bool,
}

impl LaneFormat {
    /// The digits of the moves, then a line feed, then anything. `[]` is the empty game too.
    pub fn line(numbering: Numbering) -> Self {
        Self { first_digit: numbering.first_digit(), is_counted: false }
    }

    /// The count, then the moves, then anything. Each byte is the value of its digit plus 1.
    pub fn counted(numbering: Numbering) -> Self {
        Self { first_digit: numbering.first_digit() - b'0' + 1, is_counted: true }
    }
}

/// The moves of a group of games. A byte that names no cell has the number 0, or one above 9.
pub struct Plies<S: Simd> {
    /// For each ply, the number from 1 of the cell that each game plays.
    pub numbers: [u8x32<S>; 9],
    /// For each ply, what was subtracted from each game's digit: 255 if the game has ended.
    pub floors: [u8x32<S>; 9],
    /// Whether the game has at most nine moves.
    pub is_ended: mask8x32<S>,
}

impl<S: Simd> Plies<S> {
    #[inline(always)]
    pub fn of<const IS_COUNTED: bool>(simd: S, group: &Group, first_digit: u8) -> Self {
        let columns = columns(simd, group);
        let mut floor = u8x32::splat(simd, first_digit - 1);
        if !IS_COUNTED {
            let is_empty_list =
                columns[0].simd_eq(b'[') & columns[1].simd_eq(b']') & columns[2].simd_eq(b'\n');
            floor = floor.max(is_empty_list.to_vector().cast_unsigned());
        }
        let is_ended = mask8x32::splat(simd, true);
        let mut plies = Self { numbers: [floor; 9], floors: [floor; 9], is_ended };
        for ply in 0..9 {
            let digit = columns[ply + usize::from(IS_COUNTED)];
            let is_end =
                if IS_COUNTED { columns[0].simd_eq(1 + ply as u8) } else { digit.simd_eq(b'\n') };
            // As a vector, a true mask is 255.
            floor = floor.max(is_end.to_vector().cast_unsigned());
            plies.numbers[ply] = digit.saturating_sub(floor);
            plies.floors[ply] = floor;
        }
        if !IS_COUNTED {
            plies.is_ended = plies.is_past_end(8) | columns[9].simd_eq(b'\n');
        }
        plies
    }

    #[inline(always)]
    pub fn is_past_end(&self, ply: usize) -> mask8x32<S> {
        self.floors[ply].cast_signed().simd_lt(0)
    }
}
