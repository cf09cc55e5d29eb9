//! Decoding a board from its one, three or nine fields.
//!
//! A record goes in, and a [`Board`] or nine cows come out. There are three ways, fastest first:
//! nine bytes side by side are read at once, a text that has been seen before is looked up, and any
//! other goes through the notation.

use std::ops::Range;

use super::{Dashes, RecordDecoder};
use crate::{
    batch::vocabulary::{Cause, Fault, Framing, Record, Request, Subject, Syntax},
    notation::{
        cells::{CellsError, read_cells},
        symbols::{DASH, EMPTY, SymbolKind, digit_of},
    },
    rules::{Board, Player},
};

impl RecordDecoder<'_> {
    /// The record's board, with X and O as the request's symbols have them.
    #[inline(always)]
    pub fn board(&mut self, record: &Record) -> Result<Board, Fault> {
        let Some(text) = self.text_of_value(record) else { return self.read_board(record) };
        if record.value.len() == 1
            && let Some(board) = self.joined_board(&record.block[text.clone()])
        {
            return Ok(board);
        }
        if let Some(board) = self.spellings.get(record.block, text.clone()) {
            return Ok(board);
        }
        self.read_new_spelling(record, text)
    }

    /// The board that `text` is, if that is nine symbols of one byte, perhaps in quotes. These are
    /// faster to read than to look up.
    #[inline(always)]
    fn joined_board(&self, text: &[u8]) -> Option<Board> {
        let ([b'"', text @ .., b'"'] | text) = text;
        let mut code = 0;
        // A bit for each value of a symbol that the board has.
        let mut found = 0u32;
        for &byte in <&[u8; 9]>::try_from(text).ok()? {
            let value = self.request.symbols.byte(byte)?;
            code = 3 * code + u16::from(digit_of(value));
            found |= 1 << value;
        }
        let marks = 1 << Player::X.digit() | 1 << Player::O.digit();
        let empty_cell = match self.conventions.dashes {
            // The slow way has to settle the convention.
            Dashes::Unknown => 0,
            Dashes::Always => 1 << DASH,
            Dashes::Never => 1 << EMPTY,
        };
        if found & !(marks | empty_cell) == 0 { Board::from_code(code) } else { None }
    }

    /// Reads a board whose `text` is not in the cache, and adds it.
    fn read_new_spelling(&mut self, record: &Record, text: Range<usize>) -> Result<Board, Fault> {
        let board = self.read_board(record)?;
        self.spellings.insert(record.block, text, board);
        Ok(board)
    }

    /// Reads a board through the notation, and holds it to the file's conventions.
    fn read_board(&mut self, record: &Record) -> Result<Board, Fault> {
        let fault = |cause| Fault::new(cause, record.span.start);
        let mut cells = self.cells(record)?;
        if let Err(index) = self.request.symbols.clear_numbers(&mut cells) {
            return Err(fault(Cause::WrongNumber(index + 1)));
        }
        let dashes = self.conventions.dashes.after(&cells);
        self.conventions.dashes = dashes.ok_or_else(|| fault(Cause::MixedDashes))?;
        Ok(Board::from_digits(&cells.map(digit_of)))
    }

    /// The value of each cell's symbol. A cow's is its letter, in upper case.
    #[inline]
    pub fn cells(&self, record: &Record) -> Result<[u8; 9], Fault> {
        if let Some(defect) = &record.defect {
            return Err(defect.clone());
        }
        let mut cells = [0; 9];
        let mut first_fault = None;
        let cells_in_field = cells.len() / record.value.len();
        for (place, &column) in record.value.iter().enumerate() {
            let part = place * cells_in_field..(place + 1) * cells_in_field;
            let text = self.text(record, column)?;
            let Err(error) = read_cells(&text, &self.request.symbols, &mut cells[part.clone()])
            else {
                continue;
            };
            let cause = Cause::of_cells(error, part, self.request);
            let at = record.fields[column].start;
            // A later field may show this too, so the loop goes on after a fault.
            if self.shows_lost_step(&text, record.syntax, cells_in_field, error.found) {
                return Err(Fault::fatal(cause, at));
            }
            first_fault.get_or_insert_with(|| {
                self.object_among(record, &[column]).unwrap_or_else(|| Fault::new(cause, at))
            });
        }
        first_fault.map_or(Ok(cells), Err)
    }

    /// Whether a field with the wrong number of cells means that lines ran together or fell apart.
    /// The start of the next record is then unknown.
    #[inline]
    fn shows_lost_step(&self, text: &[u8], syntax: Syntax, expected: usize, found: usize) -> bool {
        // One cell too many or too few is a slip within the field.
        if found.abs_diff(expected) <= 1 {
            return false;
        }
        let is_grid = matches!(self.schema.framing, Framing::Grid(_));
        let has_line_end = syntax == Syntax::Csv && text.contains(&b'\n');
        // Any word of nine letters is a board of cows, so the file may be grids after all.
        let is_row_of_cows = self.request.subject == Subject::Cows && found == 3;
        is_grid || has_line_end || is_row_of_cows
    }
}

impl Dashes {
    /// The convention after a board with these `cells`, or `None` if the board breaks it.
    fn after(self, cells: &[u8; 9]) -> Option<Self> {
        let shown = match (cells.contains(&DASH), cells.contains(&EMPTY)) {
            (false, false) => return Some(self),
            (true, false) => Self::Always,
            (false, true) => Self::Never,
            (true, true) => return None,
        };
        if self == Self::Unknown || self == shown { Some(shown) } else { None }
    }
}

impl Cause {
    /// Why a field is not the cells of a board that have the indices in `part`.
    fn of_cells(error: CellsError, part: Range<usize>, request: &Request) -> Self {
        let expected = part.len();
        match error.stray {
            Some((index, _)) if index < expected => {
                let number = part.start + index + 1;
                match request.symbols.kind {
                    SymbolKind::Standard => Self::NotACell(number),
                    SymbolKind::Custom | SymbolKind::Numbered => Self::NotASymbol(number),
                    SymbolKind::Cows => Self::NotACow(number),
                }
            }
            _ if error.found != expected => Self::CellCount { expected, found: error.found },
            _ => Self::Misshapen,
        }
    }
}
