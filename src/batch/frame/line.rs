//! The kinds of line that hold no board and no moves: blank lines, rules, `end` and counts.
//!
//! A line goes in, without its line end. Sniffing, framing and the search for the end of a block
//! all ask here, so they agree on what is a record.

use std::ops::Range;

/// All that a blank line or a spreadsheet's empty row is made of, besides `""`.
pub(crate) const PADDING: [u8; 6] = *b" \t\r,;|";

/// Whether `line` is blank or an empty row. `""` alone is a missing value, and so a record.
#[inline(always)]
pub(crate) fn is_blank(line: &[u8]) -> bool {
    if line.iter().any(|&byte| is_content(byte)) {
        return false;
    }
    let mut fields = line.split(|byte| PADDING.contains(byte));
    line.trim_ascii() != b"\"\"" && fields.all(|field| matches!(field, b"" | b"\"\""))
}

/// Whether `line` is a rule such as `---+---+---`, which some grids have between their rows.
pub(crate) fn is_rule(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    let is_drawn = line.contains(&b'-') && line.iter().all(|byte| b"-+".contains(byte));
    line.len() >= 3 && is_drawn
}

/// Whether `line` is the judge's `end`, which closes a file of boards.
#[inline(always)]
pub(crate) fn is_end(line: &[u8]) -> bool {
    // Nearly every line is ruled out by its first byte, which spares a search for its content.
    let may_start_end = |&first: &u8| first.eq_ignore_ascii_case(&b'e') || !is_content(first);
    line.first().is_some_and(may_start_end) && content(line).eq_ignore_ascii_case(b"end")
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

/// Where the [`content`] of `line` is.
#[inline]
pub(crate) fn content_range(line: &[u8]) -> Range<usize> {
    let is_content = |&byte: &u8| is_content(byte);
    let start = line.iter().position(is_content).unwrap_or(line.len());
    let end = line.iter().rposition(is_content).map_or(start, |last| last + 1);
    start..end
}

#[inline(always)]
fn is_content(byte: u8) -> bool {
    byte != b'"' && PADDING.iter().all(|&padding| byte != padding)
}
