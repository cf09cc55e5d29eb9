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

impl From<Option<Self>> for Value<'_> {
    #[inline]
    fn from(value: Option<Self>) -> Self {
        value.unwrap_or(Self::Absent)
    }
}

impl Value<'_> {
    #[inline(always)]
    pub fn write(self, format: Format, out: &mut Vec<u8>) {
        match self {
            Self::Absent if format == Format::Jsonl => out.extend_from_slice(b"null"),
            Self::Absent => {}
            Self::Number(digit @ ..10) => out.push(b'0' + digit as u8),
            Self::Number(number) => {
                out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes())
            }
            Self::Word(word) => write_text(word.as_bytes(), format, out),
            Self::Board(board) => write_text(&board.symbols(), format, out),
            Self::Set(cells) => write_cells(cells.iter(), format, out),
            Self::Moves(moves) => write_cells(moves.iter().copied(), format, out),
            Self::List(cells) => write_cells(cells.iter().copied(), format, out),
        }
    }
}

#[inline]
fn write_text(text: &[u8], format: Format, out: &mut Vec<u8>) {
    let quote = (format == Format::Jsonl).then_some(b'"');
    out.extend(quote);
    out.extend_from_slice(text);
    out.extend(quote);
}

#[inline]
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
