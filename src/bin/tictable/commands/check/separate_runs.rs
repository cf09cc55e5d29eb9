//! Checking a problem whose judge starts the program afresh for each case.
//!
//! The cases and their order come in, and the findings are filled in. Workers make the runs side by
//! side, and this thread judges them in order, so the findings are the same for any number of them.

use std::{
    collections::HashMap,
    sync::{
        RwLock,
        atomic::{AtomicUsize, Ordering::Relaxed},
        mpsc::{self, Receiver, TryRecvError},
    },
    thread,
    time::Duration,
};

use anyhow::Result;

use super::{
    case::Case, findings::CheckFindings, report, solution::Solution, solution_run::SolutionRun,
};
use crate::progress::ProgressMeter;

/// How often finished runs are collected. Waking for each one would slow a fast solution down.
const PAUSE: Duration = Duration::from_millis(10);

/// Runs `cases` in `order`, with a worker for each of `solutions`.
pub fn examine(
    solutions: &[Solution],
    cases: &[Case],
    order: &[usize],
    progress: &ProgressMeter,
    findings: &mut CheckFindings,
) -> Result<()> {
    let next_place = &AtomicUsize::new(0);
    // Every run in progress shares this lock. A rerun takes it for itself, and so runs alone.
    let running = &RwLock::new(());
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        for solution in solutions {
            let sender = sender.clone();
            scope.spawn(move || {
                loop {
                    let _shared = running.read();
                    let place = next_place.fetch_add(1, Relaxed);
                    let Some(&index) = order.get(place) else { break };
                    let run = solution.run(&[cases[index]]);
                    let is_check_over = sender.send((place, run)).is_err();
                    if is_check_over {
                        break;
                    }
                }
            });
        }
        drop(sender);

        let mut finished = FinishedRuns { receiver, early: HashMap::new() };
        let mut smallest_index = usize::MAX;
        for (place, &index) in order.iter().enumerate() {
            let run = finished.wait_for(place)?;
            findings.count(cases[index], run.has_failed());
            progress.advance(1);
            if run.has_failed() && index < smallest_index {
                smallest_index = index;
                // The failure is recorded before its reruns, which an interrupt may end.
                findings.repeats = None;
                let run = findings.smallest.insert(run);
                let _alone = running.write();
                findings.repeats = Some(solutions[0].repeats(run)?);
                if findings.total.failed == 1 {
                    progress.suspend(|| report::announce(findings));
                }
            }
            if findings.has_enough_failures() {
                break;
            }
        }
        Ok(())
    })
}

/// The workers' runs, each with its place in the order. Dropping this stops the workers.
struct FinishedRuns {
    receiver: Receiver<(usize, Result<SolutionRun>)>,
    /// The runs that finished before their turn.
    early: HashMap<usize, Result<SolutionRun>>,
}

impl FinishedRuns {
    fn wait_for(&mut self, place: usize) -> Result<SolutionRun> {
        loop {
            if let Some(run) = self.early.remove(&place) {
                return run;
            }
            match self.receiver.try_recv() {
                Err(TryRecvError::Empty) => thread::sleep(PAUSE),
                received => {
                    let (its_place, run) = received?;
                    self.early.insert(its_place, run);
                }
            }
        }
    }
}
