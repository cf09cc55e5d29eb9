//! What an audit says: the grounds of a verdict, its hints, and its refusals.

use crate::process::{assert_prints, shell_in};

/// Checks that each script prints its words and ends with `code`. `~` is a line end, and `AUDIT`
/// pipes into the command.
fn check(code: i32, cases: &[(&str, &str)]) {
    for (script, words) in cases {
        let script = script.replace('~', "\n").replace("AUDIT", "| tictable audit");
        let (printed, found) = shell_in(tempfile::tempdir().unwrap().path(), &script);
        assert!(printed.contains(words) && found == code, "{script}\n{found}: {printed}");
    }
}

#[test]
fn a_table_that_cannot_be_read_is_refused_with_the_way_out() {
    check(
        1,
        &[
            (
                r#"echo '{".........": [1,2,3,4,5,6,7,8]}' AUDIT --scores value"#,
                "9 scores, found 8",
            ),
            (
                r#"echo '{".........": [1,2,3,4,5,6,7,8,NaN]}' AUDIT --scores value"#,
                "no score for 9; say",
            ),
            (r#"echo '{".........": {"1": "high"}}' AUDIT --scores value"#, "not a number"),
            (r#"echo '{".........": {"0": 1}}' AUDIT --scores value"#, "--zero-based"),
            (r#"echo '{".........": {"1": 0.' AUDIT --scores value"#, "JSON"),
            (r#"echo '{".........": {"(2, 2)": 1}}' AUDIT --scores value"#, "--pairs"),
            (r#"echo '{".........": {"1": 1, "1": 0}}' AUDIT --scores value"#, "twice"),
            (r#"echo '{".........": {"1": -1}}' AUDIT --weights value"#, "use --scores"),
            (
                r#"echo '{".........": [0,0,0,0,1,0,0,0,0]}' AUDIT --move value --zero-based"#,
                "with --scores",
            ),
            (r#"echo '{"X........": 0.5}' AUDIT --scores value"#, "after a move, audit a Python"),
            (r#"echo '{"X........5": 0.5}' AUDIT --scores value"#, "a move, audit a Python"),
            (
                r#"echo '{"((1, 0, 0, 0, 0, 0, 0, 0, 0), 4)": 0.5}' AUDIT --scores value --cells=1,-1,0"#,
                "a move, audit a Python",
            ),
            (
                "echo 'board,m,q~X........,5,1~X........,5,2' AUDIT --move m --scores q",
                "X........, cell 5 has both",
            ),
            ("echo 'board,m,q~X........,5,\"0,5\"' AUDIT --move m --scores q", "not a number"),
            ("echo 'board,m,q~X........,5 9,1' AUDIT --move m --scores q", "two numbers"),
            (
                "echo 'board,m~....O....,1' AUDIT --move m",
                "--turn COLUMN, and audit both sides; if one mark begins them all, name it with --first",
            ),
            (r#"echo '{"....O....": {"1": 0}}' AUDIT --weights value"#, "only a game that O began"),
            (r#"echo '{"X........": 0}' AUDIT --move value --keep-going"#, "left out: 1."),
        ],
    );
}

#[test]
fn a_report_says_what_its_verdict_rests_on() {
    check(
        0,
        &[
            (
                "tictable table AUDIT --move best",
                "X never loses.\n  It moves first. As read, it plays cells as often",
            ),
            (
                "tictable table -o a; tictable audit a a --move safe",
                "The rows of 2 files were pooled.",
            ),
            ("tictable table | sed 2d AUDIT --move best", "\n  It gives no move in 1 of"),
            (
                "tictable table --status x-to-move,o-to-move --columns board,status,best | sed s/-to-move// AUDIT --move best --turn status --side x",
                "also has games in which it moves second, and this verdict leaves those out",
            ),
            (
                "tictable table -o a; tictable audit --side x -- sh -c 'sleep 0.6; awk -F \"[, ]\" \"NR == FNR { best[\\$1] = \\$9; next } { print best[\\$1] }\" a -'",
                "Time cut the samples short",
            ),
            ("tictable table --canonical AUDIT --move best --symmetric", "O never loses."),
            (
                "tictable table --each-move AUDIT --move move --scores move_distance --mistakes | tail -n 1",
                "; better: ",
            ),
        ],
    );
    check(
        1,
        &[
            ("tictable table --each-move AUDIT --move move", "name it with --scores or --weights"),
            ("tictable table --canonical AUDIT --move best", "use --symmetric"),
            ("tictable audit --move m < /dev/null", "never lose.\nNo row was read."),
            (
                r#"echo '{"XXXOO....": [NaN], "XXXXX....": 0}' AUDIT --scores value"#,
                "1 have a finished board and 1 an unreachable one",
            ),
            (
                r#"echo '{".........": {"5": 1}}' AUDIT --scores value --unscored 0 --ties first"#,
                "by the lowest cell. A cell with no score has 0.",
            ),
            (r#"echo '{".........": 5}' AUDIT --move value --turn x"#, "the side that began"),
            (
                r#"echo '{"X........": 5}' AUDIT --move value --first o"#,
                "that X began, which this audit leaves out",
            ),
            (r#"echo '{"XX.......": 5}' AUDIT --move value"#, "check --first"),
            ("echo 'board,m~X........,1' AUDIT --move m", "O plays 1, which is full"),
            (
                "echo 'board,m~X........,1~X........,5' AUDIT --move m",
                "one of its 2 answers there, with a chance of 50.00%",
            ),
            ("tictable table --status x-to-move AUDIT --move best", "use --side x"),
            ("tictable table | grep -v '^X\\.\\{8\\}' AUDIT --move best", "rests on those"),
            ("tictable audit -- sed 's/.*/None/'", "X can lose before any move is made."),
            ("tictable audit --side o -- sed 's/.*//'", "O gives no move."),
            ("tictable audit --samples 3 -- sed 's/.*/5/'", "was asked 3 times in each position"),
            ("tictable audit -- sed 's/.*/(2, 2)/'", "X has a fault."),
            (
                "tictable audit -- sh -c 'sed s/.*/5/; exit 1'",
                "did not exit with 0 at the end of its input",
            ),
            ("tictable audit -- sed 's/.*/5/; q'", "must read to the end of its input"),
        ],
    );
}

#[test]
fn options_of_one_kind_of_player_are_refused_for_another() {
    check(
        2,
        &[
            ("tictable audit", "program after `--`"),
            ("tictable audit --move m --ties first", "--scores"),
            ("tictable audit --weights p --unscored 0", "cannot be used"),
            ("tictable audit --weights p --scores q", "cannot be used"),
            ("tictable audit --scores q --unscored nan", "expected a number"),
            ("tictable audit --move m --samples 2", "cannot be used"),
            ("tictable audit --move m -- cat", "cannot be used"),
            ("tictable audit --symmetric -- cat", "cannot be used"),
            ("tictable audit --samples 0 -- cat", "invalid value"),
            ("tictable audit -- ./absent", "cannot start"),
        ],
    );
}

#[test]
fn the_text_names_marks_and_cells_as_the_player_does_and_its_command_works() {
    assert_prints(
        "printf 'board,m\\nO........,0-1\\n' > player
         tictable audit player --move m --first o --side x --zero-based --pairs > report
         grep -o -e '^X can.*' -e 'on the board.*' -e 'X plays.*' -e 'Better.*' report
         eval \"$(grep -o 'tictable.*' report)\" > /dev/null && echo reviewed
         tictable audit player --move m --first o --side x --zero-based --pairs --mistakes --format jsonl | grep -o '\"mistake_list.*'",
        "X can lose in 5 moves.\non the board O........:\n\
         X plays (0, 1), which turns a draw into a loss.\nBetter: (1, 1).\nreviewed\n\
         \"mistake_list\":[{\"board\":\"O........\",\"game\":[1],\"move\":2,\"better\":[5]}]}\n",
    );
    assert_prints(
        "tictable audit --first o --side x --format jsonl -- awk '{ print $2 == \"X\" ? $1 : 5 }' | grep -o '\"board[^,]*'",
        "\"board\":\"O........\"\n",
    );
}
