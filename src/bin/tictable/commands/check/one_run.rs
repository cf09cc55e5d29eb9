//! A problem whose judge sends every case to one run, and the search for a small part that fails.

use anyhow::Result;

use super::{
    case::Case,
    findings::Findings,
    run::{Fault, Run},
    solution::Solution,
};
use crate::os::runner::Ending;

/// The search gives up on a failure that takes more cases than this to bring about.
const MAX_CULPRITS: usize = 4;

pub fn examine(solution: &Solution, cases: &[Case], findings: &mut Findings) -> Result<()> {
    let whole = solution.run(cases)?;
    findings.whole_run_fault = whole.fault().filter(|&fault| fault != Fault::Wrong);
    // Each answer is one word, so if the words are as many as the cases, they belong to them.
    for (&case, is_wrong) in cases.iter().zip(whole.mismatches()) {
        findings.count(case, is_wrong);
    }
    if whole.has_failed() {
        // It is recorded at once, as an interrupt may end the search.
        let smallest = findings.smallest.insert(whole);
        if let Some(smaller) = shrink(solution, smallest)? {
            *smallest = smaller;
        }
        findings.repeats = Some(solution.repeats(smallest)?);
    }
    Ok(())
}

/// Finds a few cases of `whole` that fail without the rest.
///
/// `earlier` followed by `culprits` always fails. Each round finds the shortest start of `earlier`
/// for which that holds. Its last case is needed, and joins the culprits.
fn shrink(solution: &Solution, whole: &Run) -> Result<Option<Run>> {
    let is_hang = matches!(whole.execution.ending, Ending::TimedOut(_));
    let max_culprits = if is_hang { 1 } else { MAX_CULPRITS };
    let (mut earlier, mut culprits) = (&whole.cases[..], Vec::new());
    if let (Some(Fault::Wrong), Some(first)) = (whole.fault(), whole.first_wrong_word()) {
        (earlier, culprits) = (&earlier[..first], vec![earlier[first]]);
    }
    loop {
        let alone = solution.run(&culprits)?;
        // With no cases to answer, a crash would pass for a right answer with a bad exit code.
        let is_unclear = culprits.is_empty() && matches!(alone.fault(), Some(Fault::ExitCode(_)));
        if alone.has_failed() && !is_unclear {
            return Ok(Some(alone));
        }
        if culprits.len() == max_culprits || earlier.is_empty() {
            break;
        }
        // Each run that hangs takes its whole limit, so allow little more than a start takes.
        let brief = solution.timeout / 20 + 2 * alone.execution.elapsed;
        let timeout = if is_hang { brief } else { solution.timeout };
        let (mut passing, mut failing) = (0, earlier.len());
        while passing + 1 < failing {
            // Growing from the small end makes few runs fail.
            let len = (2 * passing + 1).min(passing.midpoint(failing));
            let run = solution.run_within(timeout, &[&earlier[..len], &culprits].concat())?;
            *(if run.has_failed() { &mut failing } else { &mut passing }) = len;
        }
        culprits.insert(0, earlier[failing - 1]);
        earlier = &earlier[..failing - 1];
    }
    let shortest = solution.run(&[earlier, &culprits].concat())?;
    Ok(shortest.has_failed().then_some(shortest))
}
