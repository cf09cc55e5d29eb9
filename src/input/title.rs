//! Kinds of line that people put above their records.

use super::{
    fields::{SEPARATORS, bare},
    line::trim_filler,
};

/// Whether `line` is a remark or an ARFF declaration, whatever else it may look like.
pub(super) fn is_comment(line: &[u8]) -> bool {
    match line {
        [b'%', rest @ ..] => rest.contains(&b' '),
        [b'@', rest @ ..] => rest.iter().find(|byte| !byte.is_ascii_alphabetic()) == Some(&b' '),
        _ => line.starts_with(b"# "),
    }
}

/// Whether `line` is a whole number, as judges put above their records.
pub(super) fn is_count(line: &[u8]) -> bool {
    let digits = trim_filler(line);
    matches!(digits, [b'0'] | [b'1'..=b'9', ..]) && digits.iter().all(u8::is_ascii_digit)
}

/// How many columns `line` numbers in order, as pandas does by default; 0 if it does not.
pub(super) fn numbered_columns(line: &[u8]) -> usize {
    let names =
        Vec::from_iter(words(line).map(|word| str::from_utf8(word).ok()?.parse::<u8>().ok()));
    let counts_from =
        |first| (first..=u8::MAX).map(Some).take(names.len()).eq(names.iter().copied());
    if counts_from(0) || counts_from(1) { names.len() } else { 0 }
}

/// Whether `line` has a column named `board`.
pub(super) fn names_board(line: &[u8]) -> bool {
    words(line).any(is_board_name)
}

pub(super) fn is_board_name(field: &[u8]) -> bool {
    bare(field).eq_ignore_ascii_case(b"board")
}

/// Whether `line` could be drawn under `title`, in plain text or in a Markdown table.
pub(super) fn could_underline(line: &[u8], title: &[u8]) -> bool {
    let line = trim_filler(line);
    let is_ruled = line.iter().all(|byte| b"-|+: ".contains(byte));
    // Dashes that stand apart, and underscores under anything but words, are more likely cells.
    is_ruled && (line.contains(&b'|') || line.windows(2).any(|pair| pair == b"--"))
        || line.iter().all(|&byte| byte == b'_') && !is_count(title) && !names_board(title)
}

/// Whether a line above the first game is a title, and not a game however badly written.
pub(super) fn is_game_title(line: &[u8]) -> bool {
    let text = String::from_utf8_lossy(line);
    let starts_with_digit =
        text.chars().find(|c| c.is_alphanumeric()).is_some_and(char::is_numeric);
    let [letters, digits] =
        [char::is_alphabetic, char::is_numeric].map(|kind| text.matches(kind).count());
    let is_empty_list = letters == 0 && text.contains('[');
    is_comment(line) || !(starts_with_digit || is_empty_list || digits >= 2 && letters == 1)
}

fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(|byte| SEPARATORS.contains(byte)).filter(|word| !word.is_empty()).map(bare)
}
