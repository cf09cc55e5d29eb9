//! The kept fields that can be copied as they are, with or without their quotes.
//!
//! A column of an index comes in, and a span for each such field goes out. Vectors check a field
//! for the bytes that would need more. That field is left to the [`FieldWriter`], which would write
//! all the others in the same way as this module.

use std::ops::Range;

use fearless_simd::{mask8x32, prelude::*, u8x32};

use super::{
    Format,
    arena::Span,
    kept::{FieldWriter, NEED_QUOTES, starts_formula},
};
use crate::batch::vocabulary::Syntax;

/// The rows of an index, which have been copied into an arena.
#[derive(Clone, Copy)]
pub(super) struct RowsCopy<'a> {
    /// The rows, and the rest of their block. To or from JSON, the rows must be UTF-8.
    pub text: &'a [u8],
    pub syntax: Syntax,
    /// Where the copy starts in the arena.
    pub start: u32,
}

impl RowsCopy<'_> {
    /// Fills `spans` with the text of `fields` in the copy, and returns the rows whose field has to
    /// be rewritten instead.
    #[inline(always)]
    pub fn find_all<S: Simd>(
        self,
        simd: S,
        field_writer: FieldWriter,
        fields: impl Iterator<Item = Range<usize>>,
        spans: &mut [Span],
    ) -> Vec<usize> {
        let mut to_rewrite = Vec::new();
        // Each conversion gets a loop of its own. A closure would not be compiled for `simd`.
        macro_rules! find_with {
            ($($conversion:tt)*) => {
                for (row, (span, field)) in spans.iter_mut().zip(fields).enumerate() {
                    match (KeptField { simd, block: self.text, field }).$($conversion)* {
                        Some(text) => *span = self.span_of(text),
                        None => to_rewrite.push(row),
                    }
                }
            };
        }
        match (self.syntax, field_writer.format) {
            (Syntax::Csv, Format::Csv) => find_with!(csv_to_csv(field_writer)),
            (Syntax::Csv, Format::Jsonl) => find_with!(csv_to_json()),
            (Syntax::Json, Format::Csv) => find_with!(json_to_csv()),
            (Syntax::Json, Format::Jsonl) => find_with!(json_to_json()),
        }
        to_rewrite
    }

    #[inline(always)]
    fn span_of(self, text: Range<usize>) -> Span {
        let Span { start, len } = Span::of(text);
        Span { start: self.start + start, len }
    }
}

/// A field of a block. Each conversion gives the part of the block to copy, or `None` if the field
/// has to be rewritten.
struct KeptField<'a, S> {
    simd: S,
    block: &'a [u8],
    field: Range<usize>,
}

impl<S: Simd> KeptField<'_, S> {
    /// A field loses quotes that it does not need, and keeps those that it does. Where the
    /// delimiter is a comma, one without quotes needs none.
    #[inline(always)]
    fn csv_to_csv(self, field_writer: FieldWriter) -> Option<Range<usize>> {
        match self.inside_quotes() {
            None if field_writer.has_commas => Some(self.field),
            None => self.unless_it_holds::<CSV_MARK>(self.field.clone()),
            Some(text) if !self.holds::<CSV_MARK>(&text)? => Some(text),
            // Line ends between the quotes have to be exchanged back.
            Some(_) if field_writer.has_swapped_line_ends => None,
            Some(_) => Some(self.field),
        }
    }

    /// A CSV field becomes a JSON string. This is the text between that string's quotes.
    #[inline(always)]
    fn csv_to_json(self) -> Option<Range<usize>> {
        let text = self.inside_quotes().unwrap_or(self.field.clone());
        self.unless_it_holds::<JSON_MARK>(text)
    }

    #[inline(always)]
    fn json_to_csv(self) -> Option<Range<usize>> {
        let text = match self.inside_quotes() {
            Some(text) if starts_formula(&self.block[text.start..]) => return None,
            Some(text) => text,
            None if self.block[self.field.clone()] == *b"null" => 0..0,
            None => self.field.clone(),
        };
        self.unless_it_holds::<{ CSV_MARK | JSON_MARK }>(text)
    }

    #[inline(always)]
    fn json_to_json(self) -> Option<Range<usize>> {
        // A key that the record lacks has to become `null`.
        if self.field.is_empty() {
            return None;
        }
        self.unless_it_holds::<CONTROL>(self.field.clone())
    }

    #[inline(always)]
    fn unless_it_holds<const KINDS: u8>(&self, text: Range<usize>) -> Option<Range<usize>> {
        if self.holds::<KINDS>(&text)? { None } else { Some(text) }
    }

    /// The field without its quotes, if it has any. In an index, a field that starts with a quote
    /// also ends with one.
    #[inline(always)]
    fn inside_quotes(&self) -> Option<Range<usize>> {
        let Range { start, end } = self.field;
        let is_quoted = self.block.get(start) == Some(&b'"') && start + 1 < end;
        if is_quoted { Some(start + 1..end - 1) } else { None }
    }

    /// Whether `text` holds a byte of these `KINDS`. `None` if it is too near the end of the
    /// block to load a vector.
    #[inline(always)]
    fn holds<const KINDS: u8>(&self, text: &Range<usize>) -> Option<bool> {
        let mut at = text.start;
        loop {
            let bytes = u8x32::from_slice(self.simd, self.block.get(at..at + 32)?);
            let plain = (is_of::<S, KINDS>(bytes).to_bitmask() as u32).trailing_zeros() as usize;
            at += plain;
            if at >= text.end {
                return Some(false);
            } else if plain < 32 {
                return Some(true);
            }
        }
    }
}

// The kinds of byte that can keep a field from being copied. They combine with `|`.
/// A byte that CSV must quote.
const CSV_MARK: u8 = 1;
/// A control character, such as a line end.
const CONTROL: u8 = 2;
/// A byte that a JSON string must escape.
const JSON_MARK: u8 = 4 | CONTROL;

#[inline(always)]
fn is_of<S: Simd, const KINDS: u8>(bytes: u8x32<S>) -> mask8x32<S> {
    let mut is_found = mask8x32::splat(bytes.simd, false);
    if KINDS & CSV_MARK == CSV_MARK {
        for byte in NEED_QUOTES {
            is_found |= bytes.simd_eq(byte);
        }
    }
    if KINDS & CONTROL == CONTROL {
        is_found |= bytes.simd_lt(0x20);
    }
    if KINDS & JSON_MARK == JSON_MARK {
        is_found |= bytes.simd_eq(b'"') | bytes.simd_eq(b'\\');
    }
    is_found
}
