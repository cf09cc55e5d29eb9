//! One buffer for all the text that rows are made of.
//!
//! Text comes in, and a [`Span`] of the buffer goes out. Any part of any row is then such a span,
//! whether it is a kept field or the cached text of our columns.

use std::ops::Range;

/// A stretch of an [`Arena`].
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Span {
    pub start: u32,
    pub len: u32,
}

impl Span {
    #[inline(always)]
    pub fn of(range: Range<usize>) -> Self {
        Self { start: range.start as u32, len: (range.end - range.start) as u32 }
    }
}

/// Cached text comes first and stays. After it comes the text of the rows at hand, which is
/// dropped when they have been written.
#[derive(Clone, Debug, Default)]
pub(super) struct Arena {
    bytes: Vec<u8>,
}

impl Arena {
    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    /// Drops all but the first `len` bytes.
    pub fn truncate(&mut self, len: usize) {
        self.bytes.truncate(len);
    }

    #[inline(always)]
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn text(&self, span: Span) -> &[u8] {
        &self.bytes[span.start as usize..][..span.len as usize]
    }

    pub fn add(&mut self, text: &[u8]) -> Span {
        self.add_with(|bytes| bytes.extend_from_slice(text))
    }

    /// Adds what `write` appends.
    #[inline(always)]
    pub fn add_with(&mut self, write: impl FnOnce(&mut Vec<u8>)) -> Span {
        let start = self.bytes.len();
        write(&mut self.bytes);
        Span::of(start..self.bytes.len())
    }

    /// Adds `count` slots, and returns each with its start. They are aligned, as a store across two
    /// cache lines is slow.
    #[inline(always)]
    pub fn add_slots(&mut self, count: usize) -> impl Iterator<Item = (&mut [u8; 32], u32)> {
        let padding = self.bytes.as_ptr_range().end.addr().wrapping_neg() % 32;
        let start = self.bytes.len() + padding;
        self.bytes.resize(start + 32 * count, 0);
        let (slots, _) = self.bytes[start..].as_chunks_mut();
        slots.iter_mut().zip((start as u32..).step_by(32))
    }

    /// Appends the text of `span` to `out`.
    #[inline(always)]
    pub fn append(&self, span: Span, out: &mut Vec<u8>) {
        append_start::<32>(&self.bytes[span.start as usize..], span.len as usize, out);
    }
}

/// Appends the first `len` bytes of `text`. If they are at most `SIZE`, it copies that many and
/// cuts off the rest, as a copy of a fixed size needs no call and no branch on `len`.
#[inline(always)]
pub(crate) fn append_start<const SIZE: usize>(text: &[u8], len: usize, out: &mut Vec<u8>) {
    match text.first_chunk::<SIZE>() {
        Some(chunk) if len <= SIZE => {
            let end = out.len() + len;
            out.extend_from_slice(chunk);
            out.truncate(end);
        }
        _ => out.extend_from_slice(&text[..len]),
    }
}
