//! Judge each board on standard input: `cargo run --example validate < boards.txt`.

use std::{io, process::ExitCode};

use tictable::{
    Engine,
    batch::{Batch, BoardFormat},
};

fn main() -> ExitCode {
    match Batch::validate(BoardFormat::default(), Engine::Flat).run(io::stdin(), io::stdout()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
