//! The fields of one line, and the cells in them.
//!
//! A line such as `x,o,b` or `X | O |` comes in. Out go its fields, and from those its cells as a
//! character each. A line that holds a whole board may have a label after it, which is dropped.

use anyhow::{Result, bail};

/// The fields of one row, with no white space or brackets around them.
pub type PastedRow = Vec<String>;

/// The words for an empty cell.
pub const NULLS: [&str; 2] = ["None", "null"];
const DELIMITERS: [char; 3] = [',', ';', '|'];

pub fn is_cell(symbol: char) -> bool {
    "XOxo._-bB".contains(symbol)
}

/// Splits `line` at its delimiters, or else at its tabs, or else at its spaces.
pub fn fields(line: &str) -> PastedRow {
    let fields: Vec<&str> = if line.contains(DELIMITERS) {
        line.split(DELIMITERS).collect()
    } else if line.contains('\t') || line.trim().is_empty() {
        line.split('\t').collect()
    } else {
        line.split_whitespace().collect()
    };
    fields.iter().map(|field| field.trim().trim_matches(['[', ']']).trim().to_owned()).collect()
}

/// The words in `fields`, with a dot for each blank field and each of the [`NULLS`].
pub fn words(fields: &[String]) -> Vec<&str> {
    let fields = fields.iter().map(|field| if field.is_empty() { "." } else { field });
    let words = fields.flat_map(str::split_whitespace);
    words.map(|word| if NULLS.contains(&word) { "." } else { word }).collect()
}

/// The words of `fields` joined, if they are all of one length and `count` characters together.
pub fn cells(fields: &[String], count: usize) -> Option<String> {
    let words = words(fields);
    let is_even = words.iter().all(|word| word.len() * words.len() == count);
    if is_even && !words.is_empty() { Some(words.concat()) } else { None }
}

/// The fields of a `line` that holds a whole board. If there are too many, a frame, a last
/// delimiter or a label is left out.
pub fn board_fields(line: &str) -> Result<PastedRow> {
    let fields = fields(line);
    if cells(&fields, 9).is_some() || ends_in_brackets(line) {
        return Ok(fields);
    }
    let trimmed = without_extras(&fields);
    if cells(trimmed, 9).is_some() {
        return Ok(trimmed.to_vec());
    }
    check_count_before_label(&fields)?;
    Ok(fields)
}

/// Whether the last field of `line` belongs to a list, and so cannot be a label.
fn ends_in_brackets(line: &str) -> bool {
    match line.rsplit_once([']', ')']) {
        Some((_, after)) => !after.starts_with([',', ';', '|', '\t', ' ']),
        None => line.contains(['[', '(']),
    }
}

fn without_extras(fields: &[String]) -> &[String] {
    // A first field of 1 could be cell 1, or a row number in front of the nine cells.
    let may_have_label = !fields[0].starts_with('1');
    let is_label = |field: &str| {
        let is_winner = ["X", "O", "x", "o"].contains(&field);
        may_have_label && (is_winner || !field.chars().all(is_cell))
    };
    match fields {
        [first, framed @ .., last] if first.is_empty() && last.is_empty() => framed,
        [board, next, ..] if board.len() == 9 && is_label(next) => &fields[..1],
        [cells @ .., last] if last.is_empty() || is_label(last) => cells,
        _ => fields,
    }
}

/// Fails if `fields` are too few or too many cells, followed by a label of several characters. It
/// would be no help to hear that the letters of that label are not cells.
fn check_count_before_label(fields: &[String]) -> Result<()> {
    let words = words(fields);
    let is_cells = |word: &str| {
        let is_own_number = word.len() == 1 && word.starts_with(|c: char| c.is_ascii_digit());
        is_own_number || word.chars().all(is_cell)
    };
    let Some(place) = words.iter().position(|word| !is_cells(word)) else { return Ok(()) };
    let before = words[..place].concat();
    let is_label = words[place].chars().count() > 1;
    let is_miscounted = before.contains(is_cell) && before.len() != 9;
    if is_label && is_miscounted {
        bail!("a board has 9 cells, but the row has {} before its label", before.len());
    }
    Ok(())
}
