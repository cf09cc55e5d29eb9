//! The titles, headers and blank lines above a file's first record.

use std::mem;

use super::{Cause, Fault, cause::Noun};

const MAX_LINES: usize = 1000;

#[derive(Clone, Debug)]
pub(super) struct Preamble {
    noun: Noun,
    is_open: bool,
    lines: usize,
    titles: usize,
    last_title: Vec<u8>,
    lines_since_title: usize,
}

impl Preamble {
    pub fn new(noun: Noun) -> Self {
        Self { noun, is_open: true, lines: 0, titles: 0, last_title: vec![], lines_since_title: 0 }
    }

    /// Whether no record, good or bad, has been seen.
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn close(&mut self) {
        self.is_open = false;
    }

    /// The last title, which may name the columns.
    pub fn header(&self) -> &[u8] {
        &self.last_title
    }

    pub fn is_right_under_title(&self) -> bool {
        self.is_open && self.titles > 0 && self.lines_since_title == 0
    }

    pub fn skip_blank(&mut self) -> Result<(), Fault> {
        self.lines_since_title += 1;
        self.count_line()
    }

    pub fn skip_title(&mut self, line: &[u8]) -> Result<(), Fault> {
        if let Some(cause) = Cause::foreign(line) {
            return Err(Fault::fatal(cause));
        }
        line.clone_into(&mut self.last_title);
        self.titles += 1;
        self.lines_since_title = 0;
        self.count_line()
    }

    fn count_line(&mut self) -> Result<(), Fault> {
        self.lines += 1;
        match self.lines {
            ..=MAX_LINES => Ok(()),
            _ => Err(Fault::fatal(Cause::LongPreamble(self.noun))),
        }
    }

    pub fn take_titles(&mut self) -> usize {
        if self.is_open { 0 } else { mem::take(&mut self.titles) }
    }

    /// Checks that the records may end here: titles with nothing under them are likely records
    /// in a form that was not understood.
    pub fn finish(&self) -> Result<(), Fault> {
        if self.is_open && self.titles > 0 {
            let fault = Fault::fatal(Cause::NoRecord(self.noun));
            return Err(fault.at(self.lines_since_title, &self.last_title));
        }
        Ok(())
    }
}

/// Whether `line` is a remark, as in an ARFF file, whatever else it may look like.
pub(super) fn is_comment(line: &[u8]) -> bool {
    matches!(line, [b'%' | b'@', ..] if line.contains(&b' ')) || line.starts_with(b"# ")
}
