//! Problems whose judge starts the program afresh for each case.

use std::{
    collections::HashMap,
    sync::{
        RwLock,
        atomic::{AtomicUsize, Ordering::Relaxed},
        mpsc::{self, TryRecvError},
    },
    thread,
    time::Duration,
};

use anyhow::Result;

use super::{case::Case, findings::Findings, report, solution::Solution};
use crate::progress::Progress;

/// How often finished runs are collected. Waking for each one would slow a fast solution down.
const PAUSE: Duration = Duration::from_millis(10);

/// Runs `cases` in `order`, on a thread for each of `solutions`. The runs are judged in that order
/// too, so the findings are the same for any number of threads.
pub fn examine(
    solutions: &[Solution],
    cases: &[Case],
    order: &[usize],
    progress: &Progress,
    findings: &mut Findings,
) -> Result<()> {
    let next = &AtomicUsize::new(0);
    // Each run shares this lock. A rerun takes it for itself.
    let running = &RwLock::new(());
    thread::scope(|scope| {
        // The threads stop when `receiver` is dropped.
        let (sender, receiver) = mpsc::channel();
        for solution in solutions {
            let sender = sender.clone();
            scope.spawn(move || {
                loop {
                    let _shared = running.read();
                    let place = next.fetch_add(1, Relaxed);
                    let Some(&index) = order.get(place) else { break };
                    if sender.send((place, solution.run(&[cases[index]]))).is_err() {
                        break;
                    }
                }
            });
        }
        drop(sender);

        let (mut finished, mut smallest_index) = (HashMap::new(), usize::MAX);
        for (place, &index) in order.iter().enumerate() {
            while !finished.contains_key(&place) {
                match receiver.try_recv() {
                    Err(TryRecvError::Empty) => thread::sleep(PAUSE),
                    received => finished.extend([received?]),
                }
            }
            let run = finished.remove(&place).expect("it has arrived")?;
            findings.count(cases[index], run.has_failed());
            progress.advance(1);
            if run.has_failed() && index < smallest_index {
                smallest_index = index;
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
