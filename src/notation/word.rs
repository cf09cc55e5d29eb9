//! What a single word can be: a number, a missing value, or a run of characters.
//!
//! A word goes in, with no quotes or padding around it.

/// The value of a decimal number such as `1`, `+1`, `1.` or `1.000e+00`.
///
/// Digits with a leading zero are no number, as `001` is a row of three cells.
#[inline]
pub(crate) fn number(word: &[u8]) -> Option<f64> {
    let ([b'-' | b'+', unsigned @ ..] | unsigned) = word;
    match unsigned {
        [b'0', b'0'..=b'9', ..] => None,
        [b'0'..=b'9', ..] => str::from_utf8(word).ok()?.parse().ok(),
        _ => None,
    }
}

/// Whether `word` is how some program writes a missing value, such as `NaN` or `#N/A`.
pub(crate) fn is_missing(word: &[u8]) -> bool {
    const MISSING_VALUES: [&str; 7] = ["nan", "na", "n/a", "<na>", "none", "null", "#n/a"];
    let is_in_error_name = |byte: &u8| byte.is_ascii_uppercase() || b"/0!?_".contains(byte);
    match word {
        // A spreadsheet's error, such as `#DIV/0!` or `#NAME?`.
        [b'#', name @ .., b'!' | b'?'] => !name.is_empty() && name.iter().all(is_in_error_name),
        _ => MISSING_VALUES.iter().any(|missing| word.eq_ignore_ascii_case(missing.as_bytes())),
    }
}

/// The UTF-8 characters of `text`. A byte that is not UTF-8 counts as one.
pub(crate) fn characters(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    let is_continuation = |byte: &u8| matches!(byte, 0x80..0xc0);
    text.chunk_by(move |previous, next| !previous.is_ascii() && is_continuation(next))
}
