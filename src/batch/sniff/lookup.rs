//! Looking up the columns that a [`Selector`] means in one file.
//!
//! The file's names or JSON keys go in, and columns come out, counted from 0.

use crate::batch::vocabulary::{Cause, ColumnName, Selector, SelectorTerm};

impl Selector {
    /// The selected columns of a table that has `width` columns. Its `names` are empty if it has no
    /// header.
    pub(super) fn find(&self, names: &[ColumnName], width: usize) -> Result<Vec<usize>, Cause> {
        // A column may be named `a,b` or `a..b`.
        if self.has_names()
            && let Some(column) = position(names, self.text())?
        {
            return Ok(vec![column]);
        }
        let by_name = |name: &str| column_named(names, name);
        let columns = self.expand(names, |end| match end.parse::<usize>() {
            Ok(number) if number <= width => Ok(number - 1),
            _ => by_name(end),
        })?;
        // Under the header `id,1,2,…,9`, the range `1..9` could mean names or numbers.
        match self.expand(names, by_name) {
            Ok(named) if named.len() > 1 && named != columns => {
                Err(Cause::NamesOrNumbers(self.to_string()))
            }
            _ => Ok(columns),
        }
    }

    /// The selected columns of JSON, as places among its `keys`.
    ///
    /// The first record has the first `known` of the keys, and a range runs over those. A single
    /// key that is not among them is added, as a later record may have it.
    pub(super) fn find_keys(
        &self,
        keys: &mut Vec<ColumnName>,
        known: usize,
    ) -> Result<Vec<usize>, Cause> {
        let first_keys = keys[..known].to_vec();
        if let Some(column) = position(&first_keys, self.text())? {
            return Ok(vec![column]);
        }
        let ends_a_range = |key: &str| {
            self.terms()
                .any(|term| matches!(term, SelectorTerm::Range(a, b) if a == key || b == key))
        };
        self.expand(&first_keys, |key| match position(&first_keys, key)? {
            Some(column) => Ok(column),
            None if ends_a_range(key) => Err(Cause::NoColumn(key.into())),
            None => Ok(place_of_key(keys, key.as_bytes())),
        })
    }

    /// Every column of the list. `find` gives the place of one name or number.
    fn expand(
        &self,
        names: &[ColumnName],
        mut find: impl FnMut(&str) -> Result<usize, Cause>,
    ) -> Result<Vec<usize>, Cause> {
        let mut columns = Vec::new();
        for term in self.terms() {
            match term {
                SelectorTerm::One(column) => columns.push(find(column)?),
                SelectorTerm::Range(first, last) => {
                    let range = find(first)?..=find(last)?;
                    if range.is_empty() {
                        return Err(Cause::BackwardRange(self.to_string()));
                    }
                    columns.extend(range);
                }
                SelectorTerm::Numerals(last) => {
                    for numeral in 0..=last {
                        columns.push(column_named(names, &numeral.to_string())?);
                    }
                }
            }
        }
        Ok(columns)
    }
}

/// The place of `key` among `keys`, at whose end it is added if it is new.
fn place_of_key(keys: &mut Vec<ColumnName>, key: &[u8]) -> usize {
    if let Some(place) = keys.iter().position(|own| own == key) {
        return place;
    }
    keys.push(key.into());
    keys.len() - 1
}

fn column_named(names: &[ColumnName], name: &str) -> Result<usize, Cause> {
    position(names, name)?.ok_or_else(|| Cause::NoColumn(name.into()))
}

/// The column that has this name exactly, or else in another letter case. It fails if two
/// columns fit equally well.
pub(super) fn position(names: &[ColumnName], name: &str) -> Result<Option<usize>, Cause> {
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
