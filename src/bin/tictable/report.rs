//! Messages on standard error, and exit codes.

use std::{
    fmt::Display,
    io::{self, ErrorKind, Write},
    path::Path,
};

use clap::error::{ContextKind, ContextValue};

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

/// Escapes the arguments that `error` quotes.
pub fn escape_arguments(mut error: clap::Error) -> clap::Error {
    for (kind, value) in Vec::from_iter(error.context().map(|(kind, value)| (kind, value.clone())))
    {
        if let ContextValue::String(text) = value
            && escape(&text) != text
        {
            error.insert(kind, ContextValue::String(escape(&text)));
            // A tip repeats the argument among its own colour codes.
            error.remove(ContextKind::Suggested);
        }
    }
    error
}

/// A path as text that cannot steer a terminal.
pub fn name(path: &Path) -> String {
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
