//! The `validate` command: files of boards come in, and `valid` or `invalid` goes out for each.

use std::process::ExitCode;

use anyhow::Result;
use tictable::batch::Batch;

use crate::{
    answer,
    options::{BoardOptions, EngineOption, FileOptions},
};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo XO.OX...X | tictable validate")]
pub struct ValidateArgs {
    #[command(flatten)]
    files: FileOptions,
    #[command(flatten)]
    boards: BoardOptions,
    #[command(flatten)]
    engine: EngineOption,
}

pub fn run(args: ValidateArgs) -> Result<ExitCode> {
    answer::run(Batch::validate(args.boards.into(), args.engine.into()), args.files)
}
