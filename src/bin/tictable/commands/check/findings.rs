//! What a check has found so far.

use std::collections::BTreeMap;

use super::{
    case::Case,
    run::{Fault, Run},
};

#[derive(Default)]
pub struct Findings {
    /// How many cases the problem has.
    pub cases: usize,
    /// The check stops after this many failed runs.
    pub max_failures: Option<usize>,
    pub total: Count,
    pub by_kind: BTreeMap<&'static str, Count>,
    /// How the only run failed, if that cannot be put down to its cases one by one.
    pub whole_run_fault: Option<Fault>,
    /// The smallest run that failed.
    pub smallest: Option<Run>,
    /// Whether that failure came again. `None` until that has been tried.
    pub repeats: Option<bool>,
}

#[derive(Default)]
pub struct Count {
    pub tried: usize,
    pub failed: usize,
}

impl Findings {
    pub fn count(&mut self, case: Case, has_failed: bool) {
        for count in [&mut self.total, self.by_kind.entry(case.kind()).or_default()] {
            count.tried += 1;
            count.failed += usize::from(has_failed);
        }
    }

    pub fn has_enough_failures(&self) -> bool {
        self.max_failures == Some(self.total.failed)
    }
}
