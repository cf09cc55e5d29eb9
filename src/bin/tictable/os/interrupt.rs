//! Ctrl-C and the other signals that ask a program to end.
//!
//! By default they end the tool at once. Work that must clean up, such as killing a child or
//! renaming a file, runs inside [`defer`]. A signal then only sets a flag that the work can see,
//! and takes effect when the work returns.

use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::SeqCst},
    },
};

/// The number of the signal that [`defer`] is holding back, or 0 if none has come.
#[derive(Default)]
pub struct Interrupt(Arc<AtomicUsize>);

impl Interrupt {
    pub fn is_pending(&self) -> bool {
        self.0.load(SeqCst) != 0
    }
}

/// Runs `work`. A signal that comes meanwhile ends the program only when `work` returns.
#[cfg(unix)]
pub fn defer<T>(work: impl FnOnce(&Interrupt) -> T) -> io::Result<T> {
    use std::sync::atomic::AtomicBool;

    use signal_hook::{consts::*, flag, low_level::emulate_default_handler};

    let interrupt = Interrupt::default();
    // A handler cannot be removed, so once this flag is set it takes the default action itself.
    let is_over = Arc::new(AtomicBool::new(false));
    let ignored = ignored_signals().unwrap_or(0);
    for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
        let is_ignored = ignored & (1 << (signal - 1)) != 0;
        if !is_ignored {
            flag::register_usize(signal, interrupt.0.clone(), signal as usize)?;
            flag::register_conditional_default(signal, is_over.clone())?;
        }
    }
    let result = work(&interrupt);
    is_over.store(true, SeqCst);
    if interrupt.is_pending() {
        emulate_default_handler(interrupt.0.load(SeqCst) as i32)?;
    }
    Ok(result)
}

#[cfg(not(unix))]
pub fn defer<T>(work: impl FnOnce(&Interrupt) -> T) -> io::Result<T> {
    Ok(work(&Interrupt::default()))
}

/// A bit for each signal that this process ignores, as under `nohup`. Only on Linux can that be
/// learned without `unsafe`.
#[cfg(unix)]
fn ignored_signals() -> Option<u128> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u128::from_str_radix(mask.trim(), 16).ok()
}

/// If a signal has reached any process of this pipeline, waits until it has reached this one.
///
/// Linux signals the members of a process group one by one, so a writer can die, and its pipe can
/// end, before the reader's turn. Linux holds the lock on its list of processes throughout. A
/// request to join a group that cannot exist changes nothing, but has to wait for that lock.
pub fn await_delivery() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::setpgid(None, rustix::process::Pid::from_raw(i32::MAX));
}
