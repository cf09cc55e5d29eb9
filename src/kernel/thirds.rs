//! The rows of boards that take nine short columns, by their text.
//!
//! Such a file spells a row in only 27 ways, which unlike its 19,683 boards fit the fastest cache.
//!
//! ```text
//! text    1,-1,0   -1,1,0   0,0,1
//! value     15       21       1      so the code is (15 * 27 + 21) * 27 + 1
//! ```

use super::window::chunk_at;

const SLOT_BITS: u32 = 12;

/// Texts of up to eight bytes with their values. One may push another out of its slot.
pub(super) struct Thirds(Box<[(u64, u16); 1 << SLOT_BITS]>);

impl Thirds {
    /// `None` if the board at `starts` has a row that is too long. See [`get`](Self::get).
    pub fn new(text: &[u8], starts: &[u16; 10]) -> Option<Self> {
        (0..3).try_for_each(|row| key(text, starts, row).map(drop))?;
        vec![(0, 0); 1 << SLOT_BITS].try_into().ok().map(Self)
    }

    /// The code of the board whose fields, and then the next, have these `starts` in `text`.
    #[inline(always)]
    pub fn get(&self, text: &[u8], starts: &[u16; 10]) -> Option<u16> {
        let mut code = 0;
        for row in 0..3 {
            let key = key(text, starts, row)?;
            let (_, value) = Some(self.0[slot(key)]).filter(|&(known, _)| known == key)?;
            code = 27 * code + value;
        }
        Some(code)
    }

    pub fn insert(&mut self, text: &[u8], starts: &[u16; 10], code: u16) {
        for (row, value) in [code / 729, code / 27 % 27, code % 27].into_iter().enumerate() {
            if let Some(key) = key(text, starts, row) {
                self.0[slot(key)] = (key, value);
            }
        }
    }
}

/// The text of a row as a number, which is never 0 as it holds two separators.
#[inline(always)]
fn key(text: &[u8], starts: &[u16; 10], row: usize) -> Option<u64> {
    let (start, next) = (starts[3 * row], starts[3 * row + 3]);
    let spare = 9u32.checked_sub((next - start).into())?;
    Some(u64::from_le_bytes(*chunk_at(text, start.into())?) << (8 * spare))
}

#[inline(always)]
fn slot(key: u64) -> usize {
    // The high bits of a product depend on all bits of the key.
    (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS)) as usize
}
