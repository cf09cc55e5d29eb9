//! What a check has found.

use std::collections::BTreeMap;

use super::{
    case::Case,
    run::{Fault, Run},
};

pub struct Findings {
    /// How many cases the problem has.
    pub cases: usize,
    pub extent: Extent,
    /// The smallest run that failed, if any did.
    pub smallest: Option<Run>,
}

/// How widely a solution fails.
pub enum Extent {
    /// The cases that were tried, by kind.
    Counted(BTreeMap<&'static str, Count>),
    /// The only run failed in a way that cannot be put down to its cases one by one.
    WholeRun(Fault),
}

#[derive(Default)]
pub struct Count {
    pub tried: usize,
    pub failed: usize,
}

impl Extent {
    /// Counts `tried`, of which those at the places `failed` did.
    pub fn count(tried: &[Case], failed: impl IntoIterator<Item = usize>) -> Self {
        let mut counts = BTreeMap::<_, Count>::new();
        for case in tried {
            counts.entry(case.kind()).or_default().tried += 1;
        }
        for place in failed {
            counts.entry(tried[place].kind()).or_default().failed += 1;
        }
        Self::Counted(counts)
    }
}
