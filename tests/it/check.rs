//! `check`, on right, wrong and unruly solutions.

use std::{collections::HashSet, path::Path, sync::LazyLock};

use crate::{
    oracle,
    process::{assert_prints, shell_in},
};

/// The program built from `solutions/contestant.rs`, quoted for a shell.
static CONTESTANT: LazyLock<String> = LazyLock::new(|| {
    let program = format!("'{}/contestant'", env!("CARGO_TARGET_TMPDIR"));
    let build = format!("rustc -O --edition 2024 tests/it/solutions/contestant.rs -o {program}");
    assert_eq!(shell_in(Path::new(env!("CARGO_MANIFEST_DIR")), &build), (String::new(), 0));
    program
});

fn shell(script: &str) -> (String, i32) {
    shell_in(tempfile::tempdir().unwrap().path(), script)
}

/// Checks that the report fits a screen, and holds each of `parts`.
#[track_caller]
fn assert_fails(arguments: &str, parts: &[&str]) -> String {
    let (report, code) = shell(&format!("tictable check {arguments}"));
    assert_eq!(code, 1, "{report}");
    assert!(report.lines().count() <= 26, "{report}");
    for part in parts {
        assert!(report.contains(part), "{part:?} is not in:\n{report}");
    }
    report
}

#[track_caller]
fn assert_passes(problem: &str, cases: &str) {
    let script = format!("tictable check {problem} -- {} {problem}; echo $?", *CONTESTANT);
    assert_prints(&script, &format!("Passed all {cases}.\n0\n"));
}

#[test]
fn a_right_validate_passes() {
    assert_passes("validate", "19,683 boards");
}

#[test]
fn a_right_replay_passes() {
    assert_passes("replay", "16,168 games");
}

#[test]
fn a_right_teams_passes() {
    assert_passes("teams", "21,147 boards");
}

#[test]
fn a_move_that_makes_two_lines() {
    let report = assert_fails(
        &format!("validate -- {} validate two-lines", *CONTESTANT),
        &["Failed 22 of 19,683 boards:\n  x-won: 22 of 626\n", "input:\nXXXXOOXOO\nend\n"],
    );
    assert!(include_str!("../../docs/check.md").contains(&report));
}

#[test]
fn state_left_over_from_an_earlier_board() {
    assert_fails(
        &format!("validate -- {} validate left-over", *CONTESTANT),
        &["input:\n......OOO\n.....XXOO\nend\n", "Got       invalid valid\n", "only after others"],
    );
}

#[test]
fn an_answer_to_end() {
    assert_fails(
        &format!("validate -- {} validate ignores-end", *CONTESTANT),
        &["input:\nend\n", "extra output", "`end` closes the input"],
    );
}

#[test]
fn a_full_board_with_a_line_called_a_draw() {
    assert_fails(
        &format!("replay -- {} replay full-is-draw", *CONTESTANT),
        &["  x-won: 20 of", "input:\n9\n1\n2\n3\n4\n5\n6\n8\n7\n9\n\n", "Got       5", "X has won"],
    );
}

#[test]
fn a_pair_counted_twice_is_reported_alike_on_any_number_of_threads() {
    let [one, many] = [1, 9].map(|threads| {
        assert_fails(
            &format!("teams -j {threads} -- {} teams pair-twice", *CONTESTANT),
            &["a pair holds several lines: 20 of 20", "Got       1 3\n", "B and T: 7, 8, 9; 3"],
        )
    });
    assert_eq!(one, many);
}

#[test]
fn keep_going_counts_every_failure() {
    let boards = shell("tictable generate teams --all").0.replace('\n', "");
    let boards = (0..boards.len()).step_by(9).map(|at| &boards[at..at + 9]);
    let right = boards.filter(|board| oracle::teams_answer(board) == "0\n0\n").count();
    let report = assert_fails("teams --keep-going -- echo 0 0", &[]).replace(',', "");
    assert!(report.starts_with(&format!("Failed {} of 21147 boards:", 21_147 - right)), "{report}");
}

#[test]
fn a_crash_or_a_hang_is_traced_to_its_board() {
    for (bug, fault) in [("crash", "crash, exit status: 3"), ("hang", "still running after 3 s")] {
        assert_fails(
            &format!("validate --timeout 3 -- {} validate {bug}", *CONTESTANT),
            &["input:\nX........\nend\n", fault, "Stderr    one of 2 words\n"],
        );
    }
}

#[test]
fn a_failure_that_needs_many_boards_gives_their_number() {
    assert_fails(
        "validate -- bash -c 'head -n 1000 | tictable validate'",
        &["has 1,001 boards", "missing answer"],
    );
}

#[test]
fn unruly_programs_get_a_clear_report() {
    for (arguments, part) in [
        ("validate -- true", "Got       (nothing)\nFault     missing answer"),
        ("validate -- yes", "far too much output"),
        ("replay -- yes", "far too much output"),
        ("replay -- bash -c 'echo 1; kill -KILL $$'", "crash, signal: 9"),
        ("replay -j 20 --timeout 0.1 -- sleep 1000", "still running after 0.1 s"),
        ("replay -j 20 --timeout 0.1 -- bash -c 'yes >&2'", "still running after 0.1 s"),
        (
            r#"replay -- bash -c 'printf "\e[2J"; printf "a\r\e[H" >&2'"#,
            "Got       \\u{1b}[2J\nStderr    a\\r\\u{1b}[H\n",
        ),
    ] {
        assert_fails(arguments, &[part]);
    }
}

#[test]
fn standard_error_of_a_passing_run_is_not_shown() {
    assert_prints(
        "tictable check validate -- bash -c 'seq 500000 >&2; tictable validate'",
        "Passed all 19,683 boards.\n",
    );
}

/// A solution that starts one child in its process group and one outside it, and notes all three.
const PARENT: &str = "sleep 1000 & a=$!; set -m; sleep 1000 & echo $$ $a $! >> started";
const SURVIVORS: &str = "test -s started || echo none started
    for pid in $(< started); do kill $pid 2>/dev/null && echo $pid survived; done";

#[test]
#[cfg(target_os = "linux")]
fn nothing_outlives_an_exit_or_a_timeout() {
    for arguments in ["replay -- bash -c \"$P\"", "validate --timeout 2 -- bash -c \"$P; wait\""] {
        let script =
            format!("P='{PARENT}'; tictable check {arguments} > out; echo $?; {SURVIVORS}");
        assert_prints(&script, "1\n");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn nothing_outlives_a_signal() {
    for (signal, code) in [("INT", "130\n"), ("TERM", "143\n")] {
        let script = format!(
            "exec 2>/dev/null
             tictable check teams --timeout 1000 -- bash -c '{PARENT}; kill -{signal} $PPID; wait'
             echo $?; {SURVIVORS}"
        );
        assert_prints(&script, code);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_ignored_signal_and_the_shells_own_children_are_left_alone() {
    assert_prints(
        "trap '' HUP
         (exec tictable check validate -- bash -c 'kill -HUP $PPID; sleep 1000 & tictable validate' \
             > >(cat)) | cat",
        "Passed all 19,683 boards.\n",
    );
}

#[test]
fn a_program_that_cannot_start_exits_with_2() {
    assert_prints(
        "touch a.out; tictable check teams -- a.out; echo $?",
        "tictable: cannot start a.out: No such file or directory (os error 2); try ./a.out\n2\n",
    );
}

#[test]
fn a_failure_exits_with_1_even_if_nobody_reads_the_report() {
    assert_prints("tictable check teams -- true | true; echo ${PIPESTATUS[0]}", "1\n");
}

#[test]
fn the_boards_of_cows_are_every_pattern_in_every_letter() {
    let text = shell("tictable generate teams --all").0.replace('\n', "");
    let pattern = |board: &[u8]| {
        Vec::from_iter(board.iter().map(|cow| board.iter().position(|other| other == cow)))
    };
    let patterns = HashSet::<_>::from_iter(text.as_bytes().chunks(9).map(pattern));
    assert_eq!((text.len(), patterns.len()), (9 * 21_147, 21_147));
    assert_eq!(HashSet::<_>::from_iter(text.chars()), HashSet::from_iter('A'..='Z'));
}
