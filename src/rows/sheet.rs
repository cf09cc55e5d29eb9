//! Room for some rows side by side, which are filled a column at a time.
//!
//! One short loop for each column keeps its choices out of the loop, and lets its cache misses
//! overlap. Text is copied in pieces of a fixed size, and the next column overwrites what was too
//! much. A row that does not suit this is given up, and its writer deals with it.

use super::{Format, kept::starts_formula};
use crate::input::{Field, Syntax};

/// How many rows a sheet has. Each has a bit in a `u64`.
pub(crate) const ROWS: usize = 64;
/// The longest row.
const WIDTH: usize = 511;
/// The bytes of a field that are checked and copied at once.
const PIECE: usize = 32;
/// The most that is copied at once. A default row of `probe` fits.
pub(super) const LONG_PIECE: usize = 72;

/// Its length is an odd number of cache lines, so that rows do not compete for the same few.
type Row = [u8; WIDTH + 1 + 192];

#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(super) struct Sheet {
    rows: [Row; ROWS],
    lens: [usize; ROWS],
    given_up: u64,
}

impl Sheet {
    pub fn new() -> Self {
        Self { rows: [[0; _]; _], lens: [0; _], given_up: 0 }
    }

    pub fn give_up(&mut self) {
        self.given_up = u64::MAX;
    }

    /// Appends to each row what `put` makes of its item. If that is `None`, the row is given up.
    #[inline(always)]
    pub fn fill<T>(
        &mut self,
        items: impl Iterator<Item = T>,
        mut put: impl FnMut(&mut Pen, T) -> Option<()>,
    ) {
        let rows = self.rows.iter_mut().zip(&mut self.lens);
        for (number, ((row, len), item)) in rows.zip(items).enumerate() {
            let mut pen = Pen { row, len: *len };
            match put(&mut pen, item) {
                Some(()) => *len = pen.len,
                None => self.given_up |= 1 << number,
            }
        }
    }

    /// Appends the first `len` bytes of each text, which is followed by [`LONG_PIECE`] more.
    #[inline(always)]
    pub fn fill_texts<'a>(
        &mut self,
        texts: impl Iterator<Item = (&'a [u8], usize)>,
        longest: usize,
    ) {
        match longest {
            ..=PIECE => self.fill(
                texts,
                #[inline(always)]
                |pen, (text, len)| pen.put::<PIECE>(text.first_chunk()?, len).map(drop),
            ),
            _ => self.fill(
                texts,
                #[inline(always)]
                |pen, (text, len)| match len {
                    ..=LONG_PIECE => pen.put::<LONG_PIECE>(text.first_chunk()?, len).map(drop),
                    _ => pen.put_plain(text, len, |_| false),
                },
            ),
        }
    }

    /// Appends a column of kept `fields`, each after `prefix`.
    #[inline(always)]
    pub fn fill_kept<'a>(
        &mut self,
        prefix: &[u8],
        fields: impl Iterator<Item = Field<'a>>,
        conversion: (Syntax, Format),
    ) {
        let Some(prefix) = Short::new(prefix) else { return self.give_up() };
        // Each conversion gets a loop of its own.
        macro_rules! fill_with {
            ($put:ident) => {
                self.fill(
                    fields,
                    #[inline(always)]
                    |pen, field| $put(pen.put_short(&prefix)?, field),
                )
            };
        }
        match conversion {
            (Syntax::Csv, Format::Csv) => fill_with!(csv_to_csv),
            (Syntax::Csv, Format::Jsonl) => fill_with!(csv_to_json),
            (Syntax::Json, Format::Csv) => fill_with!(json_to_csv),
            (Syntax::Json, Format::Jsonl) => fill_with!(json_to_json),
        }
    }

    /// Appends the first `count` rows to `out` and empties the sheet. A row that was given up is
    /// left to `write`, and if that fails this stops. It says how many rows were written.
    #[inline(always)]
    pub fn empty_into(
        &mut self,
        count: usize,
        out: &mut Vec<u8>,
        mut write: impl FnMut(usize, &mut Vec<u8>) -> bool,
    ) -> usize {
        let (mut given_up, mut done) = (std::mem::take(&mut self.given_up), 0);
        let longest = self.lens.iter().fold(0, |longest, &len| len.max(longest));
        loop {
            let next = count.min(given_up.trailing_zeros() as usize);
            let rows = self.rows[done..next].iter().zip(&self.lens[done..]);
            append_all(rows.map(|(row, &len)| (&row[..], len)), longest, out);
            if next == count || !write(next, out) {
                self.lens = [0; _];
                return next;
            }
            (given_up, done) = (given_up & (given_up - 1), next + 1);
        }
    }
}

/// Appends the first `len` bytes of each text. If the `longest` is short, all are copied at that
/// size, which spares a branch on each length.
#[inline(always)]
pub(super) fn append_all<'a>(
    texts: impl Iterator<Item = (&'a [u8], usize)>,
    longest: usize,
    out: &mut Vec<u8>,
) {
    #[inline(always)]
    fn in_pieces<'a, const N: usize>(
        texts: impl Iterator<Item = (&'a [u8], usize)>,
        out: &mut Vec<u8>,
    ) {
        for (onward, len) in texts {
            let end = out.len() + len;
            out.extend_from_slice(&onward[..N]);
            out.truncate(end);
        }
    }
    match longest {
        ..=32 => in_pieces::<32>(texts, out),
        33..=LONG_PIECE => in_pieces::<LONG_PIECE>(texts, out),
        _ => texts.for_each(|(onward, len)| out.extend_from_slice(&onward[..len])),
    }
}

/// A text that is copied in one piece.
pub(super) struct Short {
    bytes: [u8; PIECE],
    len: usize,
}

impl Short {
    #[inline(always)]
    pub fn new(text: &[u8]) -> Option<Self> {
        let mut bytes = [0; PIECE];
        bytes.get_mut(..text.len())?.copy_from_slice(text);
        Some(Self { bytes, len: text.len() })
    }
}

/// The end of one row.
pub(super) struct Pen<'a> {
    row: &'a mut Row,
    len: usize,
}

impl Pen<'_> {
    /// Appends the first `len` bytes of `piece`, unless the row is full.
    #[inline(always)]
    pub fn put<const N: usize>(&mut self, piece: &[u8; N], len: usize) -> Option<&mut Self> {
        const { assert!(N <= 192) };
        if self.len > WIDTH {
            return None;
        }
        self.row[self.len..][..N].copy_from_slice(piece);
        self.len += len;
        Some(self)
    }

    #[inline(always)]
    pub fn put_short(&mut self, short: &Short) -> Option<&mut Self> {
        match short.len {
            ..=1 => self.put(&[short.bytes[0]], short.len),
            _ => self.put(&short.bytes, short.len),
        }
    }

    /// Appends the first `len` bytes of `onward`, unless one of them `is_special`.
    #[inline(always)]
    pub fn put_plain(
        &mut self,
        onward: &[u8],
        len: usize,
        is_special: impl Fn(u8) -> bool,
    ) -> Option<()> {
        let (mut onward, mut len) = (onward, len);
        loop {
            let (piece, rest) = onward.split_first_chunk::<PIECE>()?;
            // With no branch in it, this compiles to vector instructions.
            let mut has_special = false;
            for (at, &byte) in (0i8..).zip(piece) {
                has_special |= is_special(byte) & (at < len.min(PIECE) as i8);
            }
            if has_special {
                return None;
            }
            self.put(piece, len.min(PIECE))?;
            if len <= PIECE {
                return Some(());
            }
            (onward, len) = (rest, len - PIECE);
        }
    }
}

/// The block from the start of a field's text, and the length of that text.
#[inline(always)]
fn unquoted<'a>(field: Field<'a>) -> (&'a [u8], usize) {
    match field.raw() {
        [b'"', .., b'"'] => (&field.onward[1..], field.len - 2),
        _ => (field.onward, field.len),
    }
}

#[inline(always)]
fn needs_csv_quotes(byte: u8) -> bool {
    (byte == b',') | (byte == b'"') | (byte == b'\r') | (byte == b'\n')
}

/// As signed bytes, control characters and all that is not ASCII are below a space.
#[inline(always)]
fn needs_json_care(byte: u8) -> bool {
    (byte.cast_signed() < 0x20) | (byte == b'"') | (byte == b'\\')
}

/// A field loses quotes that it does not need, and keeps those that it does.
#[inline(always)]
fn csv_to_csv(pen: &mut Pen, field: Field) -> Option<()> {
    let ((text, len), start) = (unquoted(field), pen.len);
    if pen.put_plain(text, len, needs_csv_quotes).is_some() {
        return Some(());
    }
    pen.len = start;
    if !text[..len].iter().copied().any(needs_csv_quotes) {
        return None;
    } else if len < field.len {
        return pen.put_plain(field.onward, field.len, |_| false);
    }
    pen.put(b"\"", 1)?.put_plain(text, len, |byte| byte == b'"')?;
    pen.put(b"\"", 1).map(drop)
}

#[inline(always)]
fn csv_to_json(pen: &mut Pen, field: Field) -> Option<()> {
    let (text, len) = unquoted(field);
    pen.put(b"\"", 1)?.put_plain(text, len, needs_json_care)?;
    pen.put(b"\"", 1).map(drop)
}

#[inline(always)]
fn json_to_csv(pen: &mut Pen, field: Field) -> Option<()> {
    let (text, len) = unquoted(field);
    match field.raw() {
        b"null" => Some(()),
        [b'"', text @ ..] if starts_formula(text) => None,
        _ => pen.put_plain(text, len, |byte| needs_json_care(byte) | (byte == b',')),
    }
}

#[inline(always)]
fn json_to_json(pen: &mut Pen, field: Field) -> Option<()> {
    match field.len {
        0 => pen.put(b"null", 4).map(drop),
        len => pen.put_plain(field.onward, len, |byte| byte.cast_signed() < 0x20),
    }
}
