//! One buffer for all the text that rows are made of, so that two numbers name any piece of it.

/// A part of a [`Pool`].
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Piece {
    pub start: u32,
    pub len: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Pool(pub Vec<u8>);

impl Pool {
    /// Adds what `write` appends.
    #[inline(always)]
    pub fn add(&mut self, write: impl FnOnce(&mut Vec<u8>)) -> Piece {
        let start = self.0.len();
        write(&mut self.0);
        Piece { start: start as u32, len: (self.0.len() - start) as u32 }
    }

    pub fn add_all<const N: usize>(&mut self, texts: [&[u8]; N]) -> Piece {
        self.add(|pool| texts.iter().for_each(|text| pool.extend_from_slice(text)))
    }

    /// Adds `text` and a copy of `piece` after it.
    pub fn add_before(&mut self, text: &[u8], piece: Piece) -> Piece {
        self.add(|pool| {
            pool.extend_from_slice(text);
            pool.extend_from_within(piece.start as usize..(piece.start + piece.len) as usize);
        })
    }

    /// Adds at least `count` rooms, and returns each with its start. They are aligned, as a store
    /// across two cache lines is slow.
    #[inline(always)]
    pub fn add_rooms(&mut self, count: usize) -> impl Iterator<Item = (&mut [u8; 32], u32)> {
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

    pub fn text(&self, piece: Piece) -> &[u8] {
        &self.0[piece.start as usize..][..piece.len as usize]
    }
}

/// Appends the first `len` bytes of `text`. A copy of fixed size needs no call and no branch on `len`.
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
