//! Audits, against a naive one that plays out every game on strings.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Write,
    fs,
};

use fastrand::Rng;
use serde_json::Value;
use tictable::{Cell, Cells, Player, Position};

use crate::{
    oracle::{START, TREE},
    process::{assert_prints, shell_in},
};

/// The cells that a player gives on each open board, as digits.
type Answers = BTreeMap<&'static str, String>;

fn player(mut answer: impl FnMut(&str) -> String) -> Answers {
    let open = TREE.iter().filter(|(_, node)| !node.next.is_empty());
    open.map(|(board, _)| (&board[..], answer(board))).collect()
}

/// A player that is mostly right, and otherwise has ties, gaps and illegal moves.
fn random_player(seed: u64) -> Answers {
    let mut rng = Rng::with_seed(seed);
    let rarity = rng.choice([4, 30, 300]).unwrap();
    player(|board| match rng.u16(..rarity) {
        0 => String::new(),
        1 => ('1'..='9').filter(|_| rng.u8(..4) == 0).collect(),
        2 => TREE[board].next.keys().filter(|_| rng.bool()).collect(),
        _ => TREE[board].safe.clone(),
    })
}

#[derive(Default)]
struct Naive {
    losses: Vec<String>,
    faced: BTreeSet<&'static str>,
    chances: BTreeMap<&'static str, f64>,
}

impl Naive {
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
            let result = if node.outcome == side {
                "win"
            } else if node.outcome == "draw" {
                "draw"
            } else {
                "loss"
            };
            return self.end(result, game, chance);
        }
        let is_own = node.status.starts_with(side);
        self.faced.extend(is_own.then_some(board));
        let cells = match &answers[board] {
            given if is_own && !given.is_empty() => given.clone(),
            _ => node.next.keys().collect(),
        };
        for cell in cells.chars() {
            let (game, chance) = (format!("{game}{cell}"), chance / cells.len() as f64);
            match node.next.get(&cell) {
                Some(next) => self.play(answers, side, next, &game, chance),
                None => self.end("loss", &game, chance),
            }
        }
    }

    fn end(&mut self, result: &'static str, game: &str, chance: f64) {
        *self.chances.entry(result).or_default() += chance;
        self.losses.extend((result == "loss").then(|| game.into()));
    }
}

/// Checks every figure of both reports on the `file`, which `options` read.
fn check(answers: &Answers, file: &str, options: &str) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("player"), file).unwrap();
    let audit = |more: &str| shell_in(folder.path(), &format!("tictable audit {more} {options}"));
    let ((json, code), (text, _)) = (audit("--format jsonl"), audit(""));
    let text =
        Vec::from_iter(text.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ")));
    let mut can_lose = false;
    assert_eq!(json.lines().count(), 2, "{json}");
    for (side, line) in ["x", "o"].into_iter().zip(json.lines()) {
        let (report, mut naive) = (serde_json::from_str::<Value>(line).unwrap(), Naive::default());
        naive.play(answers, side, START, "", 1.0);
        let shortest = naive.losses.iter().min_by_key(|game| (game.len(), *game));
        let cells = shortest.map(|game| Vec::from_iter(game.bytes().map(|digit| digit - b'0')));
        assert_eq!((&report["side"], &report["shortest_loss"]), (&side.into(), &cells.into()));
        can_lose |= shortest.is_some();

        let count = |is_counted: fn(&str, &str) -> bool| {
            naive.faced.iter().filter(|board| is_counted(board, &answers[*board])).count()
        };
        let mut row = side.to_uppercase();
        for (key, expected) in [
            ("positions", naive.faced.len()),
            ("mistakes", count(|board, given| given.chars().any(|cell| grade(board, cell) == 2))),
            ("illegal", count(|board, given| given.chars().any(|cell| grade(board, cell) == 3))),
            ("unanswered", count(|_, given| given.is_empty())),
        ] {
            assert_eq!(report[key], expected, "{key}");
            write!(row, " {expected}").unwrap();
        }
        let shown = text.iter().find_map(|line| line.strip_prefix(&format!("{row} "))).expect(&row);
        for (key, percent) in ["win", "draw", "loss"].into_iter().zip(shown.split(' ')) {
            let expected = naive.chances.get(key).copied().unwrap_or(0.0);
            assert!((report[key].as_f64().unwrap() - expected).abs() < 1e-11, "{key}: {line}");
            let percent = percent.trim_matches(['<', '%']).parse::<f64>().unwrap();
            assert!((percent - 100.0 * expected).abs() <= 0.01, "{key}: {shown}");
        }
    }
    assert_eq!(code, i32::from(can_lose));

    let mut counts = [[0; 9]; 5];
    for (board, given) in answers {
        let worst = given.chars().map(|cell| grade(board, cell)).max();
        counts[worst.unwrap_or(4)][9 - board.matches('.').count()] += 1;
    }
    for (name, counts) in ["best", "safe", "mistake", "illegal", "no move"].into_iter().zip(counts)
    {
        let row = format!("{name} {}", counts.map(|count| count.to_string()).join(" "));
        assert!(text.contains(&row), "{row}: {text:#?}");
    }
}

/// From 0 for a best move to 3 for an illegal one.
fn grade(board: &str, cell: char) -> usize {
    let node = &TREE[board];
    let classes =
        [node.best.contains(cell), node.safe.contains(cell), node.next.contains_key(&cell)];
    classes.into_iter().filter(|is_in| !is_in).count()
}

fn rows_of_moves(answers: &Answers) -> String {
    let rows = answers
        .iter()
        .flat_map(|(board, given)| given.chars().map(move |cell| format!("{board},{cell}\n")));
    format!("board,move\n{}", String::from_iter(rows))
}

#[test]
fn every_figure_agrees_with_the_naive_audit() {
    let known = [player(|board| TREE[board].best.clone()), player(|_| String::new())];
    for answers in known.into_iter().chain((0..12).map(random_player)) {
        check(&answers, &rows_of_moves(&answers), "player --move move");
    }
}

#[test]
fn every_source_gives_the_same_player() {
    let answers = random_player(1);
    let lines =
        String::from_iter(answers.iter().map(|(board, given)| format!("{board} {given}\n")));
    check(
        &answers,
        &lines,
        "-- awk 'NR == FNR { given[$1] = $2; next } { print given[$1] }' player -",
    );
    // The rows are many, so that several threads add them up.
    let rows = rows_of_moves(&answers)
        .lines()
        .skip(1)
        .map(|row| format!("{row}\n").repeat(40))
        .collect::<String>();
    check(&answers, &rows, "player --move 2 -j 3");

    let answers = player(|board| TREE[board].safe.clone());
    let scores = |board: &str| {
        // A full cell has the highest score of all, and must not be played.
        let score = |cell| ["-2e-1", "-.2", "-Infinity", "7"][grade(board, cell)];
        Vec::from_iter(('1'..='9').map(score))
    };
    let boards = || answers.keys();
    let csv =
        String::from_iter(boards().map(|board| format!("{board},{}\n", scores(board).join(","))));
    check(&answers, &format!("state,q1,q2,q3,q4,q5,q6,q7,q8,q9\n{csv}"), "player --scores q1..q9");
    let member = |board: &&str| {
        let by_cell =
            (0..).zip(scores(board)).map(|(cell, score)| format!("\"{cell}\": \"{score}\""));
        // The mover's marks are 1, whichever side that is.
        let [own, other] = if TREE[*board].status == "x-to-move" { ['X', 'O'] } else { ['O', 'X'] };
        let key = board.replace(own, "1,").replace(other, "-1,").replace('.', "0,");
        format!("\"({key})\": {{{}}}", Vec::from_iter(by_cell).join(", "))
    };
    let json = format!("{{{}}}", Vec::from_iter(boards().map(member)).join(", "));
    check(&answers, &json, "player --scores value --zero-based --cells=1,-1,0 --turn x");
}

#[test]
fn the_library_is_exact_and_asks_once_for_each_position() {
    for (side, win) in [(Player::X, 737.0 / 1260.0), (Player::O, 121.0 / 420.0)] {
        let mut asked = Vec::new();
        let audit = tictable::audit(side, |position| {
            asked.push(position.board());
            Cells::EMPTY
        });
        assert!((audit.win - win).abs() < 1e-14 && (audit.draw - 8.0 / 63.0).abs() < 1e-14);
        assert_eq!(
            (BTreeSet::from_iter(&asked).len(), asked.len()),
            (audit.positions, audit.positions)
        );
        assert_eq!(tictable::audit(side, Position::best).loss, 0.0);
    }
    let stubborn = tictable::audit(Player::O, |_| Cell::TopLeft.into());
    assert_eq!(stubborn.shortest_loss.unwrap().to_string(), "11");
}

#[test]
fn a_fault_of_the_player_is_named_with_its_place() {
    for (script, words) in [
        (
            "tictable audit -- sh -c 'echo 5; echo oops >&2; exit 3'",
            "1 of 4520 positions, and not `........X O`",
        ),
        ("tictable audit -- sh -c 'echo oops >&2; exit 3'", "standard error:\n  oops"),
        (
            "tictable audit --side x -- sed 's/.*/Your move: 5/'",
            "`......... X` is not a cell: \"Your move: 5\"",
        ),
        ("tictable audit -- sed 's/.*/5/; 7q'", "answered 7 of 4520"),
        ("tictable audit -- sed 's/.*/5/; p'", "wrote 9040 lines"),
        ("tictable audit --timeout 0.1 -- sleep 100", "still running"),
        (
            "echo '{\".........\": [1,2,3,4,5,6,7,8]}' | tictable audit --scores value",
            "9 scores, found 8",
        ),
        (
            "echo '{\".........\": {\"1\": \"high\"}}' | tictable audit --scores value",
            "not a number",
        ),
        ("echo '{\".........\": {\"0\": 1}}' | tictable audit --scores value", "--zero-based"),
        ("echo '{\".........\": {\"1\": 0.' | tictable audit --scores value", "JSON"),
        ("echo '{\".........\": {\"(2, 2)\": 1}}' | tictable audit --scores value", "--pairs"),
        ("echo '{\".........\": {\"1\": 1, \"1\": 0}}' | tictable audit --scores value", "twice"),
        (
            "echo '{\"XXXOO....\": [NaN], \"XXXXX....\": null}' | tictable audit --scores value",
            "1 have a finished board and 1 an unreachable one",
        ),
        ("tictable audit -- sed 's/.*/(2, 2)/'", "--pairs"),
        (
            "echo '{\".........\": [0,0,0,0,1,0,0,0,0]}' | tictable audit --move value --zero-based",
            "with --scores",
        ),
        ("tictable audit --move m < /dev/null", "never lose.\nThe input has no rows."),
        ("echo '{\"X........\": 0}' | tictable audit --move value --keep-going", "left out: 1."),
        ("echo '{\".........\": 5}' | tictable audit --move value --turn x", "the side that began"),
        ("echo '{\"X........\": 5}' | tictable audit --move value --first o", "check --first"),
        ("printf 'board,m\\n....O....,1\\n' | tictable audit --move m", "use --turn x"),
        ("printf 'board,m\\nX........,1\\n' | tictable audit --move m", "O plays 1, which is full"),
        ("tictable table --status x-to-move | tictable audit --move best", "use --side x"),
        (
            "tictable table | sed 2d | tictable audit --move best",
            "X never loses.\n  It gives no move in 1 of",
        ),
        (
            "tictable table | grep -v '^X\\.\\.\\.\\.\\.\\.\\.\\.' | tictable audit --move best",
            "rests on those",
        ),
    ] {
        let (printed, code) = shell_in(tempfile::tempdir().unwrap().path(), script);
        assert!(
            printed.contains(words) && (code == 1) != words.contains("never loses"),
            "{script}\n{printed}"
        );
    }
}

#[test]
fn with_o_first_the_marks_are_named_as_they_were_written() {
    assert_prints(
        "printf 'board,m\\nO........,1\\n' | tictable audit --move m --first o --side x | grep -o -e '^X can.*' -e 'on the board.*' -e 'tictable.*'",
        "X can lose in 2 moves.\non the board O........:\ntictable show --first o --moves 1\n",
    );
}
