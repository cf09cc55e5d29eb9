//! The commands, as a user runs them.

use std::{
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Command, Stdio},
};

use crate::process::{BINARY, assert_prints, shell_in, spawn};

#[test]
fn the_committed_tables_match_the_build() {
    let script = "tictable table | cmp - positions.csv && tictable table --each-move | cmp - moves.csv && tictable stats | cmp - totals.txt \
                  && tictable stats --format jsonl | cmp - totals.jsonl";
    let tables = Path::new(env!("CARGO_MANIFEST_DIR")).join("tables");
    assert_eq!(shell_in(&tables, script), (String::new(), 0), "see tables/README.md");
}

#[test]
fn files_are_read_in_order_under_one_header() {
    assert_prints(
        "echo X........ > a; printf 'O,.,.\\n.,.,.\\n.,.,.' > b
         echo ........X | tictable probe --columns code a - b",
        "code\n6561\n1\n13122\n",
    );
    assert_prints(
        "printf 'XXX\\nOO.\\n' > a; echo ... > b; tictable validate a b; echo $?",
        "tictable: a:2: the board is cut off after 2 of its 3 rows: \"OO.\"\n1\n",
    );
}

#[test]
fn the_table_is_filtered_and_reads_back_in() {
    assert_prints(
        "for filter in '' --all --canonical '--status draw,o-won' '--status unreachable'; do
             tictable table --no-header $filter | grep -c .
         done
         tictable table --all > all; tictable probe all 2>/dev/null | cmp - all",
        "5478\n19683\n765\n332\n14205\n",
    );
}

#[test]
fn generated_input_is_repeatable_and_readable() {
    assert_prints(
        "tictable generate boards --all | tictable validate | grep -cx valid
         tictable generate games --all | tictable replay | grep -cx 5
         tictable generate games --count 500 --lines --zero-based |
             tictable replay --lines --zero-based | sort -u | xargs
         tictable generate teams --count 500 | tictable teams | grep -c .
         for seed in 1 1 2; do tictable generate boards --count 50 --seed $seed | cksum; done |
             uniq | grep -c .",
        "958\n46080\n1 2 3 4 5\n1000\n2\n",
    );
}

/// The sums are those of version 0.1.0. An update of `fastrand` could change them.
#[test]
fn a_seed_gives_the_same_records_in_every_release() {
    assert_prints(
        "for kind in boards games 'games --lines --zero-based' teams; do
             tictable generate $kind --count 1000 --seed 7 | cksum
         done",
        "2554259799 10000\n614370252 13728\n1839403358 7008\n1378579046 12000\n",
    );
}

#[test]
fn colour_is_only_for_those_who_want_it() {
    assert_prints(
        "escapes() { env $1 tictable show XXXOO.... | grep -q $'\\e' && echo yes || echo no; }
         escapes; escapes CLICOLOR_FORCE=1; escapes 'CLICOLOR_FORCE=1 NO_COLOR=1'",
        "no\nyes\nno\n",
    );
}

#[test]
fn bad_usage_exits_with_2() {
    for arguments in [
        "",
        "validate -j 0",
        "validate --cells x,X,.",
        "validate --cells X,O",
        "teams --engine phf",
        "probe --columns board,nope",
        "grade --columns board",
        "grade --columns status,status",
        "grade --keep id,id",
        "probe --columns move_grade",
        "probe --zero-based",
        "table --each-move --all",
        "validate --column 0",
        "validate --cells 1,1.0,0",
        "validate --first z",
        "show --moves 50",
        "show XXXOO.... --pairs",
        "show XO",
        "generate boards",
        "generate teams --all --seed 1",
        "show --teams COW",
        "show --teams COWXXOAB1",
        "check teams",
        "check teams --all -- true",
        "check teams --timeout 0 -- true",
        "generate boards --all --lines",
    ] {
        assert_prints(&format!("tictable {arguments} 2>/dev/null; echo $?"), "2\n");
    }
}

#[test]
fn usage_errors_escape_control_characters() {
    for arguments in ["$A", "show $A", "validate --$A", "validate -j $A", "table --status draw,$A"]
    {
        let script = format!("A=$'\\e[2J\\r'; CLICOLOR_FORCE=1 tictable {arguments}");
        let (message, code) = shell_in(Path::new("."), &script);
        assert!(message.contains(r"\u{1b}[2J\r") && !message.contains("\x1b[2J"), "{message:?}");
        assert_eq!(code, 2);
    }
}

#[test]
fn each_record_is_answered_before_the_next_is_sent() {
    for (command, record, answer) in [
        ("validate", "XXXOO....\n", "valid"),
        ("validate", "XXX\nOO.\n...\n", "valid"),
        ("replay", "3\n5\n1\n9\n", "2"),
    ] {
        let mut tool = Command::new(BINARY);
        tool.args([command, "-j3"]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let (mut child, _watchdog) = spawn(&mut tool);
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for _ in 0..20 {
            child.stdin.as_ref().unwrap().write_all(record.as_bytes()).unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), answer);
        }
        assert!(child.wait().unwrap().success());
    }
}
