//! The `replay` command: files of games come in, and the number of each game's status goes out.

use std::process::ExitCode;

use anyhow::Result;
use tictable::batch::Batch;

use crate::{
    answer,
    options::{EngineOption, FileOptions, GameOptions},
};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo 519 | tictable replay --lines")]
pub struct ReplayArgs {
    #[command(flatten)]
    files: FileOptions,
    #[command(flatten)]
    games: GameOptions,
    #[command(flatten)]
    engine: EngineOption,
}

pub fn run(args: ReplayArgs) -> Result<ExitCode> {
    answer::run(Batch::replay(args.games.into(), args.engine.into()), args.files)
}
