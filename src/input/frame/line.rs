//! The kinds of line that hold no record, as every framing sees them.

use std::ops::Range;

/// All that a blank line or a spreadsheet's empty row is made of, besides `""`.
pub(crate) const PADDING: [u8; 6] = *b" \t\r,;|";

/// A blank line or an empty row. `""` alone is a missing value, and so a record.
#[inline(always)]
pub(crate) fn is_blank(line: &[u8]) -> bool {
    line.iter().all(|&byte| !is_content(byte))
        && line.trim_ascii() != b"\"\""
        && line.split(|byte| PADDING.contains(byte)).all(|field| matches!(field, b"" | b"\"\""))
}

/// A line such as `---+---+---`, which some grids have between their rows.
pub(crate) fn is_rule(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    line.len() >= 3 && line.contains(&b'-') && line.iter().all(|byte| b"-+".contains(byte))
}

/// The judge's line `end`, which closes a file of boards.
#[inline(always)]
pub(crate) fn is_end(line: &[u8]) -> bool {
    line.first().is_some_and(|&first| first | 0x20 == b'e' || !is_content(first))
        && content(line).eq_ignore_ascii_case(b"end")
}

/// The count that starts a game in the judge's format.
#[inline]
pub(crate) fn count_of_moves(line: &[u8]) -> Option<usize> {
    match content(line) {
        [digit @ b'0'..=b'9'] => Some(usize::from(digit - b'0')),
        _ => None,
    }
}

/// A line without the quotes and empty fields that a spreadsheet puts around it.
#[inline]
pub(crate) fn content(line: &[u8]) -> &[u8] {
    &line[content_range(line)]
}

#[inline]
pub(crate) fn content_range(line: &[u8]) -> Range<usize> {
    let is_content = |&byte: &u8| is_content(byte);
    let start = line.iter().position(is_content).unwrap_or(line.len());
    start..line.iter().rposition(is_content).map_or(start, |last| last + 1)
}

#[inline(always)]
fn is_content(byte: u8) -> bool {
    byte != b'"' && PADDING.iter().all(|&padding| byte != padding)
}
