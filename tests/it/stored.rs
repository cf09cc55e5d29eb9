//! Rows as earlier releases wrote them. See `tests/stored/README.md`.

use std::{fs, path::Path};

use crate::harness::scalar;

const BOARDS: &str = "XXXOO....\nX...O....\n.........\nXOXXOOOXX\nXX.......\n";
const GAMES: &str = "5\n14253\n[]\n55\n123546879\n";

/// Each move of the games, after the board on which it was made.
fn moves_of_games() -> String {
    let mut rows = String::new();
    for game in GAMES.lines().filter(|&game| game != "[]") {
        let mut board = ['.'; 9];
        for (cell, mark) in game.bytes().zip("XO".chars().cycle()) {
            rows += &format!("{},{}\n", String::from_iter(board), char::from(cell));
            board[usize::from(cell - b'1')] = mark;
        }
    }
    rows
}

#[test]
fn the_rows_of_every_release_open_whole() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored");
    let classes = scalar("probe --columns=canonical", BOARDS.as_bytes()).output;
    let mut files = 0;
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let (command, expected) = match name.split('-').nth(1) {
            Some("boards") => ("probe --columns=board", BOARDS.into()),
            Some("classes") => ("probe --columns=board", classes.clone()),
            Some("games") => ("grade --columns=moves", GAMES.replace("[]", "\"\"")),
            Some("moves") => ("probe --move=move --columns=board,move", moves_of_games()),
            _ => continue,
        };
        let run = scalar(command, &fs::read(&path).unwrap());
        assert_eq!((run.error, run.output), (None, expected), "{}", path.display());
        files += 1;
    }
    assert_eq!(files, 19);
}
