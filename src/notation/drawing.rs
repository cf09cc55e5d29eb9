//! A board as a grid of lines, for a terminal.

use core::fmt;

/// Prints nine faces, row by row, in a grid of seven lines. Each face must be three columns wide.
///
/// ```
/// let grid = tictable::Drawing(tictable::Cell::ALL.map(|cell| format!(" {cell} "))).to_string();
/// assert_eq!(grid.lines().nth(3), Some("│ 4 │ 5 │ 6 │"));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Drawing<Face>(pub [Face; 9]);

impl<Face: fmt::Display> fmt::Display for Drawing<Face> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rules = ["┌───┬───┬───┐", "├───┼───┼───┤", "├───┼───┼───┤"];
        for (rule, [left, middle, right]) in rules.into_iter().zip(self.0.as_chunks().0) {
            writeln!(f, "{rule}\n│{left}│{middle}│{right}│")?;
        }
        f.write_str("└───┴───┴───┘")
    }
}
