//! The workloads that the batch benchmarks share.

use std::process::Command;

pub const BINARY: &str = env!("CARGO_BIN_EXE_tictable");

/// A command, and what `generate` needs to make its input.
pub const WORKLOADS: [(&str, &str); 4] = [
    ("validate", "boards"),
    ("replay", "games"),
    ("replay --lines", "games --lines"),
    ("teams", "teams"),
];

pub fn generate(kind: &str, records: usize) -> Command {
    let mut command = Command::new(BINARY);
    command.arg("generate").args(kind.split(' ')).args(["--count", &records.to_string()]);
    command
}
