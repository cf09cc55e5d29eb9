//! How X, O and an empty cell are spelled, by default or as `--cells` says.
//!
//! The text of one cell goes in, and its value comes out. A mark's value is its base-3 digit, and a
//! cow's is its letter. An empty cell has [`EMPTY`], unless its spelling still has to be checked
//! against the rest of the board or the file.

use core::{error::Error, fmt, str::FromStr};

use super::{token::is_punctuation, word::number};
use crate::rules::Player;

/// The value of an empty cell.
pub(crate) const EMPTY: u8 = 0;
/// The value of `-` among the default symbols. It is an empty cell, but a file may not mix it with
/// the others, so that a divider is never taken for a board.
pub(crate) const DASH: u8 = 3;

/// Where an empty cell holds its own number, the value of a digit is this plus the digit.
const DIGITS: u8 = 16;

/// The most bytes that a symbol may have. They are stored in place, so that no allocator is needed.
const MAX_SYMBOL: usize = 32;

/// The base-3 digit of a cell whose symbol has this `value`. A dash is an empty cell.
#[inline(always)]
pub(crate) const fn digit_of(value: u8) -> u8 {
    value % DASH
}

/// How a file spells X, O and an empty cell, in either letter case. Numbers compare by value.
///
/// The default is `X`, `O` and any of `.`, `_`, `-`, `b`. Others parse from `X,O,EMPTY`, where
/// `number` says that an empty cell holds its own number, from 0 or from 1:
///
/// ```
/// # #[cfg(feature = "batch")] {
/// let signed: tictable::batch::Symbols = "-1,1,0".parse().unwrap();
/// let blank_is_empty: tictable::batch::Symbols = "X,O,".parse().unwrap();
/// # }
/// ```
#[derive(Clone, Debug)]
pub struct Symbols {
    pub(crate) kind: SymbolKind,
    /// The value of each one-byte symbol.
    bytes: [Option<u8>; 256],
    /// The custom symbols, by value.
    words: [CustomSymbol; 3],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SymbolKind {
    /// `X`, `O` and any of `.`, `_`, `-`, `b`.
    Standard,
    /// The three symbols of `--cells`.
    Custom,
    /// An empty cell holds its own number.
    Numbered,
    /// Each letter is a symbol of its own.
    Cows,
}

/// One of the three symbols of `--cells`.
#[derive(Clone, Copy, Debug)]
struct CustomSymbol {
    text: [u8; MAX_SYMBOL],
    len: usize,
    /// The symbol as a number, so that `1.0` is found under `1`.
    number: Option<f64>,
}

impl Symbols {
    pub(crate) const STANDARD: Self = Self::none(SymbolKind::Standard)
        .with(b'X', Player::X.digit())
        .with(b'O', Player::O.digit())
        .with(b'.', EMPTY)
        .with(b'_', EMPTY)
        .with(b'b', EMPTY)
        .with(b'-', DASH);

    pub(crate) fn cows() -> Self {
        (b'A'..=b'Z').fold(Self::none(SymbolKind::Cows), |symbols, cow| symbols.with(cow, cow))
    }

    const fn none(kind: SymbolKind) -> Self {
        let word = CustomSymbol { text: [0; _], len: 0, number: None };
        Self { kind, bytes: [None; _], words: [word; _] }
    }

    /// These symbols and `byte`, in either letter case.
    const fn with(mut self, byte: u8, value: u8) -> Self {
        self.bytes[byte.to_ascii_lowercase() as usize] = Some(value);
        self.bytes[byte.to_ascii_uppercase() as usize] = Some(value);
        self
    }

    /// These symbols with X and O exchanged.
    pub(crate) fn swapped(mut self) -> Self {
        let [x, o] = [Player::X, Player::O].map(Player::digit);
        for value in self.bytes.iter_mut().flatten() {
            if *value == x {
                *value = o;
            } else if *value == o {
                *value = x;
            }
        }
        self.words.swap(x.into(), o.into());
        self
    }

    /// Makes [`EMPTY`] of each digit among a board's `cells`. Fails with the index of any that is
    /// not the number of its cell.
    #[inline]
    pub(crate) fn clear_numbers(&self, cells: &mut [u8; 9]) -> Result<(), usize> {
        if self.kind != SymbolKind::Numbered {
            return Ok(());
        }
        let mut base_of_board = None;
        for (index, cell) in cells.iter_mut().enumerate().filter(|(_, cell)| **cell >= DIGITS) {
            // Cells count from a base of 0 or 1, which must be the same all over the board.
            let base = usize::from(*cell - DIGITS).wrapping_sub(index);
            if base > 1 || base != *base_of_board.get_or_insert(base) {
                return Err(index);
            }
            *cell = EMPTY;
        }
        Ok(())
    }

    /// Whether a space or an empty field is a cell.
    pub(crate) fn has_blank(&self) -> bool {
        self.byte(b' ').is_some()
    }

    /// Whether no symbol is longer than one byte.
    pub(crate) fn are_single_bytes(&self) -> bool {
        self.words.iter().all(|word| word.len <= 1)
    }

    /// Whether the marks are letters or words, beside which a list may have `None` or `''` for an
    /// empty cell. Among numbers, `None` is more likely a lost value.
    pub(crate) fn are_letters(&self) -> bool {
        let x = &self.words[usize::from(Player::X.digit())];
        self.kind != SymbolKind::Cows && x.number.is_none()
    }

    /// The value of the symbol that is this one byte.
    #[inline]
    pub(crate) fn byte(&self, byte: u8) -> Option<u8> {
        self.bytes[usize::from(byte)]
    }

    /// The value of the symbol that is spelled `text`.
    #[inline]
    pub(crate) fn spelled(&self, text: &[u8]) -> Option<u8> {
        match text {
            [] => self.byte(b' '),
            [byte] => self.byte(*byte),
            _ => self.find(|word| word.text[..word.len].eq_ignore_ascii_case(text)),
        }
    }

    /// The value of the symbol that is the same number as `text`.
    #[inline]
    pub(crate) fn numbered(&self, text: &[u8]) -> Option<u8> {
        if self.words.iter().all(|word| word.number.is_none()) {
            return None;
        }
        let number = number(text)?;
        self.find(|word| word.number == Some(number))
    }

    /// The player whose mark `text` is.
    #[inline]
    pub(crate) fn player(&self, text: &[u8]) -> Option<Player> {
        let value = self.spelled(text).or_else(|| self.numbered(text))?;
        Player::ALL.get(usize::from(value).checked_sub(1)?).copied()
    }

    /// Makes `symbol` the custom spelling of `value`.
    fn add(&mut self, symbol: &[u8], value: u8) -> Result<(), ParseSymbolsError> {
        if symbol.iter().any(|&byte| is_punctuation(byte) || byte.is_ascii_control()) {
            return Err(ParseSymbolsError::Reserved);
        }
        if self.spelled(symbol).or(self.numbered(symbol)).is_some() {
            return Err(ParseSymbolsError::Alike);
        }
        let word = &mut self.words[usize::from(value)];
        let buffer = word.text.get_mut(..symbol.len()).ok_or(ParseSymbolsError::TooLong)?;
        buffer.copy_from_slice(symbol);
        word.len = symbol.len();
        word.number = number(symbol);
        match *symbol {
            [] => *self = self.clone().with(b' ', value),
            [byte] => *self = self.clone().with(byte, value),
            _ => {}
        }
        Ok(())
    }

    /// The value of the first custom symbol that `is_wanted`.
    fn find(&self, is_wanted: impl Fn(&CustomSymbol) -> bool) -> Option<u8> {
        self.words.iter().position(is_wanted).map(|value| value as u8)
    }
}

impl Default for Symbols {
    fn default() -> Self {
        Self::STANDARD
    }
}

/// Why a string does not name [`Symbols`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseSymbolsError {
    /// There are not three symbols.
    NotThree,
    /// Two symbols differ at most in letter case, or are the same number.
    Alike,
    /// A symbol holds a character that has another meaning.
    Reserved,
    /// A symbol is longer than 32 bytes.
    TooLong,
}

impl fmt::Display for ParseSymbolsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::NotThree => "expected three symbols, X,O,EMPTY, and only the last may be blank",
            Self::Alike => "the symbols must differ, in more than letter case or spelling",
            Self::Reserved => {
                "a symbol cannot hold a quote, a bracket, a control character, a space or any of ;|/"
            }
            Self::TooLong => "a symbol may be 32 bytes long",
        })
    }
}

impl Error for ParseSymbolsError {}

impl FromStr for Symbols {
    type Err = ParseSymbolsError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut parts = text.split(',').map(|part| part.trim_matches(' ').as_bytes());
        let [Some(x @ [_, ..]), Some(o @ [_, ..]), Some(empty), None] =
            [(); 4].map(|()| parts.next())
        else {
            return Err(ParseSymbolsError::NotThree);
        };
        let mut symbols = Self::none(SymbolKind::Custom);
        if empty == b"number" {
            symbols.kind = SymbolKind::Numbered;
            for digit in 0..=9 {
                symbols = symbols.with(b'0' + digit, DIGITS + digit);
            }
        } else {
            symbols.add(empty, EMPTY)?;
        }
        symbols.add(x, Player::X.digit())?;
        symbols.add(o, Player::O.digit())?;
        Ok(symbols)
    }
}
