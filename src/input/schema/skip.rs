//! Putting the lines above the first good record to the tests of `preamble`, in their order.

use std::ops::Range;

use super::{
    Count,
    head::Head,
    leading::{Leading, Line, Row, Stop},
};
use crate::input::{
    Cause, Request, Subject,
    preamble::{self, MAX_TITLES, is_blank, is_header, is_sentence, is_title, is_underline, lone},
};
use crate::notation::word::number;

impl<'a> Head<'a> {
    /// Skips what it can of the first `above` lines. The `model` is a row with the shape of the
    /// records, and the columns that are read.
    pub(super) fn skip(
        &mut self,
        leading: &mut Leading<'a>,
        above: usize,
        model: Option<(Row<'a>, Range<usize>)>,
    ) -> Result<(), Stop> {
        let (request, mut titles) = (leading.request, 0);
        while self.skipped < above {
            let line = leading.lines[self.skipped];
            if self.header.as_ref().is_some_and(|header| header.span.start == line.start) {
                self.skipped += 1;
                break;
            }
            if let Some((model, chosen)) = &model
                && let Some(row) = leading.row(line, model.separator)?
                && (has_shape(&row, model, line, request)
                    || self.lacks_value(leading, above, &row, (model, chosen))?)
                && !self.is_prose_above_header(leading, above, (model, chosen))?
            {
                if self.header.is_none() && is_header(&row.names(), chosen.clone(), request) {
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

    /// Whether `row`, such as `ann,` above `bob,519`, is a record with nothing but its id. A title
    /// that a spreadsheet has padded looks the same, but is above a header or unlike the ids.
    fn lacks_value(
        &self,
        leading: &mut Leading<'a>,
        above: usize,
        row: &Row,
        (model, chosen): (&Row, &Range<usize>),
    ) -> Result<bool, Stop> {
        let has_number = |row: &Row| number(row.fields[0].trim_ascii()).is_some();
        let is_like_model =
            row.fields.len() == model.fields.len() && has_number(row) == has_number(model);
        if chosen.start == 0 || !is_like_model || is_blank(&model.fields[0]) {
            return Ok(false);
        }
        for at in self.skipped + 1..above {
            let later = leading.row(leading.lines[at], model.separator)?;
            if later.is_some_and(|later| is_header(&later.names(), chosen.clone(), leading.request))
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether the next line to skip is like `Results, week 12` and a header such as `id,state`
    /// follows. It is then a title, although it has as many fields.
    fn is_prose_above_header(
        &self,
        leading: &mut Leading<'a>,
        above: usize,
        (model, chosen): (&Row, &Range<usize>),
    ) -> Result<bool, Stop> {
        let is_prose = |line: &Line| line.text.windows(2).any(|pair| pair == b", ");
        let [line, next, ..] = leading.lines[self.skipped..above] else { return Ok(false) };
        let is_named = self.header.as_ref().is_some_and(|header| header.span.start == next.start);
        let row = leading
            .row(next, model.separator)?
            .filter(|row| row.fields.len() == model.fields.len());
        let is_unnamed =
            row.is_some_and(|row| is_header(&row.names(), chosen.clone(), leading.request));
        Ok(is_prose(&line) && (is_named || is_unnamed && !is_prose(&next)))
    }

    /// Refuses a first record that has two likely readings.
    pub(super) fn check_first_record(&self, leading: &Leading) -> Result<(), Cause> {
        let (skipped, [first, ..]) = leading.lines.split_at(self.skipped) else { return Ok(()) };
        let is_right_under = skipped.last().is_some_and(|line| line.after.at == first.start);
        let is_counted =
            leading.request.subject == Subject::Games && !leading.request.has_game_lines;
        match (lone(first.text), &self.header) {
            (b"---------" | b"_________", None) if is_right_under && self.count.is_none() => {
                Err(Cause::CouldBe("an underline"))
            }
            (text, Some(_))
                if is_right_under
                    && text.len() > 9
                    && text.iter().all(|byte| b"-| ".contains(byte))
                    && text.windows(2).any(|pair| pair == b"--") =>
            {
                Err(Cause::CouldBe("an underline"))
            }
            ([b'0'..=b'9'], Some(Row { separator: None, .. })) if is_counted => {
                Err(Cause::CouldBe("a count of moves"))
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

/// Whether `row` has several fields, as many as the records, and is no title padded to that width.
fn has_shape(row: &Row, model: &Row, line: Line, request: &Request) -> bool {
    let is_as_wide = row.fields.len() == model.fields.len();
    let fits = match (request.subject, model.separator) {
        // Games differ in length, so a title has as many words as some game has moves.
        (Subject::Games, Some(b' ')) if request.column.is_none() => {
            is_as_wide && !is_sentence(line.text)
        }
        (Subject::Games, ..) => is_as_wide || !line.text.contains(&b' '),
        _ => is_as_wide,
    };
    fits && row.fields.iter().skip(1).any(|field| !is_blank(field))
}
