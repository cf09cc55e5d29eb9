//! What a single word can be: a number, a missing value, or a run of characters.

/// The value of a decimal number such as `1`, `+1`, `1.` or `1.000e+00`.
///
/// Digits with a leading zero are no number, as `001` is a row of three cells.
#[inline]
pub(crate) fn number(word: &[u8]) -> Option<f64> {
    match word.strip_prefix(b"-").or(word.strip_prefix(b"+")).unwrap_or(word) {
        [b'0', b'0'..=b'9', ..] => None,
        [b'0'..=b'9', ..] => str::from_utf8(word).ok()?.parse().ok(),
        _ => None,
    }
}

/// Whether `word` is how some program writes a missing value, such as `NaN` or `#N/A`.
pub(crate) fn is_missing(word: &[u8]) -> bool {
    let is_error_name = |byte: &u8| byte.is_ascii_uppercase() || b"/0!?_".contains(byte);
    match word {
        [b'#', name @ .., b'!' | b'?'] => !name.is_empty() && name.iter().all(is_error_name),
        _ => ["nan", "na", "n/a", "<na>", "none", "null", "#n/a"]
            .iter()
            .any(|mark| word.eq_ignore_ascii_case(mark.as_bytes())),
    }
}

/// The UTF-8 characters of `text`. A byte that is not UTF-8 counts as one.
pub(crate) fn characters(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.chunk_by(|previous, next| !previous.is_ascii() && matches!(next, 0x80..0xc0))
}
