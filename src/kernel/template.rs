//! The index of JSON records, by the template of one that the reader accepted.
//!
//! A program writes all its records alike, so the text between the values repeats. That text is
//! compared, and only the values are scanned.
//!
//! ```text
//! record     {"id": 17, "who": "net", "moves": [5, 1]}⏎
//! template   {"id": __, "who": _____, "moves": ______}⏎
//! ```

use std::ops::Range;

use fearless_simd::{prelude::*, u8x32};

use super::{
    index::{Index, MAX_WINDOW, Starts},
    json_values::{short_value_len, value_len},
    window::chunk_at,
};
use crate::input::{Container, Json, Record, Schema, Syntax, json};

/// Fixed text, and then perhaps a value.
#[derive(Debug, PartialEq, Eq)]
struct Piece {
    text: [u8; 32],
    /// A bit for each byte of `text` that counts.
    mask: u32,
    len: usize,
    has_value: bool,
    /// Where in a row of the index the value's offsets go, if it has a column.
    slot: Option<usize>,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Template {
    pieces: Vec<Piece>,
    /// The slots of the columns whose key the template lacks.
    missing: Vec<usize>,
    stride: usize,
    is_array: bool,
}

/// The most templates to try. Optional keys make for several.
const MAX_TEMPLATES: usize = 16;

/// The templates of one file, oldest first.
#[derive(Debug, Default)]
pub(super) struct Templates(Vec<Template>);

impl Templates {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn extend(&mut self, template: Option<Template>) {
        if let Some(template) = template.filter(|template| !self.0.contains(template)) {
            self.0.truncate(MAX_TEMPLATES - 1);
            self.0.push(template);
        }
    }

    /// Up to `most` records that fit from the start of `text`, and whether none failed to.
    #[inline(always)]
    pub fn index<'i, S: Simd>(
        &self,
        simd: S,
        (text, most): (&'i [u8], usize),
        starts: &'i mut Starts,
    ) -> (Index<'i>, bool) {
        let (window, stride) = (&text[..text.len().min(MAX_WINDOW)], self.0[0].stride);
        let (mut rows, mut at, room) = (0, 0, starts.len() - 1);
        let most = most.min(room / stride);
        'rows: for row in starts[..room].chunks_exact_mut(stride).take(most) {
            for template in &self.0 {
                if let Some(end) = template.fit(simd, window, at, row) {
                    (rows, at) = (rows + 1, end);
                    continue 'rows;
                }
            }
            break;
        }
        starts[rows * stride] = at as u16;
        let index = Index { text, starts, stride, syntax: Syntax::Json, is_spaced: false };
        (index.slice(0..rows), rows == most || at > MAX_WINDOW / 2)
    }
}

impl Template {
    /// The template of `record`, which with the text around it takes up `part` of the block.
    pub fn new(part: Range<usize>, record: &Record, json: &Json, schema: &Schema) -> Option<Self> {
        let (block, fields) = (record.block, record.fields);
        let is_inside_array =
            json.container == Container::Lines || block[part.clone()].trim_ascii_start()[0] == b',';
        let is_in_order = record.value.is_sorted_by_key(|&column| fields[column].start);
        let paths = Vec::from_iter(json.paths.iter().map(|&column| (column, &fields[column])));
        // Another record might have a missing path, inside a value that is only measured.
        if !is_inside_array
            || !is_in_order
            || part.len() > 4096
            || paths.iter().any(|path| path.1.is_empty())
        {
            return None;
        }
        let mut values = Vec::new();
        find_values(block, record.span.clone(), &paths, Some(json), &mut values);

        let (mut pieces, mut at) = (Vec::new(), part.start);
        let slot = |column: usize| 2 * column + 1;
        for (value, column) in &values {
            push_text(&block[at..value.start], &mut pieces);
            let last = pieces.last_mut()?;
            (last.has_value, last.slot, at) = (true, column.map(slot), value.end);
        }
        push_text(&block[at..part.end], &mut pieces);

        let wanted = schema.value.iter().chain(&schema.choice).chain(&schema.kept).copied();
        let missing =
            Vec::from_iter(wanted.filter(|&wanted| values.iter().all(|v| v.1 != Some(wanted))));
        let is_whole = missing.iter().all(|&column| fields[column].is_empty());
        let missing = missing.into_iter().map(slot).collect();
        is_whole.then_some(Self {
            pieces,
            missing,
            stride: 2 * fields.len() + 1,
            is_array: json.container == Container::Array,
        })
    }

    /// Fills `row` from the record at `start`, and returns its end.
    #[inline(always)]
    fn fit<S: Simd>(&self, simd: S, text: &[u8], start: usize, row: &mut [u16]) -> Option<usize> {
        let (mut at, mut may_be_deep) = (start, false);
        row[0] = start as u16;
        for piece in &self.pieces {
            let found = u8x32::load_array_ref(simd, chunk_at(text, at)?);
            let differing = found.simd_ne(u8x32::load_array_ref(simd, &piece.text)).to_bitmask();
            if differing as u32 & piece.mask != 0 {
                return None;
            }
            at += piece.len;
            if piece.has_value {
                let len = match short_value_len(simd, chunk_at(text, at)?) {
                    Some(len) => len,
                    None => {
                        may_be_deep |= matches!(text[at], b'[' | b'{');
                        value_len(simd, &text[at..], self.is_array)?
                    }
                };
                if let Some(slot) = piece.slot {
                    row[slot..slot + 2].copy_from_slice(&[at as u16, (at + len + 1) as u16]);
                }
                at += len;
            }
        }
        for &slot in &self.missing {
            row[slot..slot + 2].copy_from_slice(&[0, 1]);
        }
        (!may_be_deep || !json::is_too_deep(&text[start..at])).then_some(at)
    }
}

/// Lists the values of the `object` with their columns, which `json` knows at the top level. An
/// object that holds one of the `paths` is listed by its own values.
fn find_values(
    block: &[u8],
    object: Range<usize>,
    paths: &[(usize, &Range<usize>)],
    json: Option<&Json>,
    values: &mut Vec<(Range<usize>, Option<usize>)>,
) {
    _ = json::members(&block[object.clone()], |key, value| {
        let value = object.start + value.start..object.start + value.end;
        if block[value.start] == b'{'
            && paths.iter().any(|(_, path)| value.start < path.start && path.end < value.end)
        {
            return find_values(block, value, paths, None, values);
        }
        let path = paths.iter().find(|(_, path)| **path == value).map(|(column, _)| *column);
        values.push((value, path.or(json.and_then(|json| json.column(key)))));
    });
}

fn push_text(text: &[u8], pieces: &mut Vec<Piece>) {
    for chunk in text.chunks(32) {
        let (mut text, len) = ([0; 32], chunk.len());
        text[..len].copy_from_slice(chunk);
        pieces.push(Piece {
            text,
            mask: u32::MAX >> (32 - len),
            len,
            has_value: false,
            slot: None,
        });
    }
}
