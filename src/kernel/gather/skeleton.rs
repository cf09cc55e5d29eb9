//! The text of a game around its digits. It serves where a stencil cannot: for rows and columns,
//! and for a text longer than a vector.
//!
//! ```text
//! text       [[1, 1], [0, 2]]
//! skeleton   [[0, 0], [0, 0]]    with digits at 2, 5, 10 and 13
//! ```

use crate::{kernel::group::Lane, notation::moves::Numbering};

/// The bytes that differ are counted in a `u8`.
const MAX_LEN: usize = 255;

#[derive(Debug)]
pub struct Skeleton {
    zeroed: Box<[u8]>,
    digits: Box<[usize]>,
}

impl Skeleton {
    /// The skeleton of a `text` whose moves are the bytes at `digits`.
    pub fn new(text: &[u8], digits: Vec<usize>) -> Option<Self> {
        let mut zeroed = Box::<[u8]>::from(text);
        digits.iter().for_each(|&at| zeroed[at] = b'0');
        (text.len() <= MAX_LEN).then(|| Self { zeroed, digits: digits.into() })
    }

    /// The lane of `text`, if it has this skeleton and its digits are on the board.
    #[inline(always)]
    pub fn lane(&self, text: &[u8], numbering: Numbering) -> Option<Lane> {
        if text.len() != self.zeroed.len() {
            return None;
        }
        let (first, (per_move, base)) =
            (numbering.first_digit(), if numbering.pairs { (2, 3) } else { (1, 9) });
        let (mut lane, mut is_off_board) = ([b'\n'; 16], false);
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
        (differing == 0 && !is_off_board).then_some(lane)
    }
}
