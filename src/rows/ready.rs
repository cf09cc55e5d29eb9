//! Text that is written once and then copied.

/// Appends the first `len` bytes of `onward`. Up to `N` bytes are copied in one piece and then
/// cut, which is much faster than a copy of any length.
#[inline(always)]
pub(super) fn append<const N: usize>(onward: &[u8], len: usize, out: &mut Vec<u8>) {
    match onward.first_chunk::<N>() {
        Some(piece) if len <= N => {
            let end = out.len() + len;
            out.extend_from_slice(piece);
            out.truncate(end);
        }
        _ => out.extend_from_slice(&onward[..len]),
    }
}

/// The low bits of a slot hold a text's length, and the others where it starts.
const LEN_BITS: u32 = 9;

/// A text for each of a small number of keys, made when it is first needed.
#[derive(Clone, Debug, Default)]
pub(super) struct Ready {
    /// Zero for a text that has not been made.
    slots: Vec<u32>,
    texts: Vec<u8>,
}

impl Ready {
    pub fn new(keys: usize) -> Self {
        // No text starts at 0, so no slot in use is zero.
        Self { slots: vec![0; keys], texts: vec![0] }
    }

    /// Appends the text for `key`, which `write` appends the first time.
    #[inline(always)]
    pub fn write(&mut self, key: usize, out: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) {
        match self.slots[key] as usize {
            0 => self.make(key, out, write),
            slot => append::<64>(&self.texts[slot >> LEN_BITS..], slot % (1 << LEN_BITS), out),
        }
    }

    #[cold]
    fn make(&mut self, key: usize, out: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) {
        let start = out.len();
        write(out);
        let text = &out[start..];
        let slot = u32::try_from(self.texts.len() << LEN_BITS | text.len());
        if let Some(slot) = slot.ok().filter(|_| text.len() < 1 << LEN_BITS) {
            self.slots[key] = slot;
            self.texts.extend_from_slice(text);
        }
    }
}
