//! The reader of nine cells: boards, and cows.

use std::{mem, sync::Arc};

use super::{
    BoardFormat, Cause, Fault, Reader, Recovery, Stencil, Symbols,
    cause::Noun,
    fields::{SEPARATORS, Splitter},
    layout::Layout,
    line::{count_filled_lines, filled_lines_from_end, is_blank, trim_filler},
    preamble::Preamble,
    probation::Probation,
    survey::{Finding, Survey},
    title::is_comment,
};

#[derive(Clone, Debug)]
pub(crate) struct GridReader {
    format: Arc<BoardFormat>,
    preamble: Preamble,
    layout: Option<Layout>,
    splitter: Splitter,
    cells: [u8; 9],
    /// How many rows of the current record have been read.
    row: usize,
    /// Whether the current record has been reported as bad.
    is_spoiled: bool,
    probation: Option<Probation>,
    is_closed: bool,
}

impl GridReader {
    pub fn new(format: BoardFormat) -> Self {
        Self {
            preamble: Preamble::new(format.symbols.noun()),
            format: Arc::new(format),
            layout: None,
            splitter: Splitter::default(),
            cells: [0; 9],
            row: 0,
            is_spoiled: false,
            probation: None,
            is_closed: false,
        }
    }

    pub fn cows() -> Self {
        Self::new(BoardFormat { symbols: Symbols::cows(), column: None })
    }

    /// The values of the last record's cells.
    pub fn cells(&self) -> &[u8; 9] {
        &self.cells
    }

    #[inline]
    fn read_row(&mut self, layout: Layout, line: &[u8]) -> Result<bool, Fault> {
        let symbols = &self.format.symbols;
        // Where blanks are cells, a blank line may be a board, but not without its label.
        if symbols.has_blank() && layout.rows == 1 && layout.has_other_columns() && is_blank(line) {
            return Ok(false);
        }
        let cells = &mut self.cells[3 * self.row..][..layout.cells_per_line()];
        let fields = self.splitter.split(line, layout.separator);
        match fields.and_then(|fields| layout.read(fields, symbols, cells)) {
            Ok(()) => Ok(self.end_row(layout.rows)),
            Err(_) if is_blank(line) => self.read_blank(),
            Err(_) if self.is_end(line) => self.read_end(),
            Err(cause) => {
                self.reject(cause, layout.rows, layout.rows == 1 || is_one_row(layout, line, cause))
            }
        }
    }

    fn survey<'a>(&'a mut self, line: &'a [u8]) -> Survey<'a> {
        Survey { line, above: &self.preamble, format: &self.format, splitter: &mut self.splitter }
    }

    #[cold]
    fn read_unsettled(&mut self, line: &[u8]) -> Result<bool, Fault> {
        let is_open = self.preamble.is_open();
        if is_open && is_comment(line) && self.format.symbols.value(&line[..1]).is_none() {
            return self.preamble.skip_title(line).map(|()| false);
        }
        if Cause::foreign(line) == Some(Cause::Json) {
            return Err(Fault::fatal(Cause::Json));
        }
        let (cause, rows) = match self.survey(line).run() {
            Finding::Record(layout) if !(layout.has_other_columns() && is_blank(line)) => {
                if layout.rows == 1 {
                    (self.row, self.is_spoiled) = (0, false);
                }
                self.preamble.close();
                self.layout = Some(layout);
                self.probation = Probation::begin(layout, line);
                return self.read_row(layout, line);
            }
            _ if is_blank(line) => return self.read_blank(),
            _ if self.is_end(line) => return self.read_end(),
            Finding::Ambiguous(cause) => return Err(Fault::fatal(cause)),
            Finding::Title if is_open => return self.preamble.skip_title(line).map(|()| false),
            _ if self.row > 0 => return self.reject(Cause::Misshapen, 3, true),
            Finding::Title | Finding::Record(_) => (Cause::Misshapen, 1),
            Finding::Bad { cause, rows } => (cause, rows),
        };
        // One bad record says little of the layout, but a second with no separator settles it.
        if !is_open
            && rows == 1
            && cause != Cause::Misshapen
            && !line.iter().any(|b| SEPARATORS.contains(b))
        {
            self.layout = Some(Layout::joined(1));
        }
        self.preamble.close();
        // With another length it may be a short title after all, and not a row.
        let is_one_row = !matches!(cause, Cause::CellCount { .. });
        self.reject(cause, rows, is_one_row).map_err(|fault| fault.in_place_of_title(is_open))
    }

    /// Moves past a row, and says whether that completes a good record.
    #[inline]
    fn end_row(&mut self, rows: usize) -> bool {
        self.row = if self.row + 1 < rows { self.row + 1 } else { 0 };
        self.row == 0 && !mem::take(&mut self.is_spoiled)
    }

    /// Moves past a bad row. A record is reported once, however many of its rows are bad.
    fn reject(&mut self, cause: Cause, rows: usize, is_one_row: bool) -> Result<bool, Fault> {
        if rows == 3 && !is_one_row {
            return Err(Fault::fatal(cause));
        }
        let was_spoiled = mem::replace(&mut self.is_spoiled, true);
        self.end_row(rows);
        if was_spoiled { Ok(false) } else { Err(Fault::new(cause, Recovery::NextLine)) }
    }

    fn read_blank(&mut self) -> Result<bool, Fault> {
        if self.row > 0 {
            return Err(Fault::fatal(Cause::BlankInside(self.format.symbols.noun())));
        }
        if self.preamble.is_open() {
            self.preamble.skip_blank()?;
        }
        Ok(false)
    }

    fn is_end(&self, line: &[u8]) -> bool {
        self.format.symbols.noun() == Noun::Board && trim_filler(line).eq_ignore_ascii_case(b"end")
    }

    fn read_end(&mut self) -> Result<bool, Fault> {
        if self.preamble.is_open() && trim_filler(self.preamble.header()) == b"0" {
            self.preamble.close();
        }
        // Not a title, but one more line between the last title and the end.
        if self.preamble.is_open() {
            self.preamble.skip_blank()?;
        }
        self.is_closed = true;
        self.finish().map(|()| false)
    }
}

/// Whether a bad line of a grid is just one row. Two that ran together leave the rest out of step.
fn is_one_row(layout: Layout, line: &[u8], cause: Cause) -> bool {
    let cells =
        line.iter().filter(|b| b.is_ascii_graphic() && !SEPARATORS.contains(b) && **b != b'"');
    match cause {
        Cause::FieldCount { expected, found } => found <= expected + 1,
        _ => layout.fields > 1 || cells.count() <= 4,
    }
}

impl Reader for GridReader {
    #[inline]
    fn read_line(&mut self, line: &[u8]) -> Result<bool, Fault> {
        match self.layout {
            _ if self.is_closed && is_blank(line) => Ok(false),
            _ if self.is_closed => Err(Fault::fatal(Cause::AfterEnd)),
            Some(layout) => {
                if let Some(probation) = self.probation.take() {
                    let row = self.row;
                    self.probation =
                        probation.check(line, row, || self.survey(line).holds_board())?;
                }
                self.read_row(layout, line)
            }
            None => self.read_unsettled(line),
        }
    }

    fn finish(&self) -> Result<(), Fault> {
        match self.row {
            0 => self.preamble.finish(),
            rows => Err(Fault::fatal(Cause::MissingRows(rows))),
        }
    }

    fn is_closed(&self) -> bool {
        self.is_closed
    }

    fn take_titles(&mut self) -> usize {
        self.preamble.take_titles()
    }

    fn is_between_records(&self) -> bool {
        self.layout.is_some() && self.row == 0 && self.probation.is_none() && !self.is_closed
    }

    fn stencil(&self, record: &[u8]) -> Option<Stencil> {
        self.layout?.stencil(record, &self.format.symbols)
    }

    fn seek_last_record<'a>(&mut self, lines: &'a [u8]) -> Option<&'a [u8]> {
        let rows_in_last = match self.layout?.rows {
            1 => 1,
            _ if self.probation.is_some() => return None,
            // A blank line may then be a row, so counting the others tells nothing.
            _ if self.format.symbols.has_blank() => return None,
            _ => (self.row + count_filled_lines(lines) + 2) % 3 + 1,
        };
        let start = filled_lines_from_end(lines).nth(rows_in_last - 1)?;
        (self.row, self.is_spoiled) = (0, false);
        Some(&lines[start..])
    }
}
