//! One pasted board. The page's `paste.js` takes the same steps; `tests/pasted.json` tests both.

use anyhow::{Context, Result, bail, ensure};
use tictable::{Board, Moves};

const QUOTES: [char; 2] = ['\'', '"'];
const DELIMITERS: [char; 3] = [',', ';', '|'];
/// `-|-|-` is a row of empty cells, but no row holds one of these.
const RULES: [&str; 8] = ["--", "__", "=", "+", ":", "─", "━", "═"];

pub fn board(text: &str) -> Result<Board> {
    if let Some((address, fragment)) = text.trim().split_once('#')
        && !address.contains([',', ';', '\t', ' ', '\n'])
    {
        return linked_board(fragment);
    }
    let drawing = text.find('┌').zip(text.rfind('┘')).and_then(|(from, to)| text.get(from..to));
    let text = drawing.unwrap_or(text).replace("\r\n", "\n").replace('\r', "\n");
    let plain = unquote(&text.replace(['│', '┃', '║'], "|").replace("np.str_", ""));
    let rows = list_rows(&plain, text.contains(QUOTES)).unwrap_or_else(|| line_rows(&plain));
    let cells = Option::<String>::from_iter(rows.iter().map(|row| row_cells(row, 9 / rows.len())));
    let cells = cells.filter(|cells| cells.len() == 9);

    let symbols = cells.clone().unwrap_or_else(|| words(&rows.concat()).concat());
    if let Some(stray) = symbols.chars().find(|&c| !is_cell(c) && !c.is_ascii_digit()) {
        bail!("{stray:?} is not a cell: write X, O or a dot");
    }
    // Beside marks, or on a board of nothing else, a cell's own number is an empty cell.
    let has_marks = symbols.contains(['X', 'O', 'x', 'o']);
    let unknown = "the symbols are not known, as a number could be any mark: write X, O or a dot";
    ensure!(has_marks || symbols == "123456789" || symbols.chars().all(is_cell), unknown);
    match cells {
        Some(cells) => {
            let unnumbered = |(cell, number)| if cell == number { '.' } else { cell };
            let cells = String::from_iter(cells.chars().zip('1'..='9').map(unnumbered));
            cells.parse().or_else(|_| bail!(unknown))
        }
        // Only joined cells can be counted, since a blank among the others may be one or not.
        None if text.trim() == symbols => bail!("a board has 9 cells, not {}", symbols.len()),
        None => bail!("the cells are not three rows of three: write a dot for each empty one"),
    }
}

/// The board that the page shows when its address has this fragment.
fn linked_board(fragment: &str) -> Result<Board> {
    let (mut start, mut moves, mut step) = (Board::default(), Moves::EMPTY, None);
    for part in fragment.split('&').filter(|&part| part != "new") {
        match part.split_once('=').unwrap_or(("board", part)) {
            ("board", cells) => start = cells.parse()?,
            ("moves", cells) => moves = cells.parse()?,
            ("at", count) => step = Some(count.parse()?),
            (name, _) => ensure!(matches!(name, "played" | "example"), "{name:?} is unknown"),
        }
    }
    let shown = moves.get(..step.unwrap_or(moves.len())).context("the game ends before `at`")?;
    let play = |board: Board, &cell| Some(board.position()?.play(cell)?.board());
    shown.iter().try_fold(start, play).context("the link has an illegal move")
}

/// Drops the quotes, and puts dots for the blanks of `''`, `' '`, `'XO '` or a board of such rows.
fn unquote(text: &str) -> String {
    let dotted = |(index, piece): (usize, &str)| {
        let is_whole = index % 2 == 1 || piece == text;
        let has_only_marks = piece.chars().all(|symbol| "XOxo \n".contains(symbol));
        match Vec::from_iter(piece.trim_end_matches('\n').lines().map(str::len))[..] {
            [] if is_whole => ".".into(),
            [1 | 3 | 9] | [3, 3, 3] if is_whole && has_only_marks => piece.replace(' ', "."),
            _ => piece.to_owned(),
        }
    };
    text.split(QUOTES).enumerate().map(dotted).collect()
}

/// The fields within each innermost pair of brackets, if no cell stands outside them.
fn list_rows(text: &str, is_quoted: bool) -> Option<Vec<Vec<&str>>> {
    let mut rows = Vec::new();
    for piece in text.split(['[', '(']) {
        let (row, outside) = piece.split_once([']', ')']).unzip();
        if !outside.unwrap_or(piece).chars().all(|c| c.is_whitespace() || ",])".contains(c)) {
            return None;
        }
        // A program that quotes its cells may put a comma after the last.
        let row = row.map(|row| if is_quoted { row.trim().trim_end_matches(',') } else { row });
        rows.extend(row.map(fields));
    }
    text.trim_start().starts_with(['[', '(']).then_some(rows)
}

/// The fields of each row, which ends at a line end or a slash. A grid's rules are left out.
fn line_rows(text: &str) -> Vec<Vec<&str>> {
    let lines = Vec::from_iter(text.lines().filter(|line| !line.trim_matches(' ').is_empty()));
    let is_grid = lines.len() > 1 && lines.iter().any(|line| fields(line).len() > 1);
    let is_rule = |line: &str| {
        let lacks_bars = text.contains('|') && !line.contains('|');
        let has_strokes = RULES.iter().any(|strokes| line.contains(strokes));
        is_grid && !line.contains(char::is_alphanumeric) && (lacks_bars || has_strokes)
    };
    let rows = lines.into_iter().filter(|line| !is_rule(line));
    rows.flat_map(|line| line.split('/')).map(fields).collect()
}

fn fields(row: &str) -> Vec<&str> {
    let delimiters: &[char] = if row.contains(DELIMITERS) { &DELIMITERS } else { &['\t'] };
    let mut fields = Vec::from_iter(row.split(delimiters));
    if fields.len() == 1 && !row.trim().is_empty() {
        fields = row.split_whitespace().collect();
    }
    fields.into_iter().map(|field| field.trim().trim_matches(['[', ']']).trim()).collect()
}

/// The `width` cells of a row, less a frame, a last delimiter or a label if it has too many.
fn row_cells(fields: &[&str], width: usize) -> Option<String> {
    // A first field of 1 could be cell 1, or a row number in front of the nine cells.
    let may_have_label = width == 9 && !fields[0].starts_with('1');
    let is_label = |text: &str| ["X", "O", "x", "o"].contains(&text) || !text.chars().all(is_cell);
    let trimmed = match fields {
        ["", framed @ .., ""] => framed,
        [board, next, ..] if may_have_label && board.len() == 9 && is_label(next) => &fields[..1],
        [cells @ .., last] if last.is_empty() || may_have_label && is_label(last) => cells,
        _ => fields,
    };
    let fits = |words: &Vec<&str>| words.iter().all(|word| word.len() * words.len() == width);
    [fields, trimmed].map(words).into_iter().find(fits).map(|words| words.concat())
}

fn words<'a>(fields: &[&'a str]) -> Vec<&'a str> {
    let fields = fields.iter().map(|&field| if field.is_empty() { "." } else { field });
    let words = fields.flat_map(str::split_whitespace);
    words.map(|word| if matches!(word, "None" | "null") { "." } else { word }).collect()
}

fn is_cell(symbol: char) -> bool {
    "XOxo._-bB".contains(symbol)
}
