//! The syntax of a programming language around a board: a name, a call, quotes and brackets.
//!
//! Text such as `board = array([['X', 'O', ' '], …], dtype='<U1')` comes in. [`unwrap`] and
//! [`unquote`] leave `([[X, O, .], …],)` of it, and [`list_rows`] gives the items of each row.

use super::line::{self, PastedRow};

const QUOTES: [char; 2] = ['\'', '"'];

/// Drops `board = ` before a value, `array` and `dtype=…` around it, and Python's triple quotes.
pub fn unwrap(text: &str) -> String {
    let text = text.replace("np.str_", "").replace("\"\"\"", "").replace("'''", "");
    let mut value = text.as_str();
    if let Some((name, assigned)) = value.split_once('=')
        && is_name(name)
    {
        // Any further space may be an empty cell.
        value = assigned.strip_prefix(' ').unwrap_or(assigned);
    }
    if let Some(parenthesis) = value.find('(')
        && is_name(&value[..parenthesis])
    {
        value = &value[parenthesis..];
    }
    match value.split_once("dtype=") {
        Some((array, data_type)) if !data_type.contains('[') => format!("{array})"),
        _ => value.to_owned(),
    }
}

/// Whether `text` is a name such as `board`, `np.array` or `const board`, and not cells.
fn is_name(text: &str) -> bool {
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || "_. ".contains(c);
    let text = text.trim();
    let starts_with_letter = text.starts_with(|c: char| c.is_ascii_alphabetic());
    let is_spelled_as_name = starts_with_letter && text.chars().all(is_in_name);
    is_spelled_as_name && !text.contains("..")
}

/// Drops the quotes, and puts a dot for each empty cell that they enclosed. A text with no quotes
/// is taken as one string.
pub fn unquote(text: &str) -> String {
    if !text.contains(QUOTES) {
        return dot_the_blanks(text);
    }
    let mut unquoted = String::new();
    for (index, piece) in text.split(QUOTES).enumerate() {
        let is_quoted = index % 2 == 1;
        match piece {
            "" if is_quoted => unquoted.push('.'),
            _ if is_quoted => unquoted.push_str(&dot_the_blanks(piece)),
            _ => unquoted.push_str(piece),
        }
    }
    unquoted
}

/// Puts a dot for each space, if `string` is one cell, one row or one board of marks and spaces.
fn dot_the_blanks(string: &str) -> String {
    let has_only_marks = string.chars().all(|symbol| "XOxo \n".contains(symbol));
    let is_one_line = [1, 3, 9].contains(&string.trim_end_matches('\n').len());
    let has_cell_for_each_symbol = match Vec::from_iter(string.trim_matches('\n').lines())[..] {
        [_] => is_one_line && !string.starts_with('\n'),
        [top, middle, bottom] => is_square_of_cells([top, middle, bottom]),
        _ => false,
    };
    if has_only_marks && has_cell_for_each_symbol {
        string.replace(' ', ".")
    } else {
        string.to_owned()
    }
}

/// Whether three lines are sure to have one character for each cell.
///
/// `X O⏎O X⏎X O` is not. Its blank column may be the gap between the cells of a wider drawing,
/// which lost the spaces at the ends of its lines.
fn is_square_of_cells(lines: [&str; 3]) -> bool {
    if lines.iter().any(|line| line.len() != 3) {
        return false;
    }
    let is_blank = |column: usize| lines.iter().all(|line| line.as_bytes()[column] == b' ');
    let keeps_trailing_spaces = lines.iter().any(|line| line.ends_with(' '));
    let has_blank_column = is_blank(0) || is_blank(1);
    keeps_trailing_spaces || !has_blank_column
}

/// Whether a comma may follow the last item of a list in `source`. Where empty cells are written
/// as nothing, as in `[X, O, ]`, such a comma has an empty cell after it.
pub fn commas_may_trail(source: &str) -> bool {
    source.contains(QUOTES) || line::NULLS.iter().any(|null| source.contains(null))
}

/// The items within each innermost pair of brackets, if no cell stands outside them.
pub fn list_rows(text: &str, commas_may_trail: bool) -> Option<Vec<PastedRow>> {
    if !text.trim_start().starts_with(['[', '(']) {
        return None;
    }
    let mut rows = Vec::new();
    for piece in text.split(['[', '(']) {
        let mut outside = piece;
        if let Some((mut items, after)) = piece.split_once([']', ')']) {
            if commas_may_trail {
                items = items.trim().trim_end_matches(',');
            }
            rows.push(line::fields(items));
            outside = after;
        }
        if !outside.chars().all(|c| c.is_whitespace() || ",;])".contains(c)) {
            return None;
        }
    }
    Some(rows)
}
