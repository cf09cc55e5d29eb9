//! What is wrong with a record, where, and whether the reader can go on.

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

#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub cause: Cause,
    /// The offset in the block of the text at fault.
    pub at: usize,
    /// Where that text ends, if it is not to be quoted with the rest of its line or record.
    pub end: Option<usize>,
    pub recovery: Recovery,
}

impl Fault {
    pub fn new(cause: Cause, at: usize) -> Self {
        Self { cause, at, end: None, recovery: Recovery::NextRecord }
    }

    pub fn fatal(cause: Cause, at: usize) -> Self {
        Self { recovery: Recovery::Never, ..Self::new(cause, at) }
    }

    pub(super) fn cut_off(cause: Cause, at: usize) -> Self {
        Self { recovery: Recovery::MoreInput, ..Self::new(cause, at) }
    }

    pub fn up_to(self, end: usize) -> Self {
        Self { end: Some(end), ..self }
    }
}
