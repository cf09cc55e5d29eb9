//! Running the real binary.

use std::{
    env,
    path::Path,
    process::{Command, Stdio},
};

pub const BINARY: &str = env!("CARGO_BIN_EXE_tictable");

/// Runs a shell script in `folder` with `tictable` on the path. Returns both its output streams
/// together, and its exit code.
pub fn shell_in(folder: &Path, script: &str) -> (String, i32) {
    let bin = Path::new(BINARY).parent().unwrap().display();
    let output = Command::new("bash")
        .args(["-c", &format!("exec 2>&1\n{script}")])
        .env("PATH", format!("{bin}:{}", env::var("PATH").unwrap()))
        .env_remove("CLICOLOR_FORCE")
        .env_remove("NO_COLOR")
        .current_dir(folder)
        .stdin(Stdio::null())
        .output()
        .unwrap();
    (String::from_utf8(output.stdout).unwrap(), output.status.code().unwrap())
}

/// Checks all that a script prints in an empty folder.
#[track_caller]
pub fn assert_prints(script: &str, expected: &str) {
    assert_eq!(shell_in(tempfile::tempdir().unwrap().path(), script).0, expected, "{script}");
}
