//! The `explore` command, which writes one web page that works offline.
//!
//! It reads no input. `page.html` is a template, into which go `page.css`, the modules of `script`
//! and the solved game as JSON. The script knows no rules, and looks everything up in that JSON.

mod commentary;
mod table;

use std::{io::Write, process::ExitCode};

use anyhow::Result;

use crate::{options::Destination, os::output::Output};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tictable explore -o explore.html")]
pub struct ExploreArgs {
    #[command(flatten)]
    to: Destination,
}

/// The script's modules, each after those that it imports.
const MODULES: &[&str] = &[
    include_str!("script/dom.js"),
    include_str!("script/table.js"),
    include_str!("script/game.js"),
    include_str!("script/notation.js"),
    include_str!("script/paste/line.js"),
    include_str!("script/paste/literal.js"),
    include_str!("script/paste/drawing.js"),
    include_str!("script/paste/board.js"),
    include_str!("script/address.js"),
    include_str!("script/readings.js"),
    include_str!("script/board.js"),
    include_str!("script/review.js"),
    include_str!("script/entry.js"),
    include_str!("script/chart.js"),
    include_str!("script/lookup.js"),
    include_str!("script/main.js"),
];

pub fn run(args: ExploreArgs) -> Result<ExitCode> {
    let page = include_str!("page.html")
        .replace("/* style */", include_str!("page.css"))
        .replace("/* script */", &script())
        .replace("/* table */", &table::json().to_string());
    Output::fill(args.to.path(), |out| out.write_all(page.as_bytes()))
}

/// Joins the modules into one by dropping their imports. So an import must fit on one line, and no
/// two modules may declare the same top-level name.
fn script() -> String {
    let lines = MODULES.iter().flat_map(|module| module.split_inclusive('\n'));
    lines.filter(|line| !line.starts_with("import ")).collect()
}
