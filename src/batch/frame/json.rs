//! Framing JSON: an object on each line, the objects of one array, or the members of one object.
//!
//! Text goes in. Each record comes out with a field for each column of the schema, in which a key
//! that the record lacks is an empty range. Bad JSON spoils only its line if each line is a record.
//! Anywhere else it is fatal.

use std::{ops::Range, sync::atomic::Ordering::Relaxed};

use super::{
    Frame, Framer, NextFrame,
    cursor::Cursor,
    json_syntax::{JsonError, child, member, members, skip_white_space},
};
use crate::batch::vocabulary::{
    Cause, Fault, Framing, JsonContainer, JsonFraming, JsonPath, Schema,
};

/// How much has been read of the array or the keyed object that holds the records.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum JsonStage {
    /// The opening bracket comes next.
    #[default]
    Nothing,
    /// A comma or the closing bracket comes next.
    ARecord,
    /// Only white space may follow.
    Closed,
}

impl Framer<'_> {
    pub(super) fn next_object(&mut self, json: &JsonFraming, cursor: &mut Cursor) -> NextFrame {
        match json.container {
            JsonContainer::Lines => self.next_json_line(json, cursor),
            JsonContainer::Array | JsonContainer::Keyed => self.next_element(json, cursor),
        }
    }

    #[inline]
    fn next_json_line(&mut self, json: &JsonFraming, cursor: &mut Cursor) -> NextFrame {
        let is_empty = |line: &[u8]| line.trim_ascii().is_empty();
        let Some(span) = self.first_line(cursor, is_empty)? else { return Ok(None) };
        let text = &cursor.text[..span.end];
        let defect = match json.read(text, span.start, &mut self.fields) {
            Ok(frame) if is_empty(&text[frame.span.end..]) => frame.defect,
            // More objects on the line would be records without an answer.
            Ok(frame) if text[frame.span.end..].contains(&b'{') => {
                let cause = Cause::Json("a line may hold one object".into());
                return Err(Fault::fatal(cause, frame.span.end));
            }
            Ok(_) => Some(Fault::new(Cause::Json("text follows the object".into()), span.start)),
            Err(error) => Some(Fault::new(error.cause, span.start)),
        };
        Ok(Some(Frame { span, defect, count: None }))
    }

    /// Frames the next object of an array, or the next member of a keyed object.
    fn next_element(&mut self, json: &JsonFraming, cursor: &mut Cursor) -> NextFrame {
        let text = cursor.text;
        // The separator is the bracket or the comma before the element.
        let separator_at = skip_white_space(text, cursor.at);
        let Some(separator) = text.get(separator_at) else { return Ok(None) };
        let start = skip_white_space(text, separator_at + 1);
        let bad_separator = |message: &str| {
            let fault = Fault::fatal(Cause::Json(message.into()), separator_at);
            Err(fault.within(separator_at..separator_at + 1))
        };
        let [open, close] = if json.container == JsonContainer::Array { b"[]" } else { b"{}" };
        let closing_at = match self.state.array {
            JsonStage::Nothing if separator == open && text.get(start) == Some(close) => {
                Some(start)
            }
            JsonStage::Nothing if separator == open => None,
            JsonStage::ARecord if separator == close => Some(separator_at),
            JsonStage::ARecord if *separator == b',' => None,
            JsonStage::Closed => return bad_separator("text follows the closing bracket"),
            _ => return bad_separator("expected `,` or the closing bracket"),
        };
        if let Some(closing_at) = closing_at {
            cursor.move_to(closing_at + 1);
            self.state.array = JsonStage::Closed;
            // No element follows, but any other text has to be reported.
            return self.next_element(json, cursor);
        }
        let frame = match json.read(text, start, &mut self.fields) {
            Ok(frame) => frame,
            Err(JsonError { cause: cause @ Cause::JsonCutOff, .. }) => {
                let quoted =
                    if start < text.len() { start..text.len() } else { separator_at..separator_at };
                return Err(Fault::cut_off(cause, quoted.start).within(quoted));
            }
            Err(JsonError { cause, len }) => {
                return Err(Fault::fatal(cause, start).within(start..text.len().min(start + len)));
            }
        };
        cursor.move_to(frame.span.end);
        self.state.array = JsonStage::ARecord;
        Ok(Some(frame))
    }
}

impl JsonFraming {
    /// Fills `fields` from the record at `start`. A record that is good JSON may still have a
    /// defect, such as a key that is there twice.
    #[inline]
    fn read(
        &self,
        text: &[u8],
        start: usize,
        fields: &mut Vec<Range<usize>>,
    ) -> Result<Frame, JsonError> {
        let column_count = self.was_seen.len();
        fields.resize(column_count, start..start);
        let in_block = |part: Range<usize>| start + part.start..start + part.end;
        let mut defect = None;
        let mut blame = |cause| {
            defect.get_or_insert_with(|| Fault::new(cause, start));
        };
        let len = if self.container == JsonContainer::Keyed {
            let [key, value] = member(&text[start..])?;
            let len = value.end;
            fields[0] = in_block(key);
            fields[1] = in_block(value);
            len
        } else {
            members(&text[start..], |key, value| {
                let name = || String::from_utf8_lossy(key).into();
                match self.wanted.get(key) {
                    Some(&column) if fields[column].is_empty() => fields[column] = in_block(value),
                    Some(_) => blame(Cause::KeyTwice(name())),
                    None if self.refuses(key) => blame(Cause::NewKey(name())),
                    None => {}
                }
            })?
        };
        for path in &self.paths {
            // A key that is spelled `a.b` wins over the path from `a` to `b`.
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
            // A store for every record would make the threads fight over the flag's cache line.
            if !was_seen.load(Relaxed) && field.start < field.end {
                was_seen.store(true, Relaxed);
            }
        }
        Ok(Frame { span: start..start + len, defect, count: None })
    }
}

impl JsonPath {
    /// Where in `text` the path leads, from the value of its first key, which is at `parent`.
    pub fn follow(&self, text: &[u8], parent: Range<usize>) -> Result<Option<Range<usize>>, Cause> {
        let mut value = parent;
        for step in &self.steps {
            let Some(inner) = child(text, value, step)? else { return Ok(None) };
            value = inner;
        }
        Ok(Some(value))
    }
}

impl Schema {
    /// Fails if a kept key was in no record of a JSON file, all of which has been framed.
    pub fn check_kept_keys(&self) -> Result<(), Cause> {
        let Framing::Json(json) = &self.framing else { return Ok(()) };
        match self.kept.iter().find(|&&column| !json.was_seen(column)) {
            Some(&column) => {
                Err(Cause::KeyNowhere(String::from_utf8_lossy(&self.names[column]).into()))
            }
            None => Ok(()),
        }
    }
}
