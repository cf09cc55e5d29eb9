//! The keys and values of a JSON object, as ranges of its text.

use std::ops::Range;

use jiter::{Jiter, JiterError, JiterErrorType, JsonErrorType, Peek};

use super::Cause;

const MAX_DEPTH: usize = 128;

/// Why a text starts with no object, and how much of it shows that.
pub(crate) struct JsonError {
    pub cause: Cause,
    pub len: usize,
}

/// A parser that also takes `NaN`, which Python writes.
pub(crate) fn parser(text: &[u8]) -> Jiter<'_> {
    Jiter::new(text).with_allow_inf_nan()
}

/// Passes each key of the object that starts `text` to `visit`, with the place of its value, and
/// returns the object's length.
pub(crate) fn members(
    text: &[u8],
    mut visit: impl FnMut(&[u8], Range<usize>),
) -> Result<usize, JsonError> {
    let mut jiter = parser(text);
    let mut key = Vec::new();
    let mut read = || {
        if jiter.peek()? != Peek::Object {
            return Ok(None);
        }
        let mut next = jiter.known_object()?;
        while let Some(name) = next {
            name.as_bytes().clone_into(&mut key);
            let peek = jiter.peek()?;
            let start = jiter.current_index();
            jiter.known_skip(peek)?;
            visit(&key, start..jiter.current_index());
            next = jiter.next_key()?;
        }
        Ok(Some(jiter.current_index()))
    };
    match read() {
        Ok(Some(len)) => Ok(len),
        Ok(None) => Err(JsonError { cause: Cause::Json("expected an object".into()), len: 1 }),
        Err(error) => Err(JsonError { cause: cause(&error, text), len: error.index + 1 }),
    }
}

/// The first key of the object that starts `text`, which is empty if there is no such key. `None`
/// if `text` is too short to tell.
pub(super) fn first_key(text: &[u8]) -> Option<Vec<u8>> {
    match parser(text).next_object() {
        Err(error) if cause(&error, text) == Cause::JsonCutOff => None,
        key => Some(key.ok().flatten().unwrap_or_default().into()),
    }
}

/// The places of the key and the value of the member that starts `text`.
pub(super) fn member(text: &[u8]) -> Result<[Range<usize>; 2], JsonError> {
    let value_at = |start: usize| {
        let start = text.len() - text[start..].trim_ascii_start().len();
        let mut jiter = parser(&text[start..]);
        match jiter.next_skip() {
            // A number may go on in the text that follows.
            Ok(()) if start + jiter.current_index() == text.len() => {
                Err(JsonError { cause: Cause::JsonCutOff, len: text.len() })
            }
            Ok(()) => Ok(start..start + jiter.current_index()),
            Err(error) => Err(JsonError {
                cause: cause(&error, &text[start..]),
                len: start + error.index + 1,
            }),
        }
    };
    let key = value_at(0)?;
    match (text[key.start], text[key.end..].trim_ascii_start()) {
        (b'"', []) => Err(JsonError { cause: Cause::JsonCutOff, len: text.len() }),
        (b'"', [b':', rest @ ..]) => Ok([key, value_at(text.len() - rest.len())?]),
        _ => Err(JsonError { cause: Cause::Json("expected a key and `:`".into()), len: key.end }),
    }
}

fn cause(error: &JiterError, text: &[u8]) -> Cause {
    match &error.error_type {
        JiterErrorType::JsonError(JsonErrorType::RecursionLimitExceeded) => Cause::JsonDepth,
        JiterErrorType::JsonError(kind) if kind.to_string().starts_with("EOF") => Cause::JsonCutOff,
        // A number such as `1.` is bad only if nothing follows.
        _ if error.index >= text.len() => Cause::JsonCutOff,
        other => Cause::Json(other.to_string()),
    }
}

/// The place of the value that the object or array at `parent` has for a key or an index.
pub(super) fn child(
    text: &[u8],
    parent: Range<usize>,
    key: &[u8],
) -> Result<Option<Range<usize>>, Cause> {
    let (start, text, mut found) = (parent.start, &text[parent], Vec::new());
    _ = members(text, |name, value| found.extend((name == key).then_some(value)));
    found.extend(str::from_utf8(key).ok().and_then(|key| element(text, key.parse().ok()?)));
    match found.len() {
        0 | 1 => Ok(found.pop().map(|value| start + value.start..start + value.end)),
        _ => Err(Cause::KeyTwice(String::from_utf8_lossy(key).into())),
    }
}

fn element(array: &[u8], index: usize) -> Option<Range<usize>> {
    let mut jiter = parser(array);
    let mut peek = jiter.next_array().ok()??;
    for _ in 0..index {
        peek = jiter.known_skip(peek).and_then(|()| jiter.array_step()).ok()??;
    }
    let start = jiter.current_index();
    jiter.known_skip(peek).ok().map(|()| start..jiter.current_index())
}

/// The keys of the object that starts `text`, as far as it can be read.
pub(crate) fn keys(text: &[u8]) -> Vec<Vec<u8>> {
    let mut keys = Vec::new();
    _ = members(text, |key, _| keys.push(key.to_vec()));
    keys
}

/// Whether valid JSON nests deeper than the limit.
pub(crate) fn is_too_deep(json: &[u8]) -> bool {
    let (mut depth, mut is_quoted, mut is_escaped) = (0, false, false);
    json.len() > 2 * MAX_DEPTH
        && json.iter().any(|byte| {
            match byte {
                _ if is_escaped => is_escaped = false,
                b'\\' => is_escaped = true,
                b'"' => is_quoted = !is_quoted,
                b'[' | b'{' if !is_quoted => depth += 1,
                b']' | b'}' if !is_quoted => depth -= 1,
                _ => {}
            }
            depth > MAX_DEPTH
        })
}
