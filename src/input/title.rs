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

/// How many columns `line` starts by numbering in order, as pandas does by default.
pub(super) fn numbered_columns(line: &[u8]) -> usize {
    let number = |word| str::from_utf8(word).ok()?.parse::<usize>().ok();
    let run =
        |first| words(line).zip(first..).take_while(|&(word, at)| number(word) == Some(at)).count();
    run(0).max(run(1))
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
    // Dashes that stand apart are more likely cells, and nobody underlines a count.
    let is_drawn = is_ruled && (line.contains(&b'|') || line.windows(2).any(|pair| pair == b"--"))
        || line == b"_________" && !names_board(title);
    line == b"---------" || is_drawn && !is_count(title)
}

/// Whether a line above the first game is a title, and not a game however badly written.
pub(super) fn is_game_title(line: &[u8]) -> bool {
    let text = String::from_utf8_lossy(line);
    let [letters, digits] =
        [char::is_alphabetic, char::is_numeric].map(|kind| text.matches(kind).count());
    match trim_filler(line) {
        [b'0'..=b'9', ..] => false,
        [b'%' | b'@', ..] | [b'#', b' ', ..] => true,
        _ if letters == 0 => digits == 0 && !text.contains('['),
        // One letter among digits is a slip of the finger.
        _ => letters > 1 || digits < 2,
    }
}

fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(|byte| SEPARATORS.contains(byte)).filter(|word| !word.is_empty()).map(bare)
}
