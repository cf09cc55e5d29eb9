//! Quoting what a program wrote.
//!
//! Any bytes come in, and a few short lines that are safe to print go out.

use crate::messages::escape;

/// How many lines are quoted from the start, where Java and Node name an error.
const FIRST_LINES: usize = 5;
/// How many lines are quoted from the end, where Python names an error.
const LAST_LINES: usize = 3;
/// The most characters that are quoted of a line.
const MAX_WIDTH: usize = 160;

/// The first and last lines of `bytes` that are not blank, as text that cannot steer a terminal.
pub fn excerpt(bytes: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(bytes);
    let lines = text.lines().map(str::trim_ascii_end).filter(|line| !line.is_empty());
    let mut lines = Vec::from_iter(lines);
    if lines.len() > FIRST_LINES + 1 + LAST_LINES {
        lines.splice(FIRST_LINES..lines.len() - LAST_LINES, ["…"]);
    }
    lines.into_iter().map(quote).collect()
}

fn quote(line: &str) -> String {
    let text = escape(&line.replace('\t', "    "));
    match text.char_indices().nth(MAX_WIDTH) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}
