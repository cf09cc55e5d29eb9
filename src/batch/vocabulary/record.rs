//! One record and its fields, as ranges of the block that holds them.
//!
//! Framing copies nothing. The text of a [`Field`] is unquoted only when a later stage asks for it.

use std::{borrow::Cow, ops::Range};

use jiter::Jiter;

use super::fault::Fault;

/// One board or game with the columns beside it, framed but not yet decoded.
#[derive(Debug)]
pub(crate) struct Record<'a> {
    pub block: &'a [u8],
    /// Where the record stands in the block.
    pub span: Range<usize>,
    pub syntax: Syntax,
    /// Each column as it is written, quotes included. A missing JSON key is an empty range.
    pub fields: &'a [Range<usize>],
    /// The columns that hold the board or the moves.
    pub value: &'a [usize],
    /// How many moves a counted game says that it has.
    pub count: Option<usize>,
    /// What the framer found wrong with the record. Its fields may then be too few.
    pub defect: Option<Fault>,
}

impl<'a> Record<'a> {
    /// The field in this column, or an empty one.
    #[inline(always)]
    pub fn field(&self, column: usize) -> Field<'a> {
        let range = self.fields.get(column).cloned().unwrap_or(self.span.start..self.span.start);
        Field::new(self.block, range, self.syntax)
    }
}

/// How a field quotes its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Syntax {
    Csv,
    Json,
}

/// One column of one record.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Field<'a> {
    /// The block from the start of the field on, so that a short field can be copied in one piece.
    pub onward: &'a [u8],
    pub len: usize,
    pub syntax: Syntax,
}

impl<'a> Field<'a> {
    #[inline(always)]
    pub fn new(block: &'a [u8], range: Range<usize>, syntax: Syntax) -> Self {
        Self { onward: &block[range.start..], len: range.end - range.start, syntax }
    }

    /// The field as it is written, quotes included.
    #[inline(always)]
    pub fn raw(self) -> &'a [u8] {
        &self.onward[..self.len]
    }

    /// The text without its quotes and escapes, or `None` if a JSON string is not UTF-8.
    #[inline(always)]
    pub fn text(self) -> Option<Cow<'a, [u8]>> {
        if self.raw().starts_with(b"\"") { self.unquoted() } else { Some(self.raw().into()) }
    }

    /// The text as a board or a game is read from it.
    ///
    /// A kept `--X-O----` is written as `'--X-O----`, so that a spreadsheet does not run it. That
    /// apostrophe is no part of the value. One that closes again is a quote, and stays.
    #[inline(always)]
    pub fn value(self) -> Cow<'a, [u8]> {
        let text = self.text().unwrap_or(self.raw().into());
        if text.starts_with(b"'") { without_guard(text) } else { text }
    }

    #[inline]
    fn unquoted(self) -> Option<Cow<'a, [u8]>> {
        let raw = self.raw();
        if self.syntax == Syntax::Csv {
            return Some(unquote(raw).unwrap_or(raw.into()));
        }
        let [b'"', inner @ .., b'"'] = raw else { return Some(raw.into()) };
        if !inner.contains(&b'\\') {
            return Some(inner.into());
        }
        unescape(raw).or_else(|| unescape(&replace_half_pairs(raw))).map(Cow::Owned)
    }
}

/// Drops the apostrophe that starts `text`, unless a second one closes it or nothing follows.
#[inline]
fn without_guard(text: Cow<'_, [u8]>) -> Cow<'_, [u8]> {
    if text.len() == 1 || text[1..].contains(&b'\'') {
        return text;
    }
    match text {
        Cow::Borrowed(text) => Cow::Borrowed(&text[1..]),
        Cow::Owned(text) => Cow::Owned(text[1..].to_vec()),
    }
}

/// The text of a JSON `string`.
fn unescape(string: &[u8]) -> Option<Vec<u8>> {
    Some(Jiter::new(string).next_str().ok()?.into())
}

/// A copy of `json` with `\ufffd`, the replacement character, for each half of a surrogate pair
/// that lacks its other half. Everything keeps its offset.
pub(crate) fn replace_half_pairs(json: &[u8]) -> Vec<u8> {
    const ESCAPE_LEN: usize = br"\ufffd".len();
    let code_unit_at = |at: usize| {
        let digits = json.get(at..at + ESCAPE_LEN)?.strip_prefix(br"\u")?;
        u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
    };
    let mut copy = json.to_vec();
    let mut escape_end = 0;
    for at in memchr::memchr_iter(b'\\', json) {
        if at < escape_end {
            continue;
        }
        escape_end = at + 2;
        match (code_unit_at(at), code_unit_at(at + ESCAPE_LEN)) {
            (Some(0xd800..=0xdbff), Some(0xdc00..=0xdfff)) => escape_end = at + 2 * ESCAPE_LEN,
            (Some(0xd800..=0xdfff), _) => copy[at..at + ESCAPE_LEN].copy_from_slice(br"\ufffd"),
            _ => {}
        }
    }
    copy
}

/// The text of a quoted CSV field, or `None` if more than spaces follow its closing quote.
fn unquote(raw: &[u8]) -> Option<Cow<'_, [u8]>> {
    let [b'"', inner @ .., b'"'] = raw.trim_ascii_end() else { return None };
    if !inner.contains(&b'"') {
        return Some(inner.into());
    }
    let mut text = Vec::with_capacity(inner.len());
    let mut rest = inner;
    while let Some(quote) = memchr::memchr(b'"', rest) {
        text.extend_from_slice(&rest[..=quote]);
        rest = rest[quote + 1..].strip_prefix(b"\"")?;
    }
    text.extend_from_slice(rest);
    Some(text.into())
}
