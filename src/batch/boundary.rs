//! Where a block's last whole record ends, found without reading the others. The next thread can
//! then start on the rest.

use fearless_simd::{Level, dispatch, mask8x64, prelude::*, u8x64};

use crate::{
    input::{
        Cursor, Dialect, Framer, Framing, JsonContainer, JsonStage, Recovery, Request,
        TableFraming,
        line::{self, PADDING, is_blank},
        line_start,
    },
    kernel::masks::{equal, escaped, padded, quoted},
};

/// Where the whole records of `text` end, if there is a quick way to tell. `framer` is then in the
/// state that reading them would leave. The ways that count with vectors need a `level`.
pub(super) fn last_record_end(
    framer: &mut Framer,
    text: &[u8],
    level: Option<Level>,
) -> Option<usize> {
    let (request, state) = (framer.request, &mut framer.state);
    let start = match framer.framing {
        _ if state.is_closed => None,
        Framing::Table(table) => last_row(table, text, request),
        // Counting lines would take a rule for a row, and would miss a row of blank cells.
        Framing::Grid(grid) if grid.has_rules || request.symbols.has_blank() => None,
        Framing::Grid(_) => last_grid(level?, text),
        Framing::Counted => last_game(text, state.has_one_move_per_line?),
        Framing::Json(json) if json.container == JsonContainer::Lines => {
            lines_from_end(text).next().map(|(start, _)| start)
        }
        Framing::Json(json)
            if json.container == JsonContainer::Keyed || state.array == JsonStage::Closed =>
        {
            None
        }
        Framing::Json(_) => dispatch!(level?, simd => last_object_end(simd, text))
            .inspect(|_| state.array = JsonStage::ARecord),
    };
    let mut cursor = Cursor { at: start?, ..Cursor::new(text) };
    loop {
        match framer.next(&mut cursor) {
            Ok(Some(_)) => {}
            // Whoever answers the block reports the fault, and that ends the run.
            Err(fault) if fault.recovery != Recovery::MoreInput => return Some(text.len()),
            _ => return Some(cursor.at),
        }
    }
}

/// The start of the last row in `text` that is not dropped.
fn last_row(table: &TableFraming, text: &[u8], request: &Request) -> Option<usize> {
    let (mut start, _) = lines_from_end(text).find(|(_, line)| !table.skips(line, request))?;
    // Each try may read all of the text, so a row of many quoted line ends is given up.
    for _ in 0..8 {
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
    let starts_field =
        |at: usize| at == 0 || text[at - 1] == b'\n' || Some(text[at - 1]) == dialect.delimiter;
    // A lone quote that starts no field either closes one or is plain text. Either way no
    // field is open after it, so only the quotes from there on matter.
    let is_lone = |at: usize| text[at - 1] != b'"' && text.get(at + 1) != Some(&b'"');
    let mut first = text.len();
    for at in memchr::memrchr_iter(b'"', text) {
        if !starts_field(at) && is_lone(at) {
            break;
        }
        first = at;
    }
    let (mut open, mut quotes) = (None, memchr::memchr_iter(b'"', &text[first..]));
    while let Some(at) = quotes.next().map(|at| first + at) {
        match open {
            None => open = starts_field(at).then_some(at),
            Some(_) if text.get(at + 1) == Some(&b'"') => _ = quotes.next(),
            Some(_) => open = None,
        }
    }
    open
}

/// The start of the last grid in `text`, whole or not, by counting the lines before it.
fn last_grid(level: Level, text: &[u8]) -> Option<usize> {
    let lines = dispatch!(level, simd => count_filled_lines(simd, text))?;
    let mut filled = lines_from_end(text).filter(|(_, line)| !is_blank(line));
    filled.nth(lines.checked_sub(1)? % 3).map(|(start, _)| start)
}

/// How many whole lines of `text` are not blank, or `None` if it has quotes.
#[inline(always)]
fn count_filled_lines<S: Simd>(simd: S, text: &[u8]) -> Option<usize> {
    let (chunks, tail) = text.as_chunks::<64>();
    let (mut count, mut carry, mut quotes) = (0, false, mask8x64::splat(simd, false));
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
    quotes.all_false().then_some(count)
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
    let (mut sure, mut cursor) = (None, Cursor::new(text));
    // The first line may be the end of a longer one.
    cursor.next_line();
    while let Some(line) = cursor.next_line() {
        if !is_blank(&text[line.clone()]) {
            sure = if counts_ahead == 1 { Some(line.start) } else { sure };
            let lines = line::count_of_moves(&text[line])
                .map(|n| if has_one_per_line { n } else { n.min(1) });
            counts_ahead = counts_ahead >> 1 | lines.map_or(0, |lines| (counts_ahead & 1) << lines);
        }
    }
    sure
}

/// The end of the last object in `text` that is inside no other, by counting unquoted braces.
#[inline(always)]
fn last_object_end<S: Simd>(simd: S, text: &[u8]) -> Option<usize> {
    let (chunks, tail) = text.as_chunks::<64>();
    let (mut depth, mut strings, mut carry, mut last_end) = (0isize, 0, 0, None);
    for (number, chunk) in chunks.iter().chain([&padded(tail, b' ')]).enumerate() {
        let bytes = u8x64::load_array_ref(simd, chunk);
        let escaped = escaped(equal(bytes, b'\\'), &mut carry);
        strings = quoted(equal(bytes, b'"') & !escaped, strings);
        let (opening, mut closing) = (equal(bytes, b'{') & !strings, equal(bytes, b'}') & !strings);
        while closing != 0 {
            let at = closing.trailing_zeros();
            depth -= 1;
            if depth + (opening << (63 - at)).count_ones() as isize == 0 {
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
