//! The top of a file: which of its first lines are dropped, and how its records are framed.
//!
//! No test of its words can tell a title from a failed record. So a line is dropped only by these
//! rules, in this order, and every other line is a record.
//!
//! | Line | Rule |
//! |---|---|
//! | Blank | Anywhere |
//! | Comment | It starts with `%` or `# `, and stands above the header or the first record |
//! | ARFF | Everything up to `@data`. There is no header |
//! | JSON | It starts at the first line left. There is no header |
//! | Header | The first line that proves itself, by its names or by its place above a board |
//! | Title | Whatever stands above a header |
//! | Count | With no header, a whole number above the boards. It is checked at the end |

mod columns;
mod example;
mod json;
mod lookahead;
mod lookup;
mod schema;

use self::{
    columns::{Columns, are_board_names, are_proof_of_header},
    example::{Example, Header},
    json::read_json_top,
    lookahead::{Line, Row},
};
use crate::input::{
    decode::RecordDecoder,
    frame::{
        MAX_COLUMNS,
        line::{is_blank, is_end},
    },
    vocabulary::{
        Cause, ColumnName, Dialect, Fault, Framing, Record, Request, Schema, Subject, Syntax,
        TableFraming,
    },
};
pub(crate) use lookahead::{DELIMITERS, Ending, Lookahead};

/// A header is among this many lines, and a good record is looked for among this many.
const HEADER_LINES: usize = 11;
const SEARCHED_LINES: usize = 1000;

/// How files that are not text start.
const MAGIC_NUMBERS: [(&[u8], &str); 6] = [
    (b"\x1f\x8b", "gzip"),
    (b"PK\x03\x04", "zip"),
    (b"\x28\xb5\x2f\xfd", "zstd"),
    (b"\xfd7zXZ", "xz"),
    (b"BZh91AY", "bzip2"),
    (b"PAR1\x15", "Parquet"),
];

/// What the top of a file says about the rest.
#[derive(Default)]
pub(crate) struct Preamble {
    /// `None` if the file has no header and no record.
    pub schema: Option<Schema>,
    /// The offset at which the records start.
    pub body: usize,
    pub titles: usize,
    /// How many boards the file says that it holds, on the line above `body`.
    pub count: Option<u64>,
}

#[derive(Debug)]
pub(crate) struct SniffFault {
    pub fault: Fault,
    /// The names of the columns, if they are known.
    pub names: Vec<ColumnName>,
}

pub(crate) fn read_top(file: &mut Lookahead, request: &Request) -> Result<Preamble, SniffFault> {
    let mut reader = TopReader { file, request, is_arff: false, header: None, names: Vec::new() };
    reader.read().map_err(|fault| SniffFault {
        fault,
        names: reader.header.map_or(reader.names, |header| header.names),
    })
}

struct TopReader<'a, 'f> {
    file: &'a mut Lookahead<'f>,
    request: &'a Request,
    is_arff: bool,
    header: Option<Header>,
    /// What a message lists if there is no header.
    names: Vec<ColumnName>,
}

impl TopReader<'_, '_> {
    fn read(&mut self) -> Result<Preamble, Fault> {
        let request = self.request;
        let mut start = self.pass_blanks_and_comments(0);
        let fault = |cause, at| Fault::fatal(cause, at).within(at..at);
        let text = &self.file.text;
        if let Some((_, format)) = MAGIC_NUMBERS.iter().find(|(magic, _)| text.starts_with(magic)) {
            return Err(fault(Cause::NotText(format), 0));
        } else if request.has_header != Some(true) && is_keyword(&text[start..], "@relation") {
            let data = self.file.find_line(start, |line| is_keyword(line, "@data"));
            self.is_arff = true;
            start =
                self.pass_blanks_and_comments(data.ok_or(fault(Cause::NoArffData, start))?.next);
        } else if request.has_header != Some(true) {
            let json = read_json_top(self.file, start, request, &mut self.names);
            if let schema @ Some(_) = json.map_err(|cause| fault(cause, start))? {
                return Ok(Preamble { schema, body: start, ..Preamble::default() });
            }
        }

        self.file.is_multiline = !self.is_arff && request.has_columns();
        let (mut above, mut example) = self.search(start)?;
        let mut top = Preamble { body: start, ..Preamble::default() };
        if let Some(Header { row, .. }) = &self.header {
            top.titles = above.iter().filter(|line| line.start < row.line.start).count();
            (start, top.body) = (row.line.start, row.line.next);
        } else {
            self.check_that_no_header_is_needed(start)?;
            if request.subject != Subject::Games
                && let Some(count) =
                    above.first().and_then(|&line| whole_number(self.file.bytes(line)))
                && (example.is_some() || count == 0)
            {
                (top.count, top.body) = (Some(count), above.remove(0).next);
            }
            if example.is_none() {
                example = Example::among_bad(self.file, top.body, &above, request)?;
            }
        }
        top.schema = self.schema(example, top.body).map_err(|cause| Fault::fatal(cause, start))?;
        Ok(top)
    }

    /// Where the first line from `start` on begins that is neither blank nor a comment.
    fn pass_blanks_and_comments(&mut self, mut start: usize) -> usize {
        // JSON may be one line of any length, so its first byte has to tell.
        while let Some(first) = self.file.read_until(|text| text.get(start).copied())
            && !b"[{".contains(&first)
            && let Some(line) = self.file.line(start)
            && self.is_blank_or_comment(line)
        {
            start = line.next;
        }
        start
    }

    fn is_blank_or_comment(&self, line: Line) -> bool {
        let symbols = &self.request.symbols;
        match self.file.bytes(line) {
            [first, _, ..] if symbols.byte(*first).is_some() => false,
            [b'%', ..] => self.header.is_none(),
            [b'#', b' ', ..] => self.header.is_none() && !self.is_arff,
            // Whether several blanks are cells is for the framing to say.
            text => is_blank(text) && !(symbols.has_blank() && text.len() > 1),
        }
    }

    /// Finds the header, if there is one, and the first good record. It also returns the other
    /// lines above that record.
    fn search(&mut self, mut start: usize) -> Result<(Vec<Line>, Option<Example>), Fault> {
        let request = self.request;
        let may_have_header = request.has_header != Some(false) && !self.is_arff;
        let mut above = Vec::new();
        while above.len() < SEARCHED_LINES
            && let Some(line) = self.file.line(start)
            && !(request.subject == Subject::Boards && is_end(self.file.bytes(line)))
        {
            let lacks_header = may_have_header && self.header.is_none();
            let header = (lacks_header && above.len() < HEADER_LINES)
                .then(|| self.header_by_name(line, above.is_empty()));
            match (header.flatten(), Example::at(self.file, line, self.header.as_ref(), request)) {
                (Some(_), Some(_)) if request.has_header.is_none() => {
                    return Err(Fault::fatal(Cause::HeaderOrRecord, line.start));
                }
                (Some(header), _) => start = self.header.insert(header).row.line.next,
                (None, Some(example)) => {
                    if let (Example::Row(record), Subject::Boards, true) =
                        (&example, request.subject, lacks_header)
                    {
                        self.header = self.header_by_place(&above, record)?;
                    }
                    return Ok((above, Some(example)));
                }
                (None, None) => {
                    above.push(line);
                    start = line.next;
                }
            }
            start = self.pass_blanks_and_comments(start);
        }
        Ok((above, None))
    }

    fn header_by_name(&mut self, line: Line, is_first: bool) -> Option<Header> {
        let (file, request) = (&mut *self.file, self.request);
        file.rows(line).into_iter().find_map(|row| {
            let names = file.names(&row);
            let is_named = request.has_header == Some(true)
                || are_proof_of_header(&names, request)
                || is_first && is_header_of_series(file, &row, &names);
            let mut is_as_wide_as_next = || {
                let next = file.find_line(row.line.next, |line| !is_blank(line));
                next.and_then(|next| file.row(next, row.delimiter))
                    .is_some_and(|next| next.width == row.width)
            };
            // A title has spaces and slashes too.
            let is_header =
                is_named && (!matches!(row.delimiter, Some(b' ' | b'/')) || is_as_wide_as_next());
            is_header.then_some(Header { row, names })
        })
    }

    fn header_by_place(&mut self, above: &[Line], record: &Row) -> Result<Option<Header>, Fault> {
        let mut misfit = None;
        for row in
            Vec::from_iter(above.iter().take(HEADER_LINES).flat_map(|&line| self.file.rows(line)))
        {
            let (names, fields) = (self.file.names(&row), self.file.fields(record));
            let columns = Columns { request: self.request, names: &names, fields: &fields };
            if row.delimiter == record.delimiter && columns.name_a_board() {
                return Ok(Some(Header { row, names }));
            } else if row.width != record.width
                && names
                    .windows(1)
                    .chain(names.windows(9))
                    .any(|names| are_board_names(names, &self.request.symbols))
            {
                misfit.get_or_insert(row.line.start);
            }
        }
        // Either that line is no header, or the record is damaged.
        misfit.map_or(Ok(None), |at| Err(Fault::fatal(Cause::HeaderOrRecord, at)))
    }

    fn check_that_no_header_is_needed(&mut self, start: usize) -> Result<(), Fault> {
        let column = self.request.column.as_ref().filter(|column| column.has_names());
        let Some((column, line)) = column.zip(self.file.line(start)) else { return Ok(()) };
        // The name is likely mistyped, so the message lists those of the first line.
        self.names =
            self.file.rows(line).first().map(|row| self.file.names(row)).unwrap_or_default();
        Err(Fault::fatal(Cause::NoHeader(column.to_string()), start))
    }

    fn schema(&mut self, example: Option<Example>, body: usize) -> Result<Option<Schema>, Cause> {
        let (file, request, header) = (&*self.file, self.request, self.header.as_ref());
        let record = match example {
            Some(Example::Grid(grid)) => {
                return Schema::of_lines(Framing::Grid(grid), request).map(Some);
            }
            Some(Example::Row(row)) => Some(row),
            None => None,
        };
        let Some(row) = record.as_ref().or(header.map(|header| &header.row)) else {
            return Ok(None);
        };
        let is_counted = request.subject == Subject::Games && !request.has_game_lines;
        if is_counted && header.is_none() && request.column.is_none() {
            return Schema::of_lines(Framing::Counted, request).map(Some);
        } else if row.width > MAX_COLUMNS {
            return Err(Cause::WideRow);
        }
        // Plain lines are spared the search for quotes at the end of each block.
        let may_quote = row.width > 1 || header.is_some() || file.text[body..].starts_with(b"\"");
        let delimiter = row.delimiter;
        let table = TableFraming {
            dialect: Dialect {
                delimiter: row.delimiter,
                is_multiline: may_quote && file.is_multiline,
            },
            width: row.width,
            header: header.map(|header| file.bytes(header.row.line).into()),
            drops_repeated_header: false,
            is_arff: self.is_arff,
        };
        let fields = record.as_ref().map(|row| file.fields(row)).unwrap_or_default();
        let names = header.map_or(&[][..], |header| &header.names);
        let mut schema = Schema::of_table(table, Columns { request, names, fields: &fields })?;
        // A file of cows has no columns, whatever its header was split at.
        let repeat = header.and_then(|header| self.file.row(header.row.line, delimiter));
        let is_header_no_record =
            repeat.is_some_and(|row| !is_good_record(self.file, &row, &schema, request));
        if let Framing::Table(table) = &mut schema.framing {
            table.drops_repeated_header = is_header_no_record;
        }
        Ok(Some(schema))
    }
}

/// Whether a board or a game can be read from `row`, in the columns that `schema` has chosen.
fn is_good_record(file: &Lookahead, row: &Row, schema: &Schema, request: &Request) -> bool {
    let record = Record {
        block: &file.text,
        span: row.line.start..row.line.end,
        syntax: Syntax::Csv,
        fields: &row.fields,
        value: &schema.value,
        count: None,
        defect: None,
    };
    let mut values = RecordDecoder::new(request, schema);
    match request.subject {
        Subject::Boards => values.board(&record).is_ok(),
        Subject::Cows => values.cells(&record).is_ok(),
        Subject::Games => values.read_moves(&record).is_ok(),
    }
}

/// Whether `row` is the header that pandas gives to a series of lists: `0`, or `,0` with an index.
fn is_header_of_series(file: &mut Lookahead, row: &Row, names: &[ColumnName]) -> bool {
    let list_start = match names {
        [name] if name == b"0" => 0,
        [index, name] if index.is_empty() && name == b"0" => 1,
        _ => return false,
    };
    // A file with no lists writes the empty game as `[]` too.
    let is_telling = |line: &[u8]| !is_blank(line) && line != b"[]";
    let Some(line) = file.find_line(row.line.next, is_telling) else { return false };
    let Some(next) = file.row(line, row.delimiter) else { return false };
    let fields = file.fields(&next);
    fields.get(list_start).is_some_and(|field| matches!(field[..], [b'[' | b'(', ..]))
}

/// Whether `text` starts with this keyword of ARFF.
fn is_keyword(text: &[u8], keyword: &str) -> bool {
    let word = text.split(u8::is_ascii_whitespace).next().unwrap_or_default();
    word.eq_ignore_ascii_case(keyword.as_bytes())
}

fn whole_number(line: &[u8]) -> Option<u64> {
    match line.trim_ascii() {
        digits @ ([b'0'] | [b'1'..=b'9', ..]) => str::from_utf8(digits).ok()?.parse().ok(),
        _ => None,
    }
}
