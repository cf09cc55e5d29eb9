//! What the names in a header say about their columns.
//!
//! Only names go in, and no record. What comes out is which columns are read by default, whether
//! some names fit a board, and whether nine of them are in the order of the cells.

use std::{collections::HashSet, ops::Range};

use super::lookup::position;
use crate::{
    batch::vocabulary::{Cause, ColumnName, Request, Subject, numbered},
    notation::symbols::Symbols,
};

/// What people call a column of boards, besides `board`, without spaces, dashes and underscores.
const KNOWN_NAMES: [&str; 9] = [
    "state",
    "position",
    "boardstate",
    "gamestate",
    "boardposition",
    "grid",
    "cells",
    "observation",
    "canonical",
];

/// The column named `board` or `moves`, or else the only run of numbered names that fits. A run
/// that starts at a column which is `taken` does not count.
pub(super) fn default_columns(
    names: &[ColumnName],
    taken: &[usize],
    request: &Request,
) -> Result<Option<Range<usize>>, Cause> {
    if let Some(column) = position(names, request.default_column())? {
        return Ok(Some(column..column + 1));
    }
    let mut fitting_runs = Vec::new();
    let mut start = 0;
    for run in names.chunk_by(|name, next| is_numbered_after(name, next)) {
        let fits = match request.subject {
            Subject::Games => is_run_of_moves(run, names),
            Subject::Boards | Subject::Cows => run.len() == 9,
        };
        if fits && !taken.contains(&start) {
            fitting_runs.push(start..start + run.len());
        }
        start += run.len();
    }
    Ok(if fitting_runs.len() == 1 { fitting_runs.pop() } else { None })
}

/// Whether `next` follows `name` as `m2` follows `m1`.
fn is_numbered_after(name: &[u8], next: &[u8]) -> bool {
    numbered(name).is_some_and(|(stem, number)| numbered(next) == Some((stem, number + 1)))
}

/// Whether this `run` of numbered names, among all the `names`, has a column for each move.
fn is_run_of_moves(run: &[ColumnName], names: &[ColumnName]) -> bool {
    let [first, _, ..] = run else { return false };
    let Some((stem, first_number @ (0 | 1))) = numbered(first) else { return false };
    let is_about_moves = match (stem, first_number) {
        // pandas counts columns from 0, and a whole game has at least five moves.
        (b"", 0) => run.len() >= 5,
        // `1,2,3` may be a game, but `1,…,9` cannot be, as X wins it with move 7.
        (b"", _) => run.len() >= 9,
        _ => stem.eq_ignore_ascii_case(b"m") || stem.eq_ignore_ascii_case(b"move"),
    };
    // In `move,move.1,move.2` and in `m1,m10,m2,m3`, the run lacks some of the moves.
    let has_stem = |name: &&ColumnName| match numbered(name) {
        Some((own_stem, _)) => own_stem == stem,
        None => !stem.is_empty() && *name == stem,
    };
    is_about_moves && names.iter().filter(has_stem).count() == run.len()
}

/// Whether these are nine distinct names, or one that people give to a column of boards. A mark or
/// an empty field among nine would make them more likely a damaged board.
pub(super) fn are_board_names(names: &[ColumnName], symbols: &Symbols) -> bool {
    if let [name] = names {
        return is_known_name(name);
    }
    let is_name = |name: &ColumnName| !name.is_empty() && symbols.player(name).is_none();
    HashSet::<_>::from_iter(names).len() == 9 && names.iter().all(is_name)
}

/// Whether `name` is one that people give to a column of boards.
pub(super) fn is_known_name(name: &[u8]) -> bool {
    let letters = Vec::from_iter(name.iter().copied().filter(|byte| !b" _-".contains(byte)));
    KNOWN_NAMES.iter().any(|known| letters.eq_ignore_ascii_case(known.as_bytes()))
}

/// Whether these are nine names which show that their cells are not in reading order.
pub(super) fn are_out_of_order(names: &[ColumnName]) -> bool {
    let signs = [are_sorted_words, are_shuffled_numbers, are_shuffled_places];
    names.len() == 9 && signs.iter().any(|sign| sign(names))
}

/// Whether some program has sorted the `names`, as in `c,e,n,ne,…`. The letters `a` to `i` are in
/// reading order, and so are names with numbers.
fn are_sorted_words(names: &[ColumnName]) -> bool {
    let has_word = names.iter().any(|name| name.len() > 1);
    let has_digit = names.iter().flatten().any(u8::is_ascii_digit);
    let are_words = has_word && !has_digit;
    are_words && names.is_sorted_by_key(|name| name.to_ascii_lowercase())
}

/// Whether the `names` share a stem and their numbers do not rise, as in `c9,c8,…`.
fn are_shuffled_numbers(names: &[ColumnName]) -> bool {
    let parts: Option<Vec<_>> = names.iter().map(|name| numbered(name)).collect();
    let Some(parts) = parts else { return false };
    let share_stem = parts.iter().all(|(stem, _)| *stem == parts[0].0);
    share_stem && !parts.is_sorted()
}

/// Whether the `names` say where their cells are, as `top-left` and `NW` do, and are out of order.
fn are_shuffled_places(names: &[ColumnName]) -> bool {
    const READING_ORDERS: [[&str; 9]; 2] = [
        ["tl", "tm", "tr", "ml", "mm", "mr", "bl", "bm", "br"],
        ["nw", "n", "ne", "w", "c", "e", "sw", "s", "se"],
    ];
    let places = Vec::from_iter(names.iter().map(|name| abbreviated(name)));
    READING_ORDERS.iter().any(|order| {
        // The corners and one more name leave no doubt, however the rest spell the center.
        let ranks = places.iter().filter_map(|place| order.iter().position(|own| own == place));
        ranks.clone().count() >= 5 && !ranks.is_sorted()
    })
}

/// The initials of the first two words of `name`, or all of it if it is one word, in lower case.
fn abbreviated(name: &[u8]) -> String {
    let name = String::from_utf8_lossy(name).to_lowercase();
    if !name.contains([' ', '-', '_']) {
        return name;
    }
    name.split([' ', '-', '_']).filter_map(|word| word.chars().next()).take(2).collect()
}
