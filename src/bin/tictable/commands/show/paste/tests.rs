//! Every position, drawn in each style of `tests/styles.json`.
//!
//! A style has `lines` with an `@` for each cell, and the faces of a `mark` and of an `empty` cell,
//! in which `#` is the cell's number. No drawing may ever open as another board. It must open at
//! all after the first few [`MISHAPS`], and `survives` says how many those are.

use serde_json::Value;
use tictable::Position;

/// What may happen to a text on its way from a console to the clipboard.
const MISHAPS: [fn(&str) -> String; 4] = [
    |text| text.to_owned(),
    |text| Vec::from_iter(text.lines().map(|line| line.trim_end_matches(' '))).join("\r\n"),
    |text| text.lines().map(|line| format!("    {line}\n")).collect(),
    |text| text.trim().to_owned(),
];

/// Puts the cells of `board` in place of each `@` of the style's lines.
fn draw(board: &str, style: &Value) -> String {
    let lines = style["lines"].as_array().unwrap().iter().map(|line| line.as_str().unwrap());
    let mut text = Vec::from_iter(lines).join("\n");
    for (number, cell) in (1..).zip(board.chars()) {
        let face = match cell {
            '.' => style["empty"].as_str().unwrap().replace('#', &number.to_string()),
            mark => style["mark"].as_str().unwrap_or("@").replace('@', &mark.to_string()),
        };
        text = text.replacen('@', &face, 1);
    }
    text
}

#[test]
fn no_drawing_of_any_position_opens_as_another_board() {
    let styles: Vec<Value> = serde_json::from_str(include_str!(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/styles.json"
    )))
    .unwrap();
    assert!(styles.len() >= 12);
    for style in &styles {
        let survived = style["survives"].as_u64().unwrap() as usize;
        for position in Position::all() {
            let drawn = draw(&position.board().to_string(), style);
            for (index, mishap) in MISHAPS.iter().enumerate() {
                let pasted = mishap(&drawn);
                match super::board(&pasted) {
                    Ok(board) => assert_eq!(board, position.board(), "misread:\n{pasted}"),
                    Err(reason) => assert!(index >= survived, "{reason}:\n{pasted}"),
                }
            }
        }
    }
}
