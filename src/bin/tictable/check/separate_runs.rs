//! Problems whose judge starts the program afresh for each case.

use std::{collections::BTreeSet, slice, sync::Mutex, thread, time::Duration};

use anyhow::Result;

use super::{
    case::Case,
    findings::{Extent, Findings},
    run::Run,
    solution::Solution,
};

const MAX_FAILURES: usize = 20;

/// What the threads share. Cases are known by their place in the list.
#[derive(Default)]
struct Queue {
    next: usize,
    is_stopped: bool,
    failed: BTreeSet<usize>,
    /// The run of the first of `failed`.
    smallest: Option<Run>,
}

/// Cases start in order and every run that starts is finished. So the first failures are the same
/// for any number of `threads`, and only they are reported.
pub fn examine(
    solution: &Solution,
    cases: &[Case],
    timeout: Duration,
    threads: usize,
    keep_going: bool,
) -> Result<Findings> {
    let max_failures = if keep_going { cases.len() } else { MAX_FAILURES };
    let queue = Mutex::new(Queue::default());
    let lock = || queue.lock().expect("no run panics");
    let take = || {
        let mut queue = lock();
        let place = queue.next;
        queue.next += 1;
        let is_wanted = !queue.is_stopped && queue.failed.len() < max_failures;
        Some((place, cases.get(place).filter(|_| is_wanted)?))
    };
    let work = || -> Result<()> {
        while let Some((place, case)) = take() {
            let run = solution.run(slice::from_ref(case), timeout);
            let run = run.inspect_err(|_| lock().is_stopped = true)?;
            if run.has_failed() {
                let mut queue = lock();
                queue.failed.insert(place);
                if queue.failed.first() == Some(&place) {
                    queue.smallest = Some(run);
                }
            }
        }
        Ok(())
    };
    thread::scope(|scope| {
        let workers = Vec::from_iter((0..threads).map(|_| scope.spawn(work)));
        workers.into_iter().try_for_each(|worker| worker.join().expect("no run panics"))
    })?;

    let Queue { failed, smallest, .. } = queue.into_inner().expect("no run panics");
    let tried = failed.iter().nth(max_failures - 1).map_or(cases, |&last| &cases[..=last]);
    let extent = Extent::count(tried, failed.into_iter().take(max_failures));
    Ok(Findings { cases: cases.len(), extent, smallest })
}
