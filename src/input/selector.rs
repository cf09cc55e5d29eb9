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
