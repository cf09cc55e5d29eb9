//! The index of a table, from bit masks of 64 bytes at a time.
//!
//! A field ends at each delimiter or line end that is not between quotes. A lookup turns each 8
//! bits of that mask into offsets, so the cost does not depend on the widths of the fields.
//!
//! ```text
//! text      7,"a,b",x⏎
//! quoted    0011110000
//! ends      0100000101    so fields start at 2, 8 and 10
//! ```
//!
//! It stops at the first byte that the reader would have to think about, such as a quote in the
//! middle of a field.

use fearless_simd::{prelude::*, u8x64, u16x8};

use super::Starts;
use crate::{
    input::{BYTE_ORDER_MARK, Index, Request, Subject, Syntax, Table, line::PADDING},
    kernel::masks::{equal, padded, quoted},
};

/// Indexes the rows of one file's table.
pub struct TableIndexer<'a> {
    table: &'a Table,
    request: &'a Request,
    /// The first bytes of rows that may have to be skipped, if there are any.
    first_bytes_of_skipped: Option<[bool; 256]>,
}

/// The masks of the previous 64 bytes, as far as the next depend on them.
#[derive(Clone, Copy)]
struct Previous {
    quoted: u64,
    /// Bytes after which a field starts.
    borders: u64,
    closing_quotes: u64,
    returns: u64,
    spaces: u64,
}

impl<'a> TableIndexer<'a> {
    pub fn new(table: &'a Table, request: &'a Request) -> Self {
        let first_bytes_of_skipped =
            Some(first_bytes_of_skipped(table, request)).filter(|bytes| bytes.contains(&true));
        Self { table, request, first_bytes_of_skipped }
    }

    /// The good rows in the first `window` bytes of `text`, and whether only the window's end
    /// stopped it.
    #[inline(always)]
    pub fn index<'i, S: Simd>(
        &self,
        simd: S,
        text: &'i [u8],
        window: usize,
        starts: &'i mut Starts,
    ) -> (Index<'i>, bool) {
        let window = &text[..window.min(text.len())];
        // CR is taken for a delimiter, so it adds an empty field to each row.
        let first_end = memchr::memchr(b'\n', window).unwrap_or_default();
        let is_crlf = window[..first_end].ends_with(b"\r");
        let stride = self.table.width + usize::from(is_crlf);
        let (len, line_ends, is_clean) = self.find_fields(simd, window, is_crlf, starts);

        let ends_line = |&start: &u16| window[usize::from(start) - 1] == b'\n';
        let rows = starts[1..len].chunks_exact(stride);
        // If each row's last field ends a line and there are no other line ends, all is well.
        let mut good = rows.clone().take_while(|row| ends_line(&row[stride - 1])).count();
        if good < line_ends {
            good =
                rows.take(good).take_while(|row| !row[..stride - 1].iter().any(ends_line)).count();
        }
        let is_spaced = self.is_spaced();
        let index = Index { text, starts, stride, syntax: Syntax::Csv, is_spaced };
        if let Some(first_bytes_of_skipped) = &self.first_bytes_of_skipped {
            let is_skipped = |row: &usize| {
                first_bytes_of_skipped[usize::from(text[index.start(*row)])]
                    && self.skips(&text[index.start(*row)..index.start(row + 1) - 1])
            };
            good = (0..good).find(is_skipped).unwrap_or(good);
        }
        (index.slice(0..good), is_clean && good == line_ends)
    }

    pub fn is_spaced(&self) -> bool {
        self.table.dialect.delimiter == Some(b' ')
    }

    #[inline(never)]
    fn skips(&self, line: &[u8]) -> bool {
        self.table.skips(line.strip_suffix(b"\r").unwrap_or(line), self.request)
    }

    /// Fills `starts`. Returns how many there are, how many follow a line end, and whether that
    /// covers all of `text`.
    #[inline(always)]
    fn find_fields<S: Simd>(
        &self,
        simd: S,
        text: &[u8],
        is_crlf: bool,
        starts: &mut Starts,
    ) -> (usize, usize, bool) {
        let delimiter = self.table.dialect.delimiter.unwrap_or(b'\n');
        let is_simple = !is_crlf && delimiter != b' ';
        let (chunks, tail) = text.as_chunks::<64>();
        let mut previous =
            Previous { quoted: 0, borders: 1 << 63, closing_quotes: 0, returns: 0, spaces: 0 };
        let (mut len, mut line_ends, mut pending) = (1, 0, 0);
        starts[0] = 0;
        let last = padded(tail, b'.');
        let mut number = 0;
        loop {
            let bytes = u8x64::load_array_ref(simd, chunks.get(number).unwrap_or(&last));
            let mut feeds = equal(bytes, b'\n');
            let (mut ends, mut stops) = (feeds | equal(bytes, delimiter), 0);
            let is_rare = bytes.simd_eq(b'"') | bytes.simd_eq(b'\r') | bytes.simd_eq(0);
            if is_simple
                && is_rare.all_false()
                && (previous.quoted | previous.closing_quotes) >> 63 == 0
            {
                previous.borders = ends;
            } else {
                (ends, stops) = self.field_ends(bytes, feeds, ends, is_crlf, &mut previous);
                ends &= !stops & stops.wrapping_sub(1);
                feeds &= ends;
            }
            line_ends += feeds.count_ones() as usize;
            // Storing a step late lets these bytes be loaded before it is known where that goes.
            if pending != 0 {
                len = push_bits(simd, pending, (64 * number).wrapping_sub(64), starts, len);
            }
            pending = ends;
            if stops != 0 || number == chunks.len() {
                let is_all = 64 * number + stops.trailing_zeros() as usize >= text.len();
                return (push_bits(simd, ends, 64 * number, starts, len), line_ends, is_all);
            }
            number += 1;
        }
    }

    /// The ends of fields where there may be quotes, CRLF or runs of spaces, and the bytes to stop
    /// at.
    #[inline(always)]
    fn field_ends<S: Simd>(
        &self,
        bytes: u8x64<S>,
        feeds: u64,
        borders: u64,
        is_crlf: bool,
        previous: &mut Previous,
    ) -> (u64, u64) {
        let dialect = self.table.dialect;
        let after = |mask: u64, earlier: u64| mask << 1 | earlier >> 63;
        // In a line that is one field, quotes are those of a list, unless they enclose it all.
        let has_quoting = dialect.delimiter.is_some() || dialect.is_multiline;
        let quotes = if has_quoting { equal(bytes, b'"') } else { 0 };
        let inside = quoted(quotes, previous.quoted);
        let (borders, returns) = (borders & !inside, equal(bytes, b'\r') & !inside);
        let closing_quotes = quotes & !inside;

        let (after_border, after_closing) =
            (after(borders, previous.borders), after(closing_quotes, previous.closing_quotes));
        let mut stops = equal(bytes, 0)
            | quotes & inside & !(after_border | after_closing)
            | after_closing & !(borders | returns | quotes)
            | if dialect.is_multiline { 0 } else { feeds & inside }
            | if is_crlf { after(returns, previous.returns) ^ feeds & !inside } else { returns };
        if !has_quoting {
            stops |= equal(bytes, b'"') & after_border;
        }
        let (mut ends, mut spaces) = (borders | returns, 0);
        if dialect.delimiter == Some(b' ') {
            spaces = borders & !feeds;
            stops |= equal(bytes, b'\t') | after(spaces, previous.spaces) & (feeds | returns);
            ends &= !(spaces & after_border);
        }
        *previous = Previous { quoted: inside, borders, closing_quotes, returns, spaces };
        (ends, stops)
    }
}

/// The first bytes of the lines that are skipped although their value might read.
fn first_bytes_of_skipped(table: &Table, request: &Request) -> [bool; 256] {
    let is_empty_a_value = request.subject == Subject::Games || request.symbols.has_blank();
    let blank = PADDING.iter().chain(b"\"\n").filter(|_| is_empty_a_value);
    // `1,2,…,9,winner` is a header, and a game too.
    let header = table.header.iter().filter(|_| request.subject == Subject::Games);
    let header = header.flat_map(|header| [&header[0], &BYTE_ORDER_MARK[0]]);
    let mut first_bytes = [false; 256];
    for &byte in blank.chain(header).chain(table.is_arff.then_some(&b'%')) {
        first_bytes[usize::from(byte)] = true;
    }
    first_bytes
}

/// For each byte of a mask, the offset just past each of its set bits.
static PAST_BITS: [[u16; 8]; 256] = {
    let (mut table, mut at) = ([[0; 8]; 256], 0usize);
    while at < 256 * 8 {
        let (mask, bit) = (at / 8, at % 8);
        if mask >> bit & 1 == 1 {
            table[mask][(mask % (1 << bit)).count_ones() as usize] = bit as u16 + 1;
        }
        at += 1;
    }
    table
};

/// Stores `base` plus the offset just past each set bit of `mask` at `len`, and returns the new
/// `len`. It has no branch on how many there are.
#[inline(always)]
fn push_bits<S: Simd>(
    simd: S,
    mask: u64,
    base: usize,
    starts: &mut Starts,
    mut len: usize,
) -> usize {
    let mut base = u16x8::splat(simd, base as u16);
    for byte in mask.to_le_bytes() {
        let offsets = u16x8::load_array_ref(simd, &PAST_BITS[usize::from(byte)]) + base;
        offsets.store_slice(&mut starts[len % (1 << 15)..][..8]);
        (base, len) = (base + 8, len + byte.count_ones() as usize);
    }
    len
}
