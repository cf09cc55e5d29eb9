//! One buffer for all the text that rows are made of, and a cache of the texts that recur.

use foldhash::HashMap;

/// A stretch of an [`Arena`].
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Span {
    pub start: u32,
    pub len: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Arena(pub Vec<u8>);

impl Arena {
    /// Adds what `write` appends.
    #[inline(always)]
    pub fn add(&mut self, write: impl FnOnce(&mut Vec<u8>)) -> Span {
        let start = self.0.len();
        write(&mut self.0);
        Span { start: start as u32, len: (self.0.len() - start) as u32 }
    }

    pub fn add_all<const N: usize>(&mut self, texts: [&[u8]; N]) -> Span {
        self.add(|arena| texts.iter().for_each(|text| arena.extend_from_slice(text)))
    }

    /// Adds `text` and a copy of `span` after it.
    pub fn add_before(&mut self, text: &[u8], span: Span) -> Span {
        self.add(|arena| {
            arena.extend_from_slice(text);
            arena.extend_from_within(span.start as usize..(span.start + span.len) as usize);
        })
    }

    /// Adds at least `count` slots, and returns each with its start. They are aligned, as a store
    /// across two cache lines is slow.
    #[inline(always)]
    pub fn add_slots(&mut self, count: usize) -> impl Iterator<Item = (&mut [u8; 32], u32)> {
        let start = self.0.len() + self.0.as_ptr_range().end.addr().wrapping_neg() % 32;
        while self.0.len() < start + 32 * count {
            self.0.extend_from_slice(&[0; 256]);
        }
        self.0
            .get_mut(start..)
            .unwrap_or_default()
            .as_chunks_mut()
            .0
            .iter_mut()
            .zip((start as u32..).step_by(32))
    }

    pub fn text(&self, span: Span) -> &[u8] {
        &self.0[span.start as usize..][..span.len as usize]
    }
}

/// Appends the first `len` bytes of `text`.
/// A copy of fixed size needs no call, and no branch on `len`.
#[inline(always)]
pub(super) fn append_start(text: &[u8], len: usize, out: &mut Vec<u8>) {
    match text.first_chunk::<32>().filter(|_| len <= 32) {
        Some(chunk) => {
            let end = out.len() + len;
            out.extend_from_slice(chunk);
            out.truncate(end);
        }
        None => out.extend_from_slice(&text[..len]),
    }
}

/// A text for each of a small number of keys, made when it is first needed.
#[derive(Clone, Debug)]
pub(super) struct TextCache {
    /// For each key, the number of its text, or 0 if that has not been made.
    numbers: Vec<u16>,
    spans: Vec<Span>,
    /// Keys with the same text share it, so that a few short texts stay in the fastest cache.
    by_text: HashMap<Box<[u8]>, u16>,
}

impl TextCache {
    pub fn new(keys: usize) -> Self {
        Self { numbers: vec![0; keys], spans: vec![Span::default()], by_text: HashMap::default() }
    }

    /// Fills `spans` with the texts of `keys`, up to any that has not been made, and says how many
    /// that was.
    #[inline(never)]
    pub fn get_all(&self, keys: impl Iterator<Item = usize>, spans: &mut [Span]) -> usize {
        let mut found = 0;
        for (span, key) in spans.iter_mut().zip(keys) {
            let number @ 1.. = self.numbers[key] else { break };
            (*span, found) = (self.spans[usize::from(number)], found + 1);
        }
        found
    }

    /// The text of `key`. The first time, `write` adds it to `arena`.
    #[inline(always)]
    pub fn find(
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
    fn make(&mut self, key: usize, arena: &mut Arena, write: impl FnOnce(&mut Vec<u8>)) -> u16 {
        let span = arena.add(write);
        let next =
            u16::try_from(self.spans.len()).expect("there are at most two texts for each board");
        let number = *self.by_text.entry(arena.text(span).into()).or_insert(next);
        if number == next {
            self.spans.push(span);
        } else {
            arena.0.truncate(span.start as usize);
        }
        self.numbers[key] = number;
        number
    }
}
