//! Finding the columns that are read, and checking their numbers.

use std::{borrow::Cow, collections::HashSet};

use super::columns::Columns;
use crate::input::{
    frame::MAX_COLUMNS,
    vocabulary::{
        Cause, ColumnName, Framing, JsonContainer, JsonFraming, Keep, RefusedKeys, Request, Schema,
        Selector, Subject, TableFraming, Turn, numbered,
    },
};

impl Schema {
    /// The schema of records that take several lines, and so have no columns.
    pub fn of_lines(framing: Framing, request: &Request) -> Result<Self, Cause> {
        let is_whole = request.column.as_ref().is_none_or(|column| column.to_string() == "1");
        let others = Others::find(request, 1, |_| Err(Cause::NoColumns))?;
        match is_whole && request.keep == Keep::Nothing {
            true => Ok(others.into_schema(framing, Vec::new(), Vec::new())),
            false => Err(Cause::NoColumns),
        }
    }

    pub(super) fn of_table(table: TableFraming, columns: Columns) -> Result<Self, Cause> {
        let (request, width) = (columns.request, table.width);
        let others = Others::find(request, width, |selector| selector.find(columns.names, width))?;
        let value = if request.has_columns() { columns.value(&others.taken())? } else { vec![0] };
        others.into_schema(Framing::Table(table), columns.names.to_vec(), value).checked(request)
    }

    /// The schema of JSON whose first record has these `keys` and `fields`.
    pub(super) fn of_json(
        container: JsonContainer,
        keys: &[ColumnName],
        fields: &[Cow<[u8]>],
        request: &Request,
    ) -> Result<Self, Cause> {
        if keys.len() > MAX_COLUMNS {
            return Err(Cause::WideRow);
        }
        // `--lines` speaks of plain lines, so it confirms nothing about a key.
        let request = &Request { has_game_lines: false, ..request.clone() };
        let (mut names, columns) = (keys.to_vec(), Columns { request, names: keys, fields });
        let mut find = |selector: &Selector| selector.find_keys(&mut names, keys.len());
        let others = Others::find(request, keys.len(), &mut find)?;
        let is_named = columns.by_default_name(&others.taken())?.is_some();
        let value = match &request.column {
            Some(selector) => find(selector)?,
            None if is_named || request.subject != Subject::Games && columns.hold_a_value() => {
                columns.value(&others.taken())?
            }
            None => find(&request.default_column().parse().expect("it is a name"))?,
        };
        if container == JsonContainer::Keyed
            && let Some(name) = names[keys.len()..].iter().find(|name| !name.starts_with(b"value."))
        {
            return Err(Cause::NoColumn(String::from_utf8_lossy(name).into()));
        }
        let wanted = [&value[..], &others.taken(), &others.kept].concat();
        let is_default_run = request.column.is_none() && value.len() > 1;
        let refused = match numbered(&names[value[0]]) {
            _ if request.keep == Keep::All => RefusedKeys::All,
            Some((stem, _)) if is_default_run => RefusedKeys::Numbered(stem.into()),
            _ => RefusedKeys::None,
        };
        let json = JsonFraming::new(container, &mut names, keys.len(), &wanted, refused);
        others.into_schema(Framing::Json(json), names, value).checked(request)
    }

    fn checked(self, request: &Request) -> Result<Self, Cause> {
        let repeated = |columns: &[usize]| {
            let mut seen = HashSet::new();
            columns.iter().copied().find(|&column| !seen.insert(column))
        };
        let is_about_one_cell = !self.choice.is_empty();
        if request.subject != Subject::Games && !matches!(self.value.len(), 1 | 3 | 9) {
            Err(Cause::BoardColumns(self.value.len()))
        } else if !matches!(self.numbers.len(), 0 | 1 | 3 | 9) {
            Err(Cause::NumberColumns)
        } else if is_about_one_cell && self.numbers.len() > 1 {
            Err(Cause::NumberColumnsBesideMove)
        } else if self.choice.len() > 1 + usize::from(request.numbering.pairs) {
            Err(Cause::MoveColumns)
        } else if self.turn.len() > 1 {
            Err(Cause::TurnColumns)
        } else if let Some(column) = repeated(&self.kept).or(repeated(&self.value)) {
            Err(Cause::ColumnTwice(column + 1))
        } else {
            Ok(self)
        }
    }
}

/// The columns that options other than `--column` name.
struct Others {
    choice: Vec<usize>,
    numbers: Vec<usize>,
    turn: Vec<usize>,
    kept: Vec<usize>,
}

impl Others {
    /// The file has `width` columns of its own.
    fn find(
        request: &Request,
        width: usize,
        mut find: impl FnMut(&Selector) -> Result<Vec<usize>, Cause>,
    ) -> Result<Self, Cause> {
        let choice = request.choice.as_ref().map_or(Ok(Vec::new()), &mut find)?;
        let numbers = request.numbers.as_ref().map_or(Ok(Vec::new()), &mut find)?;
        let turn = match &request.turn {
            Turn::Column(selector) => find(selector)?,
            _ => Vec::new(),
        };
        let kept = match &request.keep {
            Keep::Nothing => Vec::new(),
            Keep::All => (0..width).collect(),
            Keep::Columns(selectors) => {
                selectors.iter().map(find).collect::<Result<Vec<_>, _>>()?.concat()
            }
        };
        Ok(Self { choice, numbers, turn, kept })
    }

    /// The columns that hold no part of the board.
    fn taken(&self) -> Vec<usize> {
        [&self.choice[..], &self.numbers, &self.turn].concat()
    }

    fn into_schema(self, framing: Framing, names: Vec<ColumnName>, value: Vec<usize>) -> Schema {
        let Self { choice, numbers, turn, kept } = self;
        Schema { framing, names, value, choice, numbers, turn, kept }
    }
}
