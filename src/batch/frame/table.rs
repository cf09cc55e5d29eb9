//! Framing a table, which has a row for each record. Plain lines are a table of one column.
//!
//! Lines go in. Blank lines, ARFF comments and repeats of the header are dropped, and each other
//! row comes out split into fields. A row of the wrong width has a defect.

use super::{Frame, Framer, NextFrame, cursor::Cursor, line::is_blank, splitter::RowShape};
use crate::{
    batch::vocabulary::{Cause, Fault, Request, TableFraming},
    notation::cells::read_cells,
};

/// The mark that a file may start with. Joined files have it before each repeat of their header.
pub(crate) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

impl TableFraming {
    /// Whether `line` is dropped if it stands between two records.
    #[inline(always)]
    pub fn skips(&self, line: &[u8], request: &Request) -> bool {
        let is_empty = is_blank(line) && !self.is_blank_record(line, request);
        let is_comment = self.is_arff && line.starts_with(b"%");
        is_empty || is_comment || self.is_repeated_header(line)
    }

    #[inline(always)]
    fn is_repeated_header(&self, line: &[u8]) -> bool {
        let unmarked = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line);
        self.drops_repeated_header && self.header.as_deref() == Some(unmarked)
    }

    /// Whether the blank `line` is a record after all. Where a blank is a cell, the empty board is
    /// one, and so is any row that is as wide as the table.
    fn is_blank_record(&self, line: &[u8], request: &Request) -> bool {
        if !request.symbols.has_blank() {
            return false;
        }
        let fills_table = |delimiter| line.split(|&byte| byte == delimiter).count() == self.width;
        self.dialect.delimiter.is_some_and(fills_table)
            || read_cells(line, &request.symbols, &mut [0; 9]).is_ok()
    }

    /// Whether the dropped `line` is a row such as `,,,` under a header. The user is told how many
    /// there were, as each may be a lost record.
    fn is_empty_row(&self, line: &[u8]) -> bool {
        let has_fields = line.iter().any(|&byte| byte != b' ');
        self.header.is_some() && has_fields && is_blank(line)
    }
}

impl Framer<'_> {
    #[inline(always)]
    pub(super) fn next_row(&mut self, table: &TableFraming, cursor: &mut Cursor) -> NextFrame {
        let request = self.request;
        let mut empty_rows = 0;
        let first_line = self.first_line(cursor, |line| {
            let is_skipped = table.skips(line, request);
            if is_skipped && table.is_empty_row(line) {
                empty_rows += 1;
            }
            is_skipped
        });
        self.empty_rows += empty_rows;
        let Some(line) = first_line? else { return Ok(None) };
        let first_line_end = line.end;
        let RowShape { span, width, mut defect } =
            table.dialect.split(cursor, line, &mut self.fields)?;
        if defect.is_none() && width != table.width {
            let cause = Cause::FieldCount { expected: table.width, found: width };
            // In a bad row of several lines, a stray quote may have swallowed any number of
            // records.
            if span.end > first_line_end {
                return Err(Fault::fatal(cause, span.start));
            }
            defect = Some(Fault::new(cause, span.start));
        }
        Ok(Some(Frame { span, defect, count: None }))
    }
}
