//! Delivering each block's answers and faults, in input order.

use std::io::Write;

use super::{Error, Notice, block::Answers, report::MAX_REPORTS};
use crate::input::{BadRecord, Count, Request};

pub(super) struct Sink<'a> {
    pub request: &'a Request,
    pub output: &'a mut (dyn Write + Send),
    pub notify: &'a mut (dyn FnMut(Notice) + Send),
    /// The lines and the records of this file that have been delivered.
    pub lines: u64,
    pub records: u64,
    /// How many records the file says that it holds.
    pub count: Option<Count>,
    /// The line that starts the file's first record, if `--skip` could pass over it.
    pub doubtful_line: Option<u64>,
    /// The bad records of this file and of the batch's earlier ones.
    pub bad_records: &'a mut u64,
}

impl Sink<'_> {
    pub fn write(&mut self, text: &[u8]) -> Result<(), Error> {
        self.output.write_all(text).and_then(|()| self.output.flush()).map_err(Error::Write)
    }

    /// Returns the room that the text of `answers` took.
    pub fn deliver(&mut self, answers: Answers) -> Result<Vec<u8>, Error> {
        let Answers {
            mut text,
            lines,
            records,
            bad_records,
            reports,
            failure,
            read_error,
            is_last,
        } = answers;
        self.write(&text)?;
        text.clear();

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
        if let Some(error) = read_error {
            return Err(Error::Read(error));
        }
        if let Some(count) = self.count.filter(|_| is_last) {
            count.check(self.records, self.request).map_err(Error::Record)?;
        }
        Ok(text)
    }

    fn locate(&self, report: BadRecord) -> BadRecord {
        let report = report.below(self.lines);
        if Some(report.line()) == self.doubtful_line { report.suggesting_skip() } else { report }
    }

    pub fn announce(&mut self, error: &Error) {
        (self.notify)(Notice::Failed { error, bad_records: *self.bad_records });
    }
}
