//! How a user names columns.

use std::{fmt, num::NonZeroUsize, ops::Range, str::FromStr};

use super::Cause;

/// One or more columns: a name, a number from 1, or a range such as `m1..m9` or `2..8`. In JSON it
/// is a key, and `a.b` reaches into an object.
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
#[error("expected a name, a number from 1, or a range such as m1..m9")]
#[non_exhaustive]
pub struct ParseSelectorError;

impl Selector {
    pub(super) fn as_str(&self) -> &str {
        &self.0
    }

    /// The first and the last column, which are the same unless this is a range.
    fn ends(&self) -> [&str; 2] {
        let range = self.0.split_once("..").filter(|(a, b)| !a.is_empty() && !b.is_empty());
        range.map_or([&self.0; 2], Into::into)
    }

    pub(super) fn is_range(&self) -> bool {
        self.ends()[0].len() < self.0.len()
    }

    /// Whether it needs a header.
    pub(super) fn is_name(&self) -> bool {
        self.ends().iter().any(|end| end.parse::<usize>().is_err())
    }

    /// Its place among `width` columns, whose `names` are empty if there is no header.
    pub(super) fn find(&self, names: &[Vec<u8>], width: usize) -> Result<Range<usize>, Cause> {
        let find = |end: &str| match end.parse::<usize>() {
            Ok(number) if number <= width => Ok(number - 1),
            _ => position(names, end)?.ok_or_else(|| Cause::NoColumn(end.into())),
        };
        let [first, last] = match self.is_range() && position(names, &self.0)?.is_some() {
            true => [self.as_str(); 2],
            false => self.ends(),
        };
        let columns = find(first)?..find(last)? + 1;
        // Under the header `id,1,2,…,9`, the range `1..9` could mean names or numbers.
        let named = [first, last].map(|end| position(names, end).ok().flatten());
        if let [Some(first), Some(last)] = named
            && self.is_range()
            && columns != (first..last + 1)
        {
            return Err(Cause::NamesOrNumbers(self.0.clone()));
        }
        if columns.is_empty() { Err(Cause::BackwardRange(self.0.clone())) } else { Ok(columns) }
    }
}

/// The column that has this name exactly, or else in another letter case.
pub(super) fn position(names: &[Vec<u8>], name: &str) -> Result<Option<usize>, Cause> {
    for is_same in [<[u8]>::eq, <[u8]>::eq_ignore_ascii_case] {
        let mut found = (0..names.len()).filter(|&at| is_same(&names[at], name.as_bytes()));
        match (found.next(), found.next()) {
            (None, _) => {}
            (Some(at), None) => return Ok(Some(at)),
            _ => return Err(Cause::NameTwice(name.into())),
        }
    }
    Ok(None)
}

impl FromStr for Selector {
    type Err = ParseSelectorError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let selector = Self(text.trim().into());
        let is_bad = |end: &&str| end.is_empty() || end.parse() == Ok(0usize);
        if selector.ends().iter().any(is_bad) { Err(ParseSelectorError) } else { Ok(selector) }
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

/// A name such as `pos0` or `Move 1`, as its stem and its number.
pub(super) fn numbered(name: &[u8]) -> Option<(&[u8], u64)> {
    let digits = name.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    let (stem, number) = name.split_at(name.len() - digits);
    let is_stem =
        stem.is_empty() || stem.iter().any(|byte| byte.is_ascii_alphabetic() || *byte > 127);
    Some((stem, str::from_utf8(number).ok()?.parse::<u32>().ok()?.into())).filter(|_| is_stem)
}

/// Whether `name` is `stem` and a number.
pub(super) fn has_stem(name: &[u8], stem: &[u8]) -> bool {
    numbered(name).is_some_and(|(own, _)| own == stem)
}
