//! The table against the oracle, and against the published counts.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use tictable::{
    Board, Engine, Moves, Position, Reason,
    batch::Vectors,
    rows::{BoardColumn, Column, Format, Rows},
};

use crate::{harness::tuned, oracle};

fn row(board: &str, format: Format) -> String {
    let mut row = Vec::new();
    Rows::new(format, BoardColumn::DEFAULT).write(board.parse().unwrap(), &mut row);
    String::from_utf8(row).unwrap()
}

#[test]
fn every_column_of_every_board_matches_the_oracle() {
    for board in oracle::boards() {
        let node = oracle::TREE.get(&board);
        let (code, ply) = (oracle::code(&board), board.replace('.', "").len());
        let (status, reason) = (oracle::status(&board), oracle::reason(&board));
        let canonical = oracle::canonical(&board);

        let solution = node.map_or(",,,,".into(), |node| {
            format!(
                "{},{},{},{},{}",
                node.outcome, node.distance, node.safe, node.best, node.witness
            )
        });
        let csv = format!("{board},{code},{status},{reason},{ply},{solution},{canonical}\n");
        assert_eq!(row(&board, Format::Csv), csv);

        let list = |cells: &str| Vec::from_iter(cells.bytes().map(|digit| digit - b'0'));
        let object = json!({
            "board": board, "code": code, "status": status, "ply": ply, "canonical": canonical,
            "reason": node.is_none().then_some(reason),
            "outcome": node.map(|node| node.outcome),
            "distance": node.map(|node| node.distance),
            "safe": node.map(|node| list(&node.safe)),
            "best": node.map(|node| list(&node.best)),
            "witness": node.map(|node| list(&node.witness)),
        });
        assert_eq!(row(&board, Format::Jsonl).parse::<Value>().unwrap(), object);
    }
}

#[test]
fn every_engine_matches_the_oracle_on_every_board() {
    let boards = oracle::boards();
    let verdicts = String::from_iter(boards.iter().map(|board| oracle::verdict(board)));
    assert_eq!(verdicts.lines().filter(|&line| line == "valid").count(), 958);
    for engine in Engine::ALL {
        for board in &boards {
            assert_eq!(
                engine.status(board.parse().unwrap()).name(),
                oracle::status(board),
                "{board}"
            );
        }
        for vectors in Vectors::available().into_iter().chain([Vectors::OFF]) {
            let command = format!("validate --engine={}", engine.name());
            let run = tuned(&command, boards.join("\n").as_bytes(), vectors, 1, &[]);
            assert!(run.output == verdicts, "{command} with {vectors}");
        }
    }
}

#[test]
fn probe_writes_the_same_rows_as_the_table() {
    let boards = [oracle::boards(), oracle::boards()].concat();
    let rows = String::from_iter(boards.iter().map(|board| row(board, Format::Csv)));
    assert!(
        tuned("probe", boards.join("\n").as_bytes(), Vectors::default(), 3, &[]).output == rows
    );
}

/// How many items there are with each key, in the order of the keys.
fn tally(keys: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut counts = BTreeMap::new();
    keys.for_each(|key| *counts.entry(key).or_default() += 1);
    counts.into_values().collect()
}

#[test]
fn the_published_counts_hold() {
    assert_eq!(Position::all().count(), 5478);
    // The two sides of the open positions, 4,520 together, then X won, O won and drawn.
    assert_eq!(tally(Position::all().map(|p| p.status() as usize)), [2423, 2097, 626, 316, 16]);
    let by_ply = tally(Position::all().map(|position| position.board().ply()));
    assert_eq!(by_ply, [1, 9, 72, 252, 756, 1260, 1520, 1140, 390, 78]);

    let by_reason = Reason::ALL.map(|why| Board::all().filter(|b| b.reason() == Some(why)).count());
    assert_eq!(by_reason, [5365, 8272, 156, 316, 96]);

    let classes = Vec::from_iter(Position::all().filter(|p| p.board().canonical() == p.board()));
    assert_eq!(classes.len(), 765);
    assert_eq!(classes.iter().filter(|class| class.status().is_final()).count(), 138);

    let games = Vec::from_iter(tictable::games());
    assert!(games.is_sorted_by(|a, b| a[..] < b[..]));
    let ends = games.iter().map(|game| tictable::replay(game).unwrap().1 as usize);
    assert_eq!(tally(ends), [131_184, 77_904, 46_080]);
}

#[test]
fn the_main_line_and_the_replies_follow_the_solution() {
    for position in Position::all() {
        let end = position.main_line().fold(position, |at, cell| at.play(cell).unwrap());
        assert_eq!(end.status().outcome(), Some(position.outcome()));
        assert_eq!(position.main_line().count(), usize::from(position.distance()));

        let cells = Vec::from_iter(position.replies().into_iter().map(|(cell, _)| cell));
        let (best, safe) = (position.best(), position.safe());
        assert!(best.iter().eq(cells[..best.len()].iter().copied()));
        assert_eq!(safe, cells[..safe.len()].iter().copied().collect());
        let legal =
            if position.status().is_final() { 0 } else { position.board().empty_cells().len() };
        assert_eq!(cells.len(), legal);
    }
}

#[test]
fn text_that_is_no_board_or_game_is_refused() {
    for text in ["", "XO.OX...", "XO.OX...XO", "XO.OX...0", "XO.OX...é", &"O".repeat(99)] {
        assert!(text.parse::<Board>().is_err(), "{text}");
    }
    for text in ["510", "5,,1", "[5, 1", "51 9", "1234567891", "five"] {
        assert!(text.parse::<Moves>().is_err(), "{text}");
    }
    assert_eq!(Board::from_code(19_683), None);
}
