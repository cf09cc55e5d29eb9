//! Delivering each block's answers and faults.
//!
//! The answers of the blocks come in, in the order of the file. Their text goes to the output, and
//! their faults to the caller, with line numbers that now count from the top of the file.

use std::io::Write;

use super::{BadRecord, Error, Notice, advice, block::BlockAnswers, report::MAX_REPORTS};
use crate::batch::vocabulary::{Cause, Fault, Request, Schema};

/// What has been delivered of all the files of a batch.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Totals {
    pub records: u64,
    /// How many of the records the kernels answered.
    pub kernel_records: u64,
    /// How many of the records were answered with `error`.
    pub bad_records: u64,
}

/// Where the answers of one file go.
pub(crate) struct AnswerSink<'a> {
    request: &'a Request,
    output: &'a mut (dyn Write + Send),
    pub notify: &'a mut (dyn FnMut(Notice) + Send),
    pub totals: &'a mut Totals,
    /// How many lines stand above the records.
    top_lines: u64,
    /// How many records the file says that it has, if it starts with a count.
    count: Option<u64>,
    /// What has been delivered of this file.
    lines: u64,
    records: u64,
    empty_rows: u64,
}

impl<'a> AnswerSink<'a> {
    pub fn new(
        request: &'a Request,
        output: &'a mut (dyn Write + Send),
        notify: &'a mut (dyn FnMut(Notice) + Send),
        totals: &'a mut Totals,
    ) -> Self {
        Self {
            request,
            output,
            notify,
            totals,
            top_lines: 0,
            count: None,
            lines: 0,
            records: 0,
            empty_rows: 0,
        }
    }

    /// Notes what the top of the file has shown: how many lines it takes, and any count of records.
    pub fn start(&mut self, top_lines: u64, count: Option<u64>) {
        self.top_lines = top_lines;
        self.lines = top_lines;
        self.count = count;
    }

    /// Writes and flushes `text`, as whoever writes the input may be waiting for it.
    pub fn write(&mut self, text: &[u8]) -> Result<(), Error> {
        self.output.write_all(text).map_err(Error::Write)?;
        self.output.flush().map_err(Error::Write)
    }

    /// Writes the next block's `answers` and reports its faults. Returns their buffer, emptied.
    pub(super) fn deliver(
        &mut self,
        mut answers: BlockAnswers,
        schema: &Schema,
    ) -> Result<Vec<u8>, Error> {
        self.write(&answers.text)?;
        answers.text.clear();

        let unreported = (MAX_REPORTS as u64).saturating_sub(self.totals.bad_records);
        for report in answers.reports.into_iter().take(unreported as usize) {
            let report = self.locate(report, schema);
            (self.notify)(Notice::BadRecord(&report));
        }
        self.totals.records += answers.records;
        self.totals.kernel_records += answers.kernel_records;
        self.totals.bad_records += answers.bad_records;
        if let Some(failure) = answers.failure {
            return Err(Error::Record(self.locate(failure, schema)));
        }
        self.lines += answers.lines;
        self.records += answers.records;
        self.empty_rows += answers.empty_rows;
        if let Some(error) = answers.read_error {
            return Err(Error::Read(error));
        }
        if answers.is_last {
            self.finish(schema).map_err(|cause| self.fault_of_file(cause, schema))?;
        }
        Ok(answers.text)
    }

    /// Checks what only the whole file can show.
    fn finish(&mut self, schema: &Schema) -> Result<(), Cause> {
        if self.empty_rows > 0 {
            (self.notify)(Notice::EmptyRows(self.empty_rows));
        }
        match self.count {
            Some(expected) if expected != self.records => {
                Err(Cause::RecordCount { expected, found: self.records })
            }
            _ if self.records == 0 => Ok(()),
            _ => schema.check_kept_keys(),
        }
    }

    /// The error for a fault of the file as a whole. It names the line of the header or the count.
    pub fn fault_of_file(&self, cause: Cause, schema: &Schema) -> Error {
        let bad = advice::describe(&Fault::fatal(cause, 0), b"", self.request, &schema.names);
        Error::Record(bad.below(self.top_lines.saturating_sub(1)))
    }

    /// Gives `report` its line in the file. The first record gets more advice, as it may be a
    /// header.
    fn locate(&self, report: BadRecord, schema: &Schema) -> BadRecord {
        let report = report.below(self.lines);
        let is_first_record = report.line() == self.top_lines + 1;
        if !is_first_record || schema.is_json() {
            return report;
        }
        let has_header = !schema.names.is_empty();
        advice::for_first_record(report, self.request, has_header)
    }

    /// Tells the caller at once that the batch has failed, before its threads have ended.
    pub fn announce(&mut self, error: &Error) {
        (self.notify)(Notice::Failed { error, bad_records: self.totals.bad_records });
    }
}
