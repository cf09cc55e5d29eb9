//! How cells are spelled.

use std::str::FromStr;

use super::{
    Cause,
    cause::Noun,
    fields::{SEPARATORS, bare, characters},
};
use crate::rules::{EMPTY_SYMBOLS, Player};

/// How a file spells X, O and an empty cell, in either letter case.
///
/// The default is `X`, `O` and any of `.`, `_`, `-`, `b`. Others parse from `X,O,EMPTY`:
///
/// ```
/// let signed: tictable::batch::Symbols = "-1,1,0".parse()?;
/// let blank_is_empty: tictable::batch::Symbols = "X,O,".parse()?;
/// # Ok::<(), tictable::batch::ParseSymbolsError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Symbols {
    kind: Kind,
    /// The value of each one-byte symbol: a base-3 digit, or a cow's letter.
    bytes: Box<[Option<u8>; 256]>,
    /// The longer symbols and their values.
    words: Vec<(Box<[u8]>, u8)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Standard,
    Custom,
    Cows,
}

impl Symbols {
    fn new<'a>(kind: Kind, symbols: impl IntoIterator<Item = (&'a [u8], u8)>) -> Self {
        Self { kind, bytes: Box::new([None; 256]), words: Vec::new() }.with(symbols)
    }

    fn with<'a>(mut self, symbols: impl IntoIterator<Item = (&'a [u8], u8)>) -> Self {
        for (symbol, value) in symbols {
            match symbol {
                [] => self.bytes[usize::from(b' ')] = Some(value),
                [byte] => {
                    self.bytes[usize::from(byte.to_ascii_lowercase())] = Some(value);
                    self.bytes[usize::from(byte.to_ascii_uppercase())] = Some(value);
                }
                word => self.words.push((word.into(), value)),
            }
        }
        self
    }

    pub(super) fn cows() -> Self {
        Self::new(Kind::Cows, b"ABCDEFGHIJKLMNOPQRSTUVWXYZ".chunks(1).map(|cow| (cow, cow[0])))
    }

    /// The default symbols together with those that people use without saying so. A cell's value
    /// is the evidence that it gives of a board: none if blank, 1 if a digit, otherwise 2.
    pub(super) fn widened(&self) -> Option<Self> {
        let others: [(&[u8], u8); 7] =
            [(b"", 0), (b"0", 1), (b"1", 1), (b"2", 1), (b"-1", 1), (b"X", 2), (b"O", 2)];
        let empties = EMPTY_SYMBOLS.chunks(1).map(|symbol| (symbol, 2));
        (self.kind == Kind::Standard).then(|| Self::new(Kind::Custom, others).with(empties))
    }

    pub(super) fn noun(&self) -> Noun {
        if self.kind == Kind::Cows { Noun::Cows } else { Noun::Board }
    }

    /// Whether a space or an empty field is a cell.
    pub(super) fn has_blank(&self) -> bool {
        self.bytes[usize::from(b' ')].is_some()
    }

    /// Whether any one-byte symbol can replace any other, and still be a whole cell.
    pub(super) fn are_single_bytes(&self) -> bool {
        self.words.is_empty()
    }

    #[inline]
    pub(crate) fn value(&self, cell: &[u8]) -> Option<u8> {
        match cell {
            [] => self.bytes[usize::from(b' ')],
            [byte] => self.bytes[usize::from(*byte)],
            _ => self.words.iter().find(|(word, _)| word.eq_ignore_ascii_case(cell)).map(|w| w.1),
        }
    }

    /// Fills `cells` from `text`, which holds them with nothing in between. `before` cells of the
    /// line precede them.
    #[inline]
    pub(super) fn read(&self, text: &[u8], before: usize, cells: &mut [u8]) -> Result<(), Cause> {
        let is_plain = text.len() == cells.len()
            && cells.iter_mut().zip(text).all(|(cell, &byte)| {
                self.bytes[usize::from(byte)].map(|value| *cell = value).is_some()
            });
        if is_plain {
            return Ok(());
        }
        let text = bare(text);
        if let [cell] = cells {
            *cell = self.value(text).ok_or_else(|| self.refuse(text, before + 1))?;
            return Ok(());
        }
        let mut found = 0;
        for symbol in characters(text) {
            if let Some(cell) = cells.get_mut(found) {
                *cell =
                    self.value(symbol).ok_or_else(|| self.refuse(symbol, before + found + 1))?;
            }
            found += 1;
        }
        let expected = cells.len();
        if found == expected { Ok(()) } else { Err(Cause::CellCount { expected, found }) }
    }

    /// Why `text` cannot be cell `number` of its line.
    pub(super) fn refuse(&self, text: &[u8], number: usize) -> Cause {
        match (self.kind, text) {
            (Kind::Cows, _) => Cause::NotACow(number),
            (Kind::Custom, _) => Cause::NotASymbol(number),
            (_, [] | [b' ' | b'0'..=b'9'] | b"-1") => Cause::NeedsSymbols,
            _ => Cause::NotACell(number),
        }
    }
}

impl Default for Symbols {
    fn default() -> Self {
        let marks = [(&b"X"[..], Player::X.digit()), (b"O", Player::O.digit())];
        Self::new(Kind::Standard, marks).with(EMPTY_SYMBOLS.chunks(1).map(|symbol| (symbol, 0)))
    }
}

/// Why a string does not name [`Symbols`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseSymbolsError {
    /// There are not three symbols.
    #[error("expected three symbols, X,O,EMPTY, and only the last may be blank")]
    NotThree,
    /// Two symbols differ at most in letter case.
    #[error("the symbols must differ, and by more than letter case")]
    Alike,
    /// A symbol holds a character that has another meaning.
    #[error("a symbol cannot hold a quote, a control character, a space or any of ;|/")]
    Reserved,
}

impl FromStr for Symbols {
    type Err = ParseSymbolsError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts = Vec::from_iter(text.split(',').map(|part| part.trim_matches(' ').as_bytes()));
        let [x @ [_, ..], o @ [_, ..], empty] = parts[..] else {
            return Err(ParseSymbolsError::NotThree);
        };
        if [(x, o), (x, empty), (o, empty)].iter().any(|(a, b)| a.eq_ignore_ascii_case(b)) {
            return Err(ParseSymbolsError::Alike);
        }
        let is_reserved = |byte: &u8| {
            SEPARATORS.contains(byte) || b"\"'".contains(byte) || byte.is_ascii_control()
        };
        if parts.concat().iter().any(is_reserved) {
            return Err(ParseSymbolsError::Reserved);
        }
        Ok(Self::new(Kind::Custom, [(x, Player::X.digit()), (o, Player::O.digit()), (empty, 0)]))
    }
}
