//! Text that is written once and then copied.

use foldhash::HashMap;

use super::pool::{Piece, Pool};

/// A text for each of a small number of keys, made when it is first needed.
#[derive(Clone, Debug)]
pub(super) struct Ready {
    /// For each key, the number of its text, or 0 if that has not been made.
    numbers: Vec<u16>,
    pieces: Vec<Piece>,
    /// Keys with the same text share it, so that a few short texts stay in the fastest cache.
    by_text: HashMap<Box<[u8]>, u16>,
}

impl Ready {
    pub fn new(keys: usize) -> Self {
        Self { numbers: vec![0; keys], pieces: vec![Piece::default()], by_text: HashMap::default() }
    }

    /// Fills `pieces` with the texts of `keys`, up to any that has not been made, and says how many
    /// that was.
    #[inline(never)]
    pub fn get_all(&self, keys: impl Iterator<Item = usize>, pieces: &mut [Piece]) -> usize {
        let mut found = 0;
        for (piece, key) in pieces.iter_mut().zip(keys) {
            let number @ 1.. = self.numbers[key] else { break };
            (*piece, found) = (self.pieces[usize::from(number)], found + 1);
        }
        found
    }

    /// The text of `key`. The first time, `write` adds it to `pool`.
    #[inline(always)]
    pub fn find(&mut self, key: usize, pool: &mut Pool, write: impl FnOnce(&mut Vec<u8>)) -> Piece {
        let number = match self.numbers[key] {
            0 => self.make(key, pool, write),
            known => known,
        };
        self.pieces[usize::from(number)]
    }

    #[cold]
    fn make(&mut self, key: usize, pool: &mut Pool, write: impl FnOnce(&mut Vec<u8>)) -> u16 {
        let piece = pool.add(write);
        let next = u16::try_from(self.pieces.len()).expect("there are fewer texts than boards");
        let number = *self.by_text.entry(pool.text(piece).into()).or_insert(next);
        if number == next {
            self.pieces.push(piece);
        } else {
            pool.0.truncate(piece.start as usize);
        }
        self.numbers[key] = number;
        number
    }
}
