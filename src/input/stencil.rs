//! The shape of an accepted record, by which a kernel recognises others like it.

use std::ops::RangeInclusive;

/// How to guess the length of the record at hand. Only a stencil of that length can confirm it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stride {
    /// Every record has this many bytes.
    Fixed(usize),
    /// A record is one line.
    Line,
    /// A record is one line, and the stencil covers only its head.
    Head(Head),
    /// A record has a digit `n` at offset `at`, and `base + step * n` bytes.
    Counted { at: usize, base: usize, step: usize },
}

/// The start of a line, through the separator after its board. Plain fields of any width follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Head {
    pub len: usize,
    pub separator: u8,
    pub fields_after: usize,
}

/// The bytes that each position of a record may hold, and which of them go to its 16-byte lane.
///
/// Its maker promises that the reader would take any text that fits as exactly one record, if the
/// picked bytes are valid, and would end up between records again.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(crate) struct Stencil {
    /// Byte `i` fits if it is at most `spread[i]` above `least[i]`.
    pub least: [u8; Self::MAX_LEN],
    pub spread: [u8; Self::MAX_LEN],
    /// For each 16 bytes of the record, a shuffle that puts their picked bytes where they belong in
    /// the lane, and a mask that clears the rest.
    pub shuffle: [u8; Self::MAX_LEN],
    pub mask: [u8; Self::MAX_LEN],
    pub len: usize,
    pub lines: usize,
    /// `None` if this record says nothing of the others.
    pub stride: Option<Stride>,
}

impl Stencil {
    pub const MAX_LEN: usize = 64;

    /// The stencil that only `record` fits, unless that is too long.
    pub(super) fn exact(record: &[u8], stride: Option<Stride>) -> Option<Self> {
        let zeros = [0; Self::MAX_LEN];
        let (mut least, mut spread) = (zeros, [u8::MAX; Self::MAX_LEN]);
        least.get_mut(..record.len())?.copy_from_slice(record);
        spread[..record.len()].fill(0);
        let (len, lines) = (record.len(), record.iter().filter(|&&byte| byte == b'\n').count());
        Some(Self { least, spread, shuffle: zeros, mask: zeros, len, lines, stride })
    }

    pub(super) fn allow(&mut self, offset: usize, bytes: RangeInclusive<u8>) {
        self.least[offset] = *bytes.start();
        self.spread[offset] = bytes.end() - bytes.start();
    }

    /// Allows `bytes` at `offset`, and sends the one that is there to byte `slot` of the lane.
    pub(super) fn pick(&mut self, offset: usize, slot: usize, bytes: RangeInclusive<u8>) {
        self.allow(offset, bytes);
        let at = offset / 16 * 16 + slot;
        (self.shuffle[at], self.mask[at]) = (offset as u8 % 16, u8::MAX);
    }
}
