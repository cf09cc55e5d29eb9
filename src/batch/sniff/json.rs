//! Sniffing JSON: what holds its records, and which keys the first one has.
//!
//! The offset of a file's first line with content goes in. If JSON starts there, its [`Schema`]
//! comes out. The keys of the first record do the work of a header.

use std::{
    borrow::Cow,
    collections::{BTreeSet, HashSet},
    sync::atomic::AtomicBool,
};

use foldhash::HashMap;

use super::{SniffFault, columns::ColumnEvidence, lookahead::Lookahead, unquoted_fault};
use crate::{
    batch::{
        frame::{
            MAX_COLUMNS,
            json_syntax::{first_key, members, skip_white_space},
        },
        vocabulary::{
            Cause, ColumnName, Field, JsonContainer, JsonFraming, JsonPath, PathStep, RefusedKeys,
            Request, Schema, Subject, Syntax,
        },
    },
    notation::cells::read_cells,
};

/// The schema of the JSON at `start`, or `None` if the file is not JSON.
pub(super) fn sniff_json(
    file: &mut Lookahead,
    start: usize,
    request: &Request,
) -> Result<Option<Schema>, SniffFault> {
    let Some((container, object_start)) = first_object(file, start, request) else {
        return Ok(None);
    };
    let schema_of = |container, keys: Vec<ColumnName>, fields: &[Cow<[u8]>]| match Schema::of_json(
        container,
        ColumnEvidence { request, names: &keys, fields },
    ) {
        Ok(schema) => Ok(Some(schema)),
        Err(cause) => Err(SniffFault { fault: unquoted_fault(cause, start), names: keys }),
    };
    let keyed_schema =
        || schema_of(JsonContainer::Keyed, vec!["board".into(), "value".into()], &[]);
    let may_be_keyed = container == JsonContainer::Lines && request.subject == Subject::Boards;
    let is_board_key =
        |key: &ColumnName| may_be_keyed && read_cells(key, &request.symbols, &mut [0; 9]).is_ok();

    // A keyed object may be longer than any record, so its first key must tell before it is read.
    let first_key = file.read_until(|text| first_key(&text[object_start..]));
    if first_key.as_ref().is_some_and(is_board_key) {
        return keyed_schema();
    }
    let object_end = read_first_record(file, object_start, container)
        .map_err(|cause| unquoted_fault(cause, start))?;
    let (keys, fields) = distinct_members(&file.text[object_start..object_end]);
    // If the second key is a board, the first is a damaged one.
    if keys.get(1).is_some_and(is_board_key) {
        return keyed_schema();
    }
    schema_of(container, keys, &fields)
}

/// What holds the objects, and where the first starts, or would if the array were not empty.
fn first_object(
    file: &mut Lookahead,
    start: usize,
    request: &Request,
) -> Option<(JsonContainer, usize)> {
    match next_byte(file, start)? {
        (at, b'{') => Some((JsonContainer::Lines, at)),
        (at, b'[') => match next_byte(file, at + 1)? {
            (at, b'{') => Some((JsonContainer::Array, at)),
            // Under `--lines`, `[]` is the empty game and not an empty array.
            (at, b']') if !request.has_game_lines => Some((JsonContainer::Array, at)),
            _ => None,
        },
        _ => None,
    }
}

/// The offset and the value of the first byte from `start` on that is no white space.
fn next_byte(file: &mut Lookahead, start: usize) -> Option<(usize, u8)> {
    file.read_until(|text| {
        let at = skip_white_space(text, start);
        Some((at, *text.get(at)?))
    })
}

/// Reads on until the record at `start` is in the text, and returns an offset by which it has
/// ended.
///
/// A bad record is left for the framer to report. But a bad first line with no object below it is
/// more likely the start of an indented object, and so fails here.
fn read_first_record(
    file: &mut Lookahead,
    start: usize,
    container: JsonContainer,
) -> Result<usize, Cause> {
    let check = |object: &[u8]| members(object, |_, _| {}).map_err(|error| error.cause);
    if container == JsonContainer::Array {
        file.read_until(|text| match check(&text[start..]) {
            Err(Cause::JsonCutOff) => None,
            _ => Some(()),
        });
        return Ok(file.text.len());
    }
    let Some(line) = file.line(start) else { return Ok(file.text.len()) };
    if let Err(cause) = check(file.bytes(line))
        && next_byte(file, line.next).is_some_and(|(_, byte)| byte != b'{')
    {
        return Err(cause);
    }
    Ok(line.end)
}

/// The keys and the values of `object`, as far as it can be read, and up to one past the limit on
/// columns. Of a key that is there twice, the first value counts.
fn distinct_members(object: &[u8]) -> (Vec<ColumnName>, Vec<Cow<'_, [u8]>>) {
    let mut keys = Vec::new();
    let mut values = Vec::new();
    let mut seen = HashSet::new();
    _ = members(object, |key, value| {
        if keys.len() <= MAX_COLUMNS && seen.insert(key.to_vec()) {
            keys.push(key.to_vec());
            values.push(Field::new(object, value, Syntax::Json).value());
        }
    });
    (keys, values)
}

impl JsonFraming {
    /// The framing that reads these `columns`, which are places among `keys`.
    ///
    /// The first record has the first `known` of the keys. A key such as `game.moves` is also a
    /// path, whose first step `game` is added to the keys if it is not among them.
    pub(super) fn new(
        container: JsonContainer,
        keys: &mut Vec<ColumnName>,
        known: usize,
        columns: &[usize],
        refused: RefusedKeys,
    ) -> Self {
        let mut wanted =
            HashMap::from_iter(columns.iter().map(|&column| (keys[column].clone(), column)));
        let mut column_of_key = HashMap::from_iter(keys.iter().cloned().zip(0..));
        // Under `--keep all`, a first record's key `a.b` is no path. To follow it into a later
        // record's `a` would drop the rest of that `a` in silence.
        let first_path = if matches!(refused, RefusedKeys::All) { known } else { 0 };
        let mut paths = Vec::new();
        for column in BTreeSet::from_iter(columns.iter().copied()).split_off(&first_path) {
            let mut steps =
                Vec::from_iter(keys[column].split(|&byte| byte == b'.').map(PathStep::from));
            let first_key = steps.remove(0).key;
            if steps.is_empty() {
                continue;
            }
            let parent = *column_of_key.entry(first_key.clone()).or_insert(keys.len());
            if parent == keys.len() {
                keys.push(first_key.clone());
            }
            wanted.insert(first_key, parent);
            paths.push(JsonPath { column, parent, steps });
        }
        let was_seen = (0..keys.len()).map(|column| AtomicBool::new(column < known)).collect();
        Self { container, wanted, paths, was_seen, refused }
    }
}
