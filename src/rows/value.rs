//! One value of a row, in either format. None holds user text, so none needs escaping.

use super::Format;
use crate::rules::{Board, Cell, Cells, Moves};

#[derive(Clone, Copy)]
pub(super) enum Value<'a> {
    Absent,
    Number(usize),
    Word(&'static str),
    Board(Board),
    Set(Cells),
    Moves(Moves),
    List(&'a [Cell]),
}

impl Value<'_> {
    pub fn write(self, format: Format, out: &mut Vec<u8>) {
        let write_list = |cells: &[Cell], out| {
            write_cells(cells.iter().map(|cell| cell.index() as u8), cells.len(), format, out);
        };
        match self {
            Self::Absent if format == Format::Jsonl => out.extend_from_slice(b"null"),
            Self::Absent => {}
            Self::Number(number) => out.extend(itoa::Buffer::new().format(number).bytes()),
            Self::Word(word) => write_text(word.as_bytes(), format, out),
            Self::Board(board) => write_text(&board.symbols(), format, out),
            Self::Set(cells) => {
                write_cells(cells.iter().map(|cell| cell.index() as u8), cells.len(), format, out);
            }
            Self::Moves(moves) => write_list(&moves, out),
            Self::List(cells) => write_list(cells, out),
        }
    }
}

fn write_text(text: &[u8], format: Format, out: &mut Vec<u8>) {
    let quote = (format == Format::Jsonl).then_some(b'"');
    out.extend(quote);
    out.extend_from_slice(text);
    out.extend(quote);
}

/// Appends the first `len` cells as a list. It writes them all and then cuts, so that a fixed
/// number of `indices` needs no branch.
#[inline(always)]
pub(super) fn write_cells(
    indices: impl Iterator<Item = u8>,
    len: usize,
    format: Format,
    out: &mut Vec<u8>,
) {
    let start = out.len();
    if format == Format::Csv {
        out.extend(indices.map(|index| b'1' + index));
        return out.truncate(start + len);
    }
    out.push(b'[');
    out.extend(indices.flat_map(|index| [b'1' + index, b',']));
    out.truncate(start + (2 * len).max(1));
    out.push(b']');
}
