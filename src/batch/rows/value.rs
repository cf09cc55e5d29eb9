//! The value of one of our columns.
//!
//! A number, a word, a board or some cells come in, and their text in CSV or JSON goes out. None
//! holds a user's text, so none needs escaping.

use super::Format;
use crate::rules::{Board, Cell, Cells, Moves};

#[derive(Clone, Copy)]
pub(crate) enum ColumnValue<'a> {
    /// An empty field, or `null`.
    Absent,
    Number(usize),
    Word(&'static str),
    Board(Board),
    Set(Cells),
    Moves(Moves),
    List(&'a [Cell]),
    /// A game from a kernel: a lane of cell indices, and how many of them are moves.
    Indices(&'a [u8; 16], usize),
}

impl ColumnValue<'_> {
    pub fn write(self, format: Format, out: &mut Vec<u8>) {
        match self {
            Self::Absent if format == Format::Jsonl => out.extend_from_slice(b"null"),
            Self::Absent => {}
            Self::Number(number) => {
                out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes())
            }
            Self::Word(word) => write_text(word.as_bytes(), format, out),
            Self::Board(board) => write_text(&board.symbols(), format, out),
            Self::Set(cells) => write_cells(cells.iter(), format, out),
            Self::Indices(indices, len) => {
                let mut slot = [0; _];
                let len = put_indices(indices, len, format, &mut slot);
                out.extend_from_slice(&slot[..len]);
            }
            Self::Moves(moves) => write_cells(moves.iter().copied(), format, out),
            Self::List(cells) => write_cells(cells.iter().copied(), format, out),
        }
    }
}

fn write_text(text: &[u8], format: Format, out: &mut Vec<u8>) {
    let quote: &[u8] = if format == Format::Jsonl { b"\"" } else { b"" };
    out.extend_from_slice(quote);
    out.extend_from_slice(text);
    out.extend_from_slice(quote);
}

fn write_cells(cells: impl Iterator<Item = Cell>, format: Format, out: &mut Vec<u8>) {
    let digits = cells.map(|cell| b'0' + cell.number());
    if format == Format::Csv {
        return out.extend(digits);
    }
    out.push(b'[');
    for (place, digit) in digits.enumerate() {
        if place > 0 {
            out.push(b',');
        }
        out.push(digit);
    }
    out.push(b']');
}

/// Puts the first `len` of `indices` in `slot` as [`write_cells`] would write them, but with no
/// branch on `len`, and says how many bytes that takes.
#[inline(always)]
pub(super) fn put_indices(
    indices: &[u8; 16],
    len: usize,
    format: Format,
    slot: &mut [u8; 32],
) -> usize {
    let digits = indices.map(|index| index.wrapping_add(b'1'));
    if format == Format::Csv {
        slot[..16].copy_from_slice(&digits);
        return len;
    }
    // Each digit gets a comma before it, and the first comma then becomes the bracket.
    for (pair, digit) in slot.as_chunks_mut::<2>().0.iter_mut().zip(digits) {
        *pair = (u16::from(b',') | u16::from(digit) << 8).to_le_bytes();
    }
    let close = (2 * len).max(1);
    slot[0] = b'[';
    slot[close] = b']';
    close + 1
}
