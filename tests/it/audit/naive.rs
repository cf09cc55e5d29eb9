//! An audit that plays out every game on strings. It uses nothing of the crate.

use std::{collections::BTreeMap, path::Path};

use serde_json::{Value, json};

use crate::{
    oracle::{START, TREE},
    process::shell_in,
};

/// What a player does on one board.
#[derive(Clone, Debug, Default)]
pub struct Answer {
    /// The chance of each cell, and under `None` that of making no move.
    pub chances: BTreeMap<Option<char>, f64>,
    /// The cells that it gives, which leaves out those that only stand in for a missing answer.
    pub given: String,
    pub is_unanswered: bool,
}

/// A player's answer on each open board, or `None` where its table lacks a score.
pub type Answers = BTreeMap<&'static str, Option<Answer>>;

pub fn open_boards() -> impl Iterator<Item = &'static str> {
    TREE.iter().filter(|(_, node)| !node.next.is_empty()).map(|(board, _)| board.as_str())
}

pub fn legal(board: &str) -> String {
    TREE[board].next.keys().collect()
}

/// From 0 for a best move to 3 for an illegal one.
pub fn grade(board: &str, cell: char) -> usize {
    let node = &TREE[board];
    let classes =
        [node.best.contains(cell), node.safe.contains(cell), node.next.contains_key(&cell)];
    classes.into_iter().filter(|is_in| !is_in).count()
}

#[derive(Default)]
struct Games {
    losses: Vec<String>,
    /// The first game that leads the player to each board.
    faced: BTreeMap<&'static str, String>,
    chances: BTreeMap<&'static str, f64>,
    meets_unscored_row: bool,
}

impl Games {
    fn play(
        &mut self,
        answers: &Answers,
        side: &str,
        board: &'static str,
        game: &str,
        chance: f64,
    ) {
        let node = &TREE[board];
        if node.next.is_empty() {
            let result = match node.outcome {
                "draw" => "draw",
                winner if winner == side => "win",
                _ => "loss",
            };
            return self.end(result, game, chance);
        }
        let mut moves = BTreeMap::new();
        if node.status.starts_with(side) {
            self.faced.entry(board).or_insert(game.into());
            self.meets_unscored_row |= answers[board].is_none();
            moves.extend(answers[board].iter().flat_map(|answer| answer.chances.clone()));
        } else {
            moves.extend(node.next.keys().map(|&cell| (Some(cell), 1.0 / node.next.len() as f64)));
        }
        for (cell, share) in moves {
            let game = String::from_iter(game.chars().chain(cell));
            match cell.and_then(|cell| node.next.get(&cell)) {
                Some(next) => self.play(answers, side, next, &game, chance * share),
                None => self.end("loss", &game, chance * share),
            }
        }
    }

    fn end(&mut self, result: &'static str, game: &str, chance: f64) {
        *self.chances.entry(result).or_default() += chance;
        if result == "loss" {
            self.losses.push(game.into());
        }
    }
}

fn numbers(cells: &str) -> Value {
    cells.bytes().map(|digit| digit - b'0').collect()
}

/// The figures and the mistakes of `side`, by their keys in JSON, unless it meets an unscored row.
pub fn figures(answers: &Answers, side: &str) -> Option<Value> {
    let mut games = Games::default();
    games.play(answers, side, START, "", 1.0);
    if games.meets_unscored_row {
        return None;
    }
    let mut faced = Vec::from_iter(games.faced);
    faced.sort_by_key(|(_, game)| (game.len(), game.clone()));
    let answer = |board: &str| answers[board].as_ref().unwrap();
    let giving = |wanted: usize| {
        let gives =
            |board: &str| answer(board).given.chars().any(|cell| grade(board, cell) == wanted);
        faced.iter().filter(|(board, _)| gives(board)).count()
    };
    let mut mistakes = Vec::new();
    for (board, game) in &faced {
        for cell in ('1'..='9').filter(|&cell| answer(board).given.contains(cell)) {
            if grade(board, cell) >= 2 {
                let better = numbers(&TREE[*board].safe);
                let cell = cell.to_digit(10);
                mistakes.push(
                    json!({"board": board, "game": numbers(game), "move": cell, "better": better}),
                );
            }
        }
    }
    let chance = |result| games.chances.get(result).copied().unwrap_or(0.0);
    Some(json!({
        "side": side,
        "shortest_loss": games.losses.iter().min_by_key(|game| (game.len(), *game)).map(|game| numbers(game)),
        "positions": faced.len(),
        "mistakes": giving(2),
        "illegal": giving(3),
        "unanswered": faced.iter().filter(|(board, _)| answer(board).is_unanswered).count(),
        "win": chance("win"),
        "draw": chance("draw"),
        "loss": chance("loss"),
        "mistake_list": mistakes,
    }))
}

/// Checks every figure of the JSON and of the text that `tictable audit ARGUMENTS` gives for each
/// side. Returns the objects, of which a side that meets an unscored row has none.
pub fn check(folder: &Path, answers: &Answers, arguments: &str) -> Vec<Value> {
    let mut reports = Vec::new();
    for side in ["x", "o"] {
        let audit = |options: &str| {
            shell_in(folder, &format!("tictable audit --side {side} {options} {arguments}"))
        };
        let (json, code) = audit("--mistakes --format jsonl");
        let Some(expected) = figures(answers, side) else {
            assert!(code == 1 && json.contains("--unscored"), "{arguments}: {json}");
            continue;
        };
        let report: Value = serde_json::from_str(&json).expect(&json);
        for (key, expected) in expected.as_object().unwrap() {
            let agrees = match expected.as_f64().zip(report[key].as_f64()) {
                Some((expected, found)) => (found - expected).abs() <= 1e-10 * expected,
                None => report[key] == *expected,
            };
            assert!(agrees, "{arguments}, {side}, {key}: {} for {expected}", report[key]);
        }
        let can_lose = !expected["shortest_loss"].is_null();
        assert_eq!(report["verdict"] == "can-lose", can_lose);
        assert_eq!(code, i32::from(can_lose));
        check_text(&audit("").0, &expected);
        reports.push(report);
    }
    reports
}

fn check_text(text: &str, expected: &Value) {
    let (_, figures) = text.split_once("draw     loss\n").expect(text);
    let mut words = figures.split_whitespace().skip(1);
    for key in ["positions", "mistakes", "illegal", "unanswered"] {
        assert_eq!(words.next().unwrap(), expected[key].to_string(), "{key}: {text}");
    }
    for key in ["win", "draw", "loss"] {
        let percent: f64 = words.next().unwrap().trim_matches(['<', '%']).parse().unwrap();
        assert!((percent - 100.0 * expected[key].as_f64().unwrap()).abs() <= 0.01, "{key}: {text}");
    }
}
