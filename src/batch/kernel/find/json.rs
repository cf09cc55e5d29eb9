//! The index of JSON records, whose keys may come and go in any order.
//!
//! JSON Lines, or the objects of an array, come in. The offsets of the wanted values go out.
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
use crate::batch::{
    kernel::{masks::chunk_at, offsets::MAX_WINDOW},
    vocabulary::{JsonContainer, JsonFraming, JsonPath, Schema},
};

/// A key that has a column, or that leads to one, as `game` leads to `game.moves`.
struct WantedKey<'a> {
    name: &'a [u8],
    /// The number of the key whose object it is in, or [`TOP`].
    parent: usize,
    has_children: bool,
    /// Where in a row of the index its value's offsets go.
    slot: Option<usize>,
    /// The key's bit in the set of those that a record has. The last key of a path such as `a.b`
    /// shares its bit with a key that is spelled `"a.b"`, as both fill one column.
    bit: u64,
}

/// The parent of the keys of the record itself.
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

/// Indexes the records of one JSON file.
pub struct JsonIndexer<'a> {
    json: &'a JsonFraming,
    schema: &'a Schema,
    keys: Vec<WantedKey<'a>>,
    /// The paths that go through an array, such as `players.0`.
    indexed_paths: Vec<&'a JsonPath>,
    /// For each place in a record, the key that the last record had there.
    guesses: [KeyGuess; 32],
}

impl<'a> JsonIndexer<'a> {
    /// `None` if there are more keys than bits, or the records are members of one object.
    pub fn new(json: &'a JsonFraming, schema: &'a Schema) -> Option<Self> {
        if json.container == JsonContainer::Keyed {
            return None;
        }
        let mut keys = Vec::new();
        for (name, column) in json.wanted() {
            let number = add_key(&mut keys, TOP, name)?;
            keys[number].slot = Some(slot(column));
        }
        let goes_through_array =
            |path: &&JsonPath| path.steps.iter().any(|step| step.index.is_some());
        let (indexed_paths, named_paths): (Vec<_>, Vec<_>) =
            json.paths.iter().partition(goes_through_array);
        for path in named_paths {
            add_path(&mut keys, path)?;
        }
        Some(Self { json, schema, keys, indexed_paths, guesses: [KeyGuess::default(); _] })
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
            // A key that is spelled like the path goes before it.
            if !field(row, path.column).is_empty() {
                continue;
            }
            let Some(value) = path.follow(text, field(row, path.parent)).ok()? else { continue };
            // The reader has to note the first record that has the path.
            if !self.json.was_seen(path.column) {
                return None;
            }
            set(row, slot(path.column), value);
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
        let mut found = 0;
        let mut parent = TOP;
        for member in 0.. {
            let number = self.key(scan, parent, member)?;
            if let Some(number) = number {
                let key = &self.keys[number];
                // A key that is there twice is a fault, which the reader has to name.
                if found & key.bit != 0 {
                    return None;
                }
                found |= key.bit;
                if key.has_children {
                    key.set(row, scan.at..scan.at);
                    scan.take(b'{')?;
                    parent = number;
                    continue;
                }
            }
            let value = scan.value()?;
            if let Some(number) = number {
                self.keys[number].set(row, value);
            }
            // Each brace before the next comma closes an object, and the last closes the record.
            while scan.take(b',').is_none() {
                scan.take(b'}')?;
                let Some(closed) = self.keys.get(parent) else {
                    if !scan.spans_lines {
                        scan.take(b'\n')?;
                    }
                    return Some(found);
                };
                if let Some(slot) = closed.slot {
                    row[slot + 1] = scan.at as u16 + 1;
                }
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
        let start = scan.at;
        let text = chunk_at(scan.text, start)?;
        let guess = &mut self.guesses[member % 32];
        let is_same = u8x32::load_array_ref(scan.simd, text)
            .simd_eq(u8x32::load_array_ref(scan.simd, &guess.text));
        let same_len = is_same.to_bitmask().trailing_ones() as usize;
        // A guess that has never been set is of length 0.
        if (1..=same_len).contains(&guess.len) && guess.parent == parent {
            scan.at += guess.len;
            scan.peek()?;
            return Some(guess.key);
        }
        let name = &scan.text[scan.key()?];
        scan.peek()?;
        let key = self.keys.iter().position(|key| key.parent == parent && key.name == name);
        let is_other_column = key.is_none() && parent == TOP;
        if is_other_column && self.json.refuses(name) {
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

/// Adds the key `name` in the object of `parent`, and returns its number. `None` if no bit is left
/// for it.
fn add_key<'a>(keys: &mut Vec<WantedKey<'a>>, parent: usize, name: &'a [u8]) -> Option<usize> {
    let number = keys.len();
    let bit = 1u64.checked_shl(number as u32)?;
    keys.push(WantedKey { name, parent, has_children: false, slot: None, bit });
    Some(number)
}

/// Adds the keys that `path` goes through, as far as they are not there yet.
fn add_path<'a>(keys: &mut Vec<WantedKey<'a>>, path: &'a JsonPath) -> Option<()> {
    let key_of = |column| keys.iter().position(|key| key.slot == Some(slot(column)));
    let bit = keys[key_of(path.column)?].bit;
    let mut number = key_of(path.parent)?;
    for step in &path.steps {
        let parent = number;
        keys[parent].has_children = true;
        number = match keys.iter().position(|key| key.parent == parent && *key.name == *step.key) {
            Some(known) => known,
            None => add_key(keys, parent, &step.key)?,
        };
    }
    keys[number].slot = Some(slot(path.column));
    keys[number].bit = bit;
    Some(())
}

/// Where in a row of the index the offsets of a column's value go.
#[inline(always)]
fn slot(column: usize) -> usize {
    2 * column + 1
}

/// Where the value of `column` is, as `row` has it so far.
#[inline(always)]
fn field(row: &[u16], column: usize) -> Range<usize> {
    usize::from(row[slot(column)])..usize::from(row[slot(column) + 1]) - 1
}

/// Notes where a value is. An index has the offset one past the end, where a delimiter would end.
#[inline(always)]
fn set(row: &mut [u16], slot: usize, value: Range<usize>) {
    row[slot..slot + 2].copy_from_slice(&[value.start as u16, value.end as u16 + 1]);
}
