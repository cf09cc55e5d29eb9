//! Text to records.

mod counted;
mod cursor;
mod grid;
mod json;
pub(crate) mod json_syntax;
pub(crate) mod line;
mod splitter;
mod table;

use std::ops::Range;

use self::line::{is_blank, is_end};
use crate::input::vocabulary::{
    Cause, Fault, Framing, JsonContainer, Record, Recovery, Request, Subject, Syntax,
};
pub(crate) use cursor::{Cursor, count_lines, line_at, line_start, swap_line_ends};
pub(crate) use json::JsonStage;
pub(crate) use splitter::MAX_COLUMNS;
pub(crate) use table::BYTE_ORDER_MARK;

/// The most bytes that a record may take, not counting its line end.
pub(crate) const MAX_RECORD: usize = 8 * 1024 * 1024;

/// What a framer knows at the end of one block, and needs for the next.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct FramerState {
    /// Whether the file has said that no more records follow.
    pub is_closed: bool,
    /// Whether a counted game has a line for each move. The first with two moves settles it.
    pub has_one_move_per_line: Option<bool>,
    pub array: JsonStage,
}

/// Cuts one file's blocks into records.
#[derive(Debug)]
pub(crate) struct Framer<'a> {
    pub request: &'a Request,
    pub framing: &'a Framing,
    /// The columns that hold the board or the moves.
    value: &'a [usize],
    pub state: FramerState,
    /// How many empty rows it has dropped under a header.
    pub empty_rows: u64,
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
    pub fn new(request: &'a Request, framing: &'a Framing, value: &'a [usize]) -> Self {
        let state = FramerState::default();
        Self { request, framing, value, state, empty_rows: 0, fields: Vec::new() }
    }

    /// Moves `cursor` past the next record, or as far as the text holds none. After a fault that
    /// asks for more input, the cursor is before the unfinished record.
    #[inline(always)]
    pub fn next<'r, 't: 'r>(
        &'r mut self,
        cursor: &mut Cursor<'t>,
    ) -> Result<Option<Record<'r>>, Fault> {
        let (start, empty_rows) = (*cursor, self.empty_rows);
        self.fields.clear();
        let framed = match self.framing {
            Framing::Table(table) => self.next_row(table, cursor),
            Framing::Grid(grid) => self.next_grid(grid, cursor),
            Framing::Counted => self.next_game(cursor),
            Framing::Json(json) => self.next_object(json, cursor),
        };
        let framed = framed.inspect_err(|fault| {
            if fault.recovery == Recovery::MoreInput {
                (*cursor, self.empty_rows) = (start, empty_rows);
            }
        });
        let Some(Frame { span, count, defect }) = framed? else { return Ok(None) };
        if span.len() > MAX_RECORD {
            return Err(Fault::fatal(Cause::LongRecord, span.start));
        }
        let (syntax, value) = match self.framing {
            Framing::Table(_) => (Syntax::Csv, self.value),
            Framing::Json(_) => (Syntax::Json, self.value),
            Framing::Grid(_) | Framing::Counted => {
                (Syntax::Csv, &[0, 1, 2, 3, 4, 5, 6, 7, 8][..self.fields.len()])
            }
        };
        let fields = &self.fields;
        Ok(Some(Record { block: cursor.text, span, syntax, fields, value, count, defect }))
    }

    /// Checks that the file may end here.
    pub fn finish(&self, last_block: &[u8]) -> Result<(), Fault> {
        match (self.framing, self.state.array) {
            (Framing::Json(json), stage)
                if json.container != JsonContainer::Lines && stage != JsonStage::Closed =>
            {
                let end = last_block.trim_ascii_end().len();
                Err(Fault::fatal(Cause::JsonCutOff, end).within(end..end))
            }
            _ => Ok(()),
        }
    }

    /// The first line of the next record. It passes the lines that `is_skipped`, and `end`.
    #[inline(always)]
    fn first_line(
        &mut self,
        cursor: &mut Cursor,
        mut is_skipped: impl FnMut(&[u8]) -> bool,
    ) -> Result<Option<Range<usize>>, Fault> {
        // In `end,` the word may be a record's id, if the board is in a later column.
        let has_ids = self.value.first().is_some_and(|&column| column > 0);
        let is_id = |line: &[u8]| has_ids && line.trim_ascii().len() > "end".len();
        while let Some(line) = cursor.next_line() {
            let text = &cursor.text[line.clone()];
            match self.state.is_closed {
                _ if text.len() > MAX_RECORD => {
                    return Err(Fault::fatal(Cause::LongRecord, line.start));
                }
                true if is_blank(text) => {}
                true => return Err(Fault::fatal(Cause::AfterEnd, line.start)),
                false if is_skipped(text) => {}
                false
                    if self.request.subject == Subject::Boards && is_end(text) && !is_id(text) =>
                {
                    self.state.is_closed = true
                }
                false => return Ok(Some(line)),
            }
        }
        Ok(None)
    }
}
