//! The rows of boards that take nine short columns, by their text.
//!
//! Such a file spells a row in only 27 ways, which unlike its 19,683 boards fit the fastest cache.
//!
//! ```text
//! text    1,-1,0   -1,1,0   0,0,1
//! value     15       21       1      so the code is (15 * 27 + 21) * 27 + 1
//! ```

use std::ops::Range;

use crate::{kernel::masks::chunk_at, rules::Board};

const SLOT_BITS: u32 = 12;

/// Texts of up to eight bytes with their values. One may push another out of its slot.
pub struct Thirds(Box<[(u64, u16); 1 << SLOT_BITS]>);

impl Thirds {
    /// Adds the `rows` of `board` in `text`, unless one is too long, and says whether any took
    /// a slot that was empty.
    pub fn learn(
        cache: &mut Option<Self>,
        text: &[u8],
        rows: [Range<usize>; 3],
        board: Board,
    ) -> bool {
        let [Some(top), Some(middle), Some(bottom)] = rows.map(|row| key(text, row)) else {
            return false;
        };
        let Self(slots) = cache.get_or_insert_with(|| Self(Box::new([(0, 0); _])));
        let mut is_new = false;
        for (key, weight) in [(top, 729), (middle, 27), (bottom, 1)] {
            is_new |= slots[slot(key)].0 == 0;
            slots[slot(key)] = (key, board.code() / weight % 27);
        }
        is_new
    }

    /// The code of the board whose fields, and then the next, have these `starts` in `text`.
    #[inline(always)]
    pub fn get(&self, text: &[u8], starts: &[u16; 10]) -> Option<u16> {
        let mut code = 0;
        for row in 0..3 {
            let key = key(
                text,
                starts[3 * row].into()..usize::from(starts[3 * row + 3]).wrapping_sub(1),
            )?;
            let (_, value) = Some(self.0[slot(key)]).filter(|&(known, _)| known == key)?;
            code = 27 * code + value;
        }
        Some(code)
    }
}

/// The text of a row as a number, which is never 0 as it holds two delimiters.
#[inline(always)]
fn key(text: &[u8], row: Range<usize>) -> Option<u64> {
    let len = row.end.wrapping_sub(row.start);
    if !(1..=8).contains(&len) {
        return None;
    }
    let spare = 8 - len;
    Some(u64::from_le_bytes(*chunk_at(text, row.start)?) << (8 * spare))
}

#[inline(always)]
fn slot(key: u64) -> usize {
    // The high bits of a product depend on all bits of the key.
    (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS)) as usize
}
