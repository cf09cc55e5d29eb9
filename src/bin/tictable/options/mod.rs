//! The options that several commands share.
//!
//! Each group of options is a struct that a command's arguments flatten in. Words of the command
//! line come in, and the library's own settings go out, mostly by `From`. The doc comments of the
//! fields are the text of `--help`.

mod input;
mod output;

use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use tictable::Engine;

pub use self::{
    input::{BoardOptions, FileOptions, FirstOption, GameOptions, Mark, NumberingOptions},
    output::{
        BOARD_AND_MOVE_COLUMNS, Destination, KeepOption, RowOptions, TextFormat, offer_columns,
    },
};

#[derive(clap::Args)]
pub struct EngineOption {
    /// The table's flat view, a hash-map probe, or the rules with no table; all answer alike
    #[arg(long, default_value = "flat", value_parser = one_of(&Engine::ALL, Engine::name))]
    engine: Engine,
}

impl From<EngineOption> for Engine {
    fn from(option: EngineOption) -> Self {
        option.engine
    }
}

/// Parses the value of `--timeout`.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a number of seconds above 0")
}

/// Parses one of `values` by its name. It serves the library's enums, which cannot derive
/// `ValueEnum` because the library does not depend on `clap`.
pub fn one_of<T: Copy + Send + Sync>(
    values: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let find = move |text: String| values.iter().copied().find(|&value| name(value) == text);
    let names = PossibleValuesParser::new(values.iter().copied().map(name));
    names.try_map(move |text| find(text).ok_or("no such value"))
}
