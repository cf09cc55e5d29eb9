//! A problem whose judge sends every case to one run, and the search for a small part that fails.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::{
    case::Case,
    findings::{Extent, Findings},
    run::{Fault, Run},
    solution::Solution,
};

/// The search gives up on a failure that takes more cases than this to bring about.
const MAX_CULPRITS: usize = 4;

pub fn examine(solution: &Solution, cases: &[Case], timeout: Duration) -> Result<Findings> {
    let whole = solution.run(cases, timeout)?;
    // Each answer is one word, so if the words are as many as the cases, they belong to them.
    let extent = match whole.fault() {
        None | Some(Fault::Wrong) => Extent::count(cases, whole.wrong_words()),
        Some(fault) => Extent::WholeRun(fault),
    };
    let smallest = whole.has_failed().then(|| shrink(solution, whole, timeout)).transpose()?;
    Ok(Findings { cases: cases.len(), extent, smallest })
}

/// Finds a few cases of `whole` that fail without the rest.
///
/// `earlier` followed by `culprits` always fails. Each round finds the shortest start of `earlier`
/// for which that holds. Its last case is needed, and joins the culprits.
fn shrink(solution: &Solution, whole: Run, timeout: Duration) -> Result<Run> {
    let is_hang = matches!(whole.fault(), Some(Fault::Timeout(_)));
    let max_culprits = if is_hang { 1 } else { MAX_CULPRITS };
    let (mut earlier, mut culprits) = (&whole.cases[..], Vec::new());
    if let (Some(Fault::Wrong), Some(first)) = (whole.fault(), whole.wrong_words().next()) {
        (earlier, culprits) = (&earlier[..first], vec![earlier[first]]);
    }
    loop {
        let started = Instant::now();
        let alone = solution.run(&culprits, timeout)?;
        if alone.has_failed() {
            return Ok(alone);
        }
        if culprits.len() == max_culprits || earlier.is_empty() {
            break;
        }
        // Each run that hangs takes its whole limit, so allow little more than a start takes.
        let patience = if is_hang { timeout / 10 + 2 * started.elapsed() } else { timeout };
        let (mut passing, mut failing) = (0, earlier.len());
        while passing + 1 < failing {
            // Growing from the small end makes few runs fail.
            let len = (2 * passing + 1).min(passing.midpoint(failing));
            let run = solution.run(&[&earlier[..len], &culprits].concat(), patience)?;
            *(if run.has_failed() { &mut failing } else { &mut passing }) = len;
        }
        culprits.insert(0, earlier[failing - 1]);
        earlier = &earlier[..failing - 1];
    }
    let shortest = solution.run(&[earlier, &culprits].concat(), timeout)?;
    Ok(if shortest.has_failed() { shortest } else { whole })
}
