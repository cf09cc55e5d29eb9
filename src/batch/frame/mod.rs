//! Framing: finding each record in a block of text, and the fields in the record.
//!
//! A file's [`Framing`] and a [`Cursor`] go in, and one [`Record`] at a time comes out. Lines that
//! hold no record are passed over. What the fields say is left to decoding.
//!
//! | Framing | Module |
//! |---|---|
//! | A row for each record | [`table`], with [`splitter`] for its fields |
//! | Three lines for each board | [`grid`] |
//! | A count, and then the moves | [`counted`] |
//! | JSON | [`json`], with [`json_syntax`] for its members |
//!
//! Damage takes one of two ways. If the next record can still be found, the bad one comes out with
//! a `defect`, and may be answered with `error`. If not, the framer fails.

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
use crate::batch::vocabulary::{
    Cause, Fault, Framing, JsonContainer, Record, Recovery, Request, Subject, Syntax,
};
pub(crate) use cursor::{Cursor, count_lines, line_at, line_start, swap_line_ends};
pub(crate) use json::JsonStage;
pub(crate) use splitter::MAX_COLUMNS;

/// The most bytes that a record may take, not counting its line end.
pub(crate) const MAX_RECORD: usize = 8 * 1024 * 1024;

/// The columns of a record that has a field for each of its lines, and no others.
const LINE_COLUMNS: [usize; 9] = [0, 1, 2, 3, 4, 5, 6, 7, 8];

/// What a framer knows at the end of one block, and needs for the next.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct FramerState {
    /// Whether the line `end` has been read, after which no record may follow.
    pub is_closed: bool,
    /// Whether a counted game has a line for each move. The first game of two moves or more settles
    /// that for the file.
    pub has_one_move_per_line: Option<bool>,
    /// How far the array or the keyed object of a JSON file has been read.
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
    /// How many empty rows have been dropped under a header.
    pub empty_rows: u64,
    /// The fields of the latest record.
    fields: Vec<Range<usize>>,
}

/// What a framing has found of a [`Record`], besides the fields.
struct Frame {
    span: Range<usize>,
    count: Option<usize>,
    defect: Option<Fault>,
}

/// The next frame, or `None` if the rest of the block holds no record.
type NextFrame = Result<Option<Frame>, Fault>;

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
        let cursor_before = *cursor;
        let empty_rows_before = self.empty_rows;
        self.fields.clear();
        let next_frame = match self.framing {
            Framing::Table(table) => self.next_row(table, cursor),
            Framing::Grid(grid) => self.next_grid(grid, cursor),
            Framing::Counted => self.next_game(cursor),
            Framing::Json(json) => self.next_object(json, cursor),
        };
        if let Err(fault) = &next_frame
            && fault.recovery == Recovery::MoreInput
        {
            *cursor = cursor_before;
            self.empty_rows = empty_rows_before;
        }
        let Some(Frame { span, count, defect }) = next_frame? else { return Ok(None) };
        if span.len() > MAX_RECORD {
            return Err(Fault::fatal(Cause::LongRecord, span.start));
        }
        let syntax = match self.framing {
            Framing::Json(_) => Syntax::Json,
            _ => Syntax::Csv,
        };
        let value = match self.framing {
            Framing::Table(_) | Framing::Json(_) => self.value,
            Framing::Grid(_) | Framing::Counted => &LINE_COLUMNS[..self.fields.len()],
        };
        let fields = &self.fields;
        Ok(Some(Record { block: cursor.text, span, syntax, fields, value, count, defect }))
    }

    /// Checks that the file may end here, which a JSON array may not before its closing bracket.
    pub fn finish(&self, last_block: &[u8]) -> Result<(), Fault> {
        let Framing::Json(json) = self.framing else { return Ok(()) };
        if json.container == JsonContainer::Lines || self.state.array == JsonStage::Closed {
            return Ok(());
        }
        let end = last_block.trim_ascii_end().len();
        Err(Fault::fatal(Cause::JsonCutOff, end).within(end..end))
    }

    /// The first line of the next record. It passes over `end`, and each line that `is_skipped`.
    #[inline(always)]
    fn first_line(
        &mut self,
        cursor: &mut Cursor,
        mut is_skipped: impl FnMut(&[u8]) -> bool,
    ) -> Result<Option<Range<usize>>, Fault> {
        while let Some(line) = cursor.next_line() {
            let text = &cursor.text[line.clone()];
            if text.len() > MAX_RECORD {
                return Err(Fault::fatal(Cause::LongRecord, line.start));
            }
            if self.state.is_closed {
                if is_blank(text) {
                    continue;
                }
                return Err(Fault::fatal(Cause::AfterEnd, line.start));
            }
            if is_skipped(text) {
                continue;
            }
            if !self.closes_file(text) {
                return Ok(Some(line));
            }
            self.state.is_closed = true;
        }
        Ok(None)
    }

    /// Whether `line` is the `end` of a file of boards.
    #[inline(always)]
    fn closes_file(&self, line: &[u8]) -> bool {
        if self.request.subject != Subject::Boards || !is_end(line) {
            return false;
        }
        // If the board is in a later column, `end,` is a record whose id is `end`.
        let has_ids = self.value.first().is_some_and(|&column| column > 0);
        !has_ids || line.trim_ascii().len() == "end".len()
    }
}
