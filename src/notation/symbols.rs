//! How cells are spelled.

use core::{error::Error, fmt, str::FromStr};

use super::{token::is_punctuation, word::number};
use crate::rules::Player;

/// The value of an empty cell. A mark's value is its base-3 digit, and a cow's is its letter.
pub(crate) const EMPTY: u8 = 0;
/// The value of `-` among the default symbols. It is an empty cell, but a file may not mix it with
/// the others, so that a divider is never taken for a board.
pub(crate) const DASH: u8 = 3;

/// Where an empty cell holds its own number, the value of a digit is this plus the digit.
const DIGITS: u8 = 16;

const MAX_SYMBOL: usize = 32;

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
    pub(crate) kind: Kind,
    /// The value of each one-byte symbol.
    bytes: [Option<u8>; 256],
    /// The custom symbols, by value.
    words: [Word; 3],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Standard,
    Custom,
    /// An empty cell holds its own number.
    Numbered,
    Cows,
}

#[derive(Clone, Copy, Debug)]
struct Word {
    text: [u8; MAX_SYMBOL],
    len: usize,
    number: Option<f64>,
}

impl Symbols {
    pub(crate) const STANDARD: Self = Self::none(Kind::Standard)
        .with(b'X', Player::X.digit())
        .with(b'O', Player::O.digit())
        .with(b'.', EMPTY)
        .with(b'_', EMPTY)
        .with(b'b', EMPTY)
        .with(b'-', DASH);

    pub(crate) fn cows() -> Self {
        (b'A'..=b'Z').fold(Self::none(Kind::Cows), |symbols, cow| symbols.with(cow, cow))
    }

    const fn none(kind: Kind) -> Self {
        let word = Word { text: [0; _], len: 0, number: None };
        Self { kind, bytes: [None; _], words: [word; _] }
    }

    const fn with(mut self, byte: u8, value: u8) -> Self {
        self.bytes[byte.to_ascii_lowercase() as usize] = Some(value);
        self.bytes[byte.to_ascii_uppercase() as usize] = Some(value);
        self
    }

    /// These symbols with X and O exchanged.
    pub(crate) fn swapped(mut self) -> Self {
        for value in self.bytes.iter_mut().flatten().filter(|value| matches!(value, 1 | 2)) {
            *value = 3 - *value;
        }
        self.words.swap(1, 2);
        self
    }

    /// Makes [`EMPTY`] of each digit among a board's `cells`. Fails with the index of any that is
    /// not the number of its cell.
    #[inline]
    pub(crate) fn clear_numbers(&self, cells: &mut [u8; 9]) -> Result<(), usize> {
        if self.kind != Kind::Numbered {
            return Ok(());
        }
        let mut first_number = None;
        for (index, cell) in cells.iter_mut().enumerate().filter(|(_, cell)| **cell >= DIGITS) {
            let first = usize::from(*cell - DIGITS).wrapping_sub(index);
            if first > 1 || first != *first_number.get_or_insert(first) {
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

    pub(crate) fn are_single_bytes(&self) -> bool {
        self.words.iter().all(|word| word.len <= 1)
    }

    pub(crate) fn are_letters(&self) -> bool {
        self.kind != Kind::Cows && self.words[1].number.is_none()
    }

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
        let number = self.words.iter().find_map(|word| word.number).and_then(|_| number(text))?;
        self.find(|word| word.number == Some(number))
    }

    /// Whether `text` is the symbol of X or of O.
    pub(crate) fn is_mark(&self, text: &[u8]) -> bool {
        let value = self.spelled(text).or_else(|| self.numbered(text));
        Player::ALL.iter().any(|player| value == Some(player.digit()))
    }

    fn find(&self, is_wanted: impl Fn(&Word) -> bool) -> Option<u8> {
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
        let mut symbols = Self::none(Kind::Custom);
        let mut spellings = &[(empty, EMPTY), (x, Player::X.digit()), (o, Player::O.digit())][..];
        if empty == b"number" {
            let with_digit = |symbols: Self, digit| symbols.with(b'0' + digit, DIGITS + digit);
            (symbols, spellings) =
                ((0..=9).fold(Self::none(Kind::Numbered), with_digit), &spellings[1..]);
        }
        for &(symbol, value) in spellings {
            if symbol.iter().any(|&byte| is_punctuation(byte) || byte.is_ascii_control()) {
                return Err(ParseSymbolsError::Reserved);
            }
            if symbols.spelled(symbol).or(symbols.numbered(symbol)).is_some() {
                return Err(ParseSymbolsError::Alike);
            }
            let word = &mut symbols.words[usize::from(value)];
            let buffer = word.text.get_mut(..symbol.len()).ok_or(ParseSymbolsError::TooLong)?;
            buffer.copy_from_slice(symbol);
            (word.len, word.number) = (symbol.len(), number(symbol));
            match *symbol {
                [] => symbols = symbols.with(b' ', value),
                [byte] => symbols = symbols.with(byte, value),
                _ => {}
            }
        }
        Ok(symbols)
    }
}
