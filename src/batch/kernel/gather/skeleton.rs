//! The text of a game around its digits, by which others like it are recognised.
//!
//! The text of a game comes in, and its lane goes out if only its digits differ. A skeleton serves
//! where a stencil cannot: for moves that are a row and a column, and for a text longer than a
//! vector.
//!
//! ```text
//! text       [[1, 1], [0, 2]]
//! skeleton   [[0, 0], [0, 0]]    with digits at 2, 5, 10 and 13
//! ```

use crate::{batch::kernel::group::Lane, notation::moves::Numbering};

/// The longest text that has a skeleton, as the bytes that differ from it are counted in a `u8`.
const MAX_LEN: usize = 255;

#[derive(Debug)]
pub struct Skeleton {
    /// The text, with `0` for each digit of a move.
    zeroed: Box<[u8]>,
    /// The offsets of those digits.
    digits: Box<[usize]>,
}

impl Skeleton {
    /// The skeleton of a `text` whose moves are the bytes at `digits`.
    pub fn new(text: &[u8], digits: Vec<usize>) -> Option<Self> {
        if text.len() > MAX_LEN {
            return None;
        }
        let mut zeroed = Box::<[u8]>::from(text);
        for &at in &digits {
            zeroed[at] = b'0';
        }
        Some(Self { zeroed, digits: digits.into() })
    }

    /// The lane of `text`, if it has this skeleton and its digits are on the board.
    #[inline(always)]
    pub fn lane(&self, text: &[u8], numbering: Numbering) -> Option<Lane> {
        if text.len() != self.zeroed.len() {
            return None;
        }
        let first = numbering.first_digit();
        let per_move = if numbering.pairs { 2 } else { 1 };
        let base = if numbering.pairs { 3 } else { 9 };
        let mut lane = [b'\n'; 16];
        let mut is_off_board = false;
        let mut differing =
            text.iter().zip(&self.zeroed).map(|(a, b)| u8::from(a != b)).sum::<u8>();
        for (digits, cell) in self.digits.chunks(per_move).zip(&mut lane) {
            let mut index = 0u8;
            for &at in digits {
                let number = text[at].wrapping_sub(first);
                is_off_board |= number >= base;
                differing = differing.wrapping_sub(u8::from(text[at] != b'0'));
                index = index.wrapping_mul(3).wrapping_add(number);
            }
            *cell = first.wrapping_add(index);
        }
        // Only the digits may differ.
        if differing == 0 && !is_off_board { Some(lane) } else { None }
    }
}
