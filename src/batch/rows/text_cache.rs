//! The texts that recur in rows, such as our columns for one board.
//!
//! A key comes in, and the span of its text goes out. Each text is made only once.

use foldhash::HashMap;

use super::arena::{Arena, Span};

/// A text in an [`Arena`] for each of a small number of keys, made when it is first needed.
#[derive(Clone, Debug)]
pub(super) struct TextCache {
    /// For each key, the number of its text, or 0 if that has not been made.
    numbers: Vec<u16>,
    /// For each number, its text.
    spans: Vec<Span>,
    /// Keys with the same text share it, so that a few short texts stay in the fastest cache.
    numbers_by_text: HashMap<Box<[u8]>, u16>,
}

impl TextCache {
    /// A cache for the keys below `keys`.
    pub fn new(keys: usize) -> Self {
        Self {
            numbers: vec![0; keys],
            spans: vec![Span::default()],
            numbers_by_text: HashMap::default(),
        }
    }

    /// Fills `spans` with the texts of `keys`, up to any that has not been made, and says how many
    /// that was.
    #[inline(never)]
    pub fn get_all(&self, keys: impl Iterator<Item = usize>, spans: &mut [Span]) -> usize {
        let mut found = 0;
        for (span, key) in spans.iter_mut().zip(keys) {
            let number @ 1.. = self.numbers[key] else { break };
            *span = self.spans[usize::from(number)];
            found += 1;
        }
        found
    }

    /// The text of `key`. The first time, `write` adds it to `arena`.
    #[inline(always)]
    pub fn get_or_make(
        &mut self,
        key: usize,
        arena: &mut Arena,
        write: impl FnOnce(&mut Vec<u8>),
    ) -> Span {
        let number = match self.numbers[key] {
            0 => self.make(key, arena, write),
            known => known,
        };
        self.spans[usize::from(number)]
    }

    #[cold]
    #[inline(never)]
    fn make(&mut self, key: usize, arena: &mut Arena, write: impl FnOnce(&mut Vec<u8>)) -> u16 {
        let span = arena.add_with(write);
        let number = if let Some(&known) = self.numbers_by_text.get(arena.text(span)) {
            arena.truncate(span.start as usize);
            known
        } else {
            let new = u16::try_from(self.spans.len()).expect("a segment has under 65,536 texts");
            self.spans.push(span);
            self.numbers_by_text.insert(arena.text(span).into(), new);
            new
        };
        self.numbers[key] = number;
        number
    }
}
