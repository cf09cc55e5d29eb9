//! Records in JSON: an object on each line, the objects of one array, or the members of one object.

use std::{
    collections::BTreeSet,
    ops::Range,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use foldhash::HashMap;

use super::{
    Frame, Framed, Framer,
    cursor::Cursor,
    json_syntax::{JsonError, child, member, members},
};
use crate::input::vocabulary::{
    Cause, ColumnName, Fault, Framing, JsonContainer, JsonFraming, JsonPath, PathStep, RefusedKeys,
    Schema, numbered,
};

impl JsonPath {
    /// Its value in `text`, where that of its `parent` is.
    pub fn follow(&self, text: &[u8], parent: Range<usize>) -> Result<Option<Range<usize>>, Cause> {
        let step = |parent: Option<_>, step| parent.map_or(Ok(None), |at| child(text, at, step));
        self.steps.iter().try_fold(Some(parent), step)
    }
}

/// What has been read of the array or the keyed object.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum JsonStage {
    #[default]
    Nothing,
    ARecord,
    Closed,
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

    /// Each key that is read, with its column.
    pub fn wanted(&self) -> impl Iterator<Item = (&[u8], usize)> {
        self.wanted.iter().map(|(key, &column)| (&key[..], column))
    }

    pub fn was_seen(&self, column: usize) -> bool {
        self.was_seen[column].load(Relaxed)
    }

    #[inline]
    pub fn refuses(&self, key: &[u8]) -> bool {
        match &self.refused {
            RefusedKeys::None => false,
            RefusedKeys::All => true,
            RefusedKeys::Numbered(stem) => numbered(key).is_some_and(|(own, _)| own == stem),
        }
    }

    /// Fills `fields` from the record at `start`, and returns its end and what is wrong with it.
    #[inline]
    fn read(
        &self,
        text: &[u8],
        start: usize,
        fields: &mut Vec<Range<usize>>,
    ) -> Result<(usize, Option<Fault>), JsonError> {
        fields.resize(self.was_seen.len(), start..start);
        let in_block = |part: Range<usize>| start + part.start..start + part.end;
        let mut defect = None;
        let mut blame = |cause| _ = defect.get_or_insert_with(|| Fault::new(cause, start));
        let end = if self.container == JsonContainer::Keyed {
            [fields[0], fields[1]] = member(&text[start..])?.map(in_block);
            fields[1].end
        } else {
            start
                + members(&text[start..], |key, value| {
                    let name = || String::from_utf8_lossy(key).into();
                    match self.wanted.get(key) {
                        Some(&column) if fields[column].is_empty() => {
                            fields[column] = in_block(value)
                        }
                        Some(_) => blame(Cause::KeyTwice(name())),
                        None if self.refuses(key) => blame(Cause::NewKey(name())),
                        None => {}
                    }
                })?
        };
        for path in &self.paths {
            // A key that is spelled like the path goes before it.
            if !fields[path.column].is_empty() {
                continue;
            }
            match path.follow(text, fields[path.parent].clone()) {
                Ok(Some(found)) => fields[path.column] = found,
                Ok(None) => {}
                Err(cause) => blame(cause),
            }
        }
        for (was_seen, field) in self.was_seen.iter().zip(fields) {
            if !was_seen.load(Relaxed) && field.start < field.end {
                was_seen.store(true, Relaxed);
            }
        }
        Ok((end, defect))
    }
}

impl Framer<'_> {
    pub(super) fn next_object(&mut self, json: &JsonFraming, cursor: &mut Cursor) -> Framed {
        if json.container != JsonContainer::Lines {
            return self.next_element(json, cursor);
        }
        let Some(span) = self.first_line(cursor, |line| line.trim_ascii().is_empty())? else {
            return Ok(None);
        };
        let line = &cursor.text[..span.end];
        let bad = |cause| Some(Fault::new(cause, span.start));
        let defect = match json.read(line, span.start, &mut self.fields) {
            Ok((end, defect)) if line[end..].trim_ascii().is_empty() => defect,
            // More objects on the line would be records without an answer.
            Ok((end, _)) if line[end..].contains(&b'{') => {
                return Err(Fault::fatal(Cause::Json("a line may hold one object".into()), end));
            }
            Ok(_) => bad(Cause::Json("text follows the object".into())),
            Err(error) => bad(error.cause),
        };
        Ok(Some(Frame { defect, span, count: None }))
    }

    fn next_element(&mut self, json: &JsonFraming, cursor: &mut Cursor) -> Framed {
        let text = cursor.text;
        let skip_space = |at: usize| text.len() - text[at..].trim_ascii_start().len();
        let bad = |what: &str, at: usize| {
            Err(Fault::fatal(Cause::Json(what.into()), at).within(at..at + 1))
        };
        let mark = skip_space(cursor.at);
        let (start, stage) = (skip_space(text.len().min(mark + 1)), self.state.array);
        let [open, close] = if json.container == JsonContainer::Array { b"[]" } else { b"{}" };
        let closing = match (stage, text.get(mark)) {
            (_, None) => return Ok(None),
            (JsonStage::Nothing, first) if first == Some(open) => {
                (text.get(start) == Some(close)).then_some(start)
            }
            (JsonStage::ARecord, next) if next == Some(close) => Some(mark),
            (JsonStage::ARecord, Some(b',')) => None,
            (JsonStage::Closed, _) => return bad("text follows the closing bracket", mark),
            _ => return bad("expected `,` or the closing bracket", mark),
        };
        if let Some(closing) = closing {
            cursor.move_to(closing + 1);
            self.state.array = JsonStage::Closed;
            return self.next_element(json, cursor);
        }
        let (end, defect) = json.read(text, start, &mut self.fields).map_err(
            |JsonError { cause, len }| match cause {
                Cause::JsonCutOff if start == text.len() => {
                    Fault::cut_off(cause, mark).within(mark..mark)
                }
                Cause::JsonCutOff => Fault::cut_off(cause, start).within(start..text.len()),
                _ => Fault::fatal(cause, start).within(start..text.len().min(start + len)),
            },
        )?;
        cursor.move_to(end);
        self.state.array = JsonStage::ARecord;
        Ok(Some(Frame { span: start..end, defect, count: None }))
    }
}

impl Schema {
    /// Fails, once all of a JSON file has been read, if a kept key was in none of its records.
    pub fn check_kept_keys(&self) -> Result<(), Cause> {
        let Framing::Json(json) = &self.framing else { return Ok(()) };
        let unseen = self.kept.iter().find(|&&column| !json.was_seen(column));
        unseen.map_or(Ok(()), |&at| {
            Err(Cause::KeyNowhere(String::from_utf8_lossy(&self.names[at]).into()))
        })
    }
}
