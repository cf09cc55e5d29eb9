//! Rows as pieces of one pool of text.
//!
//! The pieces are found a column at a time, which keeps each loop short and lets its cache misses
//! overlap. They are then joined a row at a time. Each is copied at a fixed size and cut to its
//! own, which spares a branch on its length.
//!
//! ```text
//! pool     ,x-won⏎,draw⏎7,XO.OX...X⏎12,XOXXOOOXX⏎
//! kept     13..14  25..27
//! ready    0..7    7..13        so the rows are 7,x-won⏎ and 12,draw⏎
//! ```

use super::pool::{Piece, Pool};

/// The most rows that are written at once.
pub(crate) const ROWS: usize = 128;

/// How far past its start a piece may be read.
const REACH: usize = 96;

/// A piece for each row, and one that comes before it in all of them.
#[derive(Clone, Debug)]
pub(super) struct Strip {
    pub prefix: Piece,
    pub pieces: [Piece; ROWS],
    longest: u32,
    /// The prefix, if it is one byte.
    separator: u8,
}

impl Default for Strip {
    fn default() -> Self {
        Self { prefix: Piece::default(), pieces: [Piece::default(); _], longest: 0, separator: 0 }
    }
}

/// Space for short rows. Any `u16` is an offset into it, so none needs a check.
type Scratch = [u8; (1 << 16) + 32];

/// Some rows that are being put together.
#[derive(Clone, Debug, Default)]
pub(super) struct Joiner {
    strips: Vec<Strip>,
    width: usize,
    scratch: Vec<u8>,
}

impl Joiner {
    /// The strips of rows that are this wide, to be filled.
    pub fn strips(&mut self, width: usize) -> &mut [Strip] {
        self.strips.resize_with(width.max(self.strips.len()), Strip::default);
        self.width = width;
        &mut self.strips[..width]
    }

    /// Appends the first `count` rows. It leaves some filling at the end of `pool`.
    #[inline(always)]
    pub fn join(&mut self, pool: &mut Pool, count: usize, out: &mut Vec<u8>) {
        pool.0.extend_from_slice(&[0; REACH]);
        let (pool, strips, count) = (&pool.0[..], &mut self.strips[..self.width], count.min(ROWS));
        for strip in &mut *strips {
            strip.longest = strip.pieces[..count].iter().fold(0, |most, piece| piece.len.max(most));
            strip.separator = pool[strip.prefix.start as usize];
        }
        let is_short = |strip: &Strip| strip.prefix.len <= 1 && strip.longest <= 32;
        match &*strips {
            [only] if only.prefix.len == 0 => {
                for &piece in &only.pieces[..count] {
                    append(pool, piece, only.longest, out);
                }
            }
            strips if strips.iter().all(is_short) && 33 * strips.len() * count < 1 << 16 => {
                self.scratch.resize(size_of::<Scratch>(), 0);
                let scratch = self.scratch.first_chunk_mut().expect("it was made that long");
                out.extend_from_slice(join_short(pool, strips, count, scratch));
            }
            strips => {
                for row in 0..count {
                    for strip in strips {
                        if strip.prefix.len > 0 {
                            append(pool, strip.prefix, strip.prefix.len, out);
                        }
                        append(pool, strip.pieces[row], strip.longest, out);
                    }
                }
            }
        }
    }
}

/// For such short pieces, to grow a vector by each would cost more than to copy them all again.
#[inline(always)]
fn join_short<'r>(
    pool: &[u8],
    strips: &[Strip],
    count: usize,
    scratch: &'r mut Scratch,
) -> &'r [u8] {
    let mut len = 0;
    for row in 0..count {
        for Strip { prefix, pieces, longest, separator } in strips {
            scratch[usize::from(len as u16)] = *separator;
            len += prefix.len;
            let (start, room) =
                (pieces[row].start as usize, &mut scratch[usize::from(len as u16)..]);
            match longest {
                ..=16 => room[..16].copy_from_slice(&pool[start..start + 16]),
                _ => room[..32].copy_from_slice(&pool[start..start + 32]),
            }
            len += pieces[row].len;
        }
    }
    &scratch[..len as usize]
}

/// Appends one of some pieces, at a size that fits the `longest` of them.
#[inline(always)]
fn append(pool: &[u8], piece: Piece, longest: u32, out: &mut Vec<u8>) {
    let (start, len) = (piece.start as usize, piece.len as usize);
    let end = out.len() + len;
    if longest <= 32 {
        out.extend_from_slice(&pool[start..start + 32]);
    } else if longest <= 72 {
        out.extend_from_slice(&pool[start..start + 72]);
    } else if len <= REACH {
        out.extend_from_slice(&pool[start..start + REACH]);
    } else {
        out.extend_from_slice(&pool[start..start + len]);
    }
    out.truncate(end);
}
