//! A row for each record.

use super::{Frame, Framed, Framer, cursor::Cursor, line::is_blank, splitter::Split};
use crate::{
    input::vocabulary::{Cause, Fault, Recovery, Request, TableFraming},
    notation::cells::read_cells,
};

pub(crate) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

impl TableFraming {
    /// Whether `line` is skipped between two records.
    #[inline(always)]
    pub fn skips(&self, line: &[u8], request: &Request) -> bool {
        let unmarked = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line);
        is_blank(line) && !self.is_blank_record(line, request)
            || self.is_arff && line.starts_with(b"%")
            || self.drops_repeated_header && self.header.as_deref() == Some(unmarked)
    }

    /// Where a blank is a cell, an empty board is a record, and so is a row as wide as the table.
    fn is_blank_record(&self, line: &[u8], request: &Request) -> bool {
        if !request.symbols.has_blank() {
            return false;
        }
        let fills_table = |delimiter| line.split(|&byte| byte == delimiter).count() == self.width;
        self.dialect.delimiter.is_some_and(fills_table)
            || read_cells(line, &request.symbols, &mut [0; 9]).is_ok()
    }
}

impl Framer<'_> {
    #[inline(always)]
    pub(super) fn next_row(&mut self, table: &TableFraming, cursor: &mut Cursor) -> Framed {
        let (request, empty_rows) = (self.request, &mut 0);
        let line = self.first_line(cursor, |line| {
            let skips = table.skips(line, request);
            if skips
                && table.header.is_some()
                && is_blank(line)
                && line.iter().any(|&byte| byte != b' ')
            {
                *empty_rows += 1;
            }
            skips
        });
        self.empty_rows += *empty_rows;
        let Some(line) = line? else { return Ok(None) };
        let line_end = line.end;
        let Split { span, width, defect } = table.dialect.split(cursor, line, &mut self.fields)?;
        let miscount =
            || Fault::new(Cause::FieldCount { expected: table.width, found: width }, span.start);
        match defect.or_else(|| (width != table.width).then(miscount)) {
            // A stray quote may have swallowed any number of records.
            Some(fault) if span.end > line_end => Err(fault.with(Recovery::Never)),
            defect => Ok(Some(Frame { span, defect, count: None })),
        }
    }
}
