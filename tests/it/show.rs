//! `show --moves` against the oracle.

use std::fmt::Write;

use crate::{oracle, process::assert_prints};

/// The lines that list the mistakes of a legal game.
fn mistakes(game: &str) -> String {
    let node = |moves: usize| &oracle::TREE[oracle::play(&game[..moves]).0.unwrap()];
    let mut text = String::new();
    for number in oracle::play(game).1 {
        let (player, cell) = (["O", "X"][number % 2], &game[number - 1..number]);
        let [before, after] = [number - 1, number].map(|moves| match node(moves).outcome {
            "draw" => "draw",
            winner if winner.eq_ignore_ascii_case(player) => "win",
            _ => "loss",
        });
        let better = Vec::from_iter(node(number - 1).safe.chars().map(String::from)).join(", ");
        let cost = format!("turns a {before} into a {after}");
        writeln!(text, "Move {number}: {player} in cell {cell} {cost}. Better: {better}.").unwrap();
    }
    if text.is_empty() { "No mistakes\n".into() } else { text }
}

#[test]
fn the_mistakes_of_a_game_to_each_class_of_positions() {
    let classes = oracle::TREE.iter().filter(|(board, _)| oracle::canonical(board) == **board);
    let games = Vec::from_iter(classes.map(|(_, node)| node.witness.as_str()));
    assert_eq!(games.len(), 765);
    let script = format!(
        "for game in '{}'; do tictable show --moves \"$game\"; done | grep -E '^(Move [1-9]|No)'",
        games.join("' '")
    );
    assert_prints(&script, &String::from_iter(games.into_iter().map(mistakes)));
}

#[test]
fn an_illegal_game_is_an_error() {
    assert_prints("tictable show --moves 55; echo $?", "tictable: move 2 takes a full cell\n1\n");
}
