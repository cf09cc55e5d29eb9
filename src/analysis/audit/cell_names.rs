//! Naming cells in a report as the player names them.

use crate::{
    notation::moves::Numbering,
    rules::{Cell, Cells},
};

impl Numbering {
    /// The name of `cell`, such as `5` or `(2, 2)`.
    pub(super) fn name(self, cell: Cell) -> String {
        let base = usize::from(!self.zero_based);
        match self.pairs {
            true => format!("({}, {})", base + cell.row(), base + cell.column()),
            false => (base + cell.index()).to_string(),
        }
    }

    /// The names of `cells`, with commas between them.
    pub(super) fn list(self, cells: Cells) -> String {
        Vec::from_iter(cells.iter().map(|cell| self.name(cell))).join(", ")
    }
}
