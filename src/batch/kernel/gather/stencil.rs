//! The shape of an accepted record, by which a kernel recognises others like it.
//!
//! A record that the reader has accepted comes in, and a [`Stencil`] goes out. It says which bytes
//! each position may hold, and which of them go to the lane. One kernel thus serves CRLF, lists and
//! grids without knowing any of them.
//!
//! ```text
//! record    [  5  ,     1  ,     9  ]  ⏎
//! allowed   [ 1-9 ,    1-9 ,    1-9 ]  ⏎
//! lane      5  1  9  ⏎  …
//! ```

use std::ops::{Range, RangeInclusive};

use fearless_simd::{prelude::*, u8x16, u8x32, u8x64};

use super::picks::{cell_offsets, move_offsets};
use crate::batch::{
    decode::RecordDecoder,
    frame::count_lines,
    kernel::group::Lane,
    vocabulary::{Record, Subject},
};

/// The reader would take any text that fits as it took the original, if the picked bytes are valid.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub struct Stencil {
    /// Byte `i` fits if it is at most `spread[i]` above `least[i]`.
    pub least: [u8; Self::MAX_LEN],
    pub spread: [u8; Self::MAX_LEN],
    /// For each 16 bytes of the record, a shuffle that puts their picked bytes where they belong in
    /// the lane, and a mask that clears the rest.
    pub shuffle: [u8; Self::MAX_LEN],
    mask: [u8; Self::MAX_LEN],
    /// What every lane holds: the line feed after a game's moves.
    fixed: Lane,
    /// How many bytes and how many lines a record of this shape takes.
    pub len: usize,
    pub lines: usize,
    /// The offset of each byte that goes to the lane.
    pub picks: Vec<usize>,
}

impl Stencil {
    pub const MAX_LEN: usize = 64;

    /// The stencil of the `part` of the block that holds the value of `record`, which `decoder` has
    /// just read. There is none if a cell or a move is not one byte that another could replace.
    pub fn new(part: Range<usize>, record: &Record, decoder: &RecordDecoder) -> Option<Self> {
        if part.len() > Self::MAX_LEN {
            return None;
        }
        let text = &record.block[part.clone()];
        let request = decoder.request;
        match request.subject {
            // The kernel that decodes a lane checks its cells, so here they may be any byte.
            Subject::Boards | Subject::Cows => {
                let cells = cell_offsets(part.start, record, decoder)?;
                Some(Self::with_picks(text, cells, 0..=u8::MAX))
            }
            Subject::Games if request.numbering.pairs => None,
            Subject::Games => {
                let moves = move_offsets(part.start, record, decoder)?;
                let first_digit = request.numbering.first_digit();
                let mut stencil = Self::with_picks(text, moves, first_digit..=first_digit + 8);
                stencil.fixed[stencil.picks.len()] = b'\n';
                Some(stencil)
            }
        }
    }

    /// The stencil of `text` in which the bytes at `picks` go to the lane, in that order. Each of
    /// those may be any of `allowed`, and every other byte must stay as it is.
    fn with_picks(text: &[u8], picks: Vec<usize>, allowed: RangeInclusive<u8>) -> Self {
        let mut stencil = Self {
            least: [0; _],
            spread: [u8::MAX; _],
            shuffle: [0; _],
            mask: [0; _],
            fixed: [0; _],
            len: text.len(),
            lines: count_lines(text) as usize,
            picks: Vec::new(),
        };
        stencil.least[..text.len()].copy_from_slice(text);
        stencil.spread[..text.len()].fill(0);
        for (place_in_lane, &offset) in picks.iter().enumerate() {
            stencil.allow(offset, allowed.clone());
            let target = offset / 16 * 16 + place_in_lane;
            stencil.shuffle[target] = offset as u8 % 16;
            stencil.mask[target] = u8::MAX;
        }
        stencil.picks = picks;
        stencil
    }

    fn allow(&mut self, offset: usize, bytes: RangeInclusive<u8>) {
        self.least[offset] = *bytes.start();
        self.spread[offset] = bytes.end() - bytes.start();
    }

    /// Lets each letter or digit beside the board be any other, so that rows with other ids and
    /// labels fit. It may be any byte of a range that has no quote, space or `delimiter` in it, as
    /// only those could change the fields of the row. The stencil is that of `record`, and starts
    /// at the offset `origin` of the block.
    pub fn allow_other_labels(&mut self, origin: usize, record: &Record, delimiter: u8) {
        let board_fields = || record.value.iter().map(|&column| &record.fields[column]);
        for offset in 0..self.len {
            let byte = self.least[offset];
            let is_in_board = board_fields().any(|field| field.contains(&(origin + offset)));
            if is_in_board || !byte.is_ascii_alphanumeric() {
                continue;
            }
            let harmless = match delimiter {
                b'/' => b'0'..=b'z',
                b';' if byte < b';' => b'-'..=b':',
                b';' => b'<'..=b'z',
                _ => b'-'..=b'z',
            };
            self.allow(offset, harmless);
        }
    }
}

/// A vector that is long enough for the stencil at hand.
pub trait StencilVector<S: Simd>: SimdInt<S, Element = u8, ByteVector = Self> {
    /// The bitwise or of each 16 bytes.
    fn fold(self) -> u8x16<S>;

    #[inline(always)]
    fn load(simd: S, bytes: &[u8]) -> Self {
        Self::from_slice(simd, &bytes[..Self::LEN])
    }

    /// Lays `stencil` over the record that starts `text`, and says whether it fits. It fills `lane`
    /// in either case.
    #[inline(always)]
    fn lay(simd: S, stencil: &Stencil, text: &[u8], lane: &mut Lane) -> bool {
        let bytes = Self::load(simd, text);
        let shuffled = bytes.swizzle_dyn_within_blocks(Self::load(simd, &stencil.shuffle));
        let picked = (shuffled & Self::load(simd, &stencil.mask)).fold();
        (picked | u8x16::load_array_ref(simd, &stencil.fixed)).store_array(lane);

        let above_least = bytes - Self::load(simd, &stencil.least);
        let excess = above_least.saturating_sub(Self::load(simd, &stencil.spread));
        excess.simd_eq(0).all_true()
    }
}

impl<S: Simd> StencilVector<S> for u8x16<S> {
    #[inline(always)]
    fn fold(self) -> u8x16<S> {
        self
    }
}

impl<S: Simd> StencilVector<S> for u8x32<S> {
    #[inline(always)]
    fn fold(self) -> u8x16<S> {
        let (low, high) = self.split();
        low | high
    }
}

impl<S: Simd> StencilVector<S> for u8x64<S> {
    #[inline(always)]
    fn fold(self) -> u8x16<S> {
        let (low, high) = self.split();
        (low | high).fold()
    }
}
