//! The shape of an accepted record, by which a kernel recognises others like it.
//!
//! A stencil says which bytes each position may hold, and which of them go to the lane. One kernel
//! thus serves CRLF, lists and grids without knowing any of them.
//!
//! ```text
//! record    [  5  ,     1  ,     9  ]  ⏎
//! allowed   [ 1-9 ,    1-9 ,    1-9 ]  ⏎
//! lane      5  1  9  ⏎  …
//! ```

use std::ops::{Range, RangeInclusive};

use fearless_simd::{prelude::*, u8x16, u8x32, u8x64};

use crate::{
    input::{Framing, Record, RecordDecoder, Subject, count_lines},
    kernel::group::Lane,
    notation::token::is_punctuation,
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
    pub mask: [u8; Self::MAX_LEN],
    /// What every lane holds: the line feed after a game's moves.
    pub fixed: Lane,
    pub len: usize,
    pub lines: usize,
    /// The offset of the first pick, and the distance from there to the second.
    first_pick: Option<usize>,
    pub pick_spacing: Option<usize>,
    pub picks: usize,
}

impl Stencil {
    pub const MAX_LEN: usize = 64;

    /// The stencil of no bytes. It allows anything and picks nothing.
    const BLANK: Self = Self {
        least: [0; _],
        spread: [u8::MAX; _],
        shuffle: [0; _],
        mask: [0; _],
        fixed: [0; _],
        len: 0,
        lines: 0,
        first_pick: None,
        pick_spacing: None,
        picks: 0,
    };

    /// The stencil of the `part` of the block that holds the value of `record`, which `decoder` has
    /// just read. There is none if a cell or a move is not one byte that another could replace.
    pub fn new(part: Range<usize>, record: &Record, decoder: &RecordDecoder) -> Option<Self> {
        let text = &record.block[part.clone()];
        let mut stencil = Self::BLANK;
        stencil.least.get_mut(..text.len())?.copy_from_slice(text);
        stencil.spread[..text.len()].fill(0);
        stencil.len = text.len();
        stencil.lines = count_lines(text) as usize;

        let symbols = &decoder.request.symbols;
        match decoder.request.subject {
            Subject::Games if decoder.request.numbering.pairs => return None,
            Subject::Games => stencil.pick_moves(&move_digits(part, record, decoder)?, decoder),
            _ if symbols.has_blank() && !is_joined(record, decoder) => return None,
            _ => stencil.pick_cells(text, value_offsets(part.start, record), decoder)?,
        }
        Some(stencil)
    }

    /// Lets each letter or digit beside the board be any other, as far as that leaves the fields
    /// of the row as they are.
    pub fn allow_other_labels(&mut self, delimiter: u8) {
        for at in 0..self.len {
            let plain = match delimiter {
                b'/' => b'0'..=b'z',
                b';' if self.least[at] < b';' => b'-'..=b':',
                b';' => b'<'..=b'z',
                _ => b'-'..=b'z',
            };
            if self.spread[at] == 0 && self.least[at].is_ascii_alphanumeric() {
                (self.least[at], self.spread[at]) = (*plain.start(), plain.end() - plain.start());
            }
        }
    }

    /// The cells go to the lane's first nine bytes, in order. The decoder checks them there.
    fn pick_cells(
        &mut self,
        text: &[u8],
        offsets: impl Iterator<Item = usize>,
        decoder: &RecordDecoder,
    ) -> Option<()> {
        let symbols =
            Some(&decoder.request.symbols).filter(|symbols| symbols.are_single_bytes())?;
        for at in offsets {
            match text[at..] {
                // This `b` may be no cell, but the start of Python's `b'x'`.
                [b'b', b'"' | b'\'', ..] => return None,
                _ if symbols.byte(text[at]).is_some() => {
                    self.pick(at, self.picks.min(9), 0..=u8::MAX)
                }
                _ if is_punctuation(text[at]) => {}
                _ => return None,
            }
        }
        (self.picks == 9).then_some(())
    }

    fn pick_moves(&mut self, digits: &[usize], decoder: &RecordDecoder) {
        let first = decoder.request.numbering.first_digit();
        self.fixed[digits.len()] = b'\n';
        for (slot, &at) in digits.iter().enumerate() {
            self.pick(at, slot, first..=first + 8);
        }
    }

    /// Allows `bytes` at `offset`, and sends the one that is there to byte `slot` of the lane.
    fn pick(&mut self, offset: usize, slot: usize, bytes: RangeInclusive<u8>) {
        (self.least[offset], self.spread[offset]) = (*bytes.start(), bytes.end() - bytes.start());
        let at = offset / 16 * 16 + slot;
        (self.shuffle[at], self.mask[at]) = (offset as u8 % 16, u8::MAX);
        match self.first_pick {
            None => self.first_pick = Some(offset),
            Some(first) if self.picks == 1 => self.pick_spacing = offset.checked_sub(first),
            Some(_) => {}
        }
        self.picks += 1;
    }
}

/// The offset from `start` of each byte of the fields that hold the record's value.
fn value_offsets(start: usize, record: &Record) -> impl Iterator<Item = usize> + Clone {
    let fields = record.value.iter().map(|&column| &record.fields[column]);
    fields.flat_map(move |field| field.start - start..field.end - start)
}

/// The offsets in `part` of the digits that name the moves which `decoder` has just read, if there
/// are at most nine and another digit in each place would name another cell.
pub fn move_digits(
    part: Range<usize>,
    record: &Record,
    decoder: &RecordDecoder,
) -> Option<Vec<usize>> {
    let (text, pairs) = (&record.block[part.clone()], decoder.request.numbering.pairs);
    let wanted = Some(decoder.moves.len()).filter(|&moves| moves <= 9)? << usize::from(pairs);
    let digits = value_offsets(part.start, record).filter(|&at| text[at].is_ascii_digit());
    let are_all_moves = digits.clone().count() == wanted;
    let mut picks = Vec::new();
    for at in digits {
        match (&text[..at], text[at]) {
            ([.., b'0'..=b'9'], _) if are_all_moves => picks.push(at),
            ([.., b'0'..=b'9', b'-'], _) if are_all_moves && pairs => picks.push(at),
            ([.., b'-'], _) => return None,
            (before, _) if before.last().is_none_or(|&byte| is_punctuation(byte)) => picks.push(at),
            // In `5.0`, the first digit is the move and the others must stay zeros.
            (_, b'0') => {}
            _ => return None,
        }
    }
    Some(picks).filter(|picks| picks.len() == wanted)
}

/// Whether each field of the value is only cells, side by side. Elsewhere a space may be padding.
fn is_joined(record: &Record, decoder: &RecordDecoder) -> bool {
    let delimiter = match &decoder.schema.framing {
        Framing::Table(table) => table.dialect.delimiter,
        _ => None,
    };
    let (fields, count) =
        (record.value.iter().map(|&column| &record.fields[column]), record.value.len());
    delimiter != Some(b' ') && count < 9 && fields.clone().all(|field| field.len() == 9 / count)
}

/// A vector that is long enough for the record at hand.
pub trait StencilVector<S: Simd>: SimdInt<S, Element = u8, ByteVector = Self> {
    /// The bitwise or of each 16 bytes.
    fn fold(self) -> u8x16<S>;

    #[inline(always)]
    fn load(simd: S, bytes: &[u8]) -> Self {
        Self::from_slice(simd, &bytes[..Self::LEN])
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.simd_eq(0).all_true()
    }

    /// Fills `lane` from the record that starts `text`, and returns a zero for each byte that fits.
    #[inline(always)]
    fn lay(simd: S, stencil: &Stencil, text: &[u8], lane: &mut Lane) -> Self {
        let window = Self::load(simd, text);
        let shuffled = window.swizzle_dyn_within_blocks(Self::load(simd, &stencil.shuffle));
        let picked = (shuffled & Self::load(simd, &stencil.mask)).fold();
        (picked | u8x16::load_array_ref(simd, &stencil.fixed)).store_array(lane);
        (window - Self::load(simd, &stencil.least))
            .saturating_sub(Self::load(simd, &stencil.spread))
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
