//! Which columns hold the board or the moves.
//!
//! Without `--column` it is the first of these that applies:
//!
//! 1. the column named `board` or `moves`;
//! 2. the only run of numbered names;
//! 3. for boards, the only place where one fits;
//! 4. the only column that there is.

use std::{borrow::Cow, collections::HashSet, ops::Range};

use super::lookup::position;
use crate::{
    input::vocabulary::{Cause, ColumnName, Request, Subject, numbered},
    notation::{
        cells::read_cells,
        moves::{MoveReader, Spacing},
        symbols::{Kind, Symbols},
        token::bare,
        word::{characters, is_missing, number},
    },
};

/// What people call a column of boards, without spaces and underscores.
const BOARD_NAMES: [&str; 9] = [
    "state",
    "position",
    "boardstate",
    "gamestate",
    "boardposition",
    "grid",
    "cells",
    "observation",
    "canonical",
];

/// The names that only the rows of `grade` have.
const GRADE_NAMES: [&str; 5] =
    ["x_mistakes", "o_mistakes", "first_mistake", "illegal_move", "illegal_by"];

/// What is known of a file's columns.
#[derive(Clone, Copy)]
pub(super) struct Columns<'a> {
    pub request: &'a Request,
    /// Empty if there is no header.
    pub names: &'a [ColumnName],
    /// One record. Empty if the file has no good one.
    pub fields: &'a [Cow<'a, [u8]>],
}

/// Whether these `names` have the column that was asked for by name, or else a default one.
pub(super) fn are_proof_of_header(names: &[ColumnName], request: &Request) -> bool {
    let columns = Columns { request, names, fields: &[] };
    match request.column.as_ref().filter(|column| column.has_names()) {
        Some(column) => !matches!(column.find(names, names.len()), Err(Cause::NoColumn(_))),
        None => columns.by_default_name(&[]) != Ok(None),
    }
}

/// Whether these are nine distinct names, or one that people give to a column of boards. A mark or
/// an empty field among nine would make them more likely a damaged board.
pub(super) fn are_board_names(names: &[ColumnName], symbols: &Symbols) -> bool {
    if let [name] = names {
        return is_known_name(name);
    }
    let is_name = |name: &ColumnName| !name.is_empty() && symbols.player(name).is_none();
    HashSet::<_>::from_iter(names).len() == 9 && names.iter().all(is_name)
}

/// Whether `name` is one that people give to a column of boards.
fn is_known_name(name: &[u8]) -> bool {
    let letters = Vec::from_iter(name.iter().copied().filter(|byte| !b" _-".contains(byte)));
    BOARD_NAMES.iter().any(|known| letters.eq_ignore_ascii_case(known.as_bytes()))
}

impl Columns<'_> {
    pub fn width(self) -> usize {
        self.names.len().max(self.fields.len())
    }

    /// The columns of the board or the moves. Those that are `taken` hold something else.
    pub fn value(self, taken: &[usize]) -> Result<Vec<usize>, Cause> {
        let is_game = self.request.subject == Subject::Games;
        if let Some(selector) = &self.request.column {
            return match selector.find(self.names, self.width())? {
                columns if is_game => Ok(columns),
                columns if columns.len() == 1 => Ok(self.board_from(columns[0]).collect()),
                columns => Ok(columns),
            };
        }
        let columns = match self.by_default_name(taken)? {
            Some(columns) => columns,
            None if self.width() == 1 => 0..1,
            None => self.only_place(taken).ok_or(Cause::WhichColumn(self.request.subject))?,
        };
        if !is_game && columns.len() > 1 && self.has_other_board(&columns, taken) {
            return Err(Cause::WhichColumn(self.request.subject));
        }
        if is_game && self.may_be_count(&columns) {
            return Err(Cause::CountOrGame(
                String::from_utf8_lossy(&self.names[columns.start]).into(),
            ));
        }
        Ok(columns.collect())
    }

    /// Whether the record is a good one.
    pub fn hold_a_value(self) -> bool {
        if self.request.subject != Subject::Games {
            return self.places().next().is_some();
        }
        let columns = match self.value(&[]) {
            Ok(columns) => columns,
            // With a header the fault is reported at once. With none, another line may do better.
            Err(_) => return !self.names.is_empty(),
        };
        let is_game_line =
            self.request.has_game_lines && self.names.is_empty() && self.width() == 1;
        let mut reader = MoveReader::new(self.request.numbering, |_| {});
        match columns[..] {
            [column] => match &self.fields[column][..] {
                // An empty field shows nothing of the others, and `0` may be a count of moves.
                b"" => self.fields.len() == 1,
                b"0" if !is_game_line => true,
                game => reader.game(game, Spacing::Unknown).is_ok(),
            },
            _ => columns.iter().all(|&column| reader.column(&self.fields[column]).is_ok()),
        }
    }

    /// Whether the names over the record's board are those of a board.
    pub fn name_a_board(self) -> bool {
        self.names.len() == self.fields.len()
            && self.places().any(|place| are_board_names(&self.names[place], &self.request.symbols))
    }

    /// The column named `board` or `moves`, or else the only run of numbered names.
    pub fn by_default_name(self, taken: &[usize]) -> Result<Option<Range<usize>>, Cause> {
        if let Some(column) = position(self.names, self.request.default_column())? {
            return Ok(Some(column..column + 1));
        }
        let is_next = |a: &ColumnName, b: &ColumnName| {
            numbered(a).is_some_and(|(stem, number)| numbered(b) == Some((stem, number + 1)))
        };
        let (mut runs, mut start) = (Vec::new(), 0);
        for run in self.names.chunk_by(is_next) {
            if self.is_default_run(run) && !taken.contains(&start) {
                runs.push(start..start + run.len());
            }
            start += run.len();
        }
        Ok(runs.pop().filter(|_| runs.is_empty()))
    }

    fn is_default_run(self, run: &[ColumnName]) -> bool {
        let Some((stem, first)) = numbered(&run[0]).filter(|_| run.len() > 1) else { return false };
        if self.request.subject != Subject::Games {
            return run.len() == 9;
        }
        // A shorter run of bare numbers is more likely a game.
        let is_about_moves = match (stem, first) {
            (b"", 0) => run.len() >= 5,
            (b"", _) => run.len() >= 9,
            _ => stem.eq_ignore_ascii_case(b"m") || stem.eq_ignore_ascii_case(b"move"),
        };
        let has_stem = |name: &&ColumnName| {
            numbered(name).map_or(!stem.is_empty() && *name == stem, |(own, _)| own == stem)
        };
        is_about_moves && first <= 1 && self.names.iter().filter(has_stem).count() == run.len()
    }

    /// Whether the one column of a game starts with a single digit, as a column of counts does.
    fn may_be_count(self, columns: &Range<usize>) -> bool {
        let place = |name: &str| self.names.iter().position(|own| own == name.as_bytes());
        let value = |column: usize| number(bare(self.fields.get(column)?));
        let first = value(columns.start);
        let is_open = |field: &Cow<[u8]>| matches!(&field[..], b"x-to-move" | b"o-to-move");
        let is_graded = GRADE_NAMES.into_iter().any(|name| place(name).is_some())
            || self.fields.iter().any(is_open);
        // Beside `table_moves`, `moves` is a kept column. It may be a count, unless it repeats that.
        let is_of_grade =
            place("table_moves").is_none_or(|graded| value(graded) == first && first != Some(1.0));
        let is_sure = match self.names.len() {
            0 => true,
            1 => self.request.has_game_lines,
            _ => columns.len() > 1 || is_graded && is_of_grade,
        };
        !is_sure && first.is_some_and(|first| (0.0..10.0).contains(&first))
    }

    /// Each run of nine, three or one of the record's fields that holds a board.
    fn places(self) -> impl Iterator<Item = Range<usize>> {
        let mut last_end = 0;
        // Where a space is a cell, three padded cells of a board would fit too.
        let is_new = move |place: &Range<usize>| {
            let is_new = place.end > last_end;
            last_end = last_end.max(place.end);
            is_new
        };
        (0..self.fields.len()).filter_map(move |start| self.place_at(start)).filter(is_new)
    }

    fn place_at(self, start: usize) -> Option<Range<usize>> {
        let symbols = &self.request.symbols;
        let holds = |(field, cells): (&Cow<[u8]>, &mut [u8])| {
            field.len() + 1 >= cells.len() && read_cells(field, symbols, cells).is_ok()
        };
        let fits = |place: &Range<usize>| {
            let (Some(fields), mut cells) = (self.fields.get(place.clone()), [0; 9]) else {
                return false;
            };
            fields.iter().zip(cells.chunks_mut(9 / place.len())).all(holds)
                && symbols.clear_numbers(&mut cells).is_ok()
        };
        [9, 3, 1].into_iter().map(|len| start..start + len).find(fits)
    }

    /// The board that starts at `start`. If none does, the record is reported in its turn.
    fn board_from(self, start: usize) -> Range<usize> {
        let len = self.place_at(start).or(self.places().next()).map_or(1, |place| place.len());
        start..start + if start + len <= self.width() { len } else { 1 }
    }

    /// Whether a board fits in columns that overlap neither `board` nor those that are `taken`.
    fn has_other_board(self, board: &Range<usize>, taken: &[usize]) -> bool {
        let is_free = |column: usize| !board.contains(&column) && !taken.contains(&column);
        let mut places = (0..self.fields.len()).filter_map(|start| self.place_at(start));
        places.any(|mut place| place.all(is_free))
    }

    fn only_place(self, taken: &[usize]) -> Option<Range<usize>> {
        let mut places = self.places().filter(|place| !taken.iter().any(|at| place.contains(at)));
        let place = places.next().filter(|_| self.request.subject != Subject::Games)?;
        let is_out_of_order = self.names.get(place.clone()).is_some_and(are_out_of_order);
        let is_doubtful = places.next().is_some()
            || is_out_of_order
            || self.has_other_known_name(&place, taken)
            || self.follows_damage(&place);
        (!is_doubtful).then_some(place)
    }

    /// Whether another column is named like a board, and so may only lack its first value.
    fn has_other_known_name(self, board: &Range<usize>, taken: &[usize]) -> bool {
        let is_free = |column: &usize| !board.contains(column) && !taken.contains(column);
        (0..self.names.len()).filter(is_free).any(|column| is_known_name(&self.names[column]))
    }

    /// Whether the field before `board` could be what is left of the cells that were meant.
    fn follows_damage(self, board: &Range<usize>) -> bool {
        let Some(before) = board.start.checked_sub(1) else { return false };
        let text = bare(&self.fields[before]);
        let is_symbol = |character| self.request.symbols.spelled(character).is_some();
        // Where an empty cell holds its own number, a digit is a symbol only in its place.
        let is_id = self.request.symbols.kind == Kind::Numbered && number(text).is_some();
        let is_all_symbols = !text.is_empty() && !is_id && characters(text).all(is_symbol);
        if board.len() > 1 {
            return is_all_symbols || self.may_be_cell(before);
        }
        // No damage shifts a board of one column, so only a whole board may have been lost. The
        // `X` that says who is to move is too short for that.
        let is_named = self.names.get(board.start).is_some_and(|name| is_known_name(name));
        is_all_symbols && characters(text).count() > 3 && !is_named
    }

    /// Whether a field could be a damaged cell, so that the board would start there.
    fn may_be_cell(self, column: usize) -> bool {
        let is_letter = |byte: &u8| byte.is_ascii_alphanumeric() || !byte.is_ascii();
        match bare(&self.fields[column]) {
            b"" => self.names.get(column).is_none_or(|name| !name.is_empty()),
            text if number(text).is_some() => false,
            text @ [first, .., last] if is_letter(first) && is_letter(last) => {
                is_missing(text) || characters(text).count() == 1
            }
            _ => true,
        }
    }
}

/// Whether nine names are sorted words, as in `c,e,n,ne,…`, or give their cells in another order.
fn are_out_of_order(names: &[ColumnName]) -> bool {
    let numbers: Option<Vec<_>> = names.iter().map(|name| numbered(name)).collect();
    let are_words =
        names.iter().any(|name| name.len() > 1) && !names.iter().flatten().any(u8::is_ascii_digit);
    let is_shuffled = |numbers: Vec<(&[u8], u64)>| {
        numbers.iter().all(|(stem, _)| *stem == numbers[0].0) && !numbers.is_sorted()
    };
    names.len() == 9
        && (are_words && names.is_sorted_by_key(|name| name.to_ascii_lowercase())
            || numbers.is_some_and(is_shuffled)
            || are_shuffled_places(names))
}

/// Whether the `names` say where their cells are, as `top-left` and `NW` do, and are out of order.
fn are_shuffled_places(names: &[ColumnName]) -> bool {
    const READING_ORDERS: [[&str; 9]; 2] = [
        ["tl", "tm", "tr", "ml", "mm", "mr", "bl", "bm", "br"],
        ["nw", "n", "ne", "w", "c", "e", "sw", "s", "se"],
    ];
    let places = Vec::from_iter(names.iter().map(|name| abbreviated(name)));
    READING_ORDERS.iter().any(|order| {
        // The corners and one more name leave no doubt, however the rest spell the center.
        let ranks = places.iter().filter_map(|place| order.iter().position(|own| own == place));
        ranks.clone().count() >= 5 && !ranks.is_sorted()
    })
}

/// The initials of the first two words of `name`, or all of it if it is one word, in lower case.
fn abbreviated(name: &[u8]) -> String {
    let name = String::from_utf8_lossy(name).to_lowercase();
    if !name.contains([' ', '-', '_']) {
        return name;
    }
    name.split([' ', '-', '_']).filter_map(|word| word.chars().next()).take(2).collect()
}
