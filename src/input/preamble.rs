//! The titles, headers and blank lines above a file's first record.

use std::mem;

use super::{
    Cause, Fault,
    cause::Noun,
    title::{is_comment, names_board},
};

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

    /// The last line, if it was a title.
    pub fn title_right_above(&self) -> Option<&[u8]> {
        (self.is_open && self.titles > 0 && self.lines_since_title == 0).then_some(self.header())
    }

    pub fn skip_blank(&mut self) -> Result<(), Fault> {
        self.lines_since_title += 1;
        self.count_line()
    }

    pub fn skip_title(&mut self, line: &[u8]) -> Result<(), Fault> {
        if let Some(cause) = Cause::foreign(line) {
            return Err(Fault::fatal(cause));
        }
        self.titles += 1;
        if is_comment(line) && names_board(&self.last_title) && !is_comment(&self.last_title) {
            return self.skip_blank();
        }
        line.clone_into(&mut self.last_title);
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
