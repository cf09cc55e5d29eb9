//! Ending the processes that a program leaves behind, even those that left its process group.
//!
//! Linux can hand such orphans to us, as children of the main thread. On other systems there are
//! never any strays to see.

use std::{
    fs, process,
    sync::{PoisonError, RwLock},
};

use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};

pub struct Strays {
    /// Children that we were started with, as by `> >(tee log)`. They are not ours to end.
    inherited: Vec<Pid>,
    /// Shared by the runs in progress. An orphan may still be working for one of them.
    running: RwLock<()>,
}

impl Strays {
    pub fn adopt() -> Self {
        let inherited = children_of_main_thread();
        #[cfg(target_os = "linux")]
        if inherited.is_some() {
            _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        }
        Self { inherited: inherited.unwrap_or_default(), running: RwLock::default() }
    }

    /// Calls `run`. If there are strays after it, ends them as soon as no run is in progress.
    pub fn end_after<T>(&self, run: impl FnOnce() -> T) -> T {
        let running = self.running.read();
        let result = run();
        drop(running);
        if self.first().is_some() {
            let _alone = self.running.write().unwrap_or_else(PoisonError::into_inner);
            // The children of each become ours in turn.
            while let Some(stray) = self.first()
                && kill_process(stray, Signal::KILL).is_ok()
            {
                _ = waitpid(Some(stray), WaitOptions::empty());
            }
        }
        result
    }

    fn first(&self) -> Option<Pid> {
        children_of_main_thread()?.into_iter().find(|child| !self.inherited.contains(child))
    }
}

fn children_of_main_thread() -> Option<Vec<Pid>> {
    let list = fs::read_to_string(format!("/proc/self/task/{}/children", process::id())).ok()?;
    list.split_whitespace().map(|pid| Pid::from_raw(pid.parse().ok()?)).collect()
}
