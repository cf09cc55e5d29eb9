//! The scores or weights in a row of a player's table: fields go in, and numbers come out.
//!
//! A missing number comes out as NaN. What the numbers make the player do is not decided here.

use lexical_parse_float::FromLexical;

use super::RecordDecoder;
use crate::{
    analysis::audit::is_weight,
    batch::{
        frame::json_syntax::members,
        vocabulary::{Cause, Fault, Field, Framing, NumberKind, Record, Syntax},
    },
    notation::{
        token::{GapFinder, Token, Tokens, bare},
        word::is_missing,
    },
    rules::{Cell, Cells, Moves},
};

const MISSING: f64 = f64::NAN;

/// The numbers of one row, as they are found.
struct CellNumbers {
    by_cell: [f64; 9],
    /// The cells whose numbers are read. Programs fill the places of the others with anything.
    wanted: Cells,
    /// How many items have been found, which in a bad row may be more than nine.
    found: usize,
    kind: NumberKind,
}

impl RecordDecoder<'_> {
    /// The number of each cell, from a list, an object or nine columns. The cells that are not
    /// `wanted` have none.
    pub fn cell_numbers(&self, record: &Record, wanted: Cells) -> Result<[f64; 9], Fault> {
        let fault = |cause| Fault::new(cause, record.span.start);
        let kind = self.request.number_kind;
        let mut numbers = CellNumbers { by_cell: [MISSING; 9], wanted, found: 0, kind };
        let columns = &self.schema.numbers;
        for &column in columns {
            let text = self.text(record, column)?;
            let text = text.trim_ascii();
            let read = match columns.len() {
                9 => numbers.push(|| self.field_number(text)),
                1 if text.starts_with(b"{") => self.read_object(text, &mut numbers),
                1 if is_absent(text) => return Ok(numbers.by_cell),
                _ => numbers.read_list(text),
            };
            read.map_err(fault)?;
        }
        match numbers.found {
            9 => Ok(numbers.by_cell),
            found => Err(fault(Cause::NumberCount { kind, found })),
        }
    }

    /// The number in a row that is about one cell.
    pub fn one_number(&self, record: &Record) -> Result<f64, Fault> {
        let text = self.text(record, self.schema.numbers[0])?;
        self.field_number(text.trim_ascii()).map_err(|cause| Fault::new(cause, record.span.start))
    }

    /// Reads a field that is one number, and so may have a decimal comma.
    #[inline]
    fn field_number(&self, text: &[u8]) -> Result<f64, Cause> {
        let kind = self.request.number_kind;
        match number(text, kind) {
            Err(_) if self.has_decimal_commas() => {
                let with_point = text.iter().map(|&byte| if byte == b',' { b'.' } else { byte });
                number(&Vec::from_iter(with_point), kind)
            }
            read => read,
        }
    }

    /// Spreadsheets that write a decimal comma take one of these delimiters in place of the comma.
    fn has_decimal_commas(&self) -> bool {
        let Framing::Table(table) = &self.schema.framing else { return false };
        matches!(table.dialect.delimiter, Some(b';' | b'\t'))
    }

    /// Reads a JSON `object`, each of whose keys names a cell.
    fn read_object(&self, object: &[u8], numbers: &mut CellNumbers) -> Result<(), Cause> {
        let kind = numbers.kind;
        let mut seen = Cells::EMPTY;
        let mut read_member = |key: &[u8], value| {
            let key = String::from_utf8_lossy(key);
            let Ok(&[cell]) = Moves::parse_with(&key, self.request.numbering).as_deref() else {
                return Err(Cause::NumberKey { kind, key: key.chars().take(30).collect() });
            };
            if seen.contains(cell) {
                return Err(Cause::KeyTwice(key.into()));
            }
            seen = seen.with(cell);
            let text = Field::new(object, value, Syntax::Json).text();
            numbers.set(cell, || number(&text.ok_or(Cause::NotANumber(kind))?, kind))
        };
        let mut read = Ok(());
        let len = members(object, |key, value| {
            if read.is_ok() {
                read = read_member(key, value);
            }
        });
        if len.map_err(|error| error.cause)? < object.len() {
            return Err(Cause::NotANumber(kind));
        }
        numbers.found = Cell::ALL.len();
        read
    }
}

impl CellNumbers {
    /// Takes each item of a list as the number of the next cell.
    fn read_list(&mut self, text: &[u8]) -> Result<(), Cause> {
        let kind = self.kind;
        let mut gaps = GapFinder::default();
        for token in Tokens(text) {
            if let Token::Item(item) = token {
                self.push(|| number(item, kind))?;
            }
            gaps.note(token);
        }
        if gaps.finds_gap_in(text) { Err(Cause::NotANumber(kind)) } else { Ok(()) }
    }

    /// Counts one more item, and calls `read` for its number if that is wanted.
    #[inline]
    fn push(&mut self, read: impl FnOnce() -> Result<f64, Cause>) -> Result<(), Cause> {
        let cell = Cell::from_index(self.found);
        self.found += 1;
        cell.map_or(Ok(()), |cell| self.set(cell, read))
    }

    #[inline]
    fn set(&mut self, cell: Cell, read: impl FnOnce() -> Result<f64, Cause>) -> Result<(), Cause> {
        if self.wanted.contains(cell) {
            self.by_cell[cell.index()] = read()?;
        }
        Ok(())
    }
}

#[inline]
fn number(text: &[u8], kind: NumberKind) -> Result<f64, Cause> {
    let number = match f64::from_lexical(text) {
        Ok(number) => number,
        Err(_) if is_absent(text) => MISSING,
        // NumPy 2 prints a number as `np.float32(0.5)`.
        Err(_) => f64::from_lexical(bare(text)).map_err(|_| Cause::NotANumber(kind))?,
    };
    let is_bad_weight = kind == NumberKind::Weight && !number.is_nan() && !is_weight(number);
    if is_bad_weight { Err(Cause::BadWeight) } else { Ok(number) }
}

fn is_absent(text: &[u8]) -> bool {
    text.is_empty() || is_missing(text)
}
