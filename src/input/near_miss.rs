//! Telling a mistyped first record from a title, so that it is never skipped as one.

use super::{
    Cause, Symbols,
    cause::Noun,
    fields::{SEPARATORS, bare, characters, split_plain},
    line::trim_filler,
};

/// One way to take a line as cells.
type Reading<'a> = [&'a [u8]];

/// What is wrong with `line`, if it is too much like a line of `expected` cells to be a title.
pub(super) fn near_miss(line: &[u8], expected: usize, symbols: &Symbols) -> Option<Cause> {
    let enough = if expected == 9 { 4 } else { 2 };
    let is_near =
        |cells: &Reading| cells.len().abs_diff(expected) <= 1 && hits(cells, symbols) >= enough;
    let may_have_labels = expected == 9 && symbols.noun() == Noun::Board;
    let explain = |cells: &Reading| Some(explain(cells, expected, symbols));

    let mut ranges = Vec::new();
    for separator in SEPARATORS.into_iter().filter(|separator| line.contains(separator)) {
        // A cell in each field.
        split_plain(line, separator, &mut ranges);
        let fields = Vec::from_iter(ranges.iter().map(|range| bare(&line[range.clone()])));
        if is_near(&fields) || may_have_labels && hits(&fields, symbols) >= 7 {
            return explain(&fields);
        }
        // A row in each of three fields.
        let groups = Vec::from_iter(fields.iter().map(|field| cells_of(field)));
        let is_rows =
            |three: &&[Vec<_>]| expected == 9 && three.iter().all(|row| row.len().abs_diff(3) <= 1);
        for cells in groups.windows(3).filter(is_rows).map(<[_]>::concat) {
            if groups.len() == 3 && is_near(&cells) || may_have_labels && is_slip(&cells, symbols) {
                return explain(&cells);
            }
        }
        // The whole board in one field.
        if let Some(cells) = groups.iter().find(|cells| may_have_labels && is_slip(cells, symbols))
        {
            return explain(cells);
        }
    }
    // A cell in each character.
    let cells = Vec::from_iter(characters(bare(line)));
    if is_near(&cells) || may_have_labels && !is_count(line) && is_only_cells(&cells, symbols) {
        return explain(&cells);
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
fn is_slip(cells: &Reading, symbols: &Symbols) -> bool {
    cells.len().abs_diff(9) <= 1 && hits(cells, symbols) >= 7
}

/// Whether `cells` are all symbols, with both marks among them. No title is, at any length.
fn is_only_cells(cells: &Reading, symbols: &Symbols) -> bool {
    let has = |digit| cells.iter().any(|cell| symbols.value(cell) == Some(digit));
    cells.len() > 4 && hits(cells, symbols) == cells.len() && has(1) && has(2)
}

fn cells_of(field: &[u8]) -> Vec<&[u8]> {
    characters(field).filter(|cell| !SEPARATORS.contains(&cell[0])).collect()
}

/// How many cells are symbols. Blanks do not count, as they pad titles too.
fn hits(cells: &Reading, symbols: &Symbols) -> usize {
    let is_hit = |cell: &[u8]| !cell.trim_ascii().is_empty() && symbols.value(cell).is_some();
    cells.iter().filter(|cell| is_hit(cell)).count()
}

fn explain(cells: &Reading, expected: usize, symbols: &Symbols) -> Cause {
    let is_bad = |cell: &&[u8]| symbols.value(cell).is_none();
    let spare = cells.len().saturating_sub(expected);
    let labels = cells.iter().take(spare).take_while(|cell| is_bad(cell)).count();
    let bad = cells[labels..].iter().take(expected).zip(1..).filter(|(cell, _)| is_bad(cell));
    let causes = Vec::from_iter(bad.map(|(cell, number)| symbols.refuse(cell, number)));
    match causes.iter().find(|&&cause| cause != Cause::NeedsSymbols).or(causes.first()) {
        Some(&cause) => cause,
        None if cells.len() == expected => Cause::Misshapen,
        None => Cause::CellCount { expected, found: cells.len() },
    }
}
