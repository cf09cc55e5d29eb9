//! What a check has found so far.
//!
//! The result of each case comes in, and the report is written from the counts and the smallest
//! failure that are kept here. They are valid at every moment, since Ctrl-C may end the check.

use std::collections::BTreeMap;

use super::{
    case::Case,
    solution_run::{RunFault, SolutionRun},
};

#[derive(Default)]
pub struct CheckFindings {
    /// How many cases the problem has.
    pub cases: usize,
    /// The check stops after this many failed runs.
    pub max_failures: Option<usize>,
    pub total: FailureCount,
    /// The counts for each [`Case::kind`].
    pub by_kind: BTreeMap<&'static str, FailureCount>,
    /// How the single run of `validate` failed, if not by wrong answers that can be counted.
    pub whole_run_fault: Option<RunFault>,
    /// The smallest run that failed.
    pub smallest: Option<SolutionRun>,
    /// Whether the smallest failure came again on every rerun. `None` until the reruns are done.
    pub repeats: Option<bool>,
}

#[derive(Default)]
pub struct FailureCount {
    pub tried: usize,
    pub failed: usize,
}

impl CheckFindings {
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
