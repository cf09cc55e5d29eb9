//! The solved game as JSON, which is all that the page knows of it.
//!
//! The library's table comes in. Out goes a row for each of the 19,683 boards, in the order of
//! their codes. To keep the page small, a row is an array and its texts are numbers in a list of
//! phrases. `script/table.js` gives the name and the type of each value.

use std::collections::HashMap;

use serde_json::{Value, json};
use tictable::{Board, Cell, Position};

use super::commentary;
use crate::{
    commands::stats,
    words::{self, Sides},
};

pub fn json() -> Value {
    let mut phrases = Phrases::default();
    let rows = Vec::from_iter(Board::all().map(|board| row(board, &mut phrases)));
    let statuses = Vec::from_iter(stats::STATUSES.iter().map(|status| status.name()));
    json!({
        "phrases": phrases.list,
        "rows": rows,
        "statuses": statuses,
        "counts": stats::by_ply_and_status(),
    })
}

fn row(board: Board, phrases: &mut Phrases) -> Value {
    let status = match board.reason() {
        Some(reason) => format!("{} ({reason})", board.status()),
        None => board.status().to_string(),
    };
    let verdict = board.position().map(|position| Sides::X_FIRST.verdict(position));
    json!([
        board.to_string(),
        numbers(words::cells_in_lines(board).iter()),
        phrases.number(status),
        phrases.number(verdict.as_deref().unwrap_or("Unreachable")),
        phrases.number(commentary::remark(board)),
        board.position().map(|position| solution(position, phrases)),
    ])
}

fn solution(position: &Position, phrases: &mut Phrases) -> Value {
    let mut replies = Vec::new();
    for (cell, next) in position.replies() {
        replies.push(json!([
            cell.number(),
            next.board().code(),
            phrases.number(Sides::X_FIRST.result_of_move(next)),
            phrases.number(position.grade(cell).name()),
            phrases.number(commentary::comment(position, cell)),
        ]));
    }
    json!([
        phrases.number(position.outcome().name()),
        phrases.number(commentary::safe_moves(position)),
        numbers(position.witness().iter().copied()),
        numbers(position.main_line()),
        position.board().canonical().code(),
        replies,
    ])
}

fn numbers(cells: impl Iterator<Item = Cell>) -> Value {
    cells.map(Cell::number).collect()
}

/// The texts of the table, each stored once however often it recurs.
#[derive(Default)]
struct Phrases {
    list: Vec<String>,
    numbers: HashMap<String, usize>,
}

impl Phrases {
    /// The place of `phrase` in the list, to which it is added if it is new.
    fn number(&mut self, phrase: impl Into<String>) -> usize {
        *self.numbers.entry(phrase.into()).or_insert_with_key(|phrase| {
            self.list.push(phrase.clone());
            self.list.len() - 1
        })
    }
}
