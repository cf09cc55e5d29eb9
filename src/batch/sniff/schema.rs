//! Making the [`Schema`]: the columns of every option, checked against each other.
//!
//! A framing and the evidence about its columns go in. The options that name their columns outright
//! are looked up first, as those columns cannot hold the board. The board or the moves are then
//! chosen among the rest.

use std::collections::HashSet;

use super::{columns::ColumnEvidence, names::default_columns};
use crate::batch::{
    frame::MAX_COLUMNS,
    vocabulary::{
        Cause, ColumnName, Framing, JsonContainer, JsonFraming, Keep, RefusedKeys, Request, Schema,
        Selector, Subject, TableFraming, Turn, numbered,
    },
};

impl Schema {
    /// The schema of grids or counted games. Their records take several lines and have no columns,
    /// so it fails if an option names any.
    pub fn of_lines(framing: Framing, request: &Request) -> Result<Self, Cause> {
        let options = OptionColumns::find(request, 1, |_| Err(Cause::NoColumns))?;
        // `--column 1` says only that the board starts at the start of the line.
        let is_whole = request.column.as_ref().is_none_or(|selector| selector.text() == "1");
        if !is_whole || request.keep != Keep::Nothing {
            return Err(Cause::NoColumns);
        }
        Ok(options.into_schema(framing, Vec::new(), Vec::new()))
    }

    pub(super) fn of_table(table: TableFraming, evidence: ColumnEvidence) -> Result<Self, Cause> {
        let ColumnEvidence { request, names, .. } = evidence;
        let find = |selector: &Selector| selector.find(names, table.width);
        let options = OptionColumns::find(request, table.width, find)?;
        let value =
            if request.has_columns() { evidence.choose(&options.taken())? } else { vec![0] };
        let schema = options.into_schema(Framing::Table(table), names.to_vec(), value);
        schema.check_column_counts(request)?;
        Ok(schema)
    }

    /// The schema of JSON. The `evidence` has the keys and the values of its first record.
    pub(super) fn of_json(
        container: JsonContainer,
        evidence: ColumnEvidence,
    ) -> Result<Self, Cause> {
        let known = evidence.names.len();
        if known > MAX_COLUMNS {
            return Err(Cause::WideRow);
        }
        // `--lines` speaks of plain lines, so it does not confirm that a key holds games.
        let request = &Request { has_game_lines: false, ..evidence.request.clone() };
        let evidence = ColumnEvidence { request, ..evidence };

        // An option may name keys that the first record lacks, and those are added.
        let mut keys = evidence.names.to_vec();
        let find = |selector: &Selector| selector.find_keys(&mut keys, known);
        let options = OptionColumns::find(request, known, find)?;
        let value = value_keys(evidence, &options.taken(), &mut keys)?;
        if container == JsonContainer::Keyed {
            check_keys_of_member(&keys[known..])?;
        }
        let refused = refused_keys(request, &keys, &value);
        let wanted = [&value[..], &options.taken(), &options.kept].concat();
        let json = JsonFraming::new(container, &mut keys, known, &wanted, refused);
        let schema = options.into_schema(Framing::Json(json), keys, value);
        schema.check_column_counts(request)?;
        Ok(schema)
    }

    /// Checks that each option has as many columns as it can use, and none of them twice.
    fn check_column_counts(&self, request: &Request) -> Result<(), Cause> {
        let has_boards = request.subject != Subject::Games;
        let columns_of_move = if request.numbering.pairs { 2 } else { 1 };
        let is_about_one_cell = !self.choice.is_empty();
        if has_boards && !matches!(self.value.len(), 1 | 3 | 9) {
            Err(Cause::BoardColumns(self.value.len()))
        } else if !matches!(self.numbers.len(), 0 | 1 | 3 | 9) {
            Err(Cause::NumberColumns)
        } else if is_about_one_cell && self.numbers.len() > 1 {
            Err(Cause::NumberColumnsBesideMove)
        } else if self.choice.len() > columns_of_move {
            Err(Cause::MoveColumns)
        } else if self.turn.len() > 1 {
            Err(Cause::TurnColumns)
        } else if let Some(column) = first_repeat(&self.kept).or(first_repeat(&self.value)) {
            Err(Cause::ColumnTwice(column + 1))
        } else {
            Ok(())
        }
    }
}

fn first_repeat(columns: &[usize]) -> Option<usize> {
    let mut seen = HashSet::new();
    columns.iter().copied().find(|&column| !seen.insert(column))
}

/// The places among `keys` of the board or the moves of JSON.
fn value_keys(
    evidence: ColumnEvidence,
    taken: &[usize],
    keys: &mut Vec<ColumnName>,
) -> Result<Vec<usize>, Cause> {
    let ColumnEvidence { request, names: first_keys, .. } = evidence;
    let is_named = default_columns(first_keys, taken, request)?.is_some();
    if let Some(selector) = &request.column {
        return selector.find_keys(keys, first_keys.len());
    }
    let has_board = || request.subject != Subject::Games && evidence.has_good_record();
    if is_named || has_board() {
        return evidence.choose(taken);
    }
    // The first record is a bad one, and later ones may have the default key.
    let default: Selector = request.default_column().parse().expect("it is a name");
    default.find_keys(keys, first_keys.len())
}

/// Checks the keys that options have `added` to the `board` and `value` of a keyed object. Its
/// members have no others, so only a path into `value` can be found.
fn check_keys_of_member(added: &[ColumnName]) -> Result<(), Cause> {
    match added.iter().find(|key| !key.starts_with(b"value.")) {
        Some(key) => Err(Cause::NoColumn(String::from_utf8_lossy(key).into())),
        None => Ok(()),
    }
}

/// The keys that a later record must not bring in, as they would belong to the kept columns or to
/// the `value`, and those have been settled by the first record.
fn refused_keys(request: &Request, keys: &[ColumnName], value: &[usize]) -> RefusedKeys {
    if request.keep == Keep::All {
        return RefusedKeys::All;
    }
    let is_default_run = request.column.is_none() && value.len() > 1;
    match numbered(&keys[value[0]]) {
        Some((stem, _)) if is_default_run => RefusedKeys::Numbered(stem.into()),
        _ => RefusedKeys::None,
    }
}

/// The columns that options other than `--column` name.
struct OptionColumns {
    choice: Vec<usize>,
    numbers: Vec<usize>,
    turn: Vec<usize>,
    kept: Vec<usize>,
}

impl OptionColumns {
    /// Looks up each option's selector with `find`. `--keep all` keeps the first `width` columns.
    fn find(
        request: &Request,
        width: usize,
        mut find: impl FnMut(&Selector) -> Result<Vec<usize>, Cause>,
    ) -> Result<Self, Cause> {
        let choice = request.choice.as_ref().map_or(Ok(Vec::new()), &mut find)?;
        let numbers = request.numbers.as_ref().map_or(Ok(Vec::new()), &mut find)?;
        let turn = match &request.turn {
            Turn::Column(selector) => find(selector)?,
            Turn::First(_) | Turn::Mover(_) => Vec::new(),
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

    /// The columns that hold no part of the board. A kept column may.
    fn taken(&self) -> Vec<usize> {
        [&self.choice[..], &self.numbers, &self.turn].concat()
    }

    fn into_schema(self, framing: Framing, names: Vec<ColumnName>, value: Vec<usize>) -> Schema {
        let Self { choice, numbers, turn, kept } = self;
        Schema { framing, names, value, choice, numbers, turn, kept }
    }
}
