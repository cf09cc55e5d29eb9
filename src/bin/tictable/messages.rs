//! Messages on standard error, and the exit codes that go with them.
//!
//! Errors and users' own text come in. Out go lines that start with `tictable:`, in which that text
//! is escaped so that it cannot steer a terminal.

use std::{
    fmt::Display,
    io::{self, ErrorKind, Write},
    path::Path,
    process::ExitCode,
};

use clap::error::{ContextKind, ContextValue};

/// Arguments that parse, but cannot be obeyed. They exit with 2, as those that do not parse do.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct UsageError(pub String);

pub fn print(text: impl Display) {
    // If standard error is gone, there is nobody left to tell.
    _ = io::stderr().write_all(format!("tictable: {text}\n").as_bytes());
}

/// Prints `error`, and returns the exit code for it. A closed pipe is no failure, and gets no
/// message.
pub fn print_failure(error: &anyhow::Error) -> ExitCode {
    if error.downcast_ref().is_some_and(is_closed_pipe) {
        return ExitCode::SUCCESS;
    }
    print(format_args!("{error:#}"));
    if error.is::<UsageError>() { ExitCode::from(2) } else { ExitCode::FAILURE }
}

/// Whether the reader of our output has left with all that it wants, as `head` does.
pub fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == ErrorKind::BrokenPipe
}

/// Escapes the arguments that `error` quotes.
pub fn escape_arguments(mut error: clap::Error) -> clap::Error {
    let context = Vec::from_iter(error.context().map(|(kind, value)| (kind, value.clone())));
    for (kind, value) in context {
        let ContextValue::String(argument) = value else { continue };
        let escaped = escape(&argument);
        if escaped != argument {
            error.insert(kind, ContextValue::String(escaped));
            // Clap's tip repeats the argument among its own colour codes, so the tip has to go.
            error.remove(ContextKind::Suggested);
        }
    }
    error
}

/// A path as text that cannot steer a terminal.
pub fn path_name(path: &Path) -> String {
    escape(&path.to_string_lossy())
}

/// `text` with its control characters spelled out.
pub fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '\\' | '\'' | '"' => escaped.push(character),
            _ => escaped.extend(character.escape_debug()),
        }
    }
    escaped
}
