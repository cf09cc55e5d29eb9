//! Telling a mistyped first record from a title, so that it is never skipped as one.

use super::{
    Cause, Symbols,
    cause::Noun,
    fields::{SEPARATORS, bare, characters, split_plain},
    line::trim_filler,
    title::is_count,
};

/// One way to take a line as cells.
type Reading<'a> = [&'a [u8]];

/// What is wrong with `line`, if it is too much like a line of `expected` cells to be a title.
pub(super) fn near_miss(line: &[u8], expected: usize, symbols: &Symbols) -> Option<Cause> {
    let enough = if expected == 9 { 4 } else { 2 };
    let is_near =
        |cells: &Reading| cells.len().abs_diff(expected) <= 1 && hits(cells, symbols) >= enough;
    let may_have_labels = expected == 9 && symbols.noun() == Noun::Board;
    let has_open_quote = line.iter().filter(|&&byte| byte == b'"').count() % 2 == 1;
    let explain = |cells: &Reading| {
        Some(if has_open_quote { Cause::OpenQuote } else { explain(cells, expected, symbols) })
    };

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
    // A cell in each character, but for those that a spreadsheet pads a title with.
    let is_padded = line.ends_with(b",,") || line.ends_with(b";;");
    let cells = Vec::from_iter(characters(if is_padded { trim_filler(line) } else { bare(line) }));
    if is_near(&cells) || may_have_labels && !is_count(line) && is_only_cells(&cells, symbols) {
        return explain(&cells);
    }
    None
}

/// Whether one field of a wider row is a board but for a slip.
pub(super) fn is_slip_in_field(field: &[u8], symbols: &Symbols) -> bool {
    is_slip(&cells_of(bare(field)), symbols)
}

/// Whether a field is empty, or more like a board than like a number or a name.
pub(super) fn is_mostly_symbols(field: &[u8], symbols: &Symbols) -> bool {
    let cells = cells_of(bare(field));
    cells.is_empty() || cells.len() > 3 && 2 * hits(&cells, symbols) > cells.len()
}

/// Part of a row needs more symbols than a whole line does: a column may be named `board_code`.
fn is_slip(cells: &Reading, symbols: &Symbols) -> bool {
    cells.len().abs_diff(9) <= 1 && hits(cells, symbols) >= 7
}

/// Whether `cells` are little but a run of several symbols. No title is, at any length.
fn is_only_cells(cells: &Reading, symbols: &Symbols) -> bool {
    let run = Vec::from_iter(cells.iter().map_while(|cell| symbols.value(cell)));
    run.len() > 4 && 4 * run.len() > 3 * cells.len() && run.iter().any(|&value| value != run[0])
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
