//! Headers that are known by a name such as `board`, whatever the records under them look like.

use super::{
    columns::default_columns,
    leading::{Leading, Line, Row, Stop},
    shape::Shape,
};
use crate::input::{
    Cause, Request, Subject,
    preamble::{is_sentence, lone},
};

/// Whether `names` hold the column that was asked for, or one that is read by default.
fn names_the_value(names: &[Vec<u8>], request: &Request) -> bool {
    match request.column.as_ref().filter(|column| column.is_name()) {
        _ if request.subject == Subject::Cows => false,
        Some(column) => !matches!(column.find(names, names.len()), Err(Cause::NoColumn(_))),
        None => default_columns(names, request) != Ok(None),
    }
}

/// `line` as a header of several names, if it is known by them alone.
pub(super) fn named_header<'a>(
    leading: &mut Leading<'a>,
    line: Line<'a>,
) -> Result<Option<Row<'a>>, Stop> {
    leading.find_row(line, |leading, row| {
        let is_header = match row.separator {
            _ if !names_the_value(&row.names(), leading.request) => false,
            // A title has spaces too. Above boards, the records' shape tells the two apart.
            Some(b' ' | b'/') if leading.request.subject != Subject::Games => false,
            Some(b' ' | b'/') if row.fields.len() > 2 && is_sentence(line.text) => false,
            Some(b' ' | b'/') => {
                let next = leading.line_at_cursor(line.after)?;
                let next = next.map(|next| leading.row(next, row.separator)).transpose()?.flatten();
                next.is_some_and(|next| next.fields.len() == row.fields.len())
            }
            _ => true,
        };
        Ok(is_header.then_some(row))
    })
}

/// A header of one name such as `board`, among the first `above` lines. Each line under it is then
/// one field, so it must fit the `shape` of the first good record, and changes it.
pub(super) fn lone_header<'a>(
    leading: &mut Leading<'a>,
    above: usize,
    shape: &mut Option<Shape<'a>>,
) -> Result<Option<Row<'a>>, Stop> {
    let request = leading.request;
    let is_named = |line: &&Line| names_the_value(&[lone(line.text).to_vec()], request);
    let Some(&line) = leading.lines[..above].iter().find(is_named) else { return Ok(None) };
    if let Some(found) = shape.as_ref().filter(|_| request.subject == Subject::Boards) {
        let whole = leading.row(leading.lines[above], None)?;
        let whole = whole.and_then(|row| Shape::of(row, 9, request));
        // Above grids, or right above a table, the name is only a title.
        let is_title = found.grid.is_some()
            || leading.lines[above - 1].start == line.start
            || leading.lines[above - 1]
                .text
                .trim_ascii()
                .iter()
                .any(|&byte| Some(byte) == found.row.separator);
        if whole.is_none() && is_title {
            return Ok(None);
        }
        *shape = whole;
    }
    leading.row(line, None)
}
