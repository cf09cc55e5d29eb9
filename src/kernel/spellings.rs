//! The boards that a file has spelled so far, by their text.
//!
//! A program spells each board in one way, so there are at most 19,683 texts however they look.
//! The reader reads each once, and a hash map serves from then on.
//!
//! ```text
//! text   [1, -1, 0, -1, 1, 0, 0, 0, 1]      padded with zeros to 32 bytes, if it is no longer
//! code   11503
//! ```

use std::ops::Range;

use fearless_simd::{prelude::*, u8x32};
use foldhash::HashMap;

use super::window::chunk_at;

/// The most memory that the texts may take, roughly.
const MAX_BYTES: usize = 8 * 1024 * 1024;

/// A text of up to 32 bytes, filled up with zeros. No value that the reader takes holds a zero.
type Short = (u64, u64, u64, u64);

#[derive(Default)]
pub(super) struct Spellings {
    short: HashMap<Short, u16>,
    long: HashMap<Box<[u8]>, u16>,
    bytes: usize,
}

impl Spellings {
    /// The code of the board that `block` spells at `value`.
    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S, block: &[u8], value: Range<usize>) -> Option<u16> {
        if value.len() > size_of::<Short>() {
            return self.long.get(&block[value]).copied();
        }
        let is_inside = u8x32::from_fn(simd, |at| at as u8).simd_lt(value.len() as u8);
        let text = u8x32::load_array_ref(simd, chunk_at(block, value.start)?);
        self.short.get(&key(is_inside.select(text, u8x32::splat(simd, 0)).to_array())).copied()
    }

    pub fn is_empty(&self) -> bool {
        self.bytes == 0
    }

    pub fn insert(&mut self, text: &[u8], code: u16) {
        if self.bytes > MAX_BYTES {
            return;
        }
        let mut short = [0; size_of::<Short>()];
        let earlier = match short.get_mut(..text.len()) {
            Some(room) => {
                room.copy_from_slice(text);
                self.short.insert(key(short), code)
            }
            None => self.long.insert(text.into(), code),
        };
        self.bytes += if earlier.is_none() { text.len() + 64 } else { 0 };
    }
}

#[inline(always)]
fn key(text: [u8; 32]) -> Short {
    let quarter = |at: usize| u64::from_ne_bytes(text.as_chunks().0[at]);
    (quarter(0), quarter(1), quarter(2), quarter(3))
}
