//! Writing one kept field.
//!
//! A field of the input comes in, in CSV or JSON. The same text goes out, quoted and escaped for
//! the format of the output. This is the rule; `verbatim` is a faster way for the fields that it
//! leaves unchanged.

use std::borrow::Cow;

use super::Format;
use crate::batch::{
    frame::swap_line_ends,
    vocabulary::{Field, Syntax},
};

/// A text that JSON cannot hold.
pub(crate) struct NotUtf8;

/// Writes kept fields.
#[derive(Clone, Copy, Debug)]
pub(super) struct FieldWriter {
    pub format: Format,
    /// Whether the delimiter of the input is a comma.
    pub has_commas: bool,
    /// Whether CR and LF were exchanged as the input was read.
    pub has_swapped_line_ends: bool,
}

impl FieldWriter {
    /// Appends `field`, or nothing if it cannot be written.
    #[inline]
    pub fn write(self, field: Field, out: &mut Vec<u8>) -> Result<(), NotUtf8> {
        let raw = field.raw();
        if !self.allows_any_bytes(field.syntax) && !raw.is_ascii() {
            str::from_utf8(raw).map_err(|_| NotUtf8)?;
        }
        match (field.syntax, self.format) {
            (Syntax::Csv, _) => self.write_csv_field(field, out)?,
            (Syntax::Json, Format::Csv) => write_json_as_csv(field, out)?,
            // A key that the record lacks is an empty field.
            (Syntax::Json, Format::Jsonl) if raw.is_empty() => out.extend_from_slice(b"null"),
            (Syntax::Json, Format::Jsonl) => out.extend_from_slice(&on_one_line(raw)),
        }
        Ok(())
    }

    /// CSV can pass on text in any encoding, but JSON holds only UTF-8.
    #[inline(always)]
    pub fn allows_any_bytes(self, input: Syntax) -> bool {
        input == Syntax::Csv && self.format == Format::Csv
    }

    #[inline(always)]
    fn write_csv_field(self, field: Field, out: &mut Vec<u8>) -> Result<(), NotUtf8> {
        let mut text = field.text().ok_or(NotUtf8)?;
        if self.has_swapped_line_ends {
            swap_line_ends(text.to_mut());
        }
        match self.format {
            Format::Csv => write_csv_text(&text, out),
            Format::Jsonl => write_json_text(&String::from_utf8_lossy(&text), out),
        }
        Ok(())
    }
}

/// A string becomes its text, `null` nothing, and any other value stays JSON.
#[inline(always)]
fn write_json_as_csv(field: Field, out: &mut Vec<u8>) -> Result<(), NotUtf8> {
    match field.raw() {
        b"" | b"null" => {}
        [b'"', ..] => write_csv_text(&defused(field.text().ok_or(NotUtf8)?), out),
        json => write_csv_text(&on_one_line(json), out),
    }
    Ok(())
}

/// `json` without its line ends. In JSON a line end can only stand outside of strings, where white
/// space means nothing.
fn on_one_line(json: &[u8]) -> Cow<'_, [u8]> {
    match memchr::memchr2(b'\n', b'\r', json) {
        Some(_) => json
            .split(|byte| b"\n\r".contains(byte))
            .flat_map(<[u8]>::trim_ascii)
            .copied()
            .collect(),
        None => json.into(),
    }
}

/// Whether a spreadsheet would run `text`.
#[inline(always)]
pub(super) fn starts_formula(text: &[u8]) -> bool {
    matches!(text, [b'=' | b'+' | b'-' | b'@' | b'\t' | b'\r', ..])
}

/// A JSON string as text that stays text in a spreadsheet.
pub(super) fn defused(mut text: Cow<[u8]>) -> Cow<[u8]> {
    if starts_formula(&text) {
        text.to_mut().insert(0, b'\'');
    }
    text
}

/// Appends `text` as a CSV field, with quotes only if it needs them.
pub(super) fn write_csv_text(text: &[u8], out: &mut Vec<u8>) {
    if !text.iter().any(|byte| NEED_QUOTES.contains(byte)) {
        return out.extend_from_slice(text);
    }
    out.push(b'"');
    // Each quote ends one part and starts the next, and so is doubled.
    let mut start = 0;
    for quote in memchr::memchr_iter(b'"', text) {
        out.extend_from_slice(&text[start..=quote]);
        start = quote;
    }
    out.extend_from_slice(&text[start..]);
    out.push(b'"');
}

/// The bytes that a CSV field can hold only between quotes.
pub(super) const NEED_QUOTES: [u8; 4] = *b",\"\r\n";

/// Appends `text` as a JSON string.
pub(super) fn write_json_text(text: &str, out: &mut Vec<u8>) {
    serde_json::to_writer(out, text).expect("a vector takes any string");
}
