//! The keys and values of a JSON object, as ranges of its text.

use std::ops::Range;

use jiter::{Jiter, JiterError, JiterErrorType, JsonErrorType, Peek};

use super::{Cause, Field, Syntax};

/// Why a text starts with no object, and how much of it shows that.
pub(crate) struct JsonError {
    pub cause: Cause,
    pub len: usize,
}

/// A parser that also takes `NaN`, which Python writes.
fn parser(text: &[u8]) -> Jiter<'_> {
    Jiter::new(text).with_allow_inf_nan()
}

/// Passes each key of the object that starts `text` to `visit`, with the place of its value, and
/// returns the object's length.
pub(crate) fn members(
    text: &[u8],
    mut visit: impl FnMut(&[u8], Range<usize>),
) -> Result<usize, JsonError> {
    let mut jiter = parser(text);
    let mut read = || {
        if jiter.peek()? != Peek::Object {
            return Ok(None);
        }
        let mut key_start = jiter.current_index();
        let mut next = jiter.next_object_bytes()?.map(<[u8]>::len);
        while let Some(len) = next {
            key_start += text[key_start..].iter().take_while(|&&byte| byte != b'"').count();
            let peek = jiter.peek()?;
            let start = jiter.current_index();
            jiter.known_skip(peek)?;
            let key = Field::new(text, key_start..key_start + len + 2, Syntax::Json);
            visit(&key.text().unwrap_or_default(), start..jiter.current_index());
            key_start = jiter.current_index();
            next = jiter.next_key_bytes()?.map(<[u8]>::len);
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

/// One step of a path such as `a.b.0`: a key, which may also be an index.
#[derive(Debug)]
pub(crate) struct Step {
    pub key: Vec<u8>,
    pub index: Option<usize>,
}

impl From<&[u8]> for Step {
    fn from(key: &[u8]) -> Self {
        Self { key: key.into(), index: str::from_utf8(key).ok().and_then(|key| key.parse().ok()) }
    }
}

/// The place of the value that the object or array at `parent` has for a key or an index.
pub(super) fn child(
    text: &[u8],
    parent: Range<usize>,
    Step { key, index }: &Step,
) -> Result<Option<Range<usize>>, Cause> {
    let (start, text) = (parent.start, &text[parent]);
    let (mut found, mut is_twice) = (index.and_then(|index| element(text, index)), false);
    if text.starts_with(b"{") {
        _ = members(text, |name, value| is_twice |= name == key && found.replace(value).is_some());
    }
    if is_twice {
        return Err(Cause::KeyTwice(String::from_utf8_lossy(key).into()));
    }
    Ok(found.map(|value| start + value.start..start + value.end))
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
