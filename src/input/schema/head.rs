//! From a file's leading lines to its schema and its first record.

use super::{
    Count, Opening, Schema,
    header::{lone_header, named_header},
    leading::{COLUMN_SEPARATORS, Leading, Line, Row, Stop},
    shape::Shape,
    skip::{Model, could_be_skipped},
};
use crate::input::{
    Cause, Cursor, Fault, Subject,
    cursor::count_lines,
    preamble::{self, is_blank},
};

/// What the leading lines turn out to be.
#[derive(Default)]
pub(super) struct Head<'a> {
    schema: Option<Schema>,
    pub header: Option<Row<'a>>,
    pub count: Option<Count>,
    /// How many of the lines are titles, the header or the count.
    pub skipped: usize,
}

impl<'a> Head<'a> {
    /// Reads up to the first good record, or as far as it is worth looking for one.
    pub fn read(leading: &mut Leading<'a>) -> Result<Self, Stop> {
        leading.check_is_text()?;
        let (request, mut head) = (leading.request, Self::default());
        // The first line that can only be a record, although it is a bad one.
        let mut first_bad = None;
        let shape = loop {
            if head.header.is_none()
                && let Some(schema) = leading.json()?
            {
                if let Some(line) = first_bad.filter(|line: &Line| line.text.starts_with(b"[")) {
                    let cause = Cause::Json("the array does not start with an object".into());
                    return Err(Fault::fatal(cause, line.start).into());
                }
                head.skip(leading, leading.lines.len(), None)?;
                return Ok(Self { schema: Some(schema), ..head });
            }
            let Some(line) = leading.next()? else { break None };
            if preamble::is_end(line.text, request) {
                break None;
            } else if let Some(shape) = head.shape(leading, line)? {
                break Some(shape);
            } else if head.header.is_none() && first_bad.is_none() {
                head.header = named_header(leading, line)?;
                if let Some(header) = &head.header {
                    leading.cursor = header.after;
                    continue;
                } else if could_be_skipped(leading, line)? {
                    continue;
                }
            }
            first_bad.get_or_insert(line);
            // Only boards, chosen columns and JSON need a good record to show their shape.
            let is_plain_game = request.column.is_none() && !line.text.contains(&b'"');
            let is_known =
                request.subject == Subject::Games && (head.header.is_some() || is_plain_game);
            if is_known || !request.keep_going {
                break None;
            }
        };
        head.settle(leading, shape, first_bad)?;
        Ok(head)
    }

    /// The shape of `line`, if it is a good record that fits under the header.
    fn shape(&self, leading: &mut Leading<'a>, line: Line<'a>) -> Result<Option<Shape<'a>>, Stop> {
        let Some(header) = &self.header else { return leading.shape(line) };
        let row = leading.row(line, header.separator)?;
        let row = row.filter(|row| row.fields.len() == header.fields.len());
        Ok(row.and_then(|row| Shape::of(row, 9, leading.request)))
    }

    /// Decides what the lines above the first good record are, and then the schema.
    fn settle(
        &mut self,
        leading: &mut Leading<'a>,
        mut shape: Option<Shape<'a>>,
        first_bad: Option<Line<'a>>,
    ) -> Result<(), Stop> {
        let request = leading.request;
        let last = leading.lines.last().copied();
        let is_ended = last.is_some_and(|line| preamble::is_end(line.text, request));
        let above = leading.lines.len() - usize::from(shape.is_some() || is_ended);
        let first_record = first_bad.or(last.filter(|_| shape.is_some()));

        if self.header.is_none() {
            self.header = lone_header(leading, above, &mut shape)?;
        }
        // A game on its own line is one field. Split it all the same, since a line above it with a
        // name for each of its numbers is a header.
        let mut model = shape
            .as_ref()
            .map(|shape| Model { row: shape.row.clone(), chosen: shape.places[0].clone() });
        if let Some(line) = first_record.filter(|_| request.subject == Subject::Games)
            && model.as_ref().is_none_or(|model| model.row.separator.is_none())
        {
            model = leading.find_row(line, |_, row| Ok(Some(Model { row, chosen: 0..0 })))?;
        }
        let header = self.header.clone().map(|row| Model { row, chosen: 0..0 });
        self.skip(leading, above, header.or(model))?;

        let first = leading.lines.get(self.skipped).copied();
        if shape.is_none() && self.header.is_none() {
            match (first_bad, leading.lines[..above].last()) {
                (None, Some(line)) if self.count.is_none() || self.skipped < above => {
                    return Err(Fault::fatal(Cause::NoRecord(request.subject), line.start).into());
                }
                (None, _) if first.is_none() => return Ok(()),
                (Some(line), _) if request.subject != Subject::Games && !is_plain_line(line) => {
                    return Err(Fault::fatal(leading.diagnose(line)?, line.start).into());
                }
                _ => {}
            }
        }
        let names = self.names(leading, shape.as_ref());
        let at = self.header.as_ref().map(|header| header.span.start).or(first.map(|l| l.start));
        let schema =
            self.check_first_record(leading).and_then(|()| self.schema(leading, shape, &names));
        let stop = |cause| match cause {
            Cause::CouldBe(_) => Fault::fatal(cause, first.map_or(0, |line| line.start)).into(),
            _ => Stop::Fault { fault: Fault::fatal(cause, at.unwrap_or(0)), names },
        };
        self.schema = Some(schema.map_err(stop)?);
        Ok(())
    }

    pub fn opening(self, leading: &Leading) -> Opening {
        let text = leading.cursor.text;
        let bytes = leading.lines.get(self.skipped).map_or(leading.cursor.at, |line| line.start);
        let (mut above, lines) = (Cursor::new(&text[..bytes]), count_lines(&text[..bytes]));
        let skipped = std::iter::from_fn(|| above.next_line());
        let titles = skipped.filter(|line| !is_blank(&text[line.clone()])).count();
        Opening { schema: self.schema, bytes, lines, titles, count: self.count }
    }
}

/// Whether a bad line can only be one whole record: it has no columns, and is no row of a grid.
fn is_plain_line(line: Line) -> bool {
    let text = line.text.trim_ascii();
    text.len() > 4 && !text.iter().any(|byte| COLUMN_SEPARATORS.contains(byte))
}
