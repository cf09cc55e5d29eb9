//! `check`, on right, wrong and unruly solutions.

use std::{collections::HashSet, path::Path, sync::LazyLock};

use tictable::{Moves, Player};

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

/// Checks that the report is short, and holds each of `parts`.
#[track_caller]
fn assert_fails(arguments: &str, parts: &[&str]) -> String {
    let (report, code) = shell(&format!("tictable check {arguments}"));
    assert_eq!(code, 1, "{report}");
    assert!(report.lines().count() <= 40, "{report}");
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
        &[
            "input:\n......OOO\n.....XXOO\nend\n",
            "Got       invalid\n          valid\n",
            "only after others",
        ],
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
        &[
            "run 14 failed on \"9 1 2 3 4 5 6 8 7 9\": wrong answer",
            "  x-won: 20 of",
            "input:\n9\n1\n2\n3\n4\n5\n6\n8\n7\n9\n\n",
            "Got       5",
            "X has won",
        ],
    );
}

#[test]
fn a_pair_counted_twice_is_reported_alike_on_any_number_of_threads() {
    let [one, many] = [1, 9].map(|threads| {
        assert_fails(
            &format!("teams -j {threads} -- {} teams pair-twice", *CONTESTANT),
            &[
                "a pair holds several lines: 20 of 20",
                "Expected  1\n          1\nGot       1\n          3\n",
                "B and T: 7, 8, 9; 3",
            ],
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
    assert!(report.contains(&format!("\nFailed {} of 21147 boards:", 21_147 - right)), "{report}");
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
        ("teams -- bash -c 'yes > tttt.out'", "far too much output"),
        ("replay -- bash -c 'echo 1; exit 1'", "Fault     right answer, but exit code 1"),
        ("replay -- bash -c 'echo 2; exit 1'", "Fault     crash, exit status: 1"),
        ("validate -- bash -c 'tictable validate; exit 1'", "Fault     right answer, but exit"),
        ("validate -- false", "Fault     crash, exit status: 1"),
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
fn both_ends_of_standard_error_are_shown() {
    let report = assert_fails(
        r#"replay -- bash -c 'printf "Exception\n\tat main\n" >&2; seq 50000 >&2'"#,
        &[],
    );
    let lines = ["Exception", "    at main", "1", "2", "3", "…", "49998", "49999", "50000"];
    assert!(report.contains(&format!("Stderr    {}\n\n", lines.join("\n          "))), "{report}");
}

#[test]
fn a_failure_that_comes_only_now_and_then_is_called_so() {
    const REMARK: &str = "this failure did not repeat";
    for problem in ["validate", "replay --quick -j 1"] {
        // It fails on its first two runs, and on none after them.
        let command = problem.split(' ').next().unwrap();
        let solution = format!("echo >> runs; test $(wc -l < runs) -gt 2 && tictable {command}");
        assert_fails(&format!("{problem} -- bash -c '{solution}'"), &[REMARK]);
        assert!(!assert_fails(&format!("{problem} -- false"), &[]).contains(REMARK));
    }
}

#[test]
fn a_failure_is_run_again_with_no_other_run_in_progress() {
    // A run fails only if another holds the lock, and the first holds it until one has failed.
    let solution = "mkdir lock || { touch failed; exit 1; }
        until test -e failed; do sleep 0.01; done; tictable replay; rmdir lock";
    assert_fails(&format!("replay --quick -j 2 -- bash -c '{solution}'"), &["did not repeat"]);
}

#[test]
fn time_spent_stopped_does_not_count() {
    assert_prints(
        "tictable check validate --timeout 3 -- \
             bash -c 'kill -STOP $PPID; sleep 4; kill -CONT $PPID; sleep 0.1; tictable validate'",
        "Passed all 19,683 boards.\n",
    );
}

#[test]
fn a_solution_has_the_limits_of_the_shell_and_may_make_a_large_file() {
    assert_prints(
        "solution='ulimit -a > limits; dd if=/dev/null of=heap bs=1 seek=1000000000'
         tictable check validate -- bash -c \"$solution && tictable validate\"
         diff <(ulimit -a) limits",
        "Passed all 19,683 boards.\n",
    );
}

/// ZGC keeps the heap in a file, which it makes as long as the heap may grow.
#[test]
#[ignore = "needs a JDK"]
fn java_passes_with_the_z_garbage_collector() {
    let script = format!(
        "javac -d . '{}'/tests/it/solutions/Main.java
         tictable check teams --quick -- java -XX:+UseZGC -Xms128m -Xmx256m Main",
        env!("CARGO_MANIFEST_DIR")
    );
    assert_prints(&script, QUICK_PASS);
}

#[test]
fn standard_output_is_a_file() {
    assert_prints(
        "tictable check validate -- bash -c 'test -f /dev/stdout && tictable validate'",
        "Passed all 19,683 boards.\n",
    );
}

#[test]
fn an_interrupt_reports_the_cases_so_far() {
    // The solution interrupts the check on its second case.
    for (first_answer, report) in [
        (1, "Passed the first 1 of 16,168 games. That is no proof"),
        (2, "Failed 1 of the first 1 of 16,168 games:\n  x-to-move: 1 of 1\n"),
    ] {
        let (printed, _) = shell(&format!(
            "tictable check replay -j 1 -- bash -c 'read moves
                 if ((moves == 0)); then echo {first_answer}; else kill -INT $PPID; sleep 9; fi'
             echo $?"
        ));
        assert!(printed.contains(report) && printed.ends_with("\n130\n"), "{printed}");
    }
}

#[test]
fn standard_error_of_a_passing_run_is_not_shown() {
    assert_prints(
        "tictable check validate -- bash -c 'seq 500000 >&2; tictable validate'",
        "Passed all 19,683 boards.\n",
    );
}

/// A folder with USACO's two files in it, and a listing of all that is around it.
const HOME: &str = "mkdir -p tmp home/work; export TMPDIR=$PWD/tmp; cd home/work
    echo mine | tee tttt.in > tttt.out
    list() { find .. $TMPDIR; cat tttt.in tttt.out; }";
const QUICK_PASS: &str =
    "Passed the first 300 of 21,147 boards. That is no proof: the rest were not tried.\n";

#[test]
fn runs_get_usaco_files_of_their_own_and_relative_paths_still_work() {
    for command in [
        "../a.out usaco",
        "./b.out usaco",
        "../../home/work/b.out usaco",
        "bash -c 'cat > tttt.in; ../a.out usaco > log; cat tttt.out'",
        "bash -c 'touch tttt.out; ./b.out teams'",
    ] {
        let script = format!(
            "{HOME}; ln -s {0} ../a.out; ln -s {0} b.out; before=$(list)
             tictable check teams --quick -j 4 -- {command}; diff <(list) - <<< $before",
            *CONTESTANT
        );
        assert_prints(&script, QUICK_PASS);
    }
}

#[test]
fn a_scratch_file_that_exists_is_neither_shared_nor_changed() {
    for name in ["scratch", "link"] {
        let script = format!(
            "echo mine > scratch; ln -s scratch link
             tictable check teams --quick -j 4 -- bash -c 'cat > {name}; tictable teams {name}'
             cat scratch"
        );
        assert_prints(&script, &format!("{QUICK_PASS}mine\n"));
    }
}

#[test]
fn a_script_finds_its_input_beside_itself() {
    let script = r#"echo 'tictable teams "$(dirname "$(realpath "$0")")/tttt.in"' > solve
        chmod +x solve; touch -t 200001010000 solve; touch -t 200101010000 newer
        tictable check teams --quick -j 4 -- bash -c 'test solve -ot newer && ./solve'"#;
    assert_prints(script, QUICK_PASS);
}

#[test]
fn a_large_file_is_linked() {
    assert_prints(
        "dd if=/dev/null of=large bs=1 seek=40000000 2> small
         tictable check teams --quick -- bash -c 'test -L large -a ! -L small && tictable teams'",
        QUICK_PASS,
    );
}

#[test]
fn other_users_cannot_enter_the_temporary_folder() {
    let script = format!(
        "{HOME}; umask 022
         tictable check teams -j 1 -- bash -c 'ls -ld $TMPDIR/* > $TMPDIR/../mode' &> $TMPDIR/../log
         head -c 10 ../../mode"
    );
    assert_prints(&script, "drwx------");
}

#[test]
fn the_answer_of_an_earlier_run_is_not_taken_again() {
    assert_fails(
        "teams -j 1 -- bash -c 'grep -q OOO tttt.in && echo 1 0 > tttt.out; true'",
        &["run 2 failed", "Fault     missing answer"],
    );
}

#[test]
fn an_interrupt_leaves_no_file_behind() {
    let script = format!(
        "{HOME}; before=$(list)
         tictable check teams -- bash -c 'echo 0 | tee log > tttt.out; kill -INT $PPID; sleep 9'
         diff <(list) - <<< $before"
    );
    assert_prints(&script, "Stopped before any run was finished.\n");
}

#[test]
#[ignore = "needs g++, python3, a JDK and node"]
fn solutions_in_four_languages_pass_unchanged() {
    let script = format!(
        "{HOME}; cp '{}'/tests/it/solutions/* .
         g++ -O2 teams.cpp -o ../a.out; javac Main.java; before=$(list)
         tictable check teams --quick -j 4 -- ../a.out
         tictable check teams --quick -j 4 -- python3 teams.py
         tictable check teams --quick -j 4 -- java Main
         tictable check replay --quick -j 4 -- node replay.js
         tictable check validate -j 4 -- node validate.js
         diff <(list) - <<< $before",
        env!("CARGO_MANIFEST_DIR")
    );
    let games = QUICK_PASS.replace("21,147 boards", "16,168 games");
    assert_prints(&script, &(QUICK_PASS.repeat(3) + &games + "Passed all 19,683 boards.\n"));
}

#[test]
fn a_quick_check_finds_bugs_of_twenty_kinds() {
    let in_replay = [
        "needs-a-move",
        "full-is-draw",
        "one-line-only",
        "blank-line-hides-win",
        "no-win-before-six",
        "early-draw",
        "diagonal-from-centre",
        "no-anti-diagonal",
        "rows-wrap",
        "extra-diagonal",
    ];
    let in_teams = [
        "mistyped-column",
        "pair-twice",
        "cow-twice",
        "ordered-pair",
        "no-split-pair",
        "no-z",
        "a-is-nobody",
        "pair-by-sum",
        "winner-cannot-pair",
        "two-cows-at-most",
    ];
    for (problem, bugs) in [("replay", in_replay), ("teams", in_teams)] {
        for bug in bugs {
            assert_fails(&format!("{problem} --quick -- {} {problem} {bug}", *CONTESTANT), &[]);
        }
    }
}

#[test]
fn a_quick_check_has_every_way_for_a_game_to_end() {
    let solution = "tee -a games | tictable replay";
    let (printed, _) = shell(&format!(
        "tictable check replay --quick --all -j 1 -- bash -c '{solution}'
         tictable grade games --columns moves --no-header"
    ));
    let (report, games) = printed.split_once('\n').unwrap();
    assert!(report.starts_with("Passed the first 300 of 549,946 games."), "{report}");
    let games = HashSet::<Moves>::from_iter(games.lines().filter_map(|game| game.parse().ok()));

    let ending = |game: Moves| {
        let (board, status) = tictable::replay(&game).unwrap();
        let lines =
            [Player::X, Player::O].map(|player| Vec::from_iter(board.cells(player).lines()));
        (status, game.len(), lines, game.last().copied())
    };
    let sampled = HashSet::<_>::from_iter(games.into_iter().map(ending));
    assert!(tictable::games().all(|game| sampled.contains(&ending(game))));
}

#[test]
fn every_game_is_run_and_after_the_sample_the_shortest_go_first() {
    let (printed, _) = shell(
        "tictable check replay --keep-going -j 1 -- tee -a games &> report
         tictable grade games --columns moves --no-header",
    );
    // Reruns add the same game again.
    let mut seen = HashSet::new();
    let games = Vec::from_iter(printed.lines().filter(|&game| seen.insert(game)));
    assert_eq!(games.len(), 16_168);
    assert!(games[300..].is_sorted_by_key(|game| (game.len(), *game)));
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
            format!("P='{PARENT}'; tictable check {arguments} &> out; echo $?; {SURVIVORS}");
        assert_prints(&script, "1\n");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn nothing_outlives_a_signal() {
    for (signal, code) in [("INT", "130\n"), ("TERM", "143\n")] {
        let script = format!(
            "exec 2>/dev/null
             tictable check replay --timeout 1000 -- bash -c '{PARENT}; kill -{signal} $PPID; wait' > out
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
fn a_source_file_is_told_how_to_compile_or_run_it() {
    for (program, advice) in [
        ("a.cpp", "compile it with `g++ -O2 a.cpp`, then give `./a.out`"),
        ("./Main.java", "compile it with `javac -d . ./Main.java`, then give `java Main`"),
        ("./a.py", "to run it, give `python3 ./a.py`"),
        ("a.js", "to run it, give `node a.js`"),
        ("./a.ml", "if it is a source file, compile it or put its interpreter before it"),
    ] {
        let (printed, code) = shell(&format!("touch {program}; tictable check teams -- {program}"));
        assert!(printed.ends_with(&format!("; {advice}\n")) && code == 2, "{printed}");
    }
}

#[test]
fn a_failure_exits_with_1_even_if_nobody_reads_the_report() {
    assert_prints("tictable check teams -- true 2> note | true; echo ${PIPESTATUS[0]}", "1\n");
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
