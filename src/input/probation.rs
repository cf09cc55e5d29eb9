//! Second thoughts about a file's first grid, whose layout was settled on only three cells.

use super::{Cause, Fault, layout::Layout, line::trim_filler, title::is_count};

#[derive(Clone, Debug)]
pub(super) struct Probation {
    /// The first row, if it could also be a title, as `x,o,b,state` or a count could.
    doubtful: Option<Box<[u8]>>,
    /// Whether `-` is known to be a cell in this file.
    has_dash: bool,
}

impl Probation {
    pub fn begin(layout: Layout, first_row: &[u8]) -> Option<Self> {
        let doubtful =
            (layout.has_other_columns() || is_count(first_row)).then(|| first_row.into());
        (layout.rows == 3).then(|| Self { doubtful, has_dash: first_row.contains(&b'-') })
    }

    /// Checks each of the next three lines, which would be this `row` of a grid. It returns itself
    /// until the last of them.
    pub fn check(
        mut self,
        line: &[u8],
        row: usize,
        holds_board: impl FnOnce() -> bool,
    ) -> Result<Option<Self>, Fault> {
        if let Some(first_row) = self.doubtful.take()
            && holds_board()
        {
            return Err(Fault::fatal(Cause::TitleOrRow).at(1, &first_row).in_place_of_title(true));
        }
        if row == 0 && !self.has_dash && trim_filler(line) == b"---" {
            return Err(Fault::fatal(Cause::Divider));
        }
        self.has_dash |= line.contains(&b'-');
        Ok((row > 0).then_some(self))
    }
}
