//! A cache of the boards that a file has spelled so far.
//!
//! The text of a board goes in, and the [`Board`] comes out if that text has been read before. A
//! program spells each board in one way, so a file has at most 19,683 such texts however they look.
//! The notation reads each once, and a hash map serves from then on, for the kernels too.

use std::{array, ops::Range};

use foldhash::HashMap;

use crate::rules::Board;

/// The most memory that the texts may take, roughly.
const MAX_BYTES: usize = 8 * 1024 * 1024;

/// About what the map takes for an entry, besides its text.
const ENTRY_BYTES: usize = 64;

/// A text that is shorter than [`SHORT`], filled up with zeros, and with its length in the last
/// byte. As a tuple of words it is hashed and compared with no loop and no pointer to follow.
type ShortText = (u64, u64, u64, u64, u64, u64);

/// Enough for a quoted list of nine letters or signed digits.
const SHORT: usize = size_of::<ShortText>();

#[derive(Debug, Default)]
pub(crate) struct SpellingCache {
    short: HashMap<ShortText, Board>,
    long: HashMap<Box<[u8]>, Board>,
    bytes: usize,
}

impl SpellingCache {
    /// The board that `block` spells at `text`.
    #[inline(always)]
    pub fn get(&self, block: &[u8], text: Range<usize>) -> Option<Board> {
        match short_text(block, text.clone()) {
            Some(short) => self.short.get(&short).copied(),
            None => self.long.get(&block[text]).copied(),
        }
    }

    /// Notes that `block` spells `board` at `text`, unless the cache is full.
    pub fn insert(&mut self, block: &[u8], text: Range<usize>, board: Board) {
        if self.bytes < MAX_BYTES {
            self.bytes += text.len() + ENTRY_BYTES;
            match short_text(block, text.clone()) {
                Some(short) => self.short.insert(short, board),
                None => self.long.insert(block[text].into(), board),
            };
        }
    }
}

/// The `text` of `block` as a key, unless it is too long, or too near the end of the block.
///
/// It loads a fixed number of bytes and masks them, which spares a branch on the length.
#[inline(always)]
fn short_text(block: &[u8], text: Range<usize>) -> Option<ShortText> {
    const MASKS: [[u8; SHORT]; 2] = [[0xff; _], [0; _]];
    if text.len() >= SHORT {
        return None;
    }
    let mask = &MASKS.as_flattened()[SHORT - text.len()..][..SHORT];
    let bytes = block[text.start..].first_chunk::<SHORT>()?;
    let word = |bytes: &[u8], at: usize| u64::from_le_bytes(bytes.as_chunks().0[at]);
    let [a, b, c, d, e, f] = array::from_fn(|at| word(bytes, at) & word(mask, at));
    Some((a, b, c, d, e, f | (text.len() as u64) << 56))
}
