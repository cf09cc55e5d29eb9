//! A field of the input, written unchanged in the format of the output.

use std::borrow::Cow;

use super::Format;
use crate::input::{Field, Syntax, swap_line_ends};

/// A text that JSON cannot hold.
pub(crate) struct NotUtf8;

/// How to write kept fields.
#[derive(Clone, Copy, Debug)]
pub(super) struct Keeper {
    pub format: Format,
    /// Whether commas part the fields of the input.
    pub has_commas: bool,
    /// Whether CR and LF were exchanged as the input was read.
    pub has_swapped_line_ends: bool,
}

impl Keeper {
    /// Appends each field after its prefix, or nothing if one cannot be written.
    pub fn write_all<'a>(
        self,
        prefixes: &[Box<[u8]>],
        fields: impl Iterator<Item = Field<'a>>,
        out: &mut Vec<u8>,
    ) -> Result<(), NotUtf8> {
        let start = out.len();
        let written = prefixes.iter().zip(fields).try_for_each(|(prefix, field)| {
            out.extend_from_slice(prefix);
            self.write(field, out)
        });
        written.inspect_err(|_| out.truncate(start))
    }

    pub fn write(self, field: Field, out: &mut Vec<u8>) -> Result<(), NotUtf8> {
        let mut text = field.text().ok_or(NotUtf8)?;
        let is_string = field.raw().starts_with(b"\"");
        match field.syntax {
            Syntax::Csv if self.has_swapped_line_ends => swap_line_ends(text.to_mut()),
            Syntax::Csv => {}
            Syntax::Json if self.format == Format::Csv && is_string => {
                str::from_utf8(&text).map_err(|_| NotUtf8)?;
                write_csv_text(&defused(text.into_owned()), out);
                return Ok(());
            }
            Syntax::Json => {
                let raw = str::from_utf8(field.raw()).map_err(|_| NotUtf8)?;
                // A line end can only stand outside of strings, where space means nothing.
                let json = match raw.contains(['\n', '\r']) {
                    true => Cow::from_iter(raw.split(['\n', '\r']).map(str::trim_ascii)),
                    false => Cow::from(raw),
                };
                match (&json[..], self.format) {
                    ("" | "null", Format::Csv) => {}
                    (_, Format::Csv) => write_csv_text(json.as_bytes(), out),
                    ("", Format::Jsonl) => out.extend_from_slice(b"null"),
                    (_, Format::Jsonl) => out.extend(json.bytes()),
                }
                return Ok(());
            }
        }
        match self.format {
            Format::Csv => write_csv_text(&text, out),
            Format::Jsonl => write_json_text(str::from_utf8(&text).map_err(|_| NotUtf8)?, out),
        }
        Ok(())
    }
}

/// Whether a spreadsheet would run `text`.
#[inline(always)]
pub(super) fn starts_formula(text: &[u8]) -> bool {
    matches!(text, [b'=' | b'+' | b'-' | b'@' | b'\t' | b'\r', ..])
}

/// A JSON string as text that stays text in a spreadsheet.
pub(super) fn defused(mut text: Vec<u8>) -> Vec<u8> {
    if starts_formula(&text) {
        text.insert(0, b'\'');
    }
    text
}

pub(super) fn write_csv_text(text: &[u8], out: &mut Vec<u8>) {
    if !text.iter().any(|byte| matches!(byte, b',' | b'"' | b'\r' | b'\n')) {
        return out.extend_from_slice(text);
    }
    let start = out.len();
    out.resize(start + 2 * text.len() + 1, b'"');
    let (_, _, written) = csv_core::quote(text, &mut out[start + 1..], b'"', b'"', true);
    out.truncate(start + 1 + written);
    out.push(b'"');
}

pub(super) fn write_json_text(text: &str, out: &mut Vec<u8>) {
    serde_json::to_writer(out, text).expect("a vector takes any string");
}
