//! What holds for every record of a file: its framing, and the columns that are read.

use std::{borrow::Cow, collections::HashSet, ops::Range};

use super::{
    Cause, Container, Framing, Json, Keep, Request, Selector, Subject, Table, Turn,
    columns::Columns,
    framing::{MAX_COLUMNS, Refused},
    selector::{Name, numbered},
};

#[derive(Debug)]
pub(crate) struct Schema {
    pub framing: Framing,
    /// The name of each column, or nothing if there is no header.
    pub names: Vec<Name>,
    /// The columns of the board or the moves, in order.
    pub value: Vec<usize>,
    /// The columns of a move on the board.
    pub choice: Vec<usize>,
    /// The columns of a player's scores or weights.
    pub numbers: Vec<usize>,
    /// The column that says who is to move, if there is one.
    pub turn: Vec<usize>,
    pub kept: Vec<usize>,
}

/// These columns as a range, if they stand side by side and in order.
pub(crate) fn as_range(columns: &[usize]) -> Option<Range<usize>> {
    let start = columns.first().copied().unwrap_or_default();
    let range = start..start + columns.len();
    range.clone().eq(columns.iter().copied()).then_some(range)
}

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

    pub(super) fn of_table(table: Table, columns: Columns) -> Result<Self, Cause> {
        let (request, width) = (columns.request, table.width);
        let others = Others::find(request, width, |selector| selector.find(columns.names, width))?;
        let value = if request.has_columns() { columns.value(&others.taken())? } else { vec![0] };
        others.into_schema(Framing::Table(table), columns.names.to_vec(), value).checked(request)
    }

    /// The schema of JSON whose first record has these `keys` and `fields`.
    pub(super) fn of_json(
        container: Container,
        keys: &[Name],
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
        if container == Container::Keyed
            && let Some(name) = names[keys.len()..].iter().find(|name| !name.starts_with(b"value."))
        {
            return Err(Cause::NoColumn(String::from_utf8_lossy(name).into()));
        }
        let wanted = [&value[..], &others.taken(), &others.kept].concat();
        let is_default_run = request.column.is_none() && value.len() > 1;
        let refused = match numbered(&names[value[0]]) {
            _ if request.keep == Keep::All => Refused::All,
            Some((stem, _)) if is_default_run => Refused::Numbered(stem.into()),
            _ => Refused::None,
        };
        let json = Json::new(container, &mut names, keys.len(), &wanted, refused);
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

    /// Whether a query reads fields of its own, which a kernel then has to hand over to it.
    pub fn has_fields_for_query(&self) -> bool {
        !self.kept.is_empty() || !self.numbers.is_empty()
    }

    pub fn is_json(&self) -> bool {
        matches!(self.framing, Framing::Json(_))
    }

    /// The name of each kept column. One that has none, or that of an earlier one, goes by number.
    pub fn kept_names(&self) -> Vec<Name> {
        let mut seen = HashSet::new();
        let name = |&column: &usize| {
            let own = self.names.get(column).filter(|&name| !seen.contains(name)).cloned();
            let mut name = own.unwrap_or_else(|| format!("column_{}", column + 1).into_bytes());
            while !seen.insert(name.clone()) {
                name.push(b'_');
            }
            name
        };
        self.kept.iter().map(name).collect()
    }

    /// Fails, once all of a JSON file has been read, if a kept key was in none of its records.
    pub fn check_kept_keys(&self) -> Result<(), Cause> {
        let Framing::Json(json) = &self.framing else { return Ok(()) };
        let unseen = self.kept.iter().find(|&&column| !json.was_seen(column));
        unseen.map_or(Ok(()), |&at| {
            Err(Cause::KeyNowhere(String::from_utf8_lossy(&self.names[at]).into()))
        })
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

    fn into_schema(self, framing: Framing, names: Vec<Name>, value: Vec<usize>) -> Schema {
        let Self { choice, numbers, turn, kept } = self;
        Schema { framing, names, value, choice, numbers, turn, kept }
    }
}
