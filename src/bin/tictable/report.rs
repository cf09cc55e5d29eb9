//! Messages on standard error, and exit codes.

use std::{
    fmt::Display,
    io::{self, ErrorKind, Write},
    path::Path,
};

/// Arguments that parse, but cannot be obeyed.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Usage(pub String);

pub fn message(text: impl Display) {
    // If standard error is gone, there is nobody left to tell.
    _ = io::stderr().write_all(format!("tictable: {text}\n").as_bytes());
}

/// Reports `error`, and returns the exit code for it.
pub fn failure(error: &anyhow::Error) -> u8 {
    if error.downcast_ref().is_some_and(is_closed_pipe) {
        return 0;
    }
    message(format_args!("{error:#}"));
    if error.is::<Usage>() { 2 } else { 1 }
}

/// Whether the reader of our output has all that it wants, as `head` does.
pub fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == ErrorKind::BrokenPipe
}

/// A path as text that cannot steer a terminal.
pub fn name(path: &Path) -> String {
    let mut name = String::new();
    for character in path.to_string_lossy().chars() {
        match character {
            '\\' | '\'' | '"' => name.push(character),
            _ => name.extend(character.escape_debug()),
        }
    }
    name
}
