//! How a user names columns.

use std::{fmt, num::NonZeroUsize, str::FromStr};

use super::Cause;

/// The name of a column, in any encoding.
pub(crate) type Name = Vec<u8>;

/// One or more columns: a name, a number from 1, a range such as `m1..m9` or `2..8`, or a list of
/// those with commas. In JSON it is a key: `a.b` reaches into an object, and `a.0` into an array.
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

impl Selector {
    /// The first and the last column of each item of the list. They differ only in a range.
    fn items(&self) -> impl Iterator<Item = [&str; 2]> {
        self.0.split(',').map(str::trim).map(|item| {
            let range = item.split_once("..").filter(|(a, b)| !a.is_empty() && !b.is_empty());
            range.map_or([item; 2], Into::into)
        })
    }

    /// Whether it needs a header.
    pub(super) fn has_names(&self) -> bool {
        self.items().flatten().any(|end| end.parse::<usize>().is_err())
    }

    /// Its places among `width` columns, whose `names` are empty if there is no header.
    pub(super) fn find(&self, names: &[Name], width: usize) -> Result<Vec<usize>, Cause> {
        if self.has_names()
            && let Some(column) = position(names, &self.0)?
        {
            return Ok(vec![column]);
        }
        let by_name = |end: &str| position(names, end)?.ok_or_else(|| Cause::NoColumn(end.into()));
        let columns = self.expand(|end| match end.parse::<usize>() {
            Ok(number) if number <= width => Ok(number - 1),
            _ => by_name(end),
        })?;
        // Under the header `id,1,2,…,9`, the range `1..9` could mean names or numbers.
        match self.expand(by_name) {
            Ok(named) if named.len() > 1 && named != columns => {
                Err(Cause::NamesOrNumbers(self.0.clone()))
            }
            _ => Ok(columns),
        }
    }

    /// Its places among JSON `keys`, of which the first record has the first `known`. A range runs
    /// over those. Any other key is added, as a later record may have it.
    pub(super) fn find_keys(
        &self,
        keys: &mut Vec<Name>,
        known: usize,
    ) -> Result<Vec<usize>, Cause> {
        if let Some(column) = position(&keys[..known], &self.0)? {
            return Ok(vec![column]);
        }
        let is_in_range = |key: &str| self.items().any(|[a, b]| a != b && [a, b].contains(&key));
        self.expand(|key| match position(&keys[..known], key)? {
            Some(column) => Ok(column),
            None if is_in_range(key) => Err(Cause::NoColumn(key.into())),
            None => Ok(keys.iter().position(|own| own == key.as_bytes()).unwrap_or_else(|| {
                keys.push(key.into());
                keys.len() - 1
            })),
        })
    }

    fn expand(
        &self,
        mut find: impl FnMut(&str) -> Result<usize, Cause>,
    ) -> Result<Vec<usize>, Cause> {
        let mut columns = Vec::new();
        for [first, last] in self.items() {
            match find(first)?..=find(last)? {
                range if range.is_empty() => return Err(Cause::BackwardRange(self.0.clone())),
                range => columns.extend(range),
            }
        }
        Ok(columns)
    }
}

/// The column that has this name exactly, or else in another letter case.
pub(super) fn position(names: &[Name], name: &str) -> Result<Option<usize>, Cause> {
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
        let is_bad = |end: &str| end.is_empty() || end.parse() == Ok(0usize);
        if selector.items().flatten().any(is_bad) { Err(ParseSelectorError) } else { Ok(selector) }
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
    let stem = match stem {
        [] => stem,
        [stem @ .., b' ' | b'_' | b'-' | b'.'] | stem => Some(stem).filter(|stem| {
            stem.iter().any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii())
        })?,
    };
    Some((stem, str::from_utf8(number).ok()?.parse::<u32>().ok()?.into()))
}
