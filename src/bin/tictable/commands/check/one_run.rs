//! Checking a problem whose judge sends every case to one run.
//!
//! A solution and the cases come in, and the findings are filled in. If the run fails, the program
//! is run again on fewer and fewer cases, to find a small input that a person can follow.

use std::time::Duration;

use anyhow::Result;

use super::{
    case::Case,
    findings::CheckFindings,
    solution::Solution,
    solution_run::{RunFault, SolutionRun},
};
use crate::os::runner::RunEnding;

/// The search gives up on a failure that takes more cases than this to bring about.
const MAX_CULPRITS: usize = 4;

pub fn examine(solution: &Solution, cases: &[Case], findings: &mut CheckFindings) -> Result<()> {
    let whole = solution.run(cases)?;
    findings.whole_run_fault = whole.fault().filter(|&fault| fault != RunFault::Wrong);
    // Each answer is one word, so the words pair off with the cases. If their numbers differ, the
    // report gives the fault of the whole run and leaves these counts out.
    for (&case, is_wrong) in cases.iter().zip(whole.mismatches()) {
        findings.count(case, is_wrong);
    }
    if whole.has_failed() {
        // The whole run is recorded before the search, which an interrupt may end.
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
/// that still fails with the culprits. The last case of that start is needed for the failure, so
/// it joins them.
fn shrink(solution: &Solution, whole: &SolutionRun) -> Result<Option<SolutionRun>> {
    let is_hang = matches!(whole.execution.ending, RunEnding::TimedOut(_));
    let max_culprits = if is_hang { 1 } else { MAX_CULPRITS };
    let mut earlier = &whole.cases[..];
    let mut culprits = Vec::new();
    if whole.fault() == Some(RunFault::Wrong)
        && let Some(first_wrong) = whole.first_wrong_word()
    {
        culprits.push(earlier[first_wrong]);
        earlier = &earlier[..first_wrong];
    }
    loop {
        let alone = solution.run(&culprits)?;
        // With no cases the right output is empty, so a crash looks like a bad exit code alone. The
        // search goes on for a case that shows the crash.
        let is_unclear =
            culprits.is_empty() && matches!(alone.fault(), Some(RunFault::ExitCode(_)));
        if alone.has_failed() && !is_unclear {
            return Ok(Some(alone));
        }
        if culprits.len() == max_culprits || earlier.is_empty() {
            break;
        }
        // Each run that hangs takes its whole limit, so allow little more than a start takes.
        let brief = solution.timeout / 20 + 2 * alone.execution.elapsed;
        let timeout = if is_hang { brief } else { solution.timeout };
        let len = shortest_failing_start(solution, timeout, earlier, &culprits)?;
        culprits.insert(0, earlier[len - 1]);
        earlier = &earlier[..len - 1];
    }
    let shortest = solution.run(&[earlier, &culprits].concat())?;
    Ok(if shortest.has_failed() { Some(shortest) } else { None })
}

/// How many cases from the start of `earlier` must come before `culprits` for the run to fail. It
/// is known to fail with all of them, and to pass with none.
fn shortest_failing_start(
    solution: &Solution,
    timeout: Duration,
    earlier: &[Case],
    culprits: &[Case],
) -> Result<usize> {
    let mut passing = 0;
    let mut failing = earlier.len();
    while passing + 1 < failing {
        // The length doubles before it bisects, so that few runs fail: a failure may be a slow
        // hang.
        let len = (2 * passing + 1).min(passing.midpoint(failing));
        let run = solution.run_within(timeout, &[&earlier[..len], culprits].concat())?;
        if run.has_failed() {
            failing = len;
        } else {
            passing = len;
        }
    }
    Ok(failing)
}
