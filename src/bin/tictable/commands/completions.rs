//! The `completions` command: the name of a shell comes in, and a script for that shell goes out.

use std::{io::Write, process::ExitCode};

use anyhow::Result;

use crate::os::output::Output;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tictable completions bash > tictable.bash")]
pub struct CompletionsArgs {
    /// The shell that will run it
    shell: clap_complete::Shell,
}

pub fn run(args: CompletionsArgs, mut grammar: clap::Command) -> Result<ExitCode> {
    // `generate` panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut grammar, "tictable", &mut script);
    Output::print(|out| out.write_all(&script))
}
