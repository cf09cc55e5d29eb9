//! Telling a mistyped first record from a title, so that it is never skipped as one.

use super::{
    Cause, Symbols,
    cause::Noun,
    fields::{SEPARATORS, bare, characters, split_plain},
    line::trim_filler,
};

/// What is wrong with `line`, if it is too much like a line of `expected` cells to be a title.
pub(super) fn near_miss(line: &[u8], expected: usize, symbols: &Symbols) -> Option<Cause> {
    let enough = if expected == 9 { 4 } else { 2 };
    let is_near =
        |cells: &[&[u8]]| cells.len().abs_diff(expected) <= 1 && hits(cells, symbols) >= enough;
    let whole = Vec::from_iter(characters(bare(line)));
    let takes_labels = expected == 9 && symbols.noun() == Noun::Board;
    if is_near(&whole) || takes_labels && !is_count(line) && is_only_cells(&whole, symbols) {
        return Some(explain(&whole, expected, symbols));
    }

    let mut ranges = Vec::new();
    for separator in SEPARATORS.into_iter().filter(|separator| line.contains(separator)) {
        split_plain(line, separator, &mut ranges);
        let fields = Vec::from_iter(ranges.iter().map(|range| bare(&line[range.clone()])));
        let is_wide = takes_labels && fields.len() > 10 && hits(&fields, symbols) >= 7;
        if is_near(&fields) || is_wide {
            return Some(explain(&fields, expected, symbols));
        }
        let groups = Vec::from_iter(fields.iter().map(|field| cells_of(field)));
        for three in groups.windows(3).filter(|_| expected == 9) {
            let (cells, is_rows) =
                (three.concat(), three.iter().all(|row| row.len().abs_diff(3) <= 1));
            let is_slip = takes_labels && is_slip(&cells, symbols);
            if is_rows && (is_slip || groups.len() == 3 && is_near(&cells)) {
                return Some(explain(&cells, expected, symbols));
            }
        }
        if let Some(cells) = groups.iter().find(|cells| takes_labels && is_slip(cells, symbols)) {
            return Some(explain(cells, expected, symbols));
        }
    }
    None
}

/// Whether one field of a wider row is a board but for a slip.
pub(super) fn is_slip_in_field(field: &[u8], symbols: &Symbols) -> bool {
    is_slip(&cells_of(bare(field)), symbols)
}

/// Whether `line` is a whole number, as judges put above their records.
pub(super) fn is_count(line: &[u8]) -> bool {
    let digits = trim_filler(line);
    matches!(digits, [b'0'] | [b'1'..=b'9', ..]) && digits.iter().all(u8::is_ascii_digit)
}

/// Part of a row needs more symbols than a whole line does: a column may be named `board_code`.
fn is_slip(cells: &[&[u8]], symbols: &Symbols) -> bool {
    cells.len().abs_diff(9) <= 1 && hits(cells, symbols) >= 7
}

/// Whether `cells` are all symbols, with both marks among them. No title is, at any length.
fn is_only_cells(cells: &[&[u8]], symbols: &Symbols) -> bool {
    let has = |digit| cells.iter().any(|cell| symbols.value(cell) == Some(digit));
    cells.len() > 4 && hits(cells, symbols) == cells.len() && has(1) && has(2)
}

fn cells_of(field: &[u8]) -> Vec<&[u8]> {
    characters(field).filter(|cell| !SEPARATORS.contains(&cell[0])).collect()
}

/// How many cells are symbols. Blanks do not count, as they pad titles too.
fn hits(cells: &[&[u8]], symbols: &Symbols) -> usize {
    cells
        .iter()
        .filter(|cell| !cell.trim_ascii().is_empty() && symbols.value(cell).is_some())
        .count()
}

fn explain(cells: &[&[u8]], expected: usize, symbols: &Symbols) -> Cause {
    let is_bad = |cell: &&[u8]| symbols.value(cell).is_none();
    let spare = cells.len().saturating_sub(expected);
    let labels = cells.iter().take(spare).take_while(|cell| is_bad(cell)).count();
    match cells[labels..].iter().take(expected).position(is_bad) {
        Some(at) => symbols.refuse(cells[labels + at], at + 1),
        None if cells.len() == expected => Cause::Misshapen,
        None => Cause::CellCount { expected, found: cells.len() },
    }
}
