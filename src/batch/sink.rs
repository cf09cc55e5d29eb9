//! Delivering each block's answers and faults, in input order.

use std::{io::Write, mem};

use super::{Error, Notice, block::Answers, report::MAX_REPORTS};
use crate::input::BadRecord;

pub(super) struct Sink<'a> {
    pub output: &'a mut (dyn Write + Send),
    pub notify: &'a mut (dyn FnMut(Notice) + Send),
    /// The lines and the records of this file that have been delivered.
    pub lines: u64,
    pub records: u64,
    /// The line that starts the file's first record, if `--skip` could pass over it.
    pub doubtful_line: Option<u64>,
    /// The bad records of this file and of the batch's earlier ones.
    pub bad_records: &'a mut u64,
}

impl Sink<'_> {
    pub fn write(&mut self, text: &[u8]) -> Result<(), Error> {
        self.output.write_all(text).and_then(|()| self.output.flush()).map_err(Error::Write)
    }

    /// Empties `answers`, and leaves it the room that its text took.
    pub fn deliver(&mut self, answers: &mut Answers) -> Result<(), Error> {
        let Answers { mut text, lines, records, bad_records, reports, failure } =
            mem::take(answers);
        self.write(&text)?;
        text.clear();
        answers.text = text;

        let unreported = (MAX_REPORTS as u64).saturating_sub(*self.bad_records);
        for report in reports.into_iter().take(unreported as usize) {
            let report = self.locate(report);
            (self.notify)(Notice::BadRecord(&report));
        }
        *self.bad_records += bad_records;
        if let Some(failure) = failure {
            return Err(Error::Record(self.locate(failure)));
        }
        (self.lines, self.records) = (self.lines + lines, self.records + records);
        Ok(())
    }

    fn locate(&self, report: BadRecord) -> BadRecord {
        let report = report.below(self.lines);
        if Some(report.line()) == self.doubtful_line { report.suggesting_skip() } else { report }
    }

    pub fn announce(&mut self, error: &Error) {
        (self.notify)(Notice::Failed { error, bad_records: *self.bad_records });
    }
}
