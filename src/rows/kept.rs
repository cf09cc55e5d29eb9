//! A field of the input, written unchanged in the format of the output.

use super::{Format, ready::append};
use crate::input::{Field, Syntax, swap_line_ends};

/// A text that JSON cannot hold.
pub(crate) struct NotUtf8;

/// The most bytes that are checked and copied in one piece.
const SHORT: usize = 32;

/// How to write kept fields.
#[derive(Clone, Copy, Debug)]
pub(super) struct Keeper {
    pub format: Format,
    /// Whether CR and LF were exchanged as the input was read.
    pub has_swapped_line_ends: bool,
}

impl Keeper {
    #[inline(always)]
    pub fn write(self, field: Field, out: &mut Vec<u8>) -> Result<(), NotUtf8> {
        let Field { onward, len, syntax } = field;
        let is_string = syntax == Syntax::Json && len >= 2 && onward[0] == b'"';
        let (text, text_len) = if is_string { (&onward[1..], len - 2) } else { (onward, len) };
        let Some(short) = text.first_chunk().filter(|short| is_plain(short, text_len)) else {
            return self.write_slowly(field, out);
        };
        match (syntax, self.format) {
            (Syntax::Csv, Format::Csv) => append::<SHORT>(text, text_len, out),
            (Syntax::Csv, Format::Jsonl) => {
                out.push(b'"');
                append::<SHORT>(text, text_len, out);
                out.push(b'"');
            }
            (Syntax::Json, Format::Jsonl) if len > 0 => append::<SHORT>(onward, len, out),
            (Syntax::Json, Format::Csv) if is_string && !starts_formula(short) => {
                append::<SHORT>(text, text_len, out);
            }
            (Syntax::Json, Format::Csv) if !is_string && short[0] != b'n' => {
                append::<SHORT>(text, text_len, out);
            }
            _ => return self.write_slowly(field, out),
        }
        Ok(())
    }

    #[inline(never)]
    fn write_slowly(self, field: Field, out: &mut Vec<u8>) -> Result<(), NotUtf8> {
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
                let json = String::from_iter(raw.split(['\n', '\r']).map(str::trim_ascii));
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

/// Whether the first `len` bytes stand for themselves in both formats.
#[inline(always)]
fn is_plain(bytes: &[u8; SHORT], len: usize) -> bool {
    let mut has_special = false;
    for (at, &byte) in (0u8..).zip(bytes) {
        let is_special =
            (byte.cast_signed() < 0x20) | (byte == b'"') | (byte == b',') | (byte == b'\\');
        has_special |= is_special & (at < len as u8);
    }
    len <= SHORT && !has_special
}

/// Whether a spreadsheet would run `text`.
#[inline(always)]
fn starts_formula(text: &[u8]) -> bool {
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
