//! The two ways in which a line can prove that it is a header.
//!
//! A line goes in, and a [`Header`] comes out if there is proof. Looking like words proves nothing,
//! as a failed record such as `ann,forfeit` does too.
//!
//! - **By its names**: `id,board` has the name of the column that is to be read. A header under
//!   `--input-header yes`, and pandas' `0`, are taken in this way too.
//! - **By its place**, for boards only: `id,state` or `TL,TM,…,BR` has fitting names and the shape
//!   of the first good board, which may be several bad records below it.

use super::{
    columns::ColumnEvidence,
    first_record::FirstRecord,
    lookahead::{LineSpan, Lookahead, SplitRow},
    names::{are_board_names, default_columns},
};
use crate::batch::{
    frame::line::is_blank,
    vocabulary::{Cause, ColumnName, Fault, Request, Subject},
};

/// The row that names the columns.
pub(super) struct Header {
    pub row: SplitRow,
    /// The first line of the row, which is all of it unless a quoted name holds a line end.
    pub first_line: LineSpan,
    pub names: Vec<ColumnName>,
}

impl Header {
    /// `line` as a header, if it names the columns to read, if `--input-header yes` says that it is
    /// one, or if it is pandas' `0` above lists. `is_first` says that no title stands above it.
    pub fn by_names(
        file: &mut Lookahead,
        line: LineSpan,
        is_first: bool,
        request: &Request,
    ) -> Option<Self> {
        for header in Self::readings(file, line) {
            let is_named = request.has_header == Some(true) || header.names_the_value(request);
            let is_proven = is_named || (is_first && header.is_of_series(file));
            if is_proven && !header.may_be_prose(file) {
                return Some(header);
            }
        }
        None
    }

    /// The first of the lines `above` a `record` that is its header by place.
    ///
    /// It fails if a line has the names for that, but not the record's width. Either that line is
    /// no header or the record is damaged, and only the user can say which.
    pub fn by_place(
        file: &mut Lookahead,
        above: &[LineSpan],
        record: &FirstRecord,
        request: &Request,
    ) -> Result<Option<Self>, Fault> {
        let FirstRecord::Row(record) = record else { return Ok(None) };
        if request.subject != Subject::Boards {
            return Ok(None);
        }
        let mut first_misfit = None;
        for &line in above {
            for header in Self::readings(file, line) {
                if header.names_board_of(record, file, request) {
                    return Ok(Some(header));
                }
                if header.row.width != record.width && header.has_board_names(request) {
                    first_misfit.get_or_insert(line.start);
                }
            }
        }
        match first_misfit {
            Some(at) => Err(Fault::fatal(Cause::HeaderOrRecord, at)),
            None => Ok(None),
        }
    }

    /// The header that `line` would be under each delimiter, likeliest first.
    fn readings(file: &mut Lookahead, line: LineSpan) -> Vec<Self> {
        let rows = file.rows(line);
        rows.into_iter()
            .map(|row| Self { names: file.names(&row), row, first_line: line })
            .collect()
    }

    /// Whether the names have the columns that `--column` names, or else the default ones. A name
    /// that is there twice counts, and is reported when the columns are chosen.
    fn names_the_value(&self, request: &Request) -> bool {
        match &request.column {
            Some(selector) if selector.has_names() => {
                let columns = selector.find(&self.names, self.names.len());
                !matches!(columns, Err(Cause::NoColumn(_)))
            }
            _ => default_columns(&self.names, &[], request) != Ok(None),
        }
    }

    /// Whether this is what pandas writes above a series of lists: `0`, or `,0` with an index.
    fn is_of_series(&self, file: &mut Lookahead) -> bool {
        let column = match &self.names[..] {
            [name] if name == b"0" => 0,
            [index, name] if index.is_empty() && name == b"0" => 1,
            _ => return false,
        };
        // `[]` is the empty game in files of any notation, so it is no sign of lists.
        let is_telling = |line: &[u8]| !is_blank(line) && line != b"[]";
        let Some(below) = self.row_below(file, is_telling) else { return false };
        file.fields(&below).get(column).is_some_and(|field| matches!(field[..], [b'[' | b'(', ..]))
    }

    /// Whether this could be a title such as `The final board`, whose words only look like names.
    /// Spaces and slashes count as delimiters only if they split the next line into as many fields.
    fn may_be_prose(&self, file: &mut Lookahead) -> bool {
        if !matches!(self.row.delimiter, Some(b' ' | b'/')) {
            return false;
        }
        let below = self.row_below(file, |line| !is_blank(line));
        below.is_none_or(|below| below.width != self.row.width)
    }

    /// The first line below the header that `is_wanted`, split at the same delimiter.
    fn row_below(
        &self,
        file: &mut Lookahead,
        is_wanted: impl Fn(&[u8]) -> bool,
    ) -> Option<SplitRow> {
        let line = file.find_line(self.row.span.next, is_wanted)?;
        file.row(line, self.row.delimiter)
    }

    /// Whether `record` has the header's shape, and the names over its board are those of a board.
    fn names_board_of(&self, record: &SplitRow, file: &Lookahead, request: &Request) -> bool {
        let fields = file.fields(record);
        if self.row.delimiter != record.delimiter || self.names.len() != fields.len() {
            return false;
        }
        let evidence = ColumnEvidence { request, names: &self.names, fields: &fields };
        evidence.places().any(|place| are_board_names(&self.names[place], &request.symbols))
    }

    /// Whether any one name, or any nine in a row, are those of a board.
    fn has_board_names(&self, request: &Request) -> bool {
        let mut groups = self.names.windows(1).chain(self.names.windows(9));
        groups.any(|names| are_board_names(names, &request.symbols))
    }
}
