//! The schema of a file that is not JSON, once its header and its first good record are known.

use super::{
    Schema,
    columns::{self, Columns},
    head::Head,
    leading::{Leading, Row},
    shape::Shape,
};
use crate::input::{
    Cause, Framing, Keep, Subject, Table,
    framing::Dialect,
    preamble::{is_title, lone},
};

impl Head<'_> {
    /// The header's names. Above a single column, the last title serves as its name.
    pub(super) fn names(&self, leading: &Leading, shape: Option<&Shape>) -> Vec<Vec<u8>> {
        let is_one_column = shape.is_none_or(|shape| shape.row.separator.is_none());
        let title = leading.lines[..self.skipped].last().filter(|_| is_one_column);
        let title = title.filter(|title| is_title(title.text, leading.request));
        let lone_name = || Vec::from_iter(title.map(|title| lone(title.text).to_vec()));
        self.header.as_ref().map_or_else(lone_name, Row::names)
    }

    pub(super) fn schema(
        &self,
        leading: &Leading,
        shape: Option<Shape>,
        names: &[Vec<u8>],
    ) -> Result<Schema, Cause> {
        let request = leading.request;
        let (row, places, grid) = match shape {
            Some(Shape { row, places, grid }) => (Some(row), places, grid),
            None => (None, Vec::new(), None),
        };
        let model = self.header.as_ref().or(row.as_ref());
        let (separator, width) = model.map_or((None, 1), |row| (row.separator, row.fields.len()));
        let fields = row.as_ref().map_or(&[][..], |row| &row.fields);
        let columns = Columns { request, names, width, fields, places: &places };

        let judged_move = columns::judged_move(request, |selector| columns.find(selector))?;
        let kept = columns::kept(request, width, |selector| columns.find(selector))?;
        let is_whole_line = width == 1 && request.column.is_none();
        let value = if is_whole_line { 0..1 } else { columns.value(judged_move.as_ref())? };
        let is_counted = request.subject == Subject::Games && !request.has_game_lines;
        let first = leading.lines.get(self.skipped);
        let framing = match grid {
            Some(_) if value.len() > 3 => return Err(Cause::NoColumns),
            Some(grid) => Framing::Grid(grid),
            None if is_counted && is_whole_line && self.header.is_none() => Framing::Counted,
            None => {
                // Plain lines are spared the search for quotes at the end of each block.
                let is_quoted = first.is_some_and(|line| line.text.starts_with(b"\""));
                let may_quote = width > 1 || !names.is_empty() || is_quoted;
                let is_multiline =
                    may_quote && !leading.is_arff && request.subject != Subject::Cows;
                let header =
                    self.header.as_ref().map(|header| &leading.cursor.text[header.span.clone()]);
                let title = leading.lines[..self.skipped].last().filter(|_| !names.is_empty());
                Framing::Table(Table {
                    dialect: Dialect { separator, is_multiline },
                    width,
                    header: header.or(title.map(|title| title.text)).map(Box::from),
                    is_arff: leading.is_arff,
                    has_other_columns: value.len() < width,
                })
            }
        };
        let has_columns = matches!(framing, Framing::Table(_));
        if !has_columns && (request.keep != Keep::Nothing || judged_move.is_some()) {
            return Err(Cause::NoColumns);
        }
        Ok(Schema { framing, names: names.to_vec(), value, judged_move, kept })
    }
}
