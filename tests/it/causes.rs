//! Each cause of an error, and each limit.

use std::io::{self, Read};

use tictable::{
    Numbering,
    batch::{Batch, BoardFormat, ParseSymbolsError, Symbols, Vectors},
};

use crate::harness::{batch, run, scalar, tuned};

const MIB: usize = 1024 * 1024;

fn error(command: &str, input: &str) -> String {
    scalar(command, input.replace('~', "\n").as_bytes()).error.unwrap_or_default()
}

/// A new cause fails this test until some input here has it.
#[test]
fn every_cause_is_reported_for_some_input() {
    let deep = format!("{{\"board\": {}", "[".repeat(300));
    let (long, wide) = ("X".repeat(10 * MIB), format!("X........{}", ",7".repeat(100_000)));
    let mut errors = Vec::from_iter(
        [
            ("validate", "PK\x03\x04"),
            ("validate", &long),
            ("validate", &"% a comment~".repeat(MIB)),
            ("validate", &wide),
            ("validate", "X........~\0"),
            ("validate", "X........~X\rO"),
            ("validate", "1,2"),
            ("teams", "1,2"),
            ("validate", "@relation r"),
            ("replay --lines", "1,2,3,4,5,6,7,8,9"),
            ("validate", "2~X........"),
            ("validate", "end~X........~"),
            ("validate", "X........~end~X........"),
            ("probe --keep=b", "a,board"),
            ("validate --column=b", "a,board"),
            ("validate", "board,board"),
            ("probe --keep=board..a", "a,board"),
            ("replay --column=1..2", "a,1,2,moves"),
            ("validate", "X........,O........"),
            ("replay", "moves~5"),
            ("validate --column=a,board", "a,board"),
            ("probe --move=a,board", "a,board"),
            ("probe --turn=a,board", "a,board"),
            ("probe --keep=all", "X..~...~..."),
            ("probe --keep=a,1", "a,board"),
            ("validate", "board~\"X"),
            ("validate", "a,board~\"a\"b,X........"),
            ("validate", "a,board~1"),
            ("validate", "X..~...~~..."),
            ("validate", "X..~..."),
            ("validate", "{board}"),
            ("validate", "[{"),
            ("validate", &deep),
            ("validate", "{}"),
            ("grade --keep=a", "{\"moves\": []}"),
            ("replay", "{\"moves\": [], \"moves\": []}"),
            ("grade --keep=all", "{\"moves\": []}~{\"moves\": [], \"a\": 1}"),
            ("validate", "{\"board\": {}}"),
            ("replay", "{\"moves\": [{}]}"),
            ("validate", "X......."),
            ("validate", "X.......?"),
            ("validate --cells=1,2,0", "board~100000003"),
            ("validate --cells=X,O,number", "board~X33456789"),
            ("teams", "AAAAAAAA1"),
            ("validate", "board~X./..../..."),
            ("validate", "X........~X--------"),
            ("replay", "a"),
            ("replay", "3~5 1"),
            ("replay", "2~5~1~2~5 1"),
            ("replay", "2~5"),
            ("replay --lines", "NaN"),
            ("replay --lines", "5 a"),
            ("replay --lines", "1-1"),
            ("replay --lines", "0"),
            ("replay --lines", "5,,1"),
            ("replay --lines --pairs", "1"),
            ("replay --lines", "5,1;9"),
            ("replay --lines", "[5"),
            ("probe --move=2", "X........,"),
            ("probe --move=2", "X........,2 2"),
            ("probe --turn=2", "X........,a"),
        ]
        .map(|(command, input)| error(command, input)),
    );
    errors.extend(scalar("probe --keep=2 --format=jsonl", b"X........,\xe9").error);
    let mut two_files = batch("probe --keep=all");
    errors.extend(
        ["a,board", "b,board"].iter().filter_map(|file| run(&mut two_files, file.as_bytes()).error),
    );
    for scores in ["0 a", "1", "\"{\"\"a\"\": 1}\""] {
        let mut batch =
            Batch::scores(BoardFormat::default(), "2".parse().unwrap(), Numbering::default());
        errors.extend(run(&mut batch, format!("X........,{scores}").as_bytes()).error);
    }
    let mut weights =
        Batch::weights(BoardFormat::default(), "2".parse().unwrap(), Numbering::default());
    errors.extend(run(&mut weights, &b"X........,-1"[..]).error);
    for scores in ["a,b", "a..c"] {
        let [cell, scores] = ["m", scores].map(|selector| selector.parse().unwrap());
        let mut batch =
            Batch::move_scores(BoardFormat::default(), cell, scores, Numbering::default());
        errors.extend(run(&mut batch, &b"board,m,a,b,c"[..]).error);
    }

    let (_, causes) =
        include_str!("../../src/batch/vocabulary/fault.rs").split_once("enum Cause").unwrap();
    let templates =
        causes.split("#[error(\"").skip(1).map(|rest| rest.split_once("\")]").unwrap().0);
    assert!(templates.clone().count() > 50);
    for template in templates {
        let template = template.replace("\\\"", "\"");
        assert!(errors.iter().any(|error| fills_in(error, &template)), "{template}");
    }
}

/// Whether `error` is `template` with its placeholders filled in, after the number of a line.
///
/// A template needs words of its own. One that is only `{0}` would fit any error.
fn fills_in(error: &str, template: &str) -> bool {
    let fixed_parts = Vec::from_iter(template.split(['{', '}']).step_by(2));
    assert!(fixed_parts.concat().len() > 8, "{template} has too few words of its own to be tested");
    let message = error.split_once(": ").map_or("", |(_, message)| message);
    let Some(mut rest) = message.strip_prefix(fixed_parts[0]) else { return false };
    for part in &fixed_parts[1..] {
        let Some((_, after)) = rest.split_once(part) else { return false };
        rest = after;
    }
    true
}

#[test]
fn the_limits_of_the_top_are_exact() {
    // Comments, and then a board whose line ends with the last of `len` bytes.
    let top = |len: usize| {
        let lines = format!("%{}\n", "-".repeat(1022)).repeat(len / 1024 - 1);
        let last_comment = "-".repeat(len - lines.len() - "%\nX........\n".len());
        format!("{lines}%{last_comment}\nX........\nX........\n")
    };
    for cuts in [&[][..], &[4096], &[1_000_003]] {
        let run = |len| tuned("validate", top(len).as_bytes(), Vectors::OFF, 1, cuts);
        assert_eq!(run(9 * MIB).output, "invalid\ninvalid\n");
        assert!(run(9 * MIB + 1).error.unwrap().contains("first 9 MiB"));
    }

    let bad_rows = |rows: usize| "1,timeout~".repeat(rows) + "2,X........";
    assert_eq!(error("validate --keep-going", &bad_rows(999)), "");
    assert!(error("validate --keep-going", &bad_rows(1000)).contains("no board"));

    let symbols = |len: usize| format!("{},O,.", "X".repeat(len)).parse::<Symbols>().err();
    assert_eq!((symbols(32), symbols(33)), (None, Some(ParseSymbolsError::TooLong)));
}

#[test]
fn only_stop_at_end_returns_without_reading_past_it() {
    struct Blocked;
    impl Read for Blocked {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("nobody is typing"))
        }
    }
    for (typed, output) in [("XXXOO....\nend\n", "valid\n"), ("end\n", "")] {
        for stops in [true, false] {
            let run = run(batch("validate").stop_at_end(stops), typed.as_bytes().chain(Blocked));
            assert_eq!((&run.output[..], run.error.is_none()), (output, stops), "{typed}");
        }
    }
}
