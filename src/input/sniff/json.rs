//! The top of a JSON file: what holds its records, and the keys of the first.

use std::{
    collections::{BTreeSet, HashSet},
    sync::atomic::AtomicBool,
};

use foldhash::HashMap;

use super::lookahead::Lookahead;
use crate::{
    input::{
        frame::{
            MAX_COLUMNS,
            json_syntax::{first_key, members},
        },
        vocabulary::{
            Cause, ColumnName, Field, JsonContainer, JsonFraming, JsonPath, PathStep, RefusedKeys,
            Request, Schema, Subject, Syntax,
        },
    },
    notation::cells::read_cells,
};

/// The schema of the JSON at `start`, if there is any. It fills `keys` from the first record.
pub(super) fn read_json_top(
    file: &mut Lookahead,
    start: usize,
    request: &Request,
    keys: &mut Vec<ColumnName>,
) -> Result<Option<Schema>, Cause> {
    let Some((object, container)) = first_object(file, start, request) else { return Ok(None) };
    let is_board = |key: &ColumnName| {
        container == JsonContainer::Lines
            && request.subject == Subject::Boards
            && read_cells(key, &request.symbols, &mut [0; 9]).is_ok()
    };
    let keyed = |keys: &mut Vec<ColumnName>| {
        *keys = vec!["board".into(), "value".into()];
        Schema::of_json(JsonContainer::Keyed, keys, &[], request).map(Some)
    };
    // Such an object is streamed, so it may be longer than any line.
    if file.read_until(|text| first_key(&text[object..])).as_ref().is_some_and(is_board) {
        return keyed(keys);
    }

    let fault = |text: &[u8]| members(text, |_, _| {}).err().map(|error| error.cause);
    let end = if container == JsonContainer::Array {
        file.read_until(|text| {
            (fault(&text[object..]) != Some(Cause::JsonCutOff)).then_some(text.len())
        })
    } else if let Some(line) = file.line(object) {
        // A bad first line is one record only if the next starts another.
        if let Some(cause) = fault(file.bytes(line))
            && next_mark(file, line.next).is_some_and(|(_, mark)| mark != b'{')
        {
            return Err(cause);
        }
        Some(line.end)
    } else {
        None
    };

    let object = &file.text[object..end.unwrap_or(file.text.len())];
    let (mut fields, mut seen) = (Vec::new(), HashSet::new());
    // A fault in this object is reported in its turn.
    _ = members(object, |key, value| {
        if keys.len() <= MAX_COLUMNS && seen.insert(key.to_vec()) {
            keys.push(key.to_vec());
            fields.push(Field::new(object, value, Syntax::Json).value());
        }
    });
    if keys.get(1).is_some_and(is_board) {
        return keyed(keys);
    }
    Schema::of_json(container, keys, &fields, request).map(Some)
}

/// Where the first object starts, or would if the array were not empty.
fn first_object(
    file: &mut Lookahead,
    start: usize,
    request: &Request,
) -> Option<(usize, JsonContainer)> {
    match next_mark(file, start)? {
        (at, b'{') => Some((at, JsonContainer::Lines)),
        (at, b'[') => match next_mark(file, at + 1)? {
            (at, b'{') => Some((at, JsonContainer::Array)),
            // Under `--lines` this is the empty game.
            (at, b']') if !request.has_game_lines => Some((at, JsonContainer::Array)),
            _ => None,
        },
        _ => None,
    }
}

/// The first byte from `start` on that is no white space, after its offset.
fn next_mark(file: &mut Lookahead, start: usize) -> Option<(usize, u8)> {
    file.read_until(|text| {
        let rest = text[start..].trim_ascii_start();
        Some((text.len() - rest.len(), *rest.first()?))
    })
}

impl JsonFraming {
    /// The first record has the first `known` of the `keys`. The first step of each path is added
    /// to them.
    pub fn new(
        container: JsonContainer,
        keys: &mut Vec<ColumnName>,
        known: usize,
        columns: &[usize],
        refused: RefusedKeys,
    ) -> Self {
        let mut wanted =
            HashMap::from_iter(columns.iter().map(|&column| (keys[column].clone(), column)));
        // Where all keys are kept, to take `a.b` from a later record's `a` would lose the rest of it.
        let first_path = if matches!(refused, RefusedKeys::All) { known } else { 0 };
        let mut paths = Vec::new();
        let mut places = HashMap::from_iter(keys.iter().cloned().zip(0..));
        for column in BTreeSet::from_iter(columns.iter().copied()).split_off(&first_path) {
            let mut steps =
                Vec::from_iter(keys[column].split(|&byte| byte == b'.').map(PathStep::from));
            if steps.len() > 1 {
                let first = steps.remove(0).key;
                let parent = *places.entry(first.clone()).or_insert(keys.len());
                keys.extend((parent == keys.len()).then(|| first.clone()));
                wanted.insert(first, parent);
                paths.push(JsonPath { column, parent, steps });
            }
        }
        let was_seen = (0..keys.len()).map(|column| AtomicBool::new(column < known)).collect();
        Self { container, wanted, paths, was_seen, refused }
    }
}
