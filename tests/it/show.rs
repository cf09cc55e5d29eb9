//! `show`: its mistakes against the oracle, and the texts that it reads.

use std::{collections::BTreeMap, fmt::Write, path::Path};

use crate::{
    oracle,
    process::{assert_prints, shell_in},
};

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

/// One section of the examples that the page's tests read too: texts, by what they should give.
fn pasted(section: &str) -> BTreeMap<String, Vec<String>> {
    let mut sections: BTreeMap<String, _> =
        serde_json::from_str(include_str!("../pasted.json")).unwrap();
    sections.remove(section).unwrap()
}

/// Runs `script` with `text` in the variable `TEXT`.
fn with_text(text: &str, script: &str) -> (String, i32) {
    shell_in(Path::new("."), &format!("TEXT='{}'\n{script}", text.replace('\'', r"'\''")))
}

const AS_ARGUMENT: &str = r#"tictable show "$TEXT""#;
const AS_INPUT: &str = r#"printf %s "$TEXT" | tictable show -"#;

#[test]
fn pasted_boards_open() {
    for (board, texts) in pasted("boards") {
        for text in texts {
            for script in [AS_ARGUMENT, AS_INPUT] {
                let (printed, _) = with_text(&text, script);
                assert!(printed.contains(&format!("Board      {board}\n")), "{text:?}: {printed}");
            }
        }
    }
}

#[test]
fn other_pasted_texts_are_refused_with_a_reason() {
    for (reason, texts) in pasted("faults") {
        for text in texts {
            for (script, expected_code) in [(AS_ARGUMENT, 2), (AS_INPUT, 1)] {
                let (printed, code) = with_text(&text, script);
                assert!(printed.contains(&reason), "{text:?}: {printed}");
                assert_eq!(code, expected_code, "{text:?}");
            }
        }
    }
}

#[test]
fn it_reads_its_own_output() {
    for board in [".........", "XO..X....", "XXXOO....", "XXXOOO...", "XOXXOOOXX"] {
        let script =
            format!("diff <(tictable show {board}) <(tictable show {board} | tictable show -)");
        assert_prints(&script, "");
    }
    assert_prints(
        "tictable show --moves 125 | tictable show - | grep Board",
        "Board      XO..X....\n",
    );
}

#[test]
fn a_code_shows_the_board_that_has_it() {
    for (code, board) in [(0, "........."), (11503, "XO.OX...X"), (19682, "OOOOOOOOO")] {
        for first in ["x", "o"] {
            let show = format!("tictable show --first {first}");
            assert_prints(&format!("diff <({show} --code {code}) <({show} {board})"), "");
        }
    }
    let (printed, code) = with_text("", "tictable show --code 19683");
    assert!(printed.contains("codes run from 0 to 19682") && code == 2, "{printed}");
}

#[test]
fn a_bad_link_is_refused() {
    for (link, reason) in [
        ("#moves=955", "the link has an illegal move"),
        ("#moves=95&at=3", "the game ends before `at`"),
        ("#mvoes=95", "\"mvoes\" is unknown"),
    ] {
        assert_eq!(with_text(link, AS_INPUT), (format!("tictable: <stdin>: {reason}\n"), 1));
    }
}

#[test]
fn endless_input_is_refused() {
    assert_prints("yes 2>&- | tictable show -", "tictable: <stdin>: too long for one board\n");
}

#[test]
fn it_takes_one_board_of_cows_as_teams_does() {
    let (expected, _) = with_text("", "tictable show --teams COWXXOABC");
    for text in [
        "cow\nxxo\nabc\n",
        "1\nCOW\nXXO\nABC",
        "C|O|W\n-+-+-\nX|X|O\n-+-+-\nA|B|C",
        "[['C', 'O', 'W'], ['X', 'X', 'O'], ['A', 'B', 'C']]",
        r#"{"board": "COWXXOABC"}"#,
    ] {
        assert_eq!(with_text(text, r#"tictable show --teams "$TEXT""#).0, expected);
        assert_eq!(with_text(text, r#"echo "$TEXT" | tictable show --teams -"#).0, expected);
    }
    assert_prints(
        "tictable generate teams --count 500 | tictable show --teams -",
        "tictable: <stdin>: expected one board of cows, found 500\n",
    );
}
