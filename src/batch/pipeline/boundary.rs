//! Where a block's last whole record ends, found without reading the records before it.
//!
//! A block of text comes in, and an offset goes out. The next thread can then start on the rest of
//! the file while this block is answered. Each framing has its own way to find a place near the end
//! where a record must start, and the framer reads on from there.

use fearless_simd::{Level, dispatch, mask8x64, prelude::*, u8x64};

use crate::batch::{
    frame::{
        Cursor, Framer, JsonStage,
        line::{self, PADDING, is_blank},
        line_start,
    },
    kernel::masks::{equal, escaped, padded, quoted},
    vocabulary::{Dialect, Framing, JsonContainer, Recovery, Request, TableFraming},
};

/// Each step up through quoted line ends may read all of the text, so there are at most this many.
const MAX_QUOTED_LINES: usize = 8;

/// Where the whole records of `text` end, if there is a quick way to tell. `framer` is then in the
/// state that reading them would leave. The ways that count with vectors need a `level`.
pub(super) fn last_record_end(
    framer: &mut Framer,
    text: &[u8],
    level: Option<Level>,
) -> Option<usize> {
    let mut cursor = Cursor::new(text);
    cursor.at = late_record_start(framer, text, level)?;
    loop {
        match framer.next(&mut cursor) {
            Ok(Some(_)) => {}
            // Whoever answers the block reports the fault, and that ends the batch.
            Err(fault) if fault.recovery != Recovery::MoreInput => return Some(text.len()),
            Ok(None) | Err(_) => return Some(cursor.at),
        }
    }
}

/// An offset near the end of `text` from which `framer` can read on.
fn late_record_start(framer: &mut Framer, text: &[u8], level: Option<Level>) -> Option<usize> {
    if framer.state.is_closed {
        return None;
    }
    match framer.framing {
        Framing::Table(table) => last_row(table, text, framer.request),
        // Counting lines would take a rule for a row, and would miss a row of blank cells.
        Framing::Grid(grid) if grid.has_rules || framer.request.symbols.has_blank() => None,
        Framing::Grid(_) => last_grid(level?, text),
        Framing::Counted => last_game(text, framer.state.has_one_move_per_line?),
        Framing::Json(json) => match json.container {
            JsonContainer::Lines => lines_from_end(text).next().map(|(start, _)| start),
            JsonContainer::Array if framer.state.array != JsonStage::Closed => {
                let end = dispatch!(level?, simd => last_object_end(simd, text))?;
                framer.state.array = JsonStage::ARecord;
                Some(end)
            }
            JsonContainer::Array | JsonContainer::Keyed => None,
        },
    }
}

/// The start of the last row in `text` that is not dropped.
fn last_row(table: &TableFraming, text: &[u8], request: &Request) -> Option<usize> {
    let (mut start, _) = lines_from_end(text).find(|(_, line)| !table.skips(line, request))?;
    for _ in 0..MAX_QUOTED_LINES {
        match open_quote(table.dialect, &text[..start]) {
            Some(quote) => start = line_start(text, quote),
            None => return Some(start),
        }
    }
    None
}

/// The quote that opens a field which is still open at the end of `text`.
fn open_quote(dialect: Dialect, text: &[u8]) -> Option<usize> {
    if !dialect.is_multiline {
        return None;
    }
    let is_border = |byte: u8| byte == b'\n' || Some(byte) == dialect.delimiter;
    let starts_field = |at: usize| at == 0 || is_border(text[at - 1]);
    let is_doubled = |at: usize| text.get(at + 1) == Some(&b'"');

    // A lone quote that starts no field either closes one or is plain text. Either way no field is
    // open after it, so only the quotes from there on matter.
    let is_lone = |at: usize| text[at - 1] != b'"' && !is_doubled(at);
    let from_end = memchr::memrchr_iter(b'"', text);
    let first = from_end.take_while(|&at| starts_field(at) || !is_lone(at)).last()?;

    let mut open = None;
    let mut quotes = memchr::memchr_iter(b'"', &text[first..]).map(|at| first + at);
    while let Some(at) = quotes.next() {
        match open {
            None if starts_field(at) => open = Some(at),
            None => {}
            Some(_) if is_doubled(at) => _ = quotes.next(),
            Some(_) => open = None,
        }
    }
    open
}

/// The start of the last grid in `text`, whole or not, by counting the lines before it.
fn last_grid(level: Level, text: &[u8]) -> Option<usize> {
    let lines = dispatch!(level, simd => count_filled_lines(simd, text))?;
    let rows_after_first = lines.checked_sub(1)? % 3;
    let mut filled = lines_from_end(text).filter(|(_, line)| !is_blank(line));
    filled.nth(rows_after_first).map(|(start, _)| start)
}

/// How many whole lines of `text` are not blank, or `None` if it has quotes.
#[inline(always)]
fn count_filled_lines<S: Simd>(simd: S, text: &[u8]) -> Option<usize> {
    let (chunks, tail) = text.as_chunks::<64>();
    let mut count = 0;
    let mut carry = false;
    let mut quotes = mask8x64::splat(simd, false);
    for chunk in chunks.iter().chain([&padded(tail, b' ')]) {
        let bytes = u8x64::load_array_ref(simd, chunk);
        let mut filler = mask8x64::splat(simd, false);
        for byte in PADDING {
            filler |= bytes.simd_eq(byte);
        }
        quotes |= bytes.simd_eq(b'"');
        let inside = !equal(bytes, b'\n');
        let content = inside & !filler.to_bitmask();
        // A content bit, added to its line's run of ones, carries into the bit of the line end.
        let sum = u128::from(inside) + u128::from(content) + u128::from(carry);
        carry = sum >> 64 > 0;
        count += (sum as u64 & !inside).count_ones() as usize;
    }
    if quotes.all_false() { Some(count) } else { None }
}

/// The start of a line near the end of `text` that must be a count.
fn last_game(text: &[u8], has_one_per_line: bool) -> Option<usize> {
    [256, 1024, 4096].into_iter().find_map(|window| {
        let start = text.len().saturating_sub(window);
        Some(start + last_sure_count(&text[start..], has_one_per_line)?)
    })
}

/// The offset of a line that must be a count, wherever the games before it start.
///
/// A count looks like a move, but a game starts on one of any ten lines in a row. Follow all ten
/// readings from count to count: they soon run into each other, and when only one is left, it is
/// the true one.
fn last_sure_count(text: &[u8], has_one_per_line: bool) -> Option<usize> {
    // Bit `n` is set if, in some reading, the next count is `n` lines ahead.
    let mut counts_ahead: u16 = 0x3ff;
    let mut sure = None;
    let mut cursor = Cursor::new(text);
    // The first line may be the end of a longer one.
    cursor.next_line();
    while let Some(line) = cursor.next_line() {
        if is_blank(&text[line.clone()]) {
            continue;
        }
        if counts_ahead == 1 {
            sure = Some(line.start);
        }
        let may_be_count = counts_ahead & 1;
        counts_ahead >>= 1;
        if let Some(moves) = line::count_of_moves(&text[line]) {
            let lines_of_moves = if has_one_per_line { moves } else { moves.min(1) };
            counts_ahead |= may_be_count << lines_of_moves;
        }
    }
    sure
}

/// The end of the last object in `text` that is inside no other, by counting unquoted braces.
#[inline(always)]
fn last_object_end<S: Simd>(simd: S, text: &[u8]) -> Option<usize> {
    let (chunks, tail) = text.as_chunks::<64>();
    let mut depth = 0isize;
    let mut strings = 0;
    let mut escape_carry = 0;
    let mut last_end = None;
    for (number, chunk) in chunks.iter().chain([&padded(tail, b' ')]).enumerate() {
        let bytes = u8x64::load_array_ref(simd, chunk);
        let escaped = escaped(equal(bytes, b'\\'), &mut escape_carry);
        strings = quoted(equal(bytes, b'"') & !escaped, strings);
        let opening = equal(bytes, b'{') & !strings;
        let mut closing = equal(bytes, b'}') & !strings;
        while closing != 0 {
            let at = closing.trailing_zeros();
            let opened_before = (opening << (63 - at)).count_ones() as isize;
            depth -= 1;
            if depth + opened_before == 0 {
                last_end = Some(64 * number + at as usize + 1);
            }
            closing &= closing - 1;
        }
        depth += opening.count_ones() as isize;
    }
    last_end
}

/// Each whole line of `text` after its offset, last line first.
fn lines_from_end(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    memchr::memrchr_iter(b'\n', text).map(|end| {
        let start = line_start(text, end);
        (start, &text[start..end])
    })
}
