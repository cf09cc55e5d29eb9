//! Finding a board in a record by where it fits.
//!
//! The fields of one record go in, and *places* come out: runs of one, three or nine columns from
//! which a board can be read. That a board fits is weak evidence. In `?,x,x,o,o,b,b,b,b,x` one fits
//! from the second field on, but that takes in the winner, and drops a damaged first cell. So a
//! place is chosen only if nothing speaks against it.

use std::ops::Range;

use super::{
    columns::ColumnEvidence,
    names::{are_out_of_order, is_known_name},
    stored::is_stored_board,
};
use crate::notation::{
    cells::{min_len, read_cells},
    symbols::SymbolKind,
    token::bare,
    word::{characters, is_missing, number},
};

impl ColumnEvidence<'_> {
    /// The place of the board, if there is one and no doubt about it. Columns that are `taken` hold
    /// something else.
    pub fn only_place(self, taken: &[usize]) -> Option<Range<usize>> {
        let is_free = |place: &Range<usize>| !taken.iter().any(|column| place.contains(column));
        let mut places = self.places().filter(is_free);
        let place = places.next()?;
        let has_rival = places.next().is_some() || self.has_other_known_name(&place, taken);
        let is_shuffled = self.names.get(place.clone()).is_some_and(are_out_of_order);
        let is_doubtful = has_rival || is_shuffled || self.follows_damage(&place);
        if is_doubtful { None } else { Some(place) }
    }

    /// The board that `--column` says starts at `start`. If none fits there, the record is a bad
    /// one, and the board is taken to be as wide as one that fits elsewhere.
    pub fn board_from(self, start: usize) -> Range<usize> {
        let model = self.place_at(start).or_else(|| self.places().next());
        match model {
            Some(model) if start + model.len() <= self.width() => start..start + model.len(),
            _ => start..start + 1,
        }
    }

    /// Each place from left to right, but for any that lies inside an earlier one. Where a space is
    /// a cell, three padded fields of a board of nine would fit too.
    pub fn places(self) -> impl Iterator<Item = Range<usize>> {
        let mut furthest_end = 0;
        self.places_at_every_start().filter(move |place| {
            let reaches_further = place.end > furthest_end;
            furthest_end = furthest_end.max(place.end);
            reaches_further
        })
    }

    /// Whether a board fits in columns that overlap neither `board` nor those that are `taken`.
    pub fn has_other_board(self, board: &Range<usize>, taken: &[usize]) -> bool {
        let is_free = |column: usize| !board.contains(&column) && !taken.contains(&column);
        let mut rivals =
            self.places_at_every_start().filter(|place| !is_stored_board(self, place.start));
        rivals.any(|mut place| place.all(is_free))
    }

    fn places_at_every_start(self) -> impl Iterator<Item = Range<usize>> {
        (0..self.fields.len()).filter_map(move |start| self.place_at(start))
    }

    /// The widest place that starts at the column `start`.
    fn place_at(self, start: usize) -> Option<Range<usize>> {
        let runs = [9, 3, 1].map(|width| start..start + width);
        runs.into_iter().find(|columns| self.holds_board(columns.clone()))
    }

    fn holds_board(self, columns: Range<usize>) -> bool {
        let Some(fields) = self.fields.get(columns) else { return false };
        let symbols = &self.request.symbols;
        let mut cells = [0; 9];
        let cells_in_field = cells.len() / fields.len();
        for (field, part) in fields.iter().zip(cells.chunks_mut(cells_in_field)) {
            // To rule out a field by its length keeps a row of 100,000 columns quick.
            let is_too_short = field.len() < min_len(cells_in_field, symbols);
            if is_too_short || read_cells(field, symbols, part).is_err() {
                return false;
            }
        }
        symbols.clear_numbers(&mut cells).is_ok()
    }

    /// Whether another column is named like a board, and so may only lack its first value.
    fn has_other_known_name(self, board: &Range<usize>, taken: &[usize]) -> bool {
        if is_stored_board(self, board.start) {
            return false;
        }
        let is_free = |column: &usize| !board.contains(column) && !taken.contains(column);
        (0..self.names.len()).filter(is_free).any(|column| is_known_name(&self.names[column]))
    }

    /// Whether the field before `board` could be what is left of the cells that were meant.
    fn follows_damage(self, board: &Range<usize>) -> bool {
        let Some(before) = board.start.checked_sub(1) else { return false };
        let text = bare(&self.fields[before]);
        if board.len() > 1 {
            return self.is_all_symbols(text) || self.may_be_damaged_cell(before);
        }
        // No damage shifts a board of one column, so only a whole board may have been lost. The
        // `X` that says who is to move is too short for that.
        let may_be_damaged_board = self.is_all_symbols(text) && characters(text).count() > 3;
        let is_named = self.names.get(board.start).is_some_and(|name| is_known_name(name));
        may_be_damaged_board && !is_named
    }

    /// Whether `text` is nothing but cells, as `XO` is.
    fn is_all_symbols(self, text: &[u8]) -> bool {
        let symbols = &self.request.symbols;
        // Where an empty cell holds its own number, a digit is a symbol only in its place.
        let is_id = symbols.kind == SymbolKind::Numbered && number(text).is_some();
        if text.is_empty() || is_id {
            return false;
        }
        characters(text).all(|character| symbols.spelled(character).is_some())
    }

    /// Whether the field in `column` could be a cell that is lost or mistyped, as `?`, `z` and
    /// `NaN` could. A number or a word is taken for an id or a label.
    fn may_be_damaged_cell(self, column: usize) -> bool {
        let is_letter = |byte: &u8| byte.is_ascii_alphanumeric() || !byte.is_ascii();
        match bare(&self.fields[column]) {
            // A column that is empty in the header too is a margin of the sheet.
            b"" => self.names.get(column).is_none_or(|name| !name.is_empty()),
            text if number(text).is_some() => false,
            word @ [first, .., last] if is_letter(first) && is_letter(last) => {
                is_missing(word) || characters(word).count() == 1
            }
            _ => true,
        }
    }
}
