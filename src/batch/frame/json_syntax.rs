//! Finding the keys and values in a piece of JSON.
//!
//! Text that starts with a value goes in, and may go on after it. Ranges of that text come out, so
//! nothing is built or copied. `jiter` does the parsing.

use std::ops::Range;

use jiter::{Jiter, JiterError, JiterErrorType, JsonErrorType, Peek};

use crate::batch::vocabulary::{Cause, Field, PathStep, Syntax, replace_half_pairs};

/// Why a text does not start with the JSON that was expected.
pub(crate) struct JsonError {
    pub cause: Cause,
    /// How much of the text shows the fault.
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
    let mut visited_end = 0;
    let parsed = parse_leniently(text, |json| {
        parse_members(json, |key, value| {
            // A later try meets the first members again. A number at the end of a short copy may
            // be cut off, and is left to the next try.
            let may_be_cut_off = value.end == json.len() && json.len() < text.len();
            if value.end > visited_end && !may_be_cut_off {
                visited_end = value.end;
                visit(&Field::new(text, key, Syntax::Json).text().unwrap_or_default(), value);
            }
        })
    });
    match parsed {
        Ok(Some(len)) => Ok(len),
        Ok(None) => Err(JsonError { cause: Cause::Json("expected an object".into()), len: 1 }),
        Err(error) => Err(JsonError { cause: cause(&error, text), len: error.index + 1 }),
    }
}

/// Passes the places of each key and its value to `visit`. It returns the length of the object, or
/// `None` if `text` starts with another kind of value.
#[inline]
fn parse_members(
    text: &[u8],
    mut visit: impl FnMut(Range<usize>, Range<usize>),
) -> Result<Option<usize>, JiterError> {
    let mut jiter = parser(text);
    if jiter.peek()? != Peek::Object {
        return Ok(None);
    }
    let mut key_start = jiter.current_index();
    let mut key_len = jiter.next_object_bytes()?.map(<[u8]>::len);
    while let Some(len) = key_len {
        key_start += text[key_start..].iter().take_while(|&&byte| byte != b'"').count();
        let peek = jiter.peek()?;
        let value_start = jiter.current_index();
        jiter.known_skip(peek)?;
        visit(key_start..key_start + len + 2, value_start..jiter.current_index());
        key_start = jiter.current_index();
        key_len = jiter.next_key_bytes()?.map(<[u8]>::len);
    }
    Ok(Some(jiter.current_index()))
}

/// Calls `parse` on the value that starts `text`, as RFC 8259 would have it parsed.
///
/// The RFC allows half a surrogate pair, which is what a reply ends with if it was cut inside an
/// emoji. `jiter` refuses it, and then gets a copy in which each such half is replaced.
#[inline]
fn parse_leniently<T>(
    text: &[u8],
    mut parse: impl FnMut(&[u8]) -> Result<T, JiterError>,
) -> Result<T, JiterError> {
    let mut len = match parse(text) {
        Err(error) if is_about_half_pair(&error) => error.index,
        parsed => return parsed,
    };
    // The text may hold many more values, so the copy grows only until this one fits.
    loop {
        len = text.len().min(2 * len + 64);
        let copy = replace_half_pairs(&text[..len]);
        match parse(&copy) {
            Err(error) if len < text.len() && cause(&error, &copy) == Cause::JsonCutOff => {}
            parsed => return parsed,
        }
    }
}

fn is_about_half_pair(error: &JiterError) -> bool {
    use JsonErrorType::{LoneLeadingSurrogateInHexEscape, UnexpectedEndOfHexEscape};
    matches!(
        error.error_type,
        JiterErrorType::JsonError(LoneLeadingSurrogateInHexEscape | UnexpectedEndOfHexEscape)
    )
}

/// The first key of the object that starts `text`, which is empty if there is no such key. `None`
/// if `text` is too short to tell.
pub(crate) fn first_key(text: &[u8]) -> Option<Vec<u8>> {
    match parser(text).next_object() {
        Ok(Some(key)) => Some(key.into()),
        Err(error) if cause(&error, text) == Cause::JsonCutOff => None,
        Ok(None) | Err(_) => Some(Vec::new()),
    }
}

/// The places of the key and the value of the member that starts `text`.
pub(super) fn member(text: &[u8]) -> Result<[Range<usize>; 2], JsonError> {
    let key = next_value(text, 0)?;
    let is_string = text[key.start] == b'"';
    let colon_at = skip_white_space(text, key.end);
    match text.get(colon_at) {
        Some(b':') if is_string => Ok([key, next_value(text, colon_at + 1)?]),
        None if is_string => Err(JsonError { cause: Cause::JsonCutOff, len: text.len() }),
        _ => Err(JsonError { cause: Cause::Json("expected a key and `:`".into()), len: key.end }),
    }
}

/// The place of the value that follows the offset `from` and any white space.
#[inline]
fn next_value(text: &[u8], from: usize) -> Result<Range<usize>, JsonError> {
    let start = skip_white_space(text, from);
    let rest = &text[start..];
    match parse_leniently(rest, value_len) {
        // A number may go on in the text that has not been read yet.
        Ok(len) if len == rest.len() => {
            Err(JsonError { cause: Cause::JsonCutOff, len: text.len() })
        }
        Ok(len) => Ok(start..start + len),
        Err(error) => Err(JsonError { cause: cause(&error, rest), len: start + error.index + 1 }),
    }
}

/// The first offset from `from` on that holds no white space, or else the end of `text`.
#[inline]
pub(crate) fn skip_white_space(text: &[u8], from: usize) -> usize {
    text.len() - text[from..].trim_ascii_start().len()
}

fn value_len(text: &[u8]) -> Result<usize, JiterError> {
    let mut jiter = parser(text);
    jiter.next_skip()?;
    Ok(jiter.current_index())
}

/// What `error`, which the parser met in `text`, means for a record.
fn cause(error: &JiterError, text: &[u8]) -> Cause {
    match &error.error_type {
        JiterErrorType::JsonError(JsonErrorType::RecursionLimitExceeded) => Cause::JsonDepth,
        JiterErrorType::JsonError(kind) if kind.to_string().starts_with("EOF") => Cause::JsonCutOff,
        // A text that ends in `1.` is blamed for its number, but more digits may be on their way.
        _ if error.index >= text.len() => Cause::JsonCutOff,
        other => Cause::Json(other.to_string()),
    }
}

/// The place of the value that the object or array at `parent` has for a key or an index.
pub(super) fn child(
    text: &[u8],
    parent: Range<usize>,
    step: &PathStep,
) -> Result<Option<Range<usize>>, Cause> {
    let json = &text[parent.clone()];
    let found = if json.starts_with(b"{") {
        only_value(json, &step.key)?
    } else {
        step.index.and_then(|index| element(json, index))
    };
    Ok(found.map(|value| parent.start + value.start..parent.start + value.end))
}

/// The place of the value that `object` has for `key`. It fails if there is more than one.
fn only_value(object: &[u8], key: &[u8]) -> Result<Option<Range<usize>>, Cause> {
    let mut found = None;
    let mut count = 0;
    // The object was parsed once already, as part of its record, so it has no error.
    _ = members(object, |own_key, value| {
        if own_key == key {
            found = Some(value);
            count += 1;
        }
    });
    if count > 1 { Err(Cause::KeyTwice(String::from_utf8_lossy(key).into())) } else { Ok(found) }
}

/// The place of the element of `array` that has this `index`.
fn element(array: &[u8], index: usize) -> Option<Range<usize>> {
    parse_leniently(array, |json| parse_element(json, index)).ok().flatten()
}

fn parse_element(array: &[u8], index: usize) -> Result<Option<Range<usize>>, JiterError> {
    let mut jiter = parser(array);
    let mut next = jiter.next_array()?;
    let mut found = None;
    for _ in 0..=index {
        let Some(peek) = next else { return Ok(None) };
        let start = jiter.current_index();
        jiter.known_skip(peek)?;
        found = Some(start..jiter.current_index());
        // This fails if the element is a number that a short copy of the array has cut off.
        next = jiter.array_step()?;
    }
    Ok(found)
}

/// The keys of the object that starts `text`, as far as it can be read.
pub(crate) fn keys(text: &[u8]) -> Vec<Vec<u8>> {
    let mut keys = Vec::new();
    _ = members(text, |key, _| keys.push(key.to_vec()));
    keys
}
