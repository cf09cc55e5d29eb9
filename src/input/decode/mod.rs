//! A record's chosen fields to cells or moves.

mod choice;
mod numbers;
mod spellings;

use std::{borrow::Cow, ops::Range};

use self::spellings::SpellingCache;
use crate::{
    input::vocabulary::{
        Cause, Fault, Framing, Record, Request, Schema, Subject, Syntax, as_range,
    },
    notation::{
        cells::{CellsError, read_cells},
        moves::{MoveReader, MovesError, Numbering, Spacing},
        symbols::{DASH, EMPTY, Kind},
    },
    replay::IllegalMove,
    rules::{Board, Cell},
};
pub(crate) use choice::Play;

/// How a file writes what can be written in two ways. The first record that shows it settles it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Conventions {
    pub dashes: Dashes,
    spacing: Spacing,
}

/// Whether an empty cell is `-`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Dashes {
    #[default]
    Unknown,
    Always,
    Never,
}

/// Reads the values of one file's records.
#[derive(Debug)]
pub(crate) struct RecordDecoder<'a> {
    pub request: &'a Request,
    pub schema: &'a Schema,
    pub conventions: Conventions,
    /// The moves of the last game, or those before its bad one. They may be more than nine.
    pub moves: Vec<Cell>,
    pub spellings: SpellingCache,
    /// Whether the value's columns stand side by side, so that one text spells it.
    is_one_text: bool,
}

impl<'a> RecordDecoder<'a> {
    pub fn new(request: &'a Request, schema: &'a Schema) -> Self {
        let (conventions, moves, spellings) = Default::default();
        let is_one_text = as_range(&schema.value).is_some();
        Self { request, schema, conventions, moves, spellings, is_one_text }
    }

    /// Whether no later record can change the conventions in a way that matters.
    pub fn is_settled(&self, has_one_move_per_line: bool) -> bool {
        match self.request.subject {
            Subject::Games => {
                let has_single_moves = has_one_move_per_line || self.schema.value.len() > 1;
                has_single_moves
                    || self.schema.is_json()
                    || self.conventions.spacing != Spacing::Unknown
            }
            _ => {
                self.request.symbols.kind != Kind::Standard
                    || self.conventions.dashes != Dashes::Unknown
            }
        }
    }

    /// The board, with each mark as its symbol has it.
    #[inline(always)]
    pub fn board(&mut self, record: &Record) -> Result<Board, Fault> {
        let text = self.text_of_value(record);
        if let Some(board) = text
            .clone()
            .filter(|_| record.value.len() == 1)
            .and_then(|text| self.joined_board(&record.block[text]))
        {
            return Ok(board);
        }
        match text.clone().and_then(|text| self.spellings.get(record.block, text)) {
            Some(board) => Ok(board),
            None => self.read_board(record, text),
        }
    }

    /// A board of nine bytes side by side, which is faster to read than to look up.
    #[inline(always)]
    fn joined_board(&self, text: &[u8]) -> Option<Board> {
        let ([b'"', text @ .., b'"'] | text) = text;
        let (mut code, mut values) = (0, 0u32);
        for &byte in <&[u8; 9]>::try_from(text).ok()? {
            let value = self.request.symbols.byte(byte)?;
            (code, values) = (3 * code + u16::from(value % DASH), values | 1 << value);
        }
        let empty = match self.conventions.dashes {
            Dashes::Unknown => 0,
            Dashes::Always => 1 << DASH,
            Dashes::Never => 1 << EMPTY,
        };
        // Values 1 and 2 are the marks.
        Board::from_code(code).filter(|_| values & !(0b110 | empty) == 0)
    }

    /// The text from the value's first field to its last, if nothing else decides the value.
    #[inline(always)]
    pub fn text_of_value(&self, record: &Record) -> Option<Range<usize>> {
        if record.defect.is_some() || !self.is_one_text {
            return None;
        }
        let fields = record.fields.get(*record.value.first()?..=*record.value.last()?)?;
        let is_in_order =
            record.syntax == Syntax::Csv || fields.is_sorted_by_key(|field| field.start);
        is_in_order.then(|| fields[0].start..fields[fields.len() - 1].end)
    }

    fn read_board(&mut self, record: &Record, text: Option<Range<usize>>) -> Result<Board, Fault> {
        let mut cells = self.cells(record)?;
        let numbers = self.request.symbols.clear_numbers(&mut cells);
        numbers.map_err(|index| Fault::new(Cause::WrongNumber(index + 1), record.span.start))?;
        let dashes = match (cells.contains(&DASH), cells.contains(&EMPTY), self.conventions.dashes)
        {
            (false, false, dashes) => dashes,
            (true, false, Dashes::Unknown | Dashes::Always) => Dashes::Always,
            (false, true, Dashes::Unknown | Dashes::Never) => Dashes::Never,
            _ => return Err(Fault::new(Cause::MixedDashes, record.span.start)),
        };
        let board = Board::from_digits(&cells.map(|value| value % DASH));
        if let Some(text) = text {
            self.spellings.insert(record.block, text, board);
        }
        self.conventions.dashes = dashes;
        Ok(board)
    }

    /// The value of each cell's symbol.
    #[inline]
    pub fn cells(&self, record: &Record) -> Result<[u8; 9], Fault> {
        if let Some(defect) = &record.defect {
            return Err(defect.clone());
        }
        let (mut cells, mut first_fault) = ([0; 9], None);
        let width = cells.len() / record.value.len();
        for (part, (&column, cells)) in record.value.iter().zip(cells.chunks_mut(width)).enumerate()
        {
            let text = self.text(record, column)?;
            if let Err(error) = read_cells(&text, &self.request.symbols, cells) {
                let cause = Cause::of_cells(error, part * width..(part + 1) * width, self.request);
                let at = record.fields[column].start;
                // Far too many or too few cells mean that lines ran together or fell apart.
                let has_lines = || {
                    matches!(self.schema.framing, Framing::Grid(_))
                        || record.syntax == Syntax::Csv && text.contains(&b'\n')
                };
                // Any word of nine letters is a board of cows, so the file may be grids after all.
                let is_row_of_cows = self.request.subject == Subject::Cows && error.found == 3;
                if error.found.abs_diff(width) > 1 && (has_lines() || is_row_of_cows) {
                    return Err(Fault::fatal(cause, at));
                }
                first_fault.get_or_insert_with(|| {
                    self.object_among(record, &[column]).unwrap_or_else(|| Fault::new(cause, at))
                });
            }
        }
        first_fault.map_or(Ok(cells), Err)
    }

    /// Reads a game into `self.moves`.
    #[inline]
    pub fn read_moves(&mut self, record: &Record) -> Result<(), Fault> {
        let mut moves = std::mem::take(&mut self.moves);
        moves.clear();
        let read = self.push_moves(record, &mut moves);
        self.moves = moves;
        read
    }

    fn push_moves(&mut self, record: &Record, moves: &mut Vec<Cell>) -> Result<(), Fault> {
        record.defect.clone().map_or(Ok(()), Err)?;
        let (numbering, mut spacing) = (self.request.numbering, self.conventions.spacing);
        let mut reader = MoveReader::new(numbering, |cell| moves.push(cell));
        let (mut read, mut at) = (Ok(()), record.span.start);
        for &column in record.value {
            let text = self.text(record, column)?;
            at = record.fields[column].start;
            read = match record.value.len() {
                1 => reader.game(&text, spacing).map(|found| spacing = found),
                _ => reader.column(&text),
            };
            if read.is_err() {
                break;
            }
        }
        let cause = match (read.and_then(|()| reader.finish()), record.count) {
            (Err(error), _) => Cause::of_moves(error, moves.len() + 1, numbering),
            (_, Some(expected)) if expected != moves.len() => {
                Cause::MoveCount { expected, found: moves.len() }
            }
            // JSON tells a string of moves from a list of them by itself.
            _ if self.conventions.spacing != Spacing::Unknown || self.schema.is_json() => {
                return Ok(());
            }
            _ => {
                self.conventions.spacing = spacing;
                return Ok(());
            }
        };
        Err(self.object_among(record, record.value).unwrap_or_else(|| Fault::new(cause, at)))
    }

    /// The fault of a record whose `columns` cannot be read, if the first holds JSON objects. What
    /// is wanted is then likely inside them, and the message says how to get at it.
    #[inline]
    pub(super) fn object_among(&self, record: &Record, columns: &[usize]) -> Option<Fault> {
        let Framing::Json(json) = &self.schema.framing else { return None };
        let column = *columns.first()?;
        let cause = match record.field(column).raw() {
            [b'{', ..] => Cause::Object { column },
            [b'[', items @ ..] if items.trim_ascii_start().starts_with(b"{") => {
                Cause::ListOfObjects { column, container: json.container }
            }
            _ => return None,
        };
        Some(Fault::new(cause, record.fields[column].start))
    }

    #[inline(always)]
    pub(super) fn text<'r>(
        &self,
        record: &Record<'r>,
        column: usize,
    ) -> Result<Cow<'r, [u8]>, Fault> {
        let field = record.field(column);
        if field.len == 0 && field.syntax == Syntax::Json {
            return Err(self.no_key(record, column));
        }
        Ok(field.value())
    }

    #[cold]
    fn no_key(&self, record: &Record, column: usize) -> Fault {
        let key = String::from_utf8_lossy(&self.schema.names[column]).into();
        let is_default = self.request.column.is_none() && record.value.contains(&column);
        Fault::new(Cause::NoKey { key, is_default }, record.span.start)
    }
}

impl Fault {
    /// Blames the field that holds the illegal move of a game.
    pub fn illegal(illegal: IllegalMove, record: &Record) -> Self {
        let column = record.value.iter().take(illegal.number().into()).next_back();
        let at = column.map_or(record.span.start, |&column| record.fields[column].start);
        Self::new(Cause::Illegal(illegal), at)
    }
}

impl Cause {
    /// Why a text is not the `cells` of a board, which are indices.
    fn of_cells(error: CellsError, cells: Range<usize>, request: &Request) -> Self {
        let (expected, found) = (cells.len(), error.found);
        match (error.stray, request.symbols.kind) {
            (Some((index, _)), kind) if index < expected => match kind {
                Kind::Standard => Self::NotACell(cells.start + index + 1),
                Kind::Custom | Kind::Numbered => Self::NotASymbol(cells.start + index + 1),
                Kind::Cows => Self::NotACow(cells.start + index + 1),
            },
            _ if found != expected => Self::CellCount { expected, found },
            _ => Self::Misshapen,
        }
    }

    pub(super) fn of_moves(error: MovesError, number: usize, numbering: Numbering) -> Self {
        let range = match (numbering.pairs, numbering.zero_based) {
            (false, false) => "cells are 1 to 9",
            (false, true) => "cells are 0 to 8",
            (true, false) => "rows and columns are 1 to 3",
            (true, true) => "rows and columns are 0 to 2",
        };
        match error {
            MovesError::Missing => Self::NoGame,
            MovesError::NotANumber => Self::NotAMove(number),
            MovesError::Pair => Self::PairOfNumbers(number),
            MovesError::OffBoard(found) => Self::OffBoard { number, found, range },
            MovesError::AfterPadding => Self::AfterPadding(number),
            MovesError::HalfPair => Self::HalfPair(number),
            MovesError::Uneven => Self::UnevenMoves,
            MovesError::Bracket => Self::Bracket,
        }
    }
}
