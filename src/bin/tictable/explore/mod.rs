//! The `explore` command. All that the page knows of the game is worked out here.

use std::{
    collections::HashMap,
    io::{self, Write},
};

use serde_json::{Value, json};
use tictable::{Board, Position};

use crate::{stats, words};

pub fn write(out: &mut impl Write) -> io::Result<()> {
    let page = include_str!("page.html")
        .replace("/* style */", include_str!("page.css"))
        .replace("/* script */", include_str!("page.js"))
        .replace("/* table */", &table().to_string());
    out.write_all(page.as_bytes())
}

/// The data that `page.js` describes as `Table`.
fn table() -> Value {
    let mut phrases = Phrases::default();
    let mut positions = serde_json::Map::new();
    let mut unreachable = serde_json::Map::new();
    for board in Board::all() {
        let lines = words::cells_in_lines(board).to_string();
        if let Some(position) = board.position() {
            positions.insert(board.to_string(), entry(position, &lines, &mut phrases));
        } else if let Some(reason) = board.reason() {
            let why = phrases.number(words::explanation(board, reason));
            let row = json!([board.code(), lines, phrases.number(reason.to_string()), why]);
            unreachable.insert(board.to_string(), row);
        }
    }
    json!({
        "phrases": phrases.list,
        "positions": positions,
        "unreachable": unreachable,
        "statuses": Vec::from_iter(stats::STATUSES.iter().map(|status| status.name())),
        "counts": stats::by_ply_and_status(),
    })
}

fn entry(position: &Position, lines: &str, phrases: &mut Phrases) -> Value {
    let moves = position.replies().into_iter().map(|(cell, next)| {
        let result = phrases.number(words::result_of_move(next));
        json!([
            cell.number(),
            next.board().to_string(),
            result,
            phrases.number(next.outcome().to_string())
        ])
    });
    let moves = Vec::from_iter(moves);
    json!([
        position.board().code(),
        lines,
        phrases.number(position.status().to_string()),
        phrases.number(words::verdict(position)),
        position.safe().to_string(),
        position.best().to_string(),
        position.witness().to_string(),
        String::from_iter(position.main_line().map(|cell| cell.to_string())),
        position.board().canonical().to_string(),
        moves,
    ])
}

/// Texts that recur, each stored once.
#[derive(Default)]
struct Phrases {
    list: Vec<String>,
    numbers: HashMap<String, usize>,
}

impl Phrases {
    fn number(&mut self, phrase: String) -> usize {
        *self.numbers.entry(phrase).or_insert_with_key(|phrase| {
            self.list.push(phrase.clone());
            self.list.len() - 1
        })
    }
}
