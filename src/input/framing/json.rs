//! Records in JSON: an object on each line, the objects of one array, or the members of one object.

use std::{
    collections::HashMap,
    ops::Range,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use super::{Frame, Framed, Framer};
use crate::input::{
    Cause, Cursor, Fault,
    json::{JsonError, child, is_too_deep, member, members},
    selector::numbered,
};

#[derive(Debug)]
pub(crate) struct Json {
    pub container: Container,
    /// The key of each column.
    keys: Vec<Vec<u8>>,
    columns: HashMap<Vec<u8>, usize>,
    /// The columns whose key may be a path, such as `game.moves`.
    pub paths: Vec<usize>,
    /// For each of the last columns, which the first record lacks, whether another has had it.
    was_seen: Vec<AtomicBool>,
    /// Whether a key that has no column is an error.
    is_strict: bool,
    /// If the value is in keys such as `m1` and `m2`, their stem. Another such key is an error.
    pub stem: Option<Vec<u8>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Container {
    Lines,
    Array,
    /// One object whose keys are boards. Each member is a record of two columns.
    Keyed,
}

/// What has been read of the array or the keyed object.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Stage {
    #[default]
    Nothing,
    ARecord,
    Closed,
}

impl Json {
    /// The first record has the first `known` of the `keys`. The others were asked for.
    pub fn new(container: Container, keys: &[Vec<u8>], known: usize, is_strict: bool) -> Self {
        let columns = keys.iter().cloned().zip(0..).collect();
        let paths = (known..keys.len()).filter(|&column| keys[column].contains(&b'.')).collect();
        let was_seen = keys[known..].iter().map(|_| AtomicBool::new(false)).collect();
        Self { container, keys: keys.to_vec(), columns, paths, was_seen, is_strict, stem: None }
    }

    pub fn was_seen(&self, column: usize) -> bool {
        let known = self.keys.len() - self.was_seen.len();
        column < known || self.was_seen[column - known].load(Relaxed)
    }

    pub fn column(&self, key: &[u8]) -> Option<usize> {
        self.columns.get(key).copied()
    }

    /// Fills `fields` from the object at `start`, and returns its end and what is wrong with it.
    fn read(
        &self,
        text: &[u8],
        start: usize,
        fields: &mut Vec<Range<usize>>,
    ) -> Result<(usize, Option<Cause>), JsonError> {
        fields.resize(self.keys.len(), start..start);
        if self.container == Container::Keyed {
            return self.read_member(text, start, fields);
        }
        let (mut next, mut defect) = (0, None);
        let len = members(&text[start..], |key, value| {
            // Most records have the keys of the first, in its order.
            let is_next = self.keys.get(next).is_some_and(|expected| expected == key);
            let name = || String::from_utf8_lossy(key).into();
            match if is_next { Some(next) } else { self.column(key) } {
                Some(column) if fields[column].is_empty() => {
                    (fields[column], next) = (start + value.start..start + value.end, column + 1);
                }
                Some(_) => _ = defect.get_or_insert_with(|| Cause::KeyTwice(name())),
                None if self.is_strict
                    || self.stem.is_some()
                        && self.stem.as_deref() == numbered(key).map(|name| name.0) =>
                {
                    _ = defect.get_or_insert_with(|| Cause::NewKey(name()))
                }
                None => {}
            }
        })?;
        let object = start..start + len;
        if is_too_deep(&text[object.clone()]) {
            return Err(JsonError { cause: Cause::JsonDepth, len });
        }
        let lost = self.follow_paths(text, fields, |key| child(text, object.clone(), key)).err();
        Ok((object.end, defect.or(lost)))
    }

    fn read_member(
        &self,
        text: &[u8],
        start: usize,
        fields: &mut [Range<usize>],
    ) -> Result<(usize, Option<Cause>), JsonError> {
        let [key, value] = member(&text[start..])?.map(|part| start + part.start..start + part.end);
        (fields[0], fields[1]) = (key, value.clone());
        let lost =
            self.follow_paths(text, fields, |key| Ok((key == b"value").then(|| value.clone())));
        Ok((value.end, lost.err()))
    }

    /// Fills the fields that are named by paths. `top` finds the first step of each.
    fn follow_paths(
        &self,
        text: &[u8],
        fields: &mut [Range<usize>],
        top: impl Fn(&[u8]) -> Result<Option<Range<usize>>, Cause>,
    ) -> Result<(), Cause> {
        for &column in &self.paths {
            let mut path = self.keys[column].split(|&byte| byte == b'.');
            let first = top(path.next().unwrap_or_default())?;
            let step = |parent: Option<_>, key| parent.map_or(Ok(None), |at| child(text, at, key));
            if let Some(found) = path.try_fold(first, step)?.filter(|_| fields[column].is_empty()) {
                fields[column] = found;
            }
        }
        for (was_seen, field) in self.was_seen.iter().rev().zip(fields.iter().rev()) {
            if !field.is_empty() && !was_seen.load(Relaxed) {
                was_seen.store(true, Relaxed);
            }
        }
        Ok(())
    }
}

impl Framer<'_> {
    pub(super) fn next_object(&mut self, json: &Json, cursor: &mut Cursor) -> Framed {
        if json.container != Container::Lines {
            return self.next_element(json, cursor);
        }
        let Some(span) = self.first_line(cursor, |line| line.trim_ascii().is_empty())? else {
            return Ok(None);
        };
        let line = &cursor.text[..span.end];
        let cause = match json.read(line, span.start, &mut self.fields) {
            Ok((end, defect)) if line[end..].trim_ascii().is_empty() => defect,
            // More objects on the line would be records without an answer.
            Ok((end, _)) if line[end..].contains(&b'{') => {
                return Err(Fault::fatal(Cause::Json("a line may hold one object".into()), end));
            }
            Ok(_) => Some(Cause::Json("text follows the object".into())),
            Err(error) => Some(error.cause),
        };
        Ok(Some(Frame {
            defect: cause.map(|cause| Fault::new(cause, span.start)),
            span,
            count: None,
        }))
    }

    fn next_element(&mut self, json: &Json, cursor: &mut Cursor) -> Framed {
        let text = cursor.text;
        let skip_space = |at: usize| text.len() - text[at..].trim_ascii_start().len();
        let bad =
            |what: &str, at: usize| Err(Fault::fatal(Cause::Json(what.into()), at).up_to(at + 1));
        let mark = skip_space(cursor.at);
        let (start, stage) = (skip_space(text.len().min(mark + 1)), self.state.array);
        let [open, close] = if json.container == Container::Array { b"[]" } else { b"{}" };
        let closing = match (stage, text.get(mark)) {
            (_, None) => return Ok(None),
            (Stage::Nothing, first) if first == Some(open) => {
                (text.get(start) == Some(close)).then_some(start)
            }
            (Stage::ARecord, next) if next == Some(close) => Some(mark),
            (Stage::ARecord, Some(b',')) => None,
            (Stage::Closed, _) => return bad("text follows the closing bracket", mark),
            _ => return bad("expected `,` or the closing bracket", mark),
        };
        if let Some(closing) = closing {
            cursor.move_to(closing + 1);
            self.state.array = Stage::Closed;
            return self.next_element(json, cursor);
        }
        let (end, defect) = json.read(text, start, &mut self.fields).map_err(
            |JsonError { cause, len }| match cause {
                Cause::JsonCutOff if start == text.len() => Fault::cut_off(cause, mark).up_to(mark),
                Cause::JsonCutOff => Fault::cut_off(cause, start).up_to(text.len()),
                _ => Fault::fatal(cause, start).up_to(start + len),
            },
        )?;
        cursor.move_to(end);
        self.state.array = Stage::ARecord;
        let defect = defect.map(|cause| Fault::new(cause, start));
        Ok(Some(Frame { span: start..end, defect, count: None }))
    }
}
