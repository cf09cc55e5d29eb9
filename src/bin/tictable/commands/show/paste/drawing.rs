//! A board that is drawn on several lines, as console programs print it.
//!
//! The lines of a drawing come in, and the fields of its rows go out. What only decorates is left
//! behind: the numbers of rows and columns, rules, spacer lines and a frame.
//!
//! ```text
//!      1     2     3     the heading
//!         |     |        a spacer
//! 1    X  |  O  |        a row, after its label
//!    -----+-----+-----   a rule
//! ```

use anyhow::{Context, Result, ensure};

use super::{
    NOT_THREE_ROWS,
    line::{self, PastedRow},
};

/// The ways to name three rows or columns, in lower case.
const COORDINATES: [&str; 6] = ["012", "123", "abc", "210", "321", "cba"];
/// A line with one of these in it is a rule. `-|-|-` has none, and is a row of empty cells.
const STROKES: [&str; 8] = ["--", "__", "=", "+", ":", "─", "━", "═"];

const UNCLEAR_COLUMNS: &str =
    "it is not clear which column each mark is in: write a dot for each empty cell";

/// If `text` has three rows with labels, those rows alone and without their labels. Otherwise
/// `text` as it is.
pub fn without_coordinates(text: &str) -> String {
    let written = text.lines().filter(|line| line.contains(char::is_alphanumeric));
    let (headings, rows): (Vec<&str>, Vec<&str>) = written.partition(|line| is_heading(line));
    let labels: Option<String> = rows.iter().map(|row| label(row)).collect();
    if !labels.is_some_and(|labels| COORDINATES.contains(&labels.as_str())) {
        return text.to_owned();
    }
    let heading = headings.first().copied().unwrap_or_default();
    Vec::from_iter(rows.iter().map(|row| without_label(row, heading))).join("\n")
}

fn is_heading(line: &str) -> bool {
    let names = String::from_iter(line.chars().filter(|c| c.is_alphanumeric()));
    COORDINATES.contains(&names.to_lowercase().as_str())
}

/// The first character of `row` in lower case, if it stands apart as a label does.
fn label(row: &str) -> Option<char> {
    let mut characters = row.trim_start_matches(' ').chars();
    let label = characters.next()?;
    let stands_apart = characters.next().is_none_or(|next| " \t,:|".contains(next));
    if stands_apart { Some(label.to_ascii_lowercase()) } else { None }
}

/// The cells of a `row` that starts with a label, as a line that needs no `heading` to be read.
fn without_label(row: &str, heading: &str) -> String {
    let label_column = indentation(row);
    let after_label = &row[label_column + 1..];
    let cells = after_label.strip_prefix([' ', '\t', ',', ':']).unwrap_or(after_label);

    // In `1 | X | O |` the first bar sets off the label, and the last cell is empty.
    if cells.starts_with('|') && cells.matches('|').count() == 3 {
        return format!("{cells}|");
    }
    let has_dividers = cells.contains(['|', ',', '\t', '[']);
    let lacks_cells = cells.replace(' ', "").len() < 3;
    if has_dividers || !lacks_cells {
        return cells.to_owned();
    }
    cells_under_heading(row, label_column, heading).unwrap_or_else(|| cells.to_owned())
}

/// The character of `row` under each name in `heading`, with a dot for a blank. `None` if the
/// heading is not in line with the row.
fn cells_under_heading(row: &str, label_column: usize, heading: &str) -> Option<String> {
    let names = heading.chars().enumerate().filter(|(_, name)| name.is_alphanumeric());
    let columns = Vec::from_iter(names.map(|(column, _)| column));
    // A paste often loses the spaces before its first line, which moves the heading to the left.
    if *columns.first()? <= label_column {
        return None;
    }
    let mut cells = ['.'; 3];
    for (column, symbol) in symbols(row).skip(1) {
        let index = columns.iter().position(|&named| named == column)?;
        cells[index] = symbol;
    }
    Some(String::from_iter(cells))
}

/// Whether `lines` are several, and have their cells set apart.
pub fn is_grid(lines: &[&str]) -> bool {
    lines.len() > 1 && lines.iter().any(|line| line::fields(line).len() > 1)
}

/// The fields of each row of a grid.
pub fn rows(lines: &[&str]) -> Result<Vec<PastedRow>> {
    let lines = row_lines(lines);
    if let Some(rows) = framed_rows(&lines)? {
        return Ok(rows);
    }
    let mut rows = Vec::from_iter(lines.into_iter().map(row_fields));
    drop_margins(&mut rows);
    // In `⇥X   O`, the tab is an indentation and no delimiter, so a cell is missing.
    let has_gap_in_field = rows.iter().flatten().any(|field| field.contains(' '));
    ensure!(!has_gap_in_field, UNCLEAR_COLUMNS);
    // A lone `_X_|___|___` is not a whole board, but a row whose fellows looked like rules.
    ensure!(rows.len() > 1, NOT_THREE_ROWS);
    Ok(rows)
}

/// The lines that are rows, and neither rules nor spacers.
fn row_lines<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let has_bars = lines.iter().any(|line| line.contains('|'));
    let is_rule = |line: &&str| {
        let lacks_bars = has_bars && !line.contains('|');
        let has_strokes = STROKES.iter().any(|strokes| line.contains(strokes));
        let is_drawn_as_rule = lacks_bars || has_strokes;
        is_drawn_as_rule && !line.contains(char::is_alphanumeric)
    };
    let bands = Vec::from_iter(lines.split(is_rule).filter(|band| !band.is_empty()));
    if bands.len() != 3 {
        return bands.concat();
    }
    // A spacer looks just like an empty row. So each band between rules is one row, which is
    // empty if it has nothing but spacers.
    let is_spacer = |line: &str| line.chars().all(|c| c == '|' || c.is_whitespace());
    let mut rows = Vec::new();
    for band in bands {
        let written = Vec::from_iter(band.iter().copied().filter(|line| !is_spacer(line)));
        rows.extend(if written.is_empty() { &band[..1] } else { &written[..] });
    }
    rows
}

/// The fields of a row, less the empty one that a comma after its last cell makes.
fn row_fields(row: &str) -> PastedRow {
    let mut fields = line::fields(row);
    let ends_with_comma = row.trim_end().ends_with([',', ';']);
    // In `,X,O,` the extra field may as well be the first.
    let has_extra_field = matches!(fields.len(), 2 | 4) && !fields[0].is_empty();
    if ends_with_comma && has_extra_field {
        fields.pop();
    }
    fields
}

/// Drops the blank fields outside a frame. A frame may have only its left or its right side, but
/// if the fields at both ends are blank, there is no telling which.
fn drop_margins(rows: &mut [PastedRow]) {
    let all_have = |count: usize| rows.iter().all(|row| row.len() == count);
    let blank_left = rows.iter().all(|row| row.first().is_some_and(String::is_empty));
    let blank_right = rows.iter().all(|row| row.last().is_some_and(String::is_empty));
    let cells = match (blank_left, blank_right) {
        (true, true) if all_have(5) => 1..4,
        (true, false) if all_have(4) => 1..4,
        (false, true) if all_have(4) => 0..3,
        _ => return,
    };
    for row in rows {
        *row = row[cells.clone()].to_vec();
    }
}

/// The rows of a drawing that has a frame, and no bars between its cells: `| X   O |`.
///
/// `None` for any other drawing, such as one whose only marks are in the middle column.
fn framed_rows(lines: &[&str]) -> Result<Option<Vec<PastedRow>>> {
    let insides: Option<Vec<&str>> = lines.iter().copied().map(between_two_bars).collect();
    let Some(insides) = insides.filter(|insides| insides.len() == 3) else { return Ok(None) };
    let width = insides[0].chars().count();
    let is_straight = insides.iter().all(|inside| inside.chars().count() == width);

    let is_one_cell = |inside: &&str| line::cells(&line::fields(inside.trim()), 1).is_some();
    if insides.iter().all(is_one_cell) {
        let has_room_for_row = is_straight && width >= 3;
        if !has_room_for_row || insides.iter().copied().all(is_centred) {
            return Ok(None);
        }
        // The marks are off centre. That shows a frame, unless there is room to the left of it for
        // another cell. A frame that is much wider than its indentation leaves none.
        let margin = lines.iter().filter_map(|line| line.find('|')).max().unwrap_or(0);
        let is_wide_frame = width >= 7 && margin + 1 < width;
        ensure!(margin == 0 || is_wide_frame, UNCLEAR_COLUMNS);
    }

    let mut rows = Vec::new();
    for inside in insides {
        let fields = line::fields(inside.trim());
        if line::cells(&fields, 3).is_some() {
            rows.push(fields);
            continue;
        }
        ensure!(is_straight, UNCLEAR_COLUMNS);
        rows.push(vec![cells_by_place(inside).context(UNCLEAR_COLUMNS)?]);
    }
    Ok(Some(rows))
}

/// The text between the bars of a `line` that has two, and nothing outside them.
fn between_two_bars(line: &str) -> Option<&str> {
    let inside = line.trim().strip_prefix('|')?.strip_suffix('|')?;
    if inside.contains('|') { None } else { Some(inside) }
}

/// Whether `inside` has as much white space on its left as on its right.
fn is_centred(inside: &str) -> bool {
    let left = inside.len() - inside.trim_start().len();
    let right = inside.len() - inside.trim_end().len();
    left == right
}

/// The three cells `inside` a frame, where a mark is left of the centre, on it or right of it.
fn cells_by_place(inside: &str) -> Option<String> {
    let width = inside.chars().count();
    let centre = width / 2;
    // In a wide frame, a mark right beside the centre shows that the padding is uneven.
    let gap = if width > 5 { 2 } else { 1 };
    let mut cells = [None; 3];
    for (column, symbol) in symbols(inside) {
        let index = match column {
            _ if width.is_multiple_of(2) => return None,
            _ if column + gap <= centre => 0,
            _ if column == centre => 1,
            _ if column >= centre + gap => 2,
            _ => return None,
        };
        if cells[index].is_some() {
            return None;
        }
        cells[index] = Some(symbol);
    }
    Some(String::from_iter(cells.map(|cell| cell.unwrap_or('.'))))
}

/// Each character of `line` but for its spaces, with its column.
fn symbols(line: &str) -> impl Iterator<Item = (usize, char)> {
    line.chars().enumerate().filter(|&(_, symbol)| symbol != ' ')
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}
