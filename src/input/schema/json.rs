//! The schema of JSON, where the keys of the first object stand for a header.

use std::{collections::HashSet, ops::Range};

use super::{
    Schema,
    columns::{self, Columns},
    leading::{Ending, Leading, Stop},
};
use crate::{
    input::{
        Cause, Fault, Field, Framing, Json, Keep, Selector, Subject, Syntax,
        framing::MAX_COLUMNS,
        json::members,
        selector::{numbered, position},
    },
    notation::cells::read_cells,
};

impl Leading<'_> {
    /// The schema, if JSON starts at the cursor.
    pub fn json(&mut self) -> Result<Option<Schema>, Stop> {
        self.pass_comments();
        let (request, may_grow) = (self.request, self.ending == Ending::More);
        let is_array = self.cursor.rest().trim_ascii_start().starts_with(b"[");
        let object = match self.cursor.rest().trim_ascii_start() {
            [b'{', ..] => self.line_at_cursor(self.cursor)?.map_or(&[][..], |line| line.text),
            [b'[', rest @ ..] => match rest.trim_ascii_start() {
                [] if may_grow => return Err(Stop::NeedMore),
                object @ [b'{', ..] => object,
                // Under `--lines` this is the empty game.
                [b']', ..] if !request.has_game_lines && self.lines.is_empty() => &[],
                // A list of cells or moves has no braces, so this array's first object is damaged.
                _ if self
                    .line_at_cursor(self.cursor)?
                    .is_some_and(|line| line.text.contains(&b'{')) =>
                {
                    &[]
                }
                _ => return Ok(None),
            },
            _ => return Ok(None),
        };

        let (mut names, mut fields, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
        let read = members(object, |key, value| {
            if names.len() <= MAX_COLUMNS && seen.insert(key.to_vec()) {
                names.push(key.to_vec());
                fields.push(
                    Field::new(object, value, Syntax::Json).text().unwrap_or_default().into(),
                );
            }
        });
        let schema = match read.map_err(|error| error.cause) {
            Err(Cause::JsonCutOff) if is_array && may_grow && !object.is_empty() => {
                return Err(Stop::NeedMore);
            }
            _ if names.len() > MAX_COLUMNS => Err(Cause::WideRow),
            _ => self.json_schema(is_array, &mut names, &fields),
        };
        let at = self.cursor.at;
        schema
            .map(Some)
            .map_err(|cause| Stop::Fault { fault: Fault::fatal(cause, at).up_to(at), names })
    }

    fn json_schema(
        &self,
        is_array: bool,
        names: &mut Vec<Vec<u8>>,
        fields: &[Vec<u8>],
    ) -> Result<Schema, Cause> {
        let (request, known) = (self.request, names.len());
        let is_board = |&at: &usize| read_cells(&fields[at], &request.symbols, &mut [0; 9]).is_ok();
        let places = Vec::from_iter((0..known).filter(is_board).map(|at| at..at + 1));
        let columns = Columns { request, names, width: known, fields, places: &places };
        let value = match (&request.column, columns::default_columns(names, request)?) {
            (Some(selector), _) => find(names, known, selector)?,
            (None, Some(named)) => named,
            _ if request.subject != Subject::Games && !places.is_empty() => columns.value(None)?,
            // The first record lacks the key, and is reported in its turn.
            _ => key(names, request.default_column()),
        };
        if request.subject != Subject::Games && !matches!(value.len(), 1 | 3 | 9) {
            return Err(Cause::BoardColumns(value.len()));
        }
        let judged_move = columns::judged_move(request, |selector| find(names, known, selector))?;
        let kept = columns::kept(request, known, |selector| find(names, known, selector))?;
        let mut json = Json::new(is_array, names, known, request.keep == Keep::All);
        if request.column.is_none() && value.len() > 1 {
            json.stem = numbered(&names[value.start]).map(|(stem, _)| stem.to_vec());
        }
        let framing = Framing::Json(json);
        Ok(Schema { framing, names: names.clone(), value, judged_move, kept })
    }
}

/// A range runs over the `known` keys of the first record. Anything else is one key.
fn find(
    names: &mut Vec<Vec<u8>>,
    known: usize,
    selector: &Selector,
) -> Result<Range<usize>, Cause> {
    match position(&names[..known], selector.as_str())? {
        Some(at) => Ok(at..at + 1),
        None if selector.is_range() => selector.find(&names[..known], known),
        None => Ok(key(names, selector.as_str())),
    }
}

/// The column of a key, which is added if the first record lacks it.
fn key(names: &mut Vec<Vec<u8>>, key: &str) -> Range<usize> {
    let at = names.iter().position(|name| name == key.as_bytes()).unwrap_or(names.len());
    names.extend((at == names.len()).then(|| key.into()));
    at..at + 1
}
