//! Reading boards that take nine short columns, by looking up the text of each of their three rows.
//!
//! The offsets of nine fields come in, and a code goes out if all three rows have been seen before.
//! Such a file spells a row in only 27 ways, which unlike its 19,683 boards fit the fastest cache.
//!
//! ```text
//! text    1,-1,0   -1,1,0   0,0,1
//! value     15       21       1      so the code is (15 * 27 + 21) * 27 + 1
//! ```

use std::ops::Range;

use crate::{batch::kernel::masks::chunk_at, rules::Board};

/// There are two to this power slots.
const SLOT_BITS: u32 = 12;

/// The rows that have been seen. One may push another out of its slot.
pub struct Thirds {
    slots: Box<[Third; 1 << SLOT_BITS]>,
}

#[derive(Clone, Copy)]
struct Third {
    /// The row's text as a [`key`], or 0 in an empty slot.
    key: u64,
    /// Its three cells as a base-3 number.
    value: u16,
}

impl Thirds {
    pub fn new() -> Self {
        Self { slots: Box::new([Third { key: 0, value: 0 }; _]) }
    }

    /// The keys of a board's three `rows` in `text`, unless one is longer than eight bytes.
    pub fn keys(text: &[u8], rows: [Range<usize>; 3]) -> Option<[u64; 3]> {
        let [top, middle, bottom] = rows.map(|row| key(text, row));
        Some([top?, middle?, bottom?])
    }

    /// Adds the rows of `board`, which have these `keys`, and says whether any took an empty slot.
    pub fn learn(&mut self, keys: [u64; 3], board: Board) -> bool {
        let mut is_new = false;
        for (key, weight) in keys.into_iter().zip([729, 27, 1]) {
            let slot = &mut self.slots[slot(key)];
            is_new |= slot.key == 0;
            *slot = Third { key, value: board.code() / weight % 27 };
        }
        is_new
    }

    /// The code of a board in `text`, given the `starts` of its nine fields and of what follows.
    #[inline(always)]
    pub fn get(&self, text: &[u8], starts: &[u16; 10]) -> Option<u16> {
        let mut code = 0;
        for row in 0..3 {
            let start = usize::from(starts[3 * row]);
            let end = usize::from(starts[3 * row + 3]).wrapping_sub(1);
            let key = key(text, start..end)?;
            let known = self.slots[slot(key)];
            if known.key != key {
                return None;
            }
            code = 27 * code + known.value;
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
