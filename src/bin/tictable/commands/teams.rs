//! The `teams` command: files of boards of cows come in, and two counts of winners go out for each.

use std::process::ExitCode;

use anyhow::Result;
use tictable::batch::Batch;

use crate::{answer, options::FileOptions};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo COW/XXO/ABC | tictable teams")]
pub struct TeamsArgs {
    #[command(flatten)]
    files: FileOptions,
}

pub fn run(args: TeamsArgs) -> Result<ExitCode> {
    answer::run(Batch::teams(), args.files)
}
