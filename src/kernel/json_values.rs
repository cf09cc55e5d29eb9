//! Where a JSON value ends.
//!
//! Short strings, whole numbers and lists of those are measured with vectors. Any other value goes
//! to the JSON parser. In a list of digits, each kind of byte allows only some kinds after it:
//!
//! ```text
//! text      [ 5 , ␣ - 1 ] }
//! allowed   1 1 1 1 1 1 0 0      the first byte that is not allowed must be `]`
//! ```

use fearless_simd::{prelude::*, u8x32, u8x64};

use super::masks::equal;
use crate::input::json;

/// The length of the value that starts `text`, if it is of a common kind and ends in `text`.
#[inline(always)]
pub(super) fn short_value_len<S: Simd>(simd: S, text: &[u8; 64]) -> Option<usize> {
    let bytes = u8x32::from_slice(simd, &text[..32]);
    let first = |mask: u64| mask.trailing_zeros() as usize;
    match text[0] {
        b'"' => {
            let is_special = bytes.simd_eq(b'"') | bytes.simd_eq(b'\\') | bytes.simd_lt(0x20);
            let end = first(is_special.to_bitmask() & !1);
            (text.get(end) == Some(&b'"')).then_some(end + 1)
        }
        b'0'..=b'9' => {
            let len = first(!(bytes - b'0').simd_le(9).to_bitmask());
            let is_whole = len <= 18 && !matches!(text[len], b'.' | b'e' | b'E');
            (is_whole && (text[0] != b'0' || len == 1)).then_some(len)
        }
        b'[' => digit_list_len(simd, text),
        _ => None,
    }
}

/// The length of a list such as `[5, 1, 9]` or `[1,-1,0]`, by what may follow each kind of byte.
#[inline(always)]
fn digit_list_len<S: Simd>(simd: S, text: &[u8; 64]) -> Option<usize> {
    let bytes = u8x64::load_array_ref(simd, text);
    let (digits, signs) = ((bytes - b'0').simd_le(9).to_bitmask(), equal(bytes, b'-'));
    let (commas, spaces) = (equal(bytes, b','), equal(bytes, b' '));
    let numbers = digits | signs;
    let good = 1
        | (1 | commas | spaces) << 1 & numbers
        | signs << 1 & digits
        | digits << 1 & commas
        | commas << 1 & spaces;
    let end = good.trailing_ones() as usize;
    let is_closed = text.get(end) == Some(&b']') && (digits | 1) >> (end - 1) & 1 == 1;
    is_closed.then_some(end + 1)
}

/// The length of any value that starts `text`.
#[inline(always)]
pub(super) fn value_len<S: Simd>(simd: S, text: &[u8], may_span_lines: bool) -> Option<usize> {
    match list_len(simd, text) {
        None => parsed_len(text, may_span_lines),
        len => len,
    }
}

/// The length of a list of short values, such as `["X", "O"]` or `[[1, 1], [0, 2]]`.
#[inline(always)]
fn list_len<S: Simd>(simd: S, text: &[u8]) -> Option<usize> {
    let mut rest = text.strip_prefix(b"[")?;
    loop {
        rest = match &rest[short_value_len(simd, rest.first_chunk()?)?..] {
            [b']', after @ ..] => return Some(text.len() - after.len()),
            [b',', b' ', next @ ..] | [b',', next @ ..] => next,
            _ => return None,
        };
    }
}

#[inline(never)]
fn parsed_len(text: &[u8], may_span_lines: bool) -> Option<usize> {
    let mut parser = json::parser(text);
    parser.next_skip().ok()?;
    let value = parser.slice_to_current(0);
    let is_on_its_line =
        may_span_lines || !matches!(value[0], b'[' | b'{') || !value.contains(&b'\n');
    (is_on_its_line && !value[0].is_ascii_whitespace()).then_some(value.len())
}
