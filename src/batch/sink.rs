//! Delivering each block's answers and faults, in input order.

use std::{io::Write, mem};

use super::{Error, Notice, block::Answers, report::MAX_REPORTS};

pub(super) struct Sink<'a> {
    pub output: &'a mut (dyn Write + Send),
    pub notify: &'a mut (dyn FnMut(Notice) + Send),
    /// The lines of this file that have been delivered.
    pub lines: u64,
    /// The bad records of this file and of the batch's earlier ones.
    pub bad_records: &'a mut u64,
}

impl Sink<'_> {
    /// Empties `answers`, and leaves it the room that its text took.
    pub fn deliver(&mut self, answers: &mut Answers) -> Result<(), Error> {
        let Answers { mut text, lines, titles, bad_records, reports, failure } = mem::take(answers);
        if titles > 0 {
            (self.notify)(Notice::Titles(titles));
        }
        self.output.write_all(&text).and_then(|()| self.output.flush()).map_err(Error::Write)?;
        text.clear();
        answers.text = text;

        let unreported = (MAX_REPORTS as u64).saturating_sub(*self.bad_records);
        for (line, fault) in reports.into_iter().take(unreported as usize) {
            (self.notify)(Notice::BadRecord(&fault.on_line(self.lines + line)));
        }
        *self.bad_records += bad_records;
        if let Some((line, fault)) = failure {
            return Err(Error::Record(fault.on_line(self.lines + line)));
        }
        self.lines += lines;
        Ok(())
    }

    pub fn announce(&mut self, error: &Error) {
        (self.notify)(Notice::Failed { error, bad_records: *self.bad_records });
    }
}
