//! What holds for every record of a file: its framing, and the columns that are read.

use std::{borrow::Cow, collections::HashSet, ops::Range};

use super::{
    Cause, Fault, Field, Framing, Json, Keep, Request, Selector, Subject, Syntax, Table,
    columns::Columns,
    framing::MAX_COLUMNS,
    json::members,
    lookahead::Lookahead,
    selector::{Name, numbered},
};

#[derive(Debug)]
pub(crate) struct Schema {
    pub framing: Framing,
    /// The name of each column, or nothing if there is no header.
    pub names: Vec<Name>,
    /// The columns of the board or the moves, in order.
    pub value: Vec<usize>,
    pub judged_move: Vec<usize>,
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
        if !is_whole || request.keep != Keep::Nothing || request.move_column.is_some() {
            return Err(Cause::NoColumns);
        }
        Ok(Self { framing, names: vec![], value: vec![], judged_move: vec![], kept: vec![] })
    }

    pub(super) fn of_table(table: Table, columns: Columns) -> Result<Self, Cause> {
        let (request, width) = (columns.request, table.width);
        let mut find = |selector: &Selector| selector.find(columns.names, width);
        let judged_move = request.move_column.as_ref().map_or(Ok(vec![]), find)?;
        let kept = kept(request, width, &mut find)?;
        let value = if request.has_columns() { columns.value(&judged_move)? } else { vec![0] };
        let names = columns.names.to_vec();
        Self { framing: Framing::Table(table), names, value, judged_move, kept }.checked(request)
    }

    /// The schema of the JSON at `start`, if there is any. The keys of its first object are its
    /// `names`, and a key or a path that this object lacks is added to them.
    pub(super) fn of_json(
        file: &mut Lookahead,
        start: usize,
        request: &Request,
        names: &mut Vec<Name>,
    ) -> Result<Option<Self>, Fault> {
        let mut next_mark = |at: usize| {
            file.read_until(|text| {
                Some(text.len() - text[at..].trim_ascii_start().len())
                    .filter(|&at| at < text.len())
                    .map(|at| (at, text[at]))
            })
        };
        let (object, is_array) = match next_mark(start) {
            Some((at, b'{')) => (at, false),
            Some((at, b'[')) => match next_mark(at + 1) {
                Some((at, b'{')) => (at, true),
                // Under `--lines` this is the empty game.
                Some((at, b']')) if !request.has_game_lines => (at, true),
                _ => return Ok(None),
            },
            _ => return Ok(None),
        };
        let is_whole = |text: &[u8]| {
            members(text, |_, _| {}).err().is_none_or(|error| error.cause != Cause::JsonCutOff)
        };
        let end = match is_array {
            true => file.read_until(|text| is_whole(&text[object..]).then_some(text.len())),
            false => file.line(object).map(|line| line.end),
        };
        let object = &file.text[object..end.unwrap_or(file.text.len())];

        let (mut fields, mut seen) = (Vec::new(), HashSet::new());
        // A fault in this object is reported in its turn.
        _ = members(object, |key, value| {
            if names.len() <= MAX_COLUMNS && seen.insert(key.to_vec()) {
                names.push(key.to_vec());
                fields.push(Field::new(object, value, Syntax::Json).text().unwrap_or_default());
            }
        });
        let schema = Self::of_object(is_array, names, &fields, request);
        schema.map(Some).map_err(|cause| Fault::fatal(cause, start).up_to(start))
    }

    fn of_object(
        is_array: bool,
        keys: &[Name],
        fields: &[Cow<[u8]>],
        request: &Request,
    ) -> Result<Self, Cause> {
        if keys.len() > MAX_COLUMNS {
            return Err(Cause::WideRow);
        }
        let (mut names, columns) = (keys.to_vec(), Columns { request, names: keys, fields });
        let mut find = |selector: &Selector| selector.find_keys(&mut names, keys.len());
        let judged_move = request.move_column.as_ref().map_or(Ok(vec![]), &mut find)?;
        let kept = kept(request, keys.len(), &mut find)?;
        let is_named = columns.by_default_name(&judged_move)?.is_some();
        let value = match &request.column {
            Some(selector) => find(selector)?,
            None if is_named || request.subject != Subject::Games && columns.hold_a_value() => {
                columns.value(&judged_move)?
            }
            None => find(&request.default_column().parse().expect("it is a name"))?,
        };
        let mut json = Json::new(is_array, &names, keys.len(), request.keep == Keep::All);
        if request.column.is_none() && value.len() > 1 {
            json.stem = numbered(&names[value[0]]).map(|(stem, _)| stem.to_vec());
        }
        Self { framing: Framing::Json(json), names, value, judged_move, kept }.checked(request)
    }

    fn checked(self, request: &Request) -> Result<Self, Cause> {
        let repeated = |columns: &[usize]| {
            let mut seen = HashSet::new();
            columns.iter().copied().find(|&column| !seen.insert(column))
        };
        if request.subject != Subject::Games && !matches!(self.value.len(), 1 | 3 | 9) {
            Err(Cause::BoardColumns(self.value.len()))
        } else if self.judged_move.len() > 1 + usize::from(request.numbering.pairs) {
            Err(Cause::MoveColumns)
        } else if let Some(column) = repeated(&self.kept).or(repeated(&self.value)) {
            Err(Cause::ColumnTwice(column + 1))
        } else {
            Ok(self)
        }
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

/// The columns of `--keep`, by way of `find`. The file has `width` of its own.
fn kept(
    request: &Request,
    width: usize,
    find: impl FnMut(&Selector) -> Result<Vec<usize>, Cause>,
) -> Result<Vec<usize>, Cause> {
    match &request.keep {
        Keep::Nothing => Ok(Vec::new()),
        Keep::All => Ok((0..width).collect()),
        Keep::Columns(selectors) => {
            Ok(selectors.iter().map(find).collect::<Result<Vec<_>, _>>()?.concat())
        }
    }
}
