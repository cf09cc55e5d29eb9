//! Putting the lines above the first good record to the tests of `preamble`, in their order.

use std::ops::Range;

use super::{
    Count,
    head::Head,
    leading::{Leading, Line, Row, Stop},
};
use crate::{
    input::{
        Cause, Request, Subject,
        cause::Reading,
        preamble::{
            self, MAX_TITLES, has_prose_comma, is_blank, is_header, is_sentence, is_title,
            is_underline, lone,
        },
    },
    notation::word::number,
};

/// A row with the shape of the records, and the columns of it that are read.
pub(super) struct Model<'a> {
    pub row: Row<'a>,
    pub chosen: Range<usize>,
}

impl Model<'_> {
    fn is_as_wide_as(&self, row: &Row) -> bool {
        self.row.fields.len() == row.fields.len()
    }

    fn could_be_named_by(&self, row: &Row, request: &Request) -> bool {
        is_header(&row.names(), self.chosen.clone(), request)
    }

    /// Whether `row` has several fields, as many as the records, and is no title padded to that
    /// width.
    fn has_shape_of(&self, row: &Row, line: Line, request: &Request) -> bool {
        let fits = match (request.subject, self.row.separator) {
            // Games differ in length, so a title has as many words as some game has moves.
            (Subject::Games, Some(b' ')) if request.column.is_none() => {
                self.is_as_wide_as(row) && !is_sentence(line.text)
            }
            (Subject::Games, ..) => self.is_as_wide_as(row) || !line.text.contains(&b' '),
            _ => self.is_as_wide_as(row),
        };
        fits && row.fields.iter().skip(1).any(|field| !is_blank(field))
    }

    /// Whether `row` starts with an id like the records', as `ann,` does above `bob,519`.
    fn has_id_of(&self, row: &Row) -> bool {
        let has_number = |row: &Row| number(row.fields[0].trim_ascii()).is_some();
        let has_ids = self.chosen.start > 0 && !is_blank(&self.row.fields[0]);
        has_ids && self.is_as_wide_as(row) && has_number(row) == has_number(&self.row)
    }
}

impl<'a> Head<'a> {
    /// Skips what it can of the first `above` lines.
    pub(super) fn skip(
        &mut self,
        leading: &mut Leading<'a>,
        above: usize,
        model: Option<Model>,
    ) -> Result<(), Stop> {
        let (request, mut titles) = (leading.request, 0);
        while self.skipped < above {
            let line = leading.lines[self.skipped];
            if self.is_header_at(line) {
                self.skipped += 1;
                break;
            }
            if let Some(model) = &model
                && let Some(row) = self.next_as_row(leading, above, model)?
            {
                if self.header.is_none() && model.could_be_named_by(&row, request) {
                    (self.header, self.skipped) = (Some(row), self.skipped + 1);
                }
                break;
            }
            let title = leading.lines[..self.skipped].last().filter(|_| titles > 0);
            match preamble::count(line.text, request) {
                _ if self.count.is_some() => break,
                Some(expected) => self.count = Some(Count { expected, line: line.after.lines }),
                None if titles < MAX_TITLES && is_title(line.text, request) => titles += 1,
                None if title.is_some_and(|title| is_underline(line.text, title.text)) => {}
                None => break,
            }
            self.skipped += 1;
        }
        Ok(())
    }

    fn is_header_at(&self, line: Line) -> bool {
        self.header.as_ref().is_some_and(|header| header.span.start == line.start)
    }

    /// The next line to skip, if it is a row of the table: the header or a record, and no title.
    fn next_as_row(
        &self,
        leading: &mut Leading<'a>,
        above: usize,
        model: &Model,
    ) -> Result<Option<Row<'a>>, Stop> {
        let (request, separator) = (leading.request, model.row.separator);
        let (line, below) = (leading.lines[self.skipped], self.skipped + 1..above);
        let Some(row) = leading.row(line, separator)? else { return Ok(None) };
        let mut header_at = |at: usize| -> Result<Option<Row>, Stop> {
            let row = leading.row(leading.lines[at], separator)?;
            Ok(row.filter(|row| model.could_be_named_by(row, request)))
        };
        // A record with nothing but its id looks like a title that a spreadsheet has padded. It is
        // the title only above a header.
        if !model.has_shape_of(&row, line, request) {
            if !model.has_id_of(&row) {
                return Ok(None);
            }
            for at in below.clone() {
                if header_at(at)?.is_some() {
                    return Ok(None);
                }
            }
        }
        // `Results, week 12` right above `id,state` is a title, although it has as many fields.
        if has_prose_comma(line.text) && !below.is_empty() {
            let could_be_header =
                header_at(below.start)?.is_some_and(|next| model.is_as_wide_as(&next));
            let next = leading.lines[below.start];
            if self.is_header_at(next) || could_be_header && !has_prose_comma(next.text) {
                return Ok(None);
            }
        }
        Ok(Some(row))
    }

    /// Refuses a first record that has two likely readings.
    pub(super) fn check_first_record(&self, leading: &Leading) -> Result<(), Cause> {
        let (skipped, [first, ..]) = leading.lines.split_at(self.skipped) else { return Ok(()) };
        let is_right_under = skipped.last().is_some_and(|line| line.after.at == first.start);
        let is_counted =
            leading.request.subject == Subject::Games && !leading.request.has_game_lines;
        match (lone(first.text), &self.header) {
            (b"---------" | b"_________", None) if is_right_under && self.count.is_none() => {
                Err(Cause::CouldBe(Reading::Underline))
            }
            (text, Some(_))
                if is_right_under
                    && text.len() > 9
                    && text.iter().all(|byte| b"-| ".contains(byte))
                    && text.windows(2).any(|pair| pair == b"--") =>
            {
                Err(Cause::CouldBe(Reading::Underline))
            }
            ([b'0'..=b'9'], Some(Row { separator: None, .. })) if is_counted => {
                Err(Cause::CouldBe(Reading::MoveCount))
            }
            _ => Ok(()),
        }
    }
}

/// Whether `line` may turn out to be a title, an underline, a count or the header.
pub(super) fn could_be_skipped<'a>(
    leading: &mut Leading<'a>,
    line: Line<'a>,
) -> Result<bool, Stop> {
    let (request, text) = (leading.request, line.text);
    let previous = leading.lines.iter().rev().nth(1);
    Ok(is_title(text, request)
        || previous.is_some_and(|title| is_underline(text, title.text))
        || preamble::count(text, request).is_some()
        || leading
            .find_row(line, |_, row| Ok(is_header(&row.names(), 0..0, request).then_some(())))?
            .is_some())
}
