//! Where the nine cells stand in a file's lines.

use std::ops::{Range, RangeInclusive};

use super::{
    Cause, Head, Stencil, Stride, Symbols,
    cause::Noun,
    fields::{Fields, SEPARATORS, bare, split_plain},
    line::{is_blank, lines_at},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Layout {
    /// The lines of a record: 1 or 3.
    pub rows: usize,
    pub separator: u8,
    /// The fields of each line.
    pub fields: usize,
    /// The first field that holds cells.
    pub first: usize,
    /// How many fields hold cells.
    pub span: usize,
    /// The parts of each such field, as the three in `XO./OX./..X,label`.
    pub pieces: usize,
}

impl Layout {
    /// Cells side by side, and nothing else.
    pub fn joined(rows: usize) -> Self {
        Self { rows, separator: b',', fields: 1, first: 0, span: 1, pieces: 1 }
    }

    pub fn cells_per_line(self) -> usize {
        if self.rows == 1 { 9 } else { 3 }
    }

    pub fn columns(self) -> Range<usize> {
        self.first..self.first + self.span
    }

    pub fn has_other_columns(self) -> bool {
        self.fields > self.span
    }

    /// The fields beside the board.
    pub fn others<'a>(self, fields: Fields<'a>) -> impl Iterator<Item = &'a [u8]> {
        fields.get(0..self.first).chain(fields.get(self.columns().end..self.fields))
    }

    /// Fills `cells` with the values of one line's cells.
    #[inline]
    pub fn read(self, fields: Fields, symbols: &Symbols, cells: &mut [u8]) -> Result<(), Cause> {
        if fields.len() != self.fields {
            return Err(Cause::FieldCount { expected: self.fields, found: fields.len() });
        }
        let width = usize::from(cells.len() as u8 / self.span as u8);
        for (at, field) in fields.get(self.columns()).enumerate() {
            let (before, cells) = (at * width, &mut cells[at * width..][..width]);
            match self.pieces {
                1 => symbols.read(field, before, cells)?,
                pieces => read_pieces(field, pieces, symbols, before, cells)?,
            }
        }
        // Spreadsheets pad rows with empty fields, so those are no other columns.
        if symbols.noun() == Noun::Cows && !self.others(fields).all(is_blank) {
            return Err(Cause::OtherColumn);
        }
        Ok(())
    }

    /// The shape of a record in this layout. Its cells go to the lane's first nine bytes, in
    /// order and unchecked.
    pub fn stencil(self, record: &[u8], symbols: &Symbols) -> Option<Stencil> {
        if !symbols.are_single_bytes() {
            return None;
        }
        // Beside cows there is only padding.
        let has_labels = symbols.noun() == Noun::Board;
        let (stride, len) = match self.head(record).filter(|_| has_labels) {
            Some(head) => (Stride::Head(head), head.len),
            None if self.rows == 1 && self.has_other_columns() => (Stride::Line, record.len()),
            None => (Stride::Fixed(record.len()), record.len()),
        };
        let mut stencil = Stencil::exact(&record[..len], Some(stride))?;
        let (mut cells, mut ranges) = (0, Vec::new());
        for (start, line) in lines_at(record).filter(|(_, line)| !is_blank(line)) {
            split_plain(line, self.separator, &mut ranges);
            // Quotes can hide a separator, and where a space is a cell it cannot also be padding.
            let is_joined = self.fields == 1 && line.len() == self.cells_per_line();
            if ranges.len() != self.fields || symbols.has_blank() && !is_joined {
                return None;
            }
            let board = ranges[self.first].start..ranges[self.columns().end - 1].end;
            for (at, &byte) in line.iter().enumerate().take(len - start) {
                if !board.contains(&at) {
                    if has_labels {
                        stencil.allow(start + at, label_bytes(byte, self.separator));
                    }
                } else if symbols.value(&[byte]).is_some() {
                    stencil.pick(start + at, cells.min(9), 0..=u8::MAX);
                    cells += 1;
                }
            }
        }
        (cells == 9).then_some(stencil)
    }

    /// The head of a record, if several plain fields follow it. Lines of one length then have too
    /// many shapes for a stencil each.
    fn head(self, record: &[u8]) -> Option<Head> {
        let (separator, fields_after) = (self.separator, self.fields - self.columns().end);
        let len = memchr::memchr_iter(separator, record).nth(self.columns().end - 1)? + 1;
        let is_plain = separator != b' ' && !record[len..].contains(&b'"');
        let is_one_line = lines_at(record).count() == 1;
        (fields_after > 1 && is_plain && is_one_line).then_some(Head {
            len,
            separator,
            fields_after,
        })
    }
}

/// What may stand in place of `byte` beside a board, and leave the fields as they are.
fn label_bytes(byte: u8, separator: u8) -> RangeInclusive<u8> {
    let plain = match separator {
        b'/' => b'0'..=b'z',
        b';' if byte < b';' => b'-'..=b':',
        b';' => b'<'..=b'z',
        _ => b'-'..=b'z',
    };
    if plain.contains(&byte) { plain } else { byte..=byte }
}

fn read_pieces(
    field: &[u8],
    pieces: usize,
    symbols: &Symbols,
    before: usize,
    cells: &mut [u8],
) -> Result<(), Cause> {
    let parts = bare(field).split(|byte| SEPARATORS.contains(byte)).filter(|part| !part.is_empty());
    if parts.clone().count() != pieces {
        return Err(Cause::Misshapen);
    }
    let width = cells.len() / pieces;
    let mut pairs = parts.zip(cells.chunks_mut(width)).enumerate();
    pairs.try_for_each(|(at, (part, cells))| symbols.read(part, before + at * width, cells))
}
