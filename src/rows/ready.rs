//! Text that is written once and then copied.

use std::ops::Range;

use foldhash::HashMap;

use super::sheet::LONG_PIECE;

/// How many bytes may be read past the end of any text.
const SLACK: usize = LONG_PIECE;

/// A text for each of a small number of keys, made when it is first needed.
#[derive(Clone, Debug)]
pub(super) struct Ready {
    /// For each key, the number of its text from 1, or 0 if that has not been made.
    numbers: Vec<u16>,
    /// Where each text ends in `bytes`, after a 0.
    ends: Vec<u32>,
    bytes: Vec<u8>,
    pub longest: usize,
    /// Keys with the same text share it, so that a few short texts stay in the fastest cache.
    by_text: HashMap<Box<[u8]>, u16>,
}

impl Ready {
    pub fn new(keys: usize) -> Self {
        let by_text = HashMap::default();
        Self { numbers: vec![0; keys], ends: vec![0], bytes: vec![0; SLACK], longest: 0, by_text }
    }

    /// Where the text of `key` is in [`bytes`](Self::bytes). The first time, `write` makes it.
    #[inline(always)]
    pub fn find(&mut self, key: usize, write: impl FnOnce(&mut Vec<u8>)) -> Range<u32> {
        let number = match self.numbers[key] {
            0 => self.make(key, write),
            known => known,
        };
        self.ends[usize::from(number) - 1]..self.ends[usize::from(number)]
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    #[cold]
    fn make(&mut self, key: usize, write: impl FnOnce(&mut Vec<u8>)) -> u16 {
        let start = self.bytes.len() - SLACK;
        self.bytes.truncate(start);
        write(&mut self.bytes);
        self.longest = self.longest.max(self.bytes.len() - start);
        let next = u16::try_from(self.ends.len()).expect("there are fewer texts than boards");
        let number = *self.by_text.entry(self.bytes[start..].into()).or_insert(next);
        if number == next {
            self.ends.push(self.bytes.len() as u32);
        } else {
            self.bytes.truncate(start);
        }
        self.bytes.extend([0; SLACK]);
        self.numbers[key] = number;
        number
    }
}
