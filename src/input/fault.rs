//! What is wrong with a record, where, and whether the reader can go on.

use std::ops::Deref;

use super::Cause;

/// What can follow a fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Recovery {
    /// A run that keeps going can go on with the next record.
    NextRecord,
    /// The text ends inside the record, which is only a fault if the file ends too.
    MoreInput,
    /// There is no telling where the next record starts.
    Never,
}

/// It is boxed, so that the result of reading a good record fits in registers.
#[derive(Clone, Debug)]
pub(crate) struct Fault(Box<Details>);

#[derive(Clone, Debug)]
pub(crate) struct Details {
    pub cause: Cause,
    /// The offset in the block of the text at fault.
    pub at: usize,
    /// Where that text ends, if it is not to be quoted with the rest of its line or record.
    pub end: Option<usize>,
    pub recovery: Recovery,
}

impl Fault {
    #[cold]
    pub fn new(cause: Cause, at: usize) -> Self {
        Self(Box::new(Details { cause, at, end: None, recovery: Recovery::NextRecord }))
    }

    pub fn fatal(cause: Cause, at: usize) -> Self {
        Self::new(cause, at).with(Recovery::Never)
    }

    pub(super) fn cut_off(cause: Cause, at: usize) -> Self {
        Self::new(cause, at).with(Recovery::MoreInput)
    }

    pub(super) fn with(mut self, recovery: Recovery) -> Self {
        self.0.recovery = recovery;
        self
    }

    pub fn up_to(mut self, end: usize) -> Self {
        self.0.end = Some(end);
        self
    }
}

impl Deref for Fault {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}
