//! Three lines for each board.

use super::{
    Frame, Framed, Framer,
    cursor::Cursor,
    line::{is_blank, is_end, is_rule},
};
use crate::{
    input::vocabulary::{Cause, Fault, GridFraming, Subject},
    notation::cells::read_cells,
};

impl Framer<'_> {
    #[inline]
    pub(super) fn next_grid(&mut self, grid: &GridFraming, cursor: &mut Cursor) -> Framed {
        let (request, text) = (self.request, cursor.text);
        let skips = |line: &[u8]| {
            is_blank(line) && read_cells(line, &request.symbols, &mut [0; 3]).is_err()
        };
        let Some(mut line) = self.first_line(cursor, skips)? else { return Ok(None) };
        self.fields.push(line.clone());
        for row in 1..3 {
            let cut_off = || Fault::cut_off(Cause::MissingRows(row), line.start);
            let mut lines = std::iter::from_fn(|| cursor.next_line());
            line = lines
                .find(|line| !(grid.has_rules && is_rule(&text[line.clone()])))
                .ok_or_else(cut_off)?;
            // A row has been lost, and to read on would put the rest out of step.
            if skips(&text[line.clone()]) {
                return Err(Fault::fatal(Cause::BlankInside(request.subject), line.start));
            } else if request.subject == Subject::Boards && is_end(&text[line.clone()]) {
                return Err(Fault::fatal(Cause::MissingRows(row), line.start));
            }
            self.fields.push(line.clone());
        }
        let span = self.fields[0].start..line.end;
        if grid.is_one_list {
            self.fields.splice(.., [span.clone()]);
        }
        Ok(Some(Frame { span, defect: None, count: None }))
    }
}
