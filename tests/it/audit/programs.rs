//! Programs as players: their sampled weights, their verdicts, and the tracing of their faults.

use std::{fs, path::Path};

use fastrand::Rng;
use serde_json::{Value, json};

use super::naive::{self, Answer, Answers, legal, open_boards};
use crate::{oracle::TREE, process::shell_in};

/// Gives the answers on each board's line of the file `player` in turn. `-` stands for no move.
const CYCLING_BOT: &str = "awk 'NR == FNR { answers[$1] = $0; next } \
    { n = split(answers[$1], own) - 1; cells = own[2 + asked[$1]++ % n]; print cells == \"-\" ? \"\" : cells }' player -";

/// The answer whose weights are the frequencies of these `lines`.
fn answer_of(lines: &[String]) -> Answer {
    let mut answer = Answer::default();
    for line in lines {
        let cells = Vec::from_iter(line.chars().map(|cell| Some(cell).filter(|&cell| cell != '-')));
        answer.is_unanswered |= line == "-";
        answer.given.extend(cells.iter().flatten());
        for &cell in &cells {
            *answer.chances.entry(cell).or_default() += 1.0 / (lines.len() * cells.len()) as f64;
        }
    }
    answer
}

/// Audits the bot that gives the `lines` of each board in turn, and returns both verdicts.
fn verdicts(mut lines: impl FnMut(&str) -> Vec<String>) -> Vec<Value> {
    let mut answers = Answers::new();
    let mut file = String::new();
    for board in open_boards() {
        let lines = lines(board);
        file += &format!("{board} {}\n", lines.join(" "));
        answers.insert(board, Some(answer_of(&lines)));
    }
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("player"), file).unwrap();
    let reports = naive::check(folder.path(), &answers, &format!("--samples 6 -- {CYCLING_BOT}"));
    assert!(reports.iter().all(|report| report["samples"] == 6 && report["fault"].is_null()));
    reports.iter().map(|report| report["verdict"].clone()).collect()
}

#[test]
fn the_frequencies_of_answers_are_the_weights() {
    for seed in 0..3 {
        let mut rng = Rng::with_seed(seed);
        let mut line = |board: &str| match rng.u8(..100) {
            0 => "-".into(),
            1 => rng.char('1'..='9').into(),
            2 => legal(board),
            _ => TREE[board].best.clone(),
        };
        assert_eq!(verdicts(|board| vec![line(board), line(board), line(board)]), ["can-lose"; 2]);
    }
}

#[test]
fn only_answers_that_never_vary_are_said_never_to_lose() {
    assert_eq!(verdicts(|board| vec![TREE[board].best.clone()]), ["never-loses"; 2]);
    let in_turn = |board: &str| TREE[board].best.chars().take(3).map(String::from).collect();
    assert_eq!(verdicts(in_turn), ["no-loss-seen"; 2]);
    let is_last_move = |board: &str| legal(board).len() == 1;
    let quitter =
        |board: &str| vec![if is_last_move(board) { "-".into() } else { TREE[board].best.clone() }];
    assert_eq!(verdicts(quitter), ["can-lose", "never-loses"]);
}

fn reports(folder: &Path, arguments: &str) -> (Vec<Value>, i32) {
    let (json, code) = shell_in(folder, &format!("tictable audit --format jsonl {arguments}"));
    (json.lines().map(|line| serde_json::from_str(line).expect(&json)).collect(), code)
}

/// A bot that takes the first empty cell, holds back all its answers to the end, and runs the awk
/// code `failure` on `board`.
fn buffering_bot(board: &str, failure: &str) -> String {
    format!(
        "awk '$1 == \"{board}\" {{ {failure} }} {{ all = all index($1, \".\") \"\\n\" }} \
         END {{ if (!failed) printf \"%s\", all; exit failed }}'"
    )
}

#[test]
fn a_fault_is_traced_to_its_position_and_ends_only_its_side() {
    let folder = tempfile::tempdir().unwrap();
    for (options, failure, words) in [
        (
            "",
            "print \"oops\" > \"/dev/stderr\"; failed = 3; exit",
            "status: 3.\nIts standard error:\n  oops",
        ),
        ("", "all = all \"Your move: 5\\n\"; next", "\"Your move: 5\" is not a cell"),
        ("", "next", "wrote 0 line(s) for 1 position(s)"),
        ("", "all = all \"7\\n\"", "wrote 2 line(s) for 1 position(s)"),
        ("", "while (1) print 1", "far too much output"),
        ("--timeout 2", "system(\"sleep 100\")", "still running after 2 s"),
    ] {
        let bot = buffering_bot("OXOX..X..", failure);
        let (reports, code) = reports(folder.path(), &format!("{options} -- {bot}"));
        assert_eq!((&reports[0]["verdict"], code), (&json!("can-lose"), 1));
        let mut report = reports[1].clone();
        let message = report["fault"]["message"].take();
        assert!(message.as_str().unwrap().contains(words), "{message}");
        let expected = json!({
            "side": "o", "verdict": "fault", "samples": 2,
            "fault": {"board": "OXOX..X..", "game": [2, 1, 4, 3, 7], "message": null},
            "shortest_loss": null, "positions": null, "mistakes": null, "illegal": null,
            "unanswered": null, "win": null, "draw": null, "loss": null,
        });
        assert_eq!(report, expected);
    }
}

#[test]
fn a_position_that_the_program_cannot_face_is_never_asked() {
    let folder = tempfile::tempdir().unwrap();
    let bot = buffering_bot("X...O...X", "failed = 1; exit");
    let (reports, _) = reports(folder.path(), &format!("-- {bot}"));
    assert!(reports.len() == 2 && reports.iter().all(|report| report["verdict"] == "can-lose"));
}

#[test]
fn a_program_that_is_only_too_slow_for_a_whole_round_gets_its_verdict() {
    let folder = tempfile::tempdir().unwrap();
    // The first round of O has nine positions, and only those take time.
    let bot =
        "awk 'gsub(/X/, \"X\", $1) == 1 { system(\"sleep 0.4\") } { print index($1, \".\") }'";
    let (reports, _) =
        reports(folder.path(), &format!("--side o --samples 1 --timeout 3 -- {bot}"));
    assert_eq!(reports[0]["shortest_loss"], json!([1, 2, 4, 3, 7]));
}

#[test]
fn a_failure_that_does_not_come_again_is_still_a_fault() {
    let folder = tempfile::tempdir().unwrap();
    for (name, failure) in [("crashed", "exit 1"), ("hung", "sleep 100")] {
        let bot = format!("sh -c 'test -e {name} || {{ touch {name}; {failure}; }}; sed s/.*/5/'");
        let (reports, _) = reports(folder.path(), &format!("--side x --timeout 2 -- {bot}"));
        assert!(reports[0]["fault"]["message"].as_str().unwrap().contains("did not fail again"));
    }
}

#[test]
#[ignore = "needs Python and a C compiler"]
fn bots_in_python_and_c_get_their_verdicts() {
    let folder = tempfile::tempdir().unwrap();
    let bots = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/it/audit/bots");
    let bots = bots.display();
    for (slip_chance, verdict) in [(0.01, "can-lose"), (0.0, "no-loss-seen")] {
        let (reports, _) =
            reports(folder.path(), &format!("-- python3 {bots}/minimax.py {slip_chance}"));
        assert!(reports.len() == 2 && reports.iter().all(|report| report["verdict"] == verdict));
    }
    assert_eq!(shell_in(folder.path(), &format!("cc {bots}/crash.c")), (String::new(), 0));
    let (reports, _) = reports(folder.path(), "--side o -- ./a.out");
    assert_eq!(reports[0]["fault"]["board"], "OXOX..X..");
}
