//! The columns that a selector names.

use crate::input::vocabulary::{Cause, ColumnName, Selector, SelectorTerm};

impl Selector {
    /// Its places among `width` columns, whose `names` are empty if there is no header.
    pub(super) fn find(&self, names: &[ColumnName], width: usize) -> Result<Vec<usize>, Cause> {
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

    /// Its places among JSON `keys`, of which the first record has the first `known`. A range runs
    /// over those. Any other key is added, as a later record may have it.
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
            None => Ok(keys.iter().position(|own| own == key.as_bytes()).unwrap_or_else(|| {
                keys.push(key.into());
                keys.len() - 1
            })),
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

fn column_named(names: &[ColumnName], name: &str) -> Result<usize, Cause> {
    position(names, name)?.ok_or_else(|| Cause::NoColumn(name.into()))
}

/// The column that has this name exactly, or else in another letter case.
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
