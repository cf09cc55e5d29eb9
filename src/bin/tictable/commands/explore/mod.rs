//! The `explore` command: one page that holds its style, its script and the solved game.

mod commentary;
mod table;

use std::io::{self, Write};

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

pub fn write(out: &mut impl Write) -> io::Result<()> {
    let page = include_str!("page.html")
        .replace("/* style */", include_str!("page.css"))
        .replace("/* script */", &script())
        .replace("/* table */", &table::json().to_string());
    out.write_all(page.as_bytes())
}

/// Joins the modules into one by dropping their imports. So an import must fit on one line, and no
/// two modules may declare the same top-level name.
fn script() -> String {
    let lines = MODULES.iter().flat_map(|module| module.split_inclusive('\n'));
    lines.filter(|line| !line.starts_with("import ")).collect()
}
