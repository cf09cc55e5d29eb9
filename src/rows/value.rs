//! One value of a row, in either format. None holds user text, so none needs escaping.

use super::{Format, sheet::Pen};
use crate::rules::{Board, Cell, Cells, Moves};

#[derive(Clone, Copy)]
pub(crate) enum Value<'a> {
    Absent,
    Number(usize),
    Word(&'static str),
    Board(Board),
    Set(Cells),
    Moves(Moves),
    List(&'a [Cell]),
    /// A list of cells, by their indices.
    Indices(&'a [u8]),
}

impl Value<'_> {
    pub fn write(self, format: Format, out: &mut Vec<u8>) {
        match self {
            Self::Absent if format == Format::Jsonl => out.extend_from_slice(b"null"),
            Self::Absent => {}
            Self::Number(number) => out.extend(itoa::Buffer::new().format(number).bytes()),
            Self::Word(word) => write_text(word.as_bytes(), format, out),
            Self::Board(board) => write_text(&board.symbols(), format, out),
            Self::Set(cells) => write_cells(cells.iter(), format, out),
            Self::Indices(indices) => {
                write_cells(indices.iter().map(|&at| Cell::ALL[usize::from(at)]), format, out)
            }
            Self::Moves(moves) => write_cells(moves.iter().copied(), format, out),
            Self::List(cells) => write_cells(cells.iter().copied(), format, out),
        }
    }
}

fn write_text(text: &[u8], format: Format, out: &mut Vec<u8>) {
    let quote = (format == Format::Jsonl).then_some(b'"');
    out.extend(quote);
    out.extend_from_slice(text);
    out.extend(quote);
}

fn write_cells(cells: impl Iterator<Item = Cell>, format: Format, out: &mut Vec<u8>) {
    let digits = cells.map(|cell| b'0' + cell.number());
    if format == Format::Csv {
        return out.extend(digits);
    }
    out.push(b'[');
    digits.for_each(|digit| out.extend_from_slice(&[digit, b',']));
    out.pop_if(|last| *last == b',');
    out.push(b']');
}

/// Writes the first `len` of `indices` as [`Value::Indices`] does, but with no branch on `len`.
#[inline(always)]
pub(super) fn put_cells(
    pen: &mut Pen,
    (indices, len): (&[u8; 16], usize),
    format: Format,
) -> Option<()> {
    let mut digits = *indices;
    digits.iter_mut().for_each(|digit| *digit += b'1');
    if format == Format::Csv {
        return pen.put(&digits, len).map(drop);
    }
    let mut list = [b','; 32];
    for (pair, digit) in list.as_chunks_mut::<2>().0.iter_mut().zip(digits) {
        *pair = (u16::from(digit) | u16::from(b',') << 8).to_le_bytes();
    }
    pen.put(b"[", 1)?.put(&list, (2 * len).saturating_sub(1))?.put(b"]", 1).map(drop)
}
