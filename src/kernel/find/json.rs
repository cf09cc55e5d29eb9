//! The index of JSON records, whose keys may come and go in any order.
//!
//! ```text
//! record   {"id": 17, "note": [], "moves": [5, 1]}⏎
//! wanted          17                       [5, 1]       the other values are only checked
//! ```
//!
//! Most records have the keys of the one before. So the text of each key is first compared with the
//! one that stood in its place there, which is faster than to find its end and look it up.

use std::ops::Range;

use fearless_simd::{prelude::*, u8x32};

use super::{json_scan::JsonScan, starts::FieldStarts};
use crate::{
    input::{JsonContainer, JsonFraming, JsonPath, Schema},
    kernel::{masks::chunk_at, offsets::MAX_WINDOW},
};

/// A key that is wanted, or that leads to one.
struct WantedKey<'a> {
    name: &'a [u8],
    /// The number of the key whose object it is in, or [`TOP`].
    parent: usize,
    has_children: bool,
    /// Where in a row of the index its value's offsets go.
    slot: Option<usize>,
    /// It tells whether a record has had this key. A path and a key spelled like it share theirs.
    bit: u64,
}

const TOP: usize = usize::MAX;

/// The most bytes that a scan reads past the end of a record.
const LOOKAHEAD: usize = 64;

/// The text from a comma or a brace up to a value, and the number of its key if that is wanted.
#[derive(Clone, Copy, Default)]
struct KeyGuess {
    text: [u8; 32],
    len: usize,
    parent: usize,
    key: Option<usize>,
}

pub struct JsonIndexer<'a> {
    json: &'a JsonFraming,
    schema: &'a Schema,
    keys: Vec<WantedKey<'a>>,
    indexed_paths: Vec<&'a JsonPath>,
    guesses: [KeyGuess; 32],
}

impl<'a> JsonIndexer<'a> {
    /// `None` if there are more keys than bits, or the records are members of one object.
    pub fn new(json: &'a JsonFraming, schema: &'a Schema) -> Option<Self> {
        let mut keys = Vec::<WantedKey>::new();
        for (name, column) in json.wanted() {
            let bit = 1u64.checked_shl(keys.len() as u32)?;
            keys.push(WantedKey {
                name,
                parent: TOP,
                has_children: false,
                slot: Some(slot(column)),
                bit,
            });
        }
        let (indexed_paths, named_paths): (Vec<_>, Vec<_>) =
            json.paths.iter().partition(|path| path.steps.iter().any(|step| step.index.is_some()));
        for path in named_paths {
            let of_column = |column| keys.iter().position(|key| key.slot == Some(slot(column)));
            let (mut number, bit) = (of_column(path.parent)?, keys[of_column(path.column)?].bit);
            for name in path.steps.iter().map(|step| &step.key[..]) {
                let parent = number;
                keys[parent].has_children = true;
                number = keys
                    .iter()
                    .position(|key| key.parent == parent && key.name == name)
                    .unwrap_or(keys.len());
                if number == keys.len() {
                    let bit = 1u64.checked_shl(number as u32)?;
                    keys.push(WantedKey { name, parent, has_children: false, slot: None, bit });
                }
            }
            (keys[number].slot, keys[number].bit) = (Some(slot(path.column)), bit);
        }
        let guesses = [KeyGuess::default(); _];
        (json.container != JsonContainer::Keyed).then_some(Self {
            json,
            schema,
            keys,
            indexed_paths,
            guesses,
        })
    }

    /// Fills `starts` from the records that start `text`.
    #[inline(always)]
    pub fn index<S: Simd>(&mut self, simd: S, text: &[u8], starts: &mut FieldStarts) {
        let window = &text[..text.len().min(MAX_WINDOW)];
        let spans_lines = self.json.container == JsonContainer::Array;
        let mut scan = JsonScan { simd, text: window, at: 0, spans_lines };
        let wanted = self.bits_of(|_| true);
        let unseen = self.bits_of(|column| !self.json.was_seen(column));
        starts.clear(2 * self.schema.names.len() + 1);
        while !starts.is_full() {
            let start = scan.at;
            if self.fill_row(&mut scan, starts.next_row(), wanted, unseen).is_some() {
                starts.finish_row(scan.at);
                continue;
            }
            // In an array, only the reader can tell where the next record starts.
            if spans_lines {
                return;
            }
            let Some(line_len) = memchr::memchr(b'\n', &window[start..]) else { return };
            scan.at = start + line_len + 1;
            // The record may have failed only because the scan could not read far enough ahead.
            if scan.at + LOOKAHEAD > window.len() {
                return;
            }
            starts.push_malformed(scan.at);
        }
    }

    /// How many bytes of an indexed `row` come before the record itself: in an array, its comma.
    pub fn lead(&self, row: &[u8]) -> usize {
        match self.json.container {
            JsonContainer::Array => row.iter().position(|&byte| byte == b'{').unwrap_or_default(),
            _ => 0,
        }
    }

    /// The bits of the keys whose columns are `chosen`.
    fn bits_of(&self, chosen: impl Fn(usize) -> bool) -> u64 {
        let keys = self.keys.iter().filter(|key| key.slot.is_some_and(|slot| chosen(slot / 2)));
        keys.fold(0, |bits, key| bits | key.bit)
    }

    /// Fills `row` from the next record. `wanted` has the bits of all the keys that have a column,
    /// and `unseen` of those that no record has had so far. `None` if the reader has to frame it.
    #[inline(always)]
    fn fill_row<S: Simd>(
        &mut self,
        scan: &mut JsonScan<S>,
        row: &mut [u16],
        wanted: u64,
        unseen: u64,
    ) -> Option<()> {
        let found = self.record(scan, row)?;
        // The reader has to note the first record that has a key.
        if found & unseen != 0 {
            return None;
        }
        if found & wanted != wanted {
            for missing in self.keys.iter().filter(|key| found & key.bit == 0) {
                missing.set(row, 0..0);
            }
        }
        self.follow_indexed_paths(scan.text, row)?;
        // The later stages take a value of several keys as one stretch of text.
        if !self.schema.value.is_sorted_by_key(|&column| row[slot(column)]) {
            return None;
        }
        Some(())
    }

    /// Fills in the columns such as `players.0`, by the reader's own search of their parents.
    #[inline(always)]
    fn follow_indexed_paths(&self, text: &[u8], row: &mut [u16]) -> Option<()> {
        for path in &self.indexed_paths {
            let field = |column: usize| {
                usize::from(row[slot(column)])..usize::from(row[slot(column) + 1]) - 1
            };
            if field(path.column).is_empty()
                && let Some(value) = path.follow(text, field(path.parent)).ok()?
            {
                self.json.was_seen(path.column).then(|| set(row, slot(path.column), value))?;
            }
        }
        Some(())
    }

    /// Fills `row` from the next record, and returns the bits of the keys that it has.
    #[inline(always)]
    fn record<S: Simd>(&mut self, scan: &mut JsonScan<S>, row: &mut [u16]) -> Option<u64> {
        if scan.spans_lines {
            scan.take(b',')?;
        }
        scan.take(b'{')?;
        let (mut found, mut parent) = (0, TOP);
        for member in 0.. {
            let number = self.key(scan, parent, member)?;
            let key = number.map(|number| &self.keys[number]);
            if let Some((number, key)) = number.zip(key) {
                (found & key.bit == 0).then(|| found |= key.bit)?;
                if key.has_children {
                    key.set(row, scan.at..scan.at);
                    parent = scan.take(b'{').map(|()| number)?;
                    continue;
                }
            }
            let value = scan.value()?;
            key.inspect(|key| key.set(row, value));
            while scan.take(b',').is_none() {
                scan.take(b'}')?;
                let Some(closed) = self.keys.get(parent) else {
                    return (scan.spans_lines || scan.take(b'\n').is_some()).then_some(found);
                };
                closed.slot.inspect(|slot| row[slot + 1] = scan.at as u16 + 1);
                parent = closed.parent;
            }
        }
        None
    }

    /// Moves to the value of the record's `member`, and returns the number of its key if that is
    /// wanted.
    #[inline(always)]
    fn key<S: Simd>(
        &mut self,
        scan: &mut JsonScan<S>,
        parent: usize,
        member: usize,
    ) -> Option<Option<usize>> {
        let (start, text) = (scan.at, chunk_at(scan.text, scan.at)?);
        let guess = &mut self.guesses[member % 32];
        let is_same = u8x32::load_array_ref(scan.simd, text)
            .simd_eq(u8x32::load_array_ref(scan.simd, &guess.text));
        // A guess that has never been set is of length 0.
        if (1..=is_same.to_bitmask().trailing_ones() as usize).contains(&guess.len)
            && guess.parent == parent
        {
            scan.at += guess.len;
            scan.peek()?;
            return Some(guess.key);
        }
        let name = &scan.text[scan.key()?];
        scan.peek()?;
        let key = self.keys.iter().position(|key| key.parent == parent && key.name == name);
        if key.is_none() && parent == TOP && self.json.refuses(name) {
            return None;
        }
        *guess = KeyGuess { text: *text, len: scan.at - start, parent, key };
        Some(key)
    }
}

impl WantedKey<'_> {
    #[inline(always)]
    fn set(&self, row: &mut [u16], value: Range<usize>) {
        if let Some(slot) = self.slot {
            set(row, slot, value);
        }
    }
}

/// Where in a row of the index the offsets of a column's value go.
#[inline(always)]
fn slot(column: usize) -> usize {
    2 * column + 1
}

#[inline(always)]
fn set(row: &mut [u16], slot: usize, value: Range<usize>) {
    row[slot..slot + 2].copy_from_slice(&[value.start as u16, value.end as u16 + 1]);
}
