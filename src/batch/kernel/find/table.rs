//! The index of a table, from bit masks of 64 bytes at a time.
//!
//! Rows of text come in, and the offset of each field goes out. A field ends at each delimiter or
//! line end that is not between quotes.
//!
//! ```text
//! text      7,"a,b",x⏎
//! quoted    0011110000
//! ends      0100000101    so fields start at 2, 8 and 10
//! ```
//!
//! A byte that the reader would have to think about, such as a quote in the middle of a field,
//! makes its line malformed, and the search starts afresh on the next line.

use fearless_simd::{prelude::*, u8x64};

use super::starts::{FieldStarts, OffsetBuffer, offset_buffer};
use crate::batch::{
    frame::line::{PADDING, is_end},
    kernel::{
        group::{GROUP, RUN},
        masks::{before_first, equal, padded, quoted},
        offsets::{MAX_WINDOW, push_bits},
    },
    vocabulary::{Dialect, Request, Subject, TableFraming},
};

/// A run ends after this many bytes, so that it stays in the first-level cache, unless its rows are
/// so long that it has less than a group of them.
const USUAL_WINDOW: usize = 8 * 1024;

/// Indexes the rows of one file's table.
pub struct TableIndexer<'a> {
    table: &'a TableFraming,
    request: &'a Request,
    /// The first bytes of rows that may have to be skipped, if there are any.
    first_bytes_of_skipped: Option<[bool; 256]>,
    /// The starts of the fields that the last search has found, before they are divided into rows.
    found: OffsetBuffer,
}

/// What a search for fields has found.
struct FieldSearch {
    /// How many fields have ended.
    fields: usize,
    /// How many of those fields ended a line.
    lines: usize,
    /// The offset of the byte that stopped the search, if it did not just reach its limit.
    stop: Option<usize>,
}

/// The masks of the previous 64 bytes, as far as the next depend on them.
#[derive(Clone, Copy)]
struct PreviousMasks {
    quoted: u64,
    /// Bytes after which a field starts.
    borders: u64,
    closing_quotes: u64,
    returns: u64,
    spaces: u64,
}

impl<'a> TableIndexer<'a> {
    pub fn new(table: &'a TableFraming, request: &'a Request) -> Self {
        let first_bytes = first_bytes_of_skipped(table, request);
        let first_bytes_of_skipped =
            if first_bytes.contains(&true) { Some(first_bytes) } else { None };
        Self { table, request, first_bytes_of_skipped, found: offset_buffer() }
    }

    /// Fills `starts` from the rows that start `text`.
    #[inline(always)]
    pub fn index<S: Simd>(&mut self, simd: S, text: &[u8], starts: &mut FieldStarts) {
        let window = &text[..text.len().min(MAX_WINDOW)];
        // CR is taken for a delimiter, so it adds an empty field to each row.
        let first_end = memchr::memchr(b'\n', window).unwrap_or_default();
        let is_crlf = window[..first_end].ends_with(b"\r");
        starts.clear(self.table.width + usize::from(is_crlf));

        let mut from = 0;
        loop {
            let search = self.find_fields(simd, window, from, is_crlf, RUN - starts.rows());
            if from == 0 && self.is_regular(&search, window, starts.stride()) {
                starts.take_rows(&mut self.found, search.lines);
                break;
            }
            self.divide_into_rows(&search, window, starts);
            // If the very first row is odd, it may have misled the search about the line ends.
            if starts.rows() == 0 {
                break;
            }
            let Some(stop) = search.stop else { break };
            let Some(rest_of_line) = memchr::memchr(b'\n', &window[stop..]) else { break };
            if starts.is_full() {
                break;
            }
            from = stop + rest_of_line + 1;
            starts.push_malformed(from);
        }
        self.mark_skipped_rows(window, starts);
    }

    /// Whether nothing stopped `search`, and each of its lines has `stride` fields.
    #[inline(always)]
    fn is_regular(&self, search: &FieldSearch, window: &[u8], stride: usize) -> bool {
        // If the last field of each row ends a line, there are no line ends left to be elsewhere.
        let rows = self.found[1..=search.fields].chunks_exact(stride);
        let whole_rows = rows.take_while(|row| follows_line_end(window, row[stride - 1])).count();
        search.stop.is_none() && whole_rows == search.lines
    }

    /// Adds a row to `starts` for each line of `search`. A line of the wrong width is malformed.
    #[inline(always)]
    fn divide_into_rows(&self, search: &FieldSearch, window: &[u8], starts: &mut FieldStarts) {
        let mut rest = &self.found[1..=search.fields];
        while !starts.is_full()
            && let Some(last) = rest.iter().position(|&start| follows_line_end(window, start))
        {
            let line_end = usize::from(rest[last]);
            if last + 1 == starts.stride() {
                starts.next_row()[1..].copy_from_slice(&rest[..last]);
                starts.finish_row(line_end);
            } else {
                starts.push_malformed(line_end);
            }
            rest = &rest[last + 1..];
        }
    }

    /// Marks as malformed the rows that the reader may drop although their value can be read.
    #[inline(always)]
    fn mark_skipped_rows(&self, window: &[u8], starts: &mut FieldStarts) {
        let Some(first_bytes) = &self.first_bytes_of_skipped else { return };
        for row in 0..starts.rows() {
            let start = starts.row_start(row);
            if first_bytes[usize::from(window[start])]
                && self.may_be_no_record(&window[start..starts.row_start(row + 1)])
            {
                starts.malformed.insert(row);
            }
        }
    }

    /// Whether the framer may drop `row`, or take it for the end of the file.
    #[inline]
    pub fn may_be_no_record(&self, row: &[u8]) -> bool {
        let line = row.strip_suffix(b"\n").unwrap_or(row);
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        self.table.skips(line, self.request) || is_end(line)
    }

    /// The length of the one field in the first `line_len` bytes of `text`. `None` unless those are
    /// a line of a table with one column, with nothing that the framer has to think about.
    #[inline(always)]
    pub fn lone_field_len(&self, text: &[u8], line_len: usize) -> Option<usize> {
        if self.table.width != 1 || self.table.dialect.delimiter.is_some() {
            return None;
        }
        // `memchr` uses vectors only on a text that fills one.
        let window = text.get(..line_len.max(32))?;
        let field = match &window[..line_len] {
            [field @ .., b'\r', b'\n'] | [field @ .., b'\n'] => field,
            _ => return None,
        };
        let is_one_line = memchr::memchr(b'\n', window) == Some(line_len - 1);
        let is_plain = memchr::memchr3(b'"', b'\r', 0, window).is_none_or(|at| at >= field.len());
        let is_one_field = is_one_line && is_plain;
        if is_one_field && !self.may_be_no_record(field) { Some(field.len()) } else { None }
    }

    pub fn width(&self) -> usize {
        self.table.width
    }

    pub fn is_spaced(&self) -> bool {
        self.table.dialect.delimiter == Some(b' ')
    }

    /// Fills `self.found` with the starts of the fields in `window`, from the line that starts at
    /// `from` on. It ends soon after it has found `wanted_lines`.
    #[inline(always)]
    fn find_fields<S: Simd>(
        &mut self,
        simd: S,
        window: &[u8],
        from: usize,
        is_crlf: bool,
        wanted_lines: usize,
    ) -> FieldSearch {
        let dialect = self.table.dialect;
        let delimiter = dialect.delimiter.unwrap_or(b'\n');
        let is_plain_dialect = !is_crlf && delimiter != b' ';
        let (chunks, tail) = window[from..].as_chunks::<64>();
        let found = &mut *self.found;
        found[0] = from as u16;

        let mut previous =
            PreviousMasks { quoted: 0, borders: 1 << 63, closing_quotes: 0, returns: 0, spaces: 0 };
        let mut len = 1;
        let mut lines = 0;
        let mut pending_ends = 0;
        let mut number = 0;
        loop {
            let offset = from + 64 * number;
            let bytes = match chunks.get(number) {
                Some(chunk) => u8x64::load_array_ref(simd, chunk),
                None => u8x64::load_array_ref(simd, &padded(tail, b'.')),
            };
            let mut feeds = equal(bytes, b'\n');
            let mut ends = feeds | equal(bytes, delimiter);
            let mut stops = 0;
            let is_rare = bytes.simd_eq(b'"') | bytes.simd_eq(b'\r') | bytes.simd_eq(0);
            let follows_quotes = (previous.quoted | previous.closing_quotes) >> 63 == 1;
            let is_plain_text = is_rare.all_false() && !follows_quotes;
            if is_plain_dialect && is_plain_text {
                previous.borders = ends;
            } else {
                (ends, stops) = field_ends(dialect, bytes, feeds, ends, is_crlf, &mut previous);
                ends &= before_first(stops);
                feeds &= ends;
            }
            lines += feeds.count_ones() as usize;
            // Storing a step late lets these bytes be loaded before it is known where that goes.
            if pending_ends != 0 {
                len = push_bits(simd, pending_ends, offset - 64, found, len);
            }
            pending_ends = ends;

            let enough_lines = if offset < USUAL_WINDOW { wanted_lines } else { GROUP };
            let is_at_limit = lines >= enough_lines || number == chunks.len();
            if stops != 0 || is_at_limit {
                let fields = push_bits(simd, ends, offset, found, len) - 1;
                let stop = offset + stops.trailing_zeros() as usize;
                let is_stopped = stops != 0 && stop < window.len();
                return FieldSearch {
                    fields,
                    lines,
                    stop: if is_stopped { Some(stop) } else { None },
                };
            }
            number += 1;
        }
    }
}

/// Whether the field at the offset `start` is the first of its line.
#[inline(always)]
fn follows_line_end(window: &[u8], start: u16) -> bool {
    window[usize::from(start) - 1] == b'\n'
}

/// The bytes that end fields, and those to stop at, where there may be quotes, CRLF or runs of
/// spaces. `feeds` has the line feeds among `bytes`, and `borders` those and the delimiters.
#[inline(always)]
fn field_ends<S: Simd>(
    dialect: Dialect,
    bytes: u8x64<S>,
    feeds: u64,
    borders: u64,
    is_crlf: bool,
    previous: &mut PreviousMasks,
) -> (u64, u64) {
    let after = |mask: u64, earlier: u64| mask << 1 | earlier >> 63;
    // In a line that is one field, quotes are those of a list, unless they enclose it all.
    let has_quoting = dialect.delimiter.is_some() || dialect.is_multiline;
    let quotes = if has_quoting { equal(bytes, b'"') } else { 0 };
    let inside = quoted(quotes, previous.quoted);
    let borders = borders & !inside;
    let returns = equal(bytes, b'\r') & !inside;
    let closing_quotes = quotes & !inside;
    let after_border = after(borders, previous.borders);
    let after_closing = after(closing_quotes, previous.closing_quotes);

    // A quote that follows a closing one is the second of a doubled pair.
    let quotes_in_mid_field = quotes & inside & !(after_border | after_closing);
    let text_after_quotes = after_closing & !(borders | returns | quotes);
    let other_line_ends =
        if is_crlf { after(returns, previous.returns) ^ (feeds & !inside) } else { returns };
    let mut stops = equal(bytes, 0) | quotes_in_mid_field | text_after_quotes | other_line_ends;
    if !dialect.is_multiline {
        stops |= feeds & inside;
    }
    if !has_quoting {
        stops |= equal(bytes, b'"') & after_border;
    }

    let mut ends = borders | returns;
    let mut spaces = 0;
    if dialect.delimiter == Some(b' ') {
        spaces = borders & !feeds;
        let ends_after_spaces = after(spaces, previous.spaces) & (feeds | returns);
        stops |= equal(bytes, b'\t') | ends_after_spaces;
        // Of a run of spaces, only the first ends a field.
        ends &= !(spaces & after_border);
    }
    *previous = PreviousMasks { quoted: inside, borders, closing_quotes, returns, spaces };
    (ends, stops)
}

/// The first bytes of the lines that are skipped although their value might read.
fn first_bytes_of_skipped(table: &TableFraming, request: &Request) -> [bool; 256] {
    let is_empty_a_value = request.subject == Subject::Games || request.symbols.has_blank();
    let mut first_bytes = [false; 256];
    // A blank line, or a row of empty fields.
    if is_empty_a_value {
        for &byte in PADDING.iter().chain(b"\"\n") {
            first_bytes[usize::from(byte)] = true;
        }
    }
    // A comment.
    first_bytes[usize::from(b'%')] = table.is_arff;
    first_bytes
}
