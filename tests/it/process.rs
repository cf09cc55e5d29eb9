//! Running the real binary.

use std::{
    env,
    os::unix::process::CommandExt,
    path::Path,
    process::{Child, Command, Stdio},
    sync::{
        Arc, Once,
        mpsc::{self, RecvTimeoutError, Sender},
    },
    thread,
    time::Duration,
};

use rustix::process::{Pid, Signal, kill_process_group};

pub const BINARY: &str = env!("CARGO_BIN_EXE_tictable");

/// Far longer than any test needs, so that only a hang meets it.
const TIMEOUT: Duration = Duration::from_secs(300);

/// Unless it is dropped within [`TIMEOUT`], kills a child and all that the child started.
pub struct Watchdog {
    _alive: Sender<()>,
}

pub fn spawn(command: &mut Command) -> (Child, Watchdog) {
    // Tests that run in the background ignore SIGINT, and so would the child. A handler is not
    // inherited, so with one the child starts from the default.
    static HANDLE_SIGINT: Once = Once::new();
    HANDLE_SIGINT.call_once(|| {
        let always = Arc::new(true.into());
        signal_hook::flag::register_conditional_default(Signal::INT.as_raw(), always).unwrap();
    });

    let child = command.process_group(0).spawn().unwrap();
    let (group, (alive, dropped)) = (Pid::from_child(&child), mpsc::channel());
    thread::spawn(move || {
        if dropped.recv_timeout(TIMEOUT) == Err(RecvTimeoutError::Timeout) {
            eprintln!("timed out after {TIMEOUT:?}");
            kill_process_group(group, Signal::KILL).unwrap();
        }
    });
    (child, Watchdog { _alive: alive })
}

/// Runs a shell script in `folder` with `tictable` on the path. Returns both its output streams
/// together, and its exit code.
pub fn shell_in(folder: &Path, script: &str) -> (String, i32) {
    let bin = Path::new(BINARY).parent().unwrap().display();
    let (child, _watchdog) = spawn(
        Command::new("bash")
            .args(["-c", &format!("exec 2>&1\n{script}")])
            .env("PATH", format!("{bin}:{}", env::var("PATH").unwrap()))
            .env_remove("CLICOLOR_FORCE")
            .env_remove("NO_COLOR")
            .current_dir(folder)
            .stdin(Stdio::null())
            .stdout(Stdio::piped()),
    );
    let output = child.wait_with_output().unwrap();
    let code = output.status.code().unwrap_or_else(|| panic!("{}: {script}", output.status));
    (String::from_utf8(output.stdout).unwrap(), code)
}

/// Checks all that a script prints in an empty folder.
#[track_caller]
pub fn assert_prints(script: &str, expected: &str) {
    assert_eq!(shell_in(tempfile::tempdir().unwrap().path(), script).0, expected, "{script}");
}
