//! Text to records. Each framing knows where its records start and end, and so where a block may.

mod counted;
mod grid;
mod json;
mod splitter;
mod table;

use std::ops::Range;

pub(crate) use grid::Grid;
pub(crate) use json::{Json, Stage};
pub(super) use splitter::{Dialect, MAX_COLUMNS, Splitter};
pub(crate) use table::Table;

use super::{Cause, Cursor, Fault, Record, Recovery, Request, Syntax, preamble};

/// The most bytes that a record may take, not counting its line end.
pub(crate) const MAX_RECORD: usize = 8 * 1024 * 1024;

#[derive(Debug)]
pub(crate) enum Framing {
    /// A row for each record. Plain lines are a table of one column.
    Table(Table),
    /// Three lines for each board.
    Grid(Grid),
    /// A count, then the moves.
    Counted,
    Json(Json),
}

/// What a framer knows at the end of one block, and needs for the next.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct FramerState {
    /// Whether the file has said that no more records follow.
    pub is_closed: bool,
    /// Whether a counted game has a line for each move. The first with two moves settles it.
    pub has_one_move_per_line: Option<bool>,
    pub array: Stage,
}

/// Cuts one file's blocks into records.
#[derive(Debug)]
pub(crate) struct Framer<'a> {
    request: &'a Request,
    framing: &'a Framing,
    /// The columns that hold the board or the moves.
    value: Range<usize>,
    pub state: FramerState,
    splitter: Splitter,
    fields: Vec<Range<usize>>,
}

/// What a framing has found, besides the fields.
#[derive(Default)]
struct Frame {
    span: Range<usize>,
    count: Option<usize>,
    defect: Option<Fault>,
}

type Framed = Result<Option<Frame>, Fault>;

impl<'a> Framer<'a> {
    pub fn new(request: &'a Request, framing: &'a Framing, value: Range<usize>) -> Self {
        let (state, splitter) = Default::default();
        Self { request, framing, value, state, splitter, fields: Vec::new() }
    }

    /// Moves `cursor` past the next record, or as far as the text holds none. After a fault that
    /// asks for more input, the cursor is before the unfinished record.
    #[inline]
    pub fn next<'r, 't: 'r>(
        &'r mut self,
        cursor: &mut Cursor<'t>,
    ) -> Result<Option<Record<'r>>, Fault> {
        let start = *cursor;
        self.fields.clear();
        let framed = match self.framing {
            Framing::Table(table) => self.next_row(table, cursor),
            Framing::Grid(grid) => self.next_grid(grid, cursor),
            Framing::Counted => self.next_game(cursor),
            Framing::Json(json) => self.next_object(json, cursor),
        };
        let framed = framed.inspect_err(|fault| {
            if fault.recovery == Recovery::MoreInput {
                *cursor = start;
            }
        });
        let Some(Frame { span, count, defect }) = framed? else { return Ok(None) };
        if span.len() > MAX_RECORD {
            return Err(Fault::fatal(Cause::LongRecord, span.start));
        }
        let (syntax, value) = match self.framing {
            Framing::Table(_) => (Syntax::Csv, self.value.clone()),
            Framing::Json(_) => (Syntax::Json, self.value.clone()),
            Framing::Grid(_) | Framing::Counted => (Syntax::Csv, 0..self.fields.len()),
        };
        let fields = &self.fields;
        Ok(Some(Record { block: cursor.text, span, syntax, fields, value, count, defect }))
    }

    /// Checks that the file may end here.
    pub fn finish(&self, last_block: &[u8]) -> Result<(), Fault> {
        match (self.framing, self.state.array) {
            (Framing::Json(Json { is_array: true, .. }), stage) if stage != Stage::Closed => {
                let end = last_block.trim_ascii_end().len();
                Err(Fault::fatal(Cause::JsonCutOff, end).up_to(end))
            }
            _ => Ok(()),
        }
    }

    /// Where the whole records of `text` end, if that can be told without reading them all. It
    /// then moves to the place that reading them would leave.
    pub fn skip_block(&mut self, text: &[u8]) -> Option<usize> {
        let start = match self.framing {
            _ if self.state.is_closed => None,
            Framing::Table(table) => table.last_row(text, self.request),
            Framing::Grid(grid) => grid.last_grid(text, self.request),
            Framing::Counted => counted::last_game(text, self.state.has_one_move_per_line?),
            Framing::Json(json) => json.last_object(text, &mut self.state.array),
        };
        let mut cursor = Cursor { at: start?, ..Cursor::new(text) };
        loop {
            match self.next(&mut cursor) {
                Ok(Some(_)) => {}
                // Whoever answers the block reports the fault, and that ends the run.
                Err(fault) if fault.recovery != Recovery::MoreInput => return Some(text.len()),
                _ => return Some(cursor.at),
            }
        }
    }

    /// The first line of the next record. It passes the lines that `is_skipped`, and `end`.
    #[inline]
    fn first_line(
        &mut self,
        cursor: &mut Cursor,
        is_skipped: impl Fn(&[u8]) -> bool,
    ) -> Result<Option<Range<usize>>, Fault> {
        // In `end,` the word may be a record's id, if the board is in a later column.
        let has_ids = self.value.start > 0;
        let is_id = |line: &[u8]| has_ids && line.trim_ascii().len() > "end".len();
        while let Some(line) = cursor.next_line() {
            let text = &cursor.text[line.clone()];
            match self.state.is_closed {
                _ if text.len() > MAX_RECORD => {
                    return Err(Fault::fatal(Cause::LongRecord, line.start));
                }
                true if preamble::is_blank(text) => {}
                true => return Err(Fault::fatal(Cause::AfterEnd, line.start)),
                false if is_skipped(text) => {}
                false if preamble::is_end(text, self.request) && !is_id(text) => {
                    self.state.is_closed = true
                }
                false => return Ok(Some(line)),
            }
        }
        Ok(None)
    }
}
