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

use super::{
    Cause, Fault, Framing, Request, Schema, Subject, Table,
    columns::{self, Columns},
    framing::{Dialect, Grid, MAX_COLUMNS, MAX_RECORD},
    json_top::read_json_top,
    line::{is_blank, is_end, is_rule},
    lookahead::{Ending, Line, Lookahead, Row},
    selector::Name,
};
use crate::notation::{cells::read_cells, token::bare};

/// A header is among this many lines, and a good record is looked for among this many.
const HEADER_LINES: usize = 11;
const SEARCHED_LINES: usize = 1000;

/// What may stand between columns, likeliest first.
const DELIMITERS: &[u8] = b"\t,;|/ ";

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
pub(crate) struct Top {
    /// `None` if the file has no header and no record.
    pub schema: Option<Schema>,
    /// The offset at which the records start.
    pub body: usize,
    pub titles: usize,
    /// How many boards the file says that it holds, on the line above `body`.
    pub count: Option<u64>,
}

#[derive(Debug)]
pub(crate) struct TopFault {
    pub fault: Fault,
    /// The names of the columns, if they are known.
    pub names: Vec<Name>,
}

/// The first good record, which shows the shape of them all.
enum Example {
    Row(Row),
    Grid(Grid),
}

pub(crate) fn read_top(file: &mut Lookahead, request: &Request) -> Result<Top, TopFault> {
    let mut reader = TopReader { file, request, is_arff: false, header: None, names: Vec::new() };
    reader.read().map_err(|fault| TopFault { fault, names: reader.names })
}

struct TopReader<'a, 'f> {
    file: &'a mut Lookahead<'f>,
    request: &'a Request,
    is_arff: bool,
    header: Option<Row>,
    names: Vec<Name>,
}

impl TopReader<'_, '_> {
    fn read(&mut self) -> Result<Top, Fault> {
        let request = self.request;
        let mut start = self.pass_blanks_and_comments(0);
        let text = &self.file.text;
        if let Some((_, format)) = MAGIC_NUMBERS.iter().find(|(magic, _)| text.starts_with(magic)) {
            return Err(Fault::fatal(Cause::Packed(format), 0).up_to(0));
        }
        if request.has_header != Some(true) {
            if is_keyword(&self.file.text[start..], "@relation") {
                let data = self.file.find_line(start, |line| is_keyword(line, "@data"));
                let data = data.ok_or(Fault::fatal(Cause::NoArffData, start))?;
                self.is_arff = true;
                start = self.pass_blanks_and_comments(data.next);
            } else if let Some(schema) = read_json_top(self.file, start, request, &mut self.names)
                .map_err(|cause| Fault::fatal(cause, start).up_to(start))?
            {
                return Ok(Top { schema: Some(schema), body: start, ..Top::default() });
            }
        }

        let (mut above, example) = self.search(start)?;
        let mut top = Top { body: start, ..Top::default() };
        if let Some(header) = &self.header {
            top.titles = above.iter().filter(|line| line.start < header.line.start).count();
            top.body = header.line.next;
        } else if let Some(column) = request.column.as_ref().filter(|column| column.has_names())
            && let Some(line) = self.file.line(start)
        {
            // The name is likely mistyped, so list those of the first line.
            self.names = self.rows(line).first().map(|row| self.names_of(row)).unwrap_or_default();
            return Err(Fault::fatal(Cause::NoHeader(column.to_string()), start));
        } else if request.subject != Subject::Games
            && let Some(count) = above.first().and_then(|&line| whole_number(self.file.bytes(line)))
            && (example.is_some() || count == 0)
        {
            (top.count, top.body) = (Some(count), above.remove(0).next);
        }
        let example = match example {
            None if self.header.is_none() => self.without_good_record(top.body, &above)?,
            example => example,
        };
        let at = self.header.as_ref().map_or(top.body, |header| header.line.start);
        top.schema = self.schema(example, top.body).map_err(|cause| Fault::fatal(cause, at))?;
        Ok(top)
    }

    /// Where the first line from `start` on begins that is neither blank nor a comment.
    fn pass_blanks_and_comments(&mut self, mut start: usize) -> usize {
        let symbols = &self.request.symbols;
        let (has_hash_comments, has_comments) = (!self.is_arff, self.header.is_none());
        loop {
            // A JSON array may be one line of any length, so look at its start only.
            let first = self.file.read_until(|text| text.get(start).copied());
            let may_drop = first.is_some_and(|first| first != b'[' && first != b'{');
            let Some(line) = may_drop.then(|| self.file.line(start)).flatten() else {
                return start;
            };
            let is_dropped = match self.file.bytes(line) {
                [first, _, ..] if symbols.byte(*first).is_some() => false,
                [b'%', ..] => has_comments,
                [b'#', b' ', ..] => has_comments && has_hash_comments,
                // Whether these blanks are cells is for the framing to say.
                text @ [_, _, ..] => is_blank(text) && !symbols.has_blank(),
                text => is_blank(text),
            };
            if !is_dropped {
                return start;
            }
            start = line.next;
        }
    }

    /// Finds the header, if there is one, and returns the other lines up to the first good record.
    fn search(&mut self, mut start: usize) -> Result<(Vec<Line>, Option<Example>), Fault> {
        let request = self.request;
        let may_have_header = request.has_header != Some(false) && !self.is_arff;
        let (mut above, mut example) = (Vec::new(), None);
        while example.is_none()
            && above.len() < SEARCHED_LINES
            && let Some(line) = self.file.line(start)
            && !(request.subject == Subject::Boards && is_end(self.file.bytes(line)))
        {
            let may_be_header =
                may_have_header && self.header.is_none() && above.len() < HEADER_LINES;
            let header = may_be_header.then(|| self.header_by_name(line)).flatten();
            example = self.as_record(line);
            start = header.as_ref().map_or(line.next, |header| header.line.next);
            match header {
                Some(_) if example.take().is_some() && request.has_header.is_none() => {
                    return Err(Fault::fatal(Cause::HeaderOrRecord, line.start));
                }
                Some(header) => self.set_header(header),
                None => above.extend(example.is_none().then_some(line)),
            }
            if example.is_none() {
                start = self.pass_blanks_and_comments(start);
            }
        }
        if may_have_header
            && self.header.is_none()
            && request.subject == Subject::Boards
            && let Some(Example::Row(record)) = &example
        {
            self.find_header_by_place(&above[..above.len().min(HEADER_LINES)], record)?;
        }
        Ok((above, example))
    }

    fn header_by_name(&mut self, line: Line) -> Option<Row> {
        self.rows(line).into_iter().find(|row| {
            let is_header = self.request.has_header == Some(true)
                || columns::are_proof_of_header(&self.names_of(row), self.request);
            // A title has spaces and slashes too.
            is_header
                && (!matches!(row.delimiter, Some(b' ' | b'/')) || self.is_as_wide_as_next(row))
        })
    }

    fn is_as_wide_as_next(&mut self, row: &Row) -> bool {
        let next = self.file.find_line(row.line.next, |line| !is_blank(line));
        next.and_then(|next| self.row(next, row.delimiter))
            .is_some_and(|next| next.width == row.width)
    }

    fn find_header_by_place(&mut self, lines: &[Line], record: &Row) -> Result<(), Fault> {
        let mut misfit = None;
        for row in Vec::from_iter(lines.iter().flat_map(|&line| self.rows(line))) {
            let (names, fields) = (self.names_of(&row), self.file.fields(record));
            let columns = Columns { request: self.request, names: &names, fields: &fields };
            if row.delimiter == record.delimiter && columns.name_a_board() {
                self.set_header(row);
                return Ok(());
            } else if row.width != record.width
                && names.windows(1).chain(names.windows(9)).any(columns::are_board_names)
            {
                misfit.get_or_insert(row.line.start);
            }
        }
        // Either that line is no header, or the record is damaged.
        misfit.map_or(Ok(()), |at| Err(Fault::fatal(Cause::HeaderOrRecord, at)))
    }

    fn set_header(&mut self, header: Row) {
        self.names = self.names_of(&header);
        self.header = Some(header);
    }

    fn names_of(&self, row: &Row) -> Vec<Name> {
        self.file.fields(row).iter().map(|field| bare(field).to_vec()).collect()
    }

    /// `line` as the start of a good record, which under a header must be as wide as that.
    fn as_record(&mut self, line: Line) -> Option<Example> {
        let request = self.request;
        let rows = match &self.header {
            _ if !request.has_columns() => Vec::from_iter(self.row(line, None)),
            Some(Row { delimiter, width, .. }) => {
                let width = *width;
                Vec::from_iter(self.row(line, *delimiter).filter(|row| row.width == width))
            }
            None if request.subject == Subject::Games && request.column.is_none() => {
                Vec::from_iter(self.row(line, None))
            }
            None => self.rows(line),
        };
        let is_good = |row: &Row| {
            Columns { request, names: &self.names, fields: &self.file.fields(row) }.hold_a_value()
        };
        // Where a space is a cell, ` X | O | X ` is three padded cells and not nine.
        let is_padded_row =
            |text: &[u8]| matches!(text, [b' ', _, b' ', b'|', b' ', _, b' ', b'|', b' ', _, b' ']);
        let text = self.file.bytes(line);
        let row = rows
            .into_iter()
            .find(is_good)
            .filter(|_| text.len() > 13 || !text.windows(11).any(is_padded_row));
        row.map(Example::Row).or_else(|| {
            let grid = self.grid(line)?;
            let second =
                self.file.find_line(line.next, |line| !(grid.has_rules && is_rule(line)))?;
            self.is_grid_row(self.file.bytes(second)).then_some(Example::Grid(grid))
        })
    }

    /// The grid that would start with `line`, if that is a row of three cells.
    fn grid(&mut self, line: Line) -> Option<Grid> {
        let text = self.file.bytes(line);
        let is_one_list = text.starts_with(b"[[");
        let are_apart = text.trim_ascii().iter().any(|byte| DELIMITERS.contains(byte));
        self.is_grid_row(&text[usize::from(is_one_list)..]).then(|| {
            let next = self.file.line(line.next);
            let has_rules = are_apart && next.is_some_and(|next| is_rule(self.file.bytes(next)));
            Grid { has_rules, is_one_list }
        })
    }

    fn is_grid_row(&self, line: &[u8]) -> bool {
        self.request.subject != Subject::Games
            && read_cells(line, &self.request.symbols, &mut [0; 3]).is_ok()
    }

    /// `line` as a row under each delimiter that it has, and then as one field.
    fn rows(&mut self, line: Line) -> Vec<Row> {
        let text = self.file.bytes(line);
        // After a quote, the first delimiter may be on a later line.
        let may_have = |delimiter: &&u8| text.contains(delimiter) || text.starts_with(b"\"");
        let delimiters = Vec::from_iter(DELIMITERS.iter().filter(may_have).copied().map(Some));
        let rows = delimiters.into_iter().chain([None]).filter_map(|at| self.row(line, at));
        rows.filter(|row| row.width > 1 || row.delimiter.is_none()).collect()
    }

    fn row(&mut self, line: Line, delimiter: Option<u8>) -> Option<Row> {
        let is_multiline = !self.is_arff && self.request.has_columns();
        let row = self.file.row(line, Dialect { delimiter, is_multiline })?;
        // The commas of a list are no delimiters.
        let first = self.file.first_field(&row).trim_ascii_start();
        let count = |brackets: &[u8]| first.iter().filter(|byte| brackets.contains(byte)).count();
        let cuts_a_list = matches!(first, [b'[' | b'(', ..]) && count(b"[(") > count(b"])");
        (delimiter.is_none() || !cuts_a_list).then_some(row)
    }

    /// What stands in for the first good record if the bad `lines` are all there is. It fails
    /// unless it is clear where each of them ends.
    fn without_good_record(
        &mut self,
        body: usize,
        lines: &[Line],
    ) -> Result<Option<Example>, Fault> {
        let request = self.request;
        let Some(&first) = lines.first() else {
            return match self.file.ending {
                Ending::TooMuch if self.file.text.len() - body > MAX_RECORD => {
                    Err(Cause::LongRecord)
                }
                Ending::TooMuch => Err(Cause::LongTop),
                _ => Ok(None),
            }
            .map_err(|cause| Fault::fatal(cause, body));
        };
        if let Some(grid) = self.grid(first) {
            return Ok(Some(Example::Grid(grid)));
        }
        let is_one_record = |line: &Line| {
            let text = self.file.bytes(*line);
            text.len() > 4 && text.is_ascii() && !text.iter().any(|byte| DELIMITERS.contains(byte))
        };
        let is_clear = request.subject == Subject::Games || lines.iter().all(is_one_record);
        let row = self.row(first, None).filter(|_| is_clear && request.column.is_none());
        let has_nul = self.file.bytes(first).contains(&0);
        let cause = if has_nul { Cause::Binary } else { Cause::NoRecord(request.subject) };
        row.map(|row| Some(Example::Row(row))).ok_or(Fault::fatal(cause, first.start))
    }

    fn schema(&mut self, example: Option<Example>, body: usize) -> Result<Option<Schema>, Cause> {
        let request = self.request;
        let record = match example {
            Some(Example::Grid(grid)) => {
                return Schema::of_lines(Framing::Grid(grid), request).map(Some);
            }
            Some(Example::Row(row)) => Some(row),
            None => None,
        };
        let header = self.header.as_ref();
        let Some(model) = record.as_ref().or(header) else { return Ok(None) };
        let is_counted = request.subject == Subject::Games && !request.has_game_lines;
        if is_counted && header.is_none() && request.column.is_none() {
            return Schema::of_lines(Framing::Counted, request).map(Some);
        } else if model.width > MAX_COLUMNS {
            return Err(Cause::WideRow);
        }
        // Plain lines are spared the search for quotes at the end of each block.
        let may_quote =
            model.width > 1 || header.is_some() || self.file.text[body..].starts_with(b"\"");
        let table = Table {
            dialect: Dialect {
                delimiter: model.delimiter,
                is_multiline: may_quote && !self.is_arff && request.has_columns(),
            },
            width: model.width,
            header: header.map(|header| self.file.bytes(header.line).into()),
            is_arff: self.is_arff,
        };
        let fields = record.as_ref().map(|row| self.file.fields(row)).unwrap_or_default();
        Schema::of_table(table, Columns { request, names: &self.names, fields: &fields }).map(Some)
    }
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
