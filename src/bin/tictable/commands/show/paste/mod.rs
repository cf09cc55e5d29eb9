//! Reading one board from text that a person has pasted.
//!
//! The text comes in as a console, a spreadsheet or a source file had it. Out goes the board that
//! it shows, or the reason why it shows none. A text that could show two boards is refused.
//!
//! The text is first cut into rows of fields, by the module for its form: [`literal`] for a list,
//! [`drawing`] for a grid of several lines, and [`line`](mod@line) for the rest. This module then
//! checks that the fields are nine cells.
//!
//! The page takes the same steps, in the files under `explore/script/paste`. Both are tested
//! with `tests/pasted.json` and `tests/styles.json`.

mod drawing;
mod line;
mod link;
mod literal;
#[cfg(test)]
mod tests;

use anyhow::{Result, anyhow, bail, ensure};
use tictable::Board;

use self::line::{PastedRow, is_cell};

const NOT_THREE_ROWS: &str =
    "the cells are not three rows of three: write a dot for each empty one";
const UNKNOWN_SYMBOLS: &str =
    "the symbols are not known, as a number could be any mark: write X, O or a dot";

/// The board that `pasted` shows.
pub fn board(pasted: &str) -> Result<Board> {
    if let Some(fragment) = link::fragment(pasted) {
        return link::board(fragment);
    }
    let source = literal::unwrap(&normalize(pasted));
    let text = drawing::without_coordinates(&literal::unquote(&source));
    let rows = rows(&text, literal::commas_may_trail(&source))?;
    if let Some(cells) = nine_cells(&rows) {
        check_symbols(&cells)?;
        return parse(&cells);
    }

    let symbols = line::words(&rows.concat()).concat();
    check_symbols(&symbols)?;
    // Only joined cells can be counted, since a blank among the others may be a cell or not.
    let is_joined = text.trim() == symbols;
    ensure!(!is_joined, "a board has 9 cells, not {}", symbols.len());
    bail!(NOT_THREE_ROWS)
}

/// Gives `pasted` one kind of line end, space and bar. Of the output of `show`, or of anything else
/// with a box in it, only the box is kept.
fn normalize(pasted: &str) -> String {
    let corners = pasted.find('┌').zip(pasted.rfind('┘'));
    let boxed = corners.and_then(|(top_left, bottom_right)| pasted.get(top_left..bottom_right));
    let text = boxed.unwrap_or(pasted).replace("\r\n", "\n").replace('\r', "\n");
    text.replace('\u{a0}', " ").replace(['│', '┃', '║'], "|")
}

/// Cuts `text` into rows of fields.
fn rows(text: &str, commas_may_trail: bool) -> Result<Vec<PastedRow>> {
    if let Some(rows) = literal::list_rows(text, commas_may_trail) {
        let items = rows.concat().len();
        ensure!(items <= 9, "a board has 9 cells, but the list has {items} items");
        return Ok(rows);
    }
    // A line of tabs is kept, since it is a spreadsheet's row of empty cells.
    let lines = Vec::from_iter(text.lines().filter(|line| !line.trim_matches(' ').is_empty()));
    if drawing::is_grid(&lines) {
        return drawing::rows(&lines);
    }
    match Vec::from_iter(lines.iter().flat_map(|line| line.split('/')))[..] {
        [whole_board] => Ok(vec![line::board_fields(whole_board)?]),
        ref rows => Ok(rows.iter().copied().map(line::fields).collect()),
    }
}

/// The cells of `rows` joined, if there are nine and every row has its share.
fn nine_cells(rows: &[PastedRow]) -> Option<String> {
    if ![1, 3, 9].contains(&rows.len()) {
        return None;
    }
    rows.iter().map(|row| line::cells(row, 9 / rows.len())).collect()
}

/// Fails unless each symbol is a cell, or is a digit that may yet prove to be its cell's number.
fn check_symbols(symbols: &str) -> Result<()> {
    if let Some(stray) = symbols.chars().find(|&c| !is_cell(c) && !c.is_ascii_digit()) {
        bail!("{stray:?} is not a cell: write X, O or a dot");
    }
    // With no X or O in sight, the digits may be the marks, unless all nine cells show their own.
    let has_marks = symbols.contains(['X', 'O', 'x', 'o']);
    let digits_may_be_marks = !has_marks && symbols != "123456789";
    ensure!(!digits_may_be_marks || symbols.chars().all(is_cell), UNKNOWN_SYMBOLS);
    Ok(())
}

/// Parses nine cells, of which an empty one may show its own number.
fn parse(cells: &str) -> Result<Board> {
    let unnumbered = |(cell, number)| if cell == number { '.' } else { cell };
    let cells = String::from_iter(cells.chars().zip('1'..='9').map(unnumbered));
    cells.parse().map_err(|_| anyhow!(UNKNOWN_SYMBOLS))
}
