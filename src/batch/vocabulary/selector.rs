//! How a user names columns, as in `--column m1..m9`.
//!
//! The option's text goes in, and its terms come out. Which columns they mean depends on the file,
//! and is looked up when that is sniffed.

use std::{fmt, num::NonZeroUsize, str::FromStr};

/// The name of a column, in any encoding.
pub(crate) type ColumnName = Vec<u8>;

/// One or more columns: a name, a number from 1, a range such as `m1..m9` or `2..8`, or a list of
/// those with commas. In JSON it is a key: `a.b` reaches into an object, and `a.0` into an array.
///
/// No column has the number 0, so `0..8` means the columns that are named `0` to `8`.
///
/// ```
/// let cells: tictable::batch::Selector = "pos0..pos8".parse()?;
/// # Ok::<(), tictable::batch::ParseSelectorError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Selector(String);

/// Which of the input's columns to write before the answers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Keep {
    /// None of them.
    #[default]
    Nothing,
    /// All of them. In JSON, those are the keys of the first record, and another key is an error.
    All,
    /// These, in this order.
    Columns(Vec<Selector>),
}

/// Why a string is not a [`Selector`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a name, a number from 1, a range such as m1..m9, or a list of those")]
#[non_exhaustive]
pub struct ParseSelectorError;

/// One item of a selector's list.
#[derive(Clone, Copy)]
pub(crate) enum SelectorTerm<'a> {
    /// A name or a number.
    One(&'a str),
    /// Two names or numbers, and the columns between them.
    Range(&'a str, &'a str),
    /// The columns that are named `0`, `1` and so on up to this number.
    Numerals(usize),
}

impl<'a> SelectorTerm<'a> {
    fn new(text: &'a str) -> Self {
        match text.split_once("..") {
            None | Some(("", _) | (_, "")) => Self::One(text),
            Some((first, last)) => match (first, last.parse()) {
                ("0", Ok(last @ 1..)) => Self::Numerals(last),
                _ => Self::Range(first, last),
            },
        }
    }

    fn has_names(self) -> bool {
        let is_name = |end: &str| end.parse::<usize>().is_err();
        match self {
            Self::One(column) => is_name(column),
            Self::Range(first, last) => is_name(first) || is_name(last),
            Self::Numerals(_) => true,
        }
    }

    fn is_well_formed(self) -> bool {
        let is_column = |end: &str| !end.is_empty() && end.parse() != Ok(0usize);
        match self {
            Self::One(column) => is_column(column),
            Self::Range(first, last) => is_column(first) && is_column(last),
            Self::Numerals(_) => true,
        }
    }
}

impl Selector {
    /// The items between the commas.
    pub(crate) fn terms(&self) -> impl Iterator<Item = SelectorTerm<'_>> {
        self.0.split(',').map(str::trim).map(SelectorTerm::new)
    }

    /// The selector as it was written. A column may have all of that as its name.
    pub(crate) fn text(&self) -> &str {
        &self.0
    }

    /// Whether the selector has a name in it, and so needs a header.
    pub(crate) fn has_names(&self) -> bool {
        self.terms().any(SelectorTerm::has_names)
    }
}

impl FromStr for Selector {
    type Err = ParseSelectorError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let selector = Self(text.trim().into());
        let is_well_formed = selector.terms().all(SelectorTerm::is_well_formed);
        if is_well_formed { Ok(selector) } else { Err(ParseSelectorError) }
    }
}

impl From<NonZeroUsize> for Selector {
    fn from(number: NonZeroUsize) -> Self {
        Self(number.to_string())
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// Splits a name such as `pos0`, `Move 1` or `7` into its stem and its number.
///
/// A stem is empty or has a letter, so `2027-01` is no numbered name.
pub(crate) fn numbered(name: &[u8]) -> Option<(&[u8], u64)> {
    let digit_count = name.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    let (prefix, digits) = name.split_at(name.len() - digit_count);
    let stem = match prefix {
        [stem @ .., b' ' | b'_' | b'-' | b'.'] => stem,
        stem => stem,
    };
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic() || !byte.is_ascii();
    if !prefix.is_empty() && !stem.iter().any(is_letter) {
        return None;
    }
    let number: u32 = str::from_utf8(digits).ok()?.parse().ok()?;
    Some((stem, number.into()))
}
