//! Ending the processes that a program leaves behind, even those that left its process group.
//!
//! Linux can hand such orphans to the tool, as children of its main thread. After each run their
//! list comes in from `/proc`, and each is killed. Other systems never show any strays.

use std::{
    fs, process,
    sync::{PoisonError, RwLock},
};

use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};

pub struct Strays {
    /// The children that the tool was started with, as by `> >(tee log)`. They are left alone.
    inherited: Vec<Pid>,
    /// A lock that the runs in progress share. Strays are killed only when no run holds it, since
    /// an orphan may still be working for one.
    running: RwLock<()>,
}

impl Strays {
    /// Asks the system to make the tool the parent of any orphans.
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
            // When a stray dies, its own children become strays in turn.
            while let Some(stray) = self.first()
                && kill_process(stray, Signal::KILL).is_ok()
            {
                _ = waitpid(Some(stray), WaitOptions::empty());
            }
        }
        result
    }

    /// One of the strays, if there are any.
    fn first(&self) -> Option<Pid> {
        children_of_main_thread()?.into_iter().find(|child| !self.inherited.contains(child))
    }
}

fn children_of_main_thread() -> Option<Vec<Pid>> {
    let list = fs::read_to_string(format!("/proc/self/task/{}/children", process::id())).ok()?;
    list.split_whitespace().map(|pid| Pid::from_raw(pid.parse().ok()?)).collect()
}
