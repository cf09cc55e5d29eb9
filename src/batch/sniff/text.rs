//! Sniffing a file that is not JSON: a table, plain lines, grids or counted games.
//!
//! The offset of its first line with content goes in. The search finds the header and the first
//! good record, and from those this module makes the [`Preamble`] and chooses the framing.

use super::{
    Preamble, SniffFault,
    columns::ColumnEvidence,
    first_record::FirstRecord,
    header::Header,
    lookahead::{LineSpan, Lookahead, SplitRow},
    search::{Landmarks, search},
};
use crate::batch::{
    decode::RecordDecoder,
    frame::MAX_COLUMNS,
    vocabulary::{
        Cause, Dialect, Fault, Framing, Record, Request, Schema, Subject, Syntax, TableFraming,
    },
};

/// What kind of text a file is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TextKind {
    Plain,
    /// The data of a Weka file, which has no header and no quoted line ends.
    Arff,
}

/// Sniffs the lines from `start` on.
pub(super) fn sniff_text(
    file: &mut Lookahead,
    start: usize,
    kind: TextKind,
    request: &Request,
) -> Result<Preamble, SniffFault> {
    file.is_multiline = kind == TextKind::Plain && request.has_columns();
    let Landmarks { header, first_record, other_lines } = search(file, start, kind, request)?;
    let mut text = TextFile { file, kind, request };
    match header {
        Some(header) => text.with_header(header, first_record, &other_lines),
        None => text.without_header(start, first_record, &other_lines),
    }
}

/// A file whose top has been searched.
struct TextFile<'a, 'f> {
    file: &'a mut Lookahead<'f>,
    kind: TextKind,
    request: &'a Request,
}

impl TextFile<'_, '_> {
    fn with_header(
        &mut self,
        header: Header,
        first_record: Option<FirstRecord>,
        other_lines: &[LineSpan],
    ) -> Result<Preamble, SniffFault> {
        let header_span = header.row.span;
        let schema = match first_record {
            Some(FirstRecord::Grid(grid)) => Schema::of_lines(Framing::Grid(grid), self.request),
            Some(FirstRecord::Row(row)) => self.table_under(&header, Some(&row)),
            None => self.table_under(&header, None),
        };
        let schema = schema.map_err(|cause| SniffFault {
            fault: Fault::fatal(cause, header_span.start),
            names: header.names,
        })?;
        let titles = other_lines.iter().filter(|line| line.start < header_span.start).count();
        Ok(Preamble { schema: Some(schema), len: header_span.next, titles, board_count: None })
    }

    /// The records start at `start`, or below it if the line there is a count.
    fn without_header(
        &mut self,
        start: usize,
        mut first_record: Option<FirstRecord>,
        mut bad_lines: &[LineSpan],
    ) -> Result<Preamble, SniffFault> {
        self.check_that_no_name_is_needed(start)?;
        let mut preamble = Preamble { schema: None, len: start, titles: 0, board_count: None };
        if let [first_line, rest @ ..] = bad_lines
            && let Some(count) = self.board_count(*first_line, first_record.is_some())
        {
            preamble.board_count = Some(count);
            preamble.len = first_line.next;
            bad_lines = rest;
        }
        if first_record.is_none() {
            first_record = FirstRecord::stand_in(self.file, preamble.len, bad_lines, self.request)?;
        }
        if let Some(record) = first_record {
            let schema = self.schema_without_header(record, preamble.len);
            preamble.schema = Some(schema.map_err(|cause| Fault::fatal(cause, start))?);
        }
        Ok(preamble)
    }

    /// Fails if `--column` has a name, which no header has been found with.
    fn check_that_no_name_is_needed(&mut self, start: usize) -> Result<(), SniffFault> {
        let Some(selector) = &self.request.column else { return Ok(()) };
        if !selector.has_names() {
            return Ok(());
        }
        let Some(first_line) = self.file.line(start) else { return Ok(()) };
        // The name is likely mistyped, so the message lists those of the first line.
        let rows = self.file.rows(first_line);
        let names = rows.first().map(|row| self.file.names(row)).unwrap_or_default();
        Err(SniffFault { fault: Fault::fatal(Cause::NoHeader(selector.to_string()), start), names })
    }

    /// The number of boards that `line` announces, as in the judge's format. With no good board
    /// below it, a number other than 0 is more likely a board in unknown symbols, such as
    /// `120000000`.
    fn board_count(&self, line: LineSpan, is_above_board: bool) -> Option<u64> {
        if self.request.subject == Subject::Games {
            return None;
        }
        match self.file.bytes(line).trim_ascii() {
            b"0" => Some(0),
            digits @ [b'1'..=b'9', ..] if is_above_board => {
                str::from_utf8(digits).ok()?.parse().ok()
            }
            _ => None,
        }
    }

    /// The schema of records that start at the offset `start`, and are like `record`.
    fn schema_without_header(&self, record: FirstRecord, start: usize) -> Result<Schema, Cause> {
        let request = self.request;
        let row = match record {
            FirstRecord::Row(row) => row,
            FirstRecord::Grid(grid) => return Schema::of_lines(Framing::Grid(grid), request),
        };
        let has_game_rows = request.has_game_lines || request.column.is_some();
        if request.subject == Subject::Games && !has_game_rows {
            return Schema::of_lines(Framing::Counted, request);
        }
        let mut table = self.table_like(&row)?;
        // Plain lines are spared the search for an open quote at the end of each block.
        let may_quote = row.width > 1 || self.file.text[start..].starts_with(b"\"");
        table.dialect.is_multiline &= may_quote;
        let fields = self.file.fields(&row);
        Schema::of_table(table, ColumnEvidence { request, names: &[], fields: &fields })
    }

    /// The schema of the table under `header`, whose first good `record` is this, if it has any.
    fn table_under(&mut self, header: &Header, record: Option<&SplitRow>) -> Result<Schema, Cause> {
        let model = record.unwrap_or(&header.row);
        let mut table = self.table_like(model)?;
        table.header = Some(self.file.bytes(header.row.span).into());
        let fields = record.map(|row| self.file.fields(row)).unwrap_or_default();
        let evidence =
            ColumnEvidence { request: self.request, names: &header.names, fields: &fields };
        let mut schema = Schema::of_table(table, evidence)?;

        // Joined files repeat their header. But a line that could be a record is never dropped.
        let repeat = self.file.row(header.row.span, model.delimiter);
        let is_no_record = repeat.is_some_and(|row| !self.is_good_record(&row, &schema));
        if let Framing::Table(table) = &mut schema.framing {
            table.drops_repeated_header = is_no_record;
        }
        Ok(schema)
    }

    /// The framing of a table with no header, whose rows have the shape of `row`.
    fn table_like(&self, row: &SplitRow) -> Result<TableFraming, Cause> {
        if row.width > MAX_COLUMNS {
            return Err(Cause::WideRow);
        }
        Ok(TableFraming {
            dialect: Dialect { delimiter: row.delimiter, is_multiline: self.file.is_multiline },
            width: row.width,
            header: None,
            drops_repeated_header: false,
            is_arff: self.kind == TextKind::Arff,
        })
    }

    /// Whether a board or a game can be decoded from `row`, in the columns that `schema` has
    /// chosen.
    fn is_good_record(&self, row: &SplitRow, schema: &Schema) -> bool {
        let record = Record {
            block: &self.file.text,
            span: row.span.start..row.span.end,
            syntax: Syntax::Csv,
            fields: &row.fields,
            value: &schema.value,
            count: None,
            defect: None,
        };
        let mut decoder = RecordDecoder::new(self.request, schema);
        match self.request.subject {
            Subject::Boards => decoder.board(&record).is_ok(),
            Subject::Cows => decoder.cells(&record).is_ok(),
            Subject::Games => decoder.read_moves(&record).is_ok(),
        }
    }
}
