//! Single inputs, and exactly what comes of them. `~` is a line end.

use tictable::batch::{Error, Vectors};

use crate::harness::{Run, batch, scalar, tuned};

pub fn run(command: &str, input: &str) -> Run {
    let input = input.replace('~', "\n");
    let mut run = scalar(command, input.as_bytes());
    assert_eq!(tuned(command, input.as_bytes(), Vectors::default(), 2, &[1]), run, "{input}");
    run.output = run.output.replace('\n', "~");
    run
}

#[test]
fn accepted() {
    for (command, input, output) in [
        (
            "validate",
            "XXXOO.XXX~XOXOXOXOX~OXOXOXOXO~XXOOOXXOX~XO.OX...X~.XXX.XOOO~X.OO..X..~OOXXXOOXO~end~",
            "invalid~valid~invalid~valid~valid~invalid~invalid~invalid~",
        ),
        ("validate", "XXXOOXOOX~X........", "valid~invalid~"),
        ("validate", "", ""),
        ("validate", "~ ~,,,~", ""),
        ("validate", "end", ""),
        ("validate", "0~END~~", ""),
        ("validate", ",0,1,2,3,4,5,6,7,8~0,x,x,x,o,o,b,b,b,b~", "valid~"),
        ("validate", "canonical,Board~X........,XXXOO....~", "valid~"),
        ("validate", "'x','x','x','o','o','b','b','b','b'~", "valid~"),
        ("validate", "id,x,o,board~1,ann,joe,XXXOO....", "valid~"),
        ("validate", "board,X,O~XXXOO....,3,2", "valid~"),
        ("validate", "@bob,XXXOO....,x won~", "valid~"),
        ("validate", "board~_________~", "invalid~"),
        ("validate", "XXX~OO-~---~---~OO-~XXX", "valid~valid~"),
        ("validate --cells=1,2,0", "0,1,2,3,4,5,6,7,8~1,1,1,2,2,0,0,0,0", "valid~"),
        ("validate --cells=X,O,", "id,a,b,c,d,e,f,g,h,i~first,,,,,,,,,", "invalid~"),
        ("validate --cells=1,2,0", "0,1,2,3,4,5,6,7,8,label~1,1,1,2,2,0,0,0,0,won", "valid~"),
        ("validate --cells=#,O,.", "# # # O O . . . .", "valid~"),
        ("validate --column=2", "X........,XXXOO....~", "valid~"),
        ("validate --cells=X,0,.", "XXX~00.~...~", "valid~"),
        ("validate --cells=X,O,", "XXXOO    ~         ~", "valid~invalid~"),
        ("validate --cells=X,O,", " X | X | X ~ O | O |   ~   |   |   ~", "valid~"),
        ("validate --cells=X,O,", "1,X,X,X,O,O,,,,~,,,,,,,,,~", "valid~invalid~"),
        ("validate --skip=2", "2027-01-02~XXXXXXXXX~XXXOO....", "valid~"),
        ("validate --skip=9", "XXXOO....", ""),
        ("validate", "id,board~", ""),
        ("validate", "[ ]", ""),
        ("validate", "XOXOXOXOX~XXXOO----~---------", "valid~valid~invalid~"),
        ("validate", "x,o,b,state~x,o,b,XXXOO....~x,o,b,X........", "valid~invalid~"),
        ("validate", "\"a~b\",XXXOO....~c,X........~", "valid~invalid~"),
        ("validate", "id,board~1,XXXOO....~\u{feff}id,board~2,X........", "valid~invalid~"),
        ("validate", "XXXOO....,5\" disk\rX........,\"a\rb\"\r", "valid~invalid~"),
        ("validate", "XXX\r\r~OO.\r\r~...\r\r~", "valid~"),
        ("validate", "X O X~-----~O X O~-----~X O X", "valid~"),
        ("validate", "{\"state\": \"XXXOO....\", \"n\": NaN}", "valid~"),
        ("validate --column=b..d", "a,b,c,d~XXX,XXX,OO.,...", "valid~"),
        (
            "validate --cells=1,2,0",
            "{\"p0\":1,\"p1\":1,\"p2\":1,\"p3\":2,\"p4\":2,\"p5\":0,\"p6\":0,\"p7\":0,\"p8\":0}",
            "valid~",
        ),
        ("replay --lines", "519~~\"\"~5 1 ?", "2~1~1~"),
        ("replay", "id,moves~1,\"5,2,9\"~2,~,~", "2~1~"),
        ("replay", "id,moves~1,519.0~2,5.0", "2~2~"),
        ("replay --column=2", "ann,~bob,519", "1~2~"),
        ("replay", "id,moves~1,\"5,1,#DIV/0!\"", "1~"),
        ("replay", "name moves~ann 519~bob 51", "2~1~"),
        ("replay --column=2", "ann,519~bob,51", "2~1~"),
        ("replay --pairs", "2~2 2~1 1~1~(3, 3)", "1~2~"),
        ("grade", "m1,m2,by~5,,a~m1,m2,by~", "5,o-to-move,0,0,,~"),
        ("replay --zero-based --input-header=yes", "0,1,2,3,4~4,0,8,2,1~0,1,2,3,4", "2~2~"),
        ("teams --input-header=yes", "COWXXOABC~COWXXOABC", "0~2~"),
        ("teams", "COW~XXO~ABC~AAA~AAA~AAA~ABA~BAB~ABA~", "0~2~1~0~1~1~"),
        ("teams", "end~bbb~end~", "1~3~"),
        ("replay", "0~3~5~1~9~9~1~2~4~3~6~5~8~9~7~", "1~2~3~"),
        ("replay", "0~1~5~3~5 1 9~", "1~2~2~"),
        ("replay --lines", "moves~519~5 1 9~5,1,9~[5, 1, 9]~[]~~~", "2~2~2~2~1~"),
        ("grade --lines", "12~55~", "12,x-to-move,0,1,2,~55,illegal,0,0,,2~"),
    ] {
        let run = run(command, input);
        assert_eq!((run.error, run.output.as_str()), (None, output), "{command}: {input}");
    }
}

#[test]
fn refused() {
    for (command, input, line, words) in [
        ("validate", "XO.OX..X~XOXOXOXOX", 1, "expected 9 cells, found 8: \"XO.OX..X\""),
        ("validate", "XO.OX..X,won~XOXOXOXOX,won", 1, "found 8"),
        ("validate", "XO./OX./.X~XOX/OXO/XOX", 1, "found 2"),
        ("validate", "1,x,?,b,o,x,b,b,b,x,won", 1, "no board can be read"),
        ("validate", "XOXOXOXOX~XO.\x1bX...X", 2, "\"XO.\\u{1b}X...X\""),
        ("validate", "X0X~.0.~.X.", 1, "--cells"),
        ("validate", "-1,-1,-1,1,1,0,0,0,0,7", 1, "--cells"),
        ("validate", "120210001~end", 1, "--cells"),
        ("validate", "X,,,,,,,,~X,O,X,O,X,O,X,O,X", 1, "--cells"),
        ("validate", "    X    ~XOXOXOXOX", 1, "--cells"),
        ("validate", "x,x,x,o,o,b,b,b,b,x", 1, "--column"),
        ("validate --cells=X,O,", "X,,,X,XzO,,O,,~X,X,X,O,O,,,,", 1, "none of the symbols"),
        ("validate --cells=X,O,", ",,,1,,,,~X,X,X,O,O,,,,", 1, ",,,1,,,,"),
        ("validate", "board,next~,XXXOO....", 2, "found 0"),
        ("validate", "XO.OX...X#c~XXXOO....", 1, "found 11"),
        ("validate", "just~words~", 1, "no board"),
        ("validate", "X\0O\0X\0O\0X\0O\0X\0O\0X\0~\0", 1, "UTF-16"),
        ("validate", "XXXOO....~end~~XXXOO....", 4, "after `end`"),
        ("validate", "end~XXXOO....", 2, "after `end`"),
        ("validate", "XXX~OO.~~...", 3, "blank line inside"),
        ("validate", "XXX~OO.~end", 3, "2 of its 3 rows"),
        ("validate", "XO**X***X~XXXOO....", 1, "--skip 1"),
        ("validate", "ann,XO??,won~bob,XXXOO....,won", 1, "cell 3"),
        ("validate", "board~unknown~XXXOO....", 2, "cell 1"),
        ("validate", "board~1~XXXOO....", 2, "cell 1"),
        ("validate", "% Boards~3~XXXOO....", 2, "the count says 3, but the file holds 1"),
        ("validate", "XXX~OO.~...~---~XXX~OO.", 4, "divider"),
        ("validate", "XOXOXOXOX~XXXOO----~XXXOO....", 3, "both as - and"),
        ("validate", "z,x,x,o,o,b,b,b,b,x", 1, "--column"),
        ("validate", "before,after~,XXXOO....", 1, "--column NAME"),
        ("validate --column=state", "id,board~1,XXXOO....", 1, "\"id\", \"board\""),
        ("validate --column=1..2", "1,XXXOO....", 1, "1, 3 or 9 columns"),
        ("validate", "board,board~XXXOO....,X........", 1, "more than one column"),
        ("validate", "XXXOO....,a~XXXOO....,\"b~XXXOO....,c", 2, "quote does not close"),
        ("validate", "XXXOO....,a~XXXOO....,\"b~XXXOO....,\"c\"", 2, "follows a closing quote"),
        ("validate", "XXXOO....,a~XXXOO....,b\rXXXOO....", 2, "kind of line end"),
        ("validate", "XXXOO....~XO/.OX./..X", 2, "three rows of three"),
        ("validate --cells=1,2,0", "1.0 1.0 1.0 -1.0 -1.0 0.0 0.0 0.0 0.0", 1, "no board"),
        ("validate", "{\"board\": \"XXXOO....\"}~{\"board\": \"XXX", 2, "cut off"),
        ("validate", "{\"board\": \"XXXOO....\", \"board\": 1}", 1, "twice"),
        ("validate", "{~\"board\": \"XXXOO....\"~}", 1, "one line"),
        ("validate", "[{\"board\": \"XXXOO....\"}~", 1, "cut off"),
        ("validate", "[{\"board\": \"XXXOO....\"},~]", 2, "bad JSON"),
        ("validate", "[{\"board\": \"XXXOO....\"}]~[]", 2, "follows the closing"),
        ("replay", "{\"plays\": [5], \"n\": 1}", 1, "this record has \"plays\", \"n\""),
        ("replay", "{\"moves\": null}", 1, "the game is missing"),
        ("replay", "{\"moves\": [12]}", 1, "off the board"),
        ("replay", "player1,player2,history~1,2,519", 1, "--column"),
        ("validate", "c9,c8,c7,c6,c5,c4,c3,c2,c1~x,b,b,b,b,b,b,b,b", 1, "--column"),
        ("validate", "ann,~bob,XXXOO....", 1, "found 0"),
        ("validate --column=2", "1,~2,X........", 1, "found 0"),
        ("validate", "name,board~ann,XXXOO....~end,", 3, "found 0"),
        ("replay", "{\"m1\":5,\"m2\":1}~{\"m1\":5,\"m2\":1,\"m3\":9}", 2, "\"m3\""),
        ("replay", "m1,m10,m2,m3,m4~1,,3,5,4", 1, "--column"),
        ("replay --column=1..9", "id,1,2,3,4,5,6,7,8,9~7,5,1,9,,,,,,", 1, "those names"),
        ("replay", "3,5,1,9", 1, "none has a count"),
        ("replay", "moves~1~5", 1, "counts of moves"),
        ("replay --lines", "id,plays~1,5,2,9", 1, "--column"),
        ("replay --lines", "51~-----~51", 2, "the game is missing"),
        ("replay --lines", "game: 5 1 9~51", 1, "not a cell"),
        ("replay --lines", "[[1, 1], [2, 2]]", 1, "--pairs"),
        ("replay --lines --pairs", "[[1, 1, 1], [2, 2, 2]]", 1, "no column"),
        ("replay --lines --first=o", "1425379", 1, "after O won"),
        ("grade --keep=1", "1~5", 1, "no columns"),
        ("teams", "COW~XXO~", 2, "2 of its 3 rows"),
        ("teams", "CO~XXO~ABC", 1, "expected 3 cells, found 2"),
        ("teams", "COW~X.O~ABC", 2, "cell 5 is not a letter"),
        ("teams", "C,O,W,~X,X,O,7~A,B,C,", 2, "found 4"),
        ("replay", "7~1~3~6~5~4~7~8", 8, "move 7 comes after O won"),
        ("replay", "7~1~4~2~5~3~7~9", 7, "move 6 comes after X won: \"7\""),
        ("replay", "2~5 5", 2, "move 2 takes a full cell: \"5 5\""),
        ("replay", "519", 1, "--lines"),
        ("replay", "4 1 5 2 6", 1, "none has a count"),
        ("replay", "2~4~0", 3, "--zero-based"),
        ("replay --zero-based", "2~4~9", 3, "0 to 8"),
        ("replay", "0~3~5~1", 2, "ends after 2 of the game's 3"),
        ("replay", "3~5~~1~9", 3, "blank line inside"),
        ("replay", "2~5 1~2~5~3", 4, "the count says 2"),
        ("replay", "2027 results~0", 1, "expected a count"),
        ("replay --lines", "5,1,9~12", 2, "off the board"),
        ("replay --lines", "1\t5 2 9", 1, "--column"),
        ("replay --lines", "\u{a0}519~52", 1, "move 1 is not a cell"),
        ("replay --lines", "5,,9", 1, "move 2 is missing"),
        ("replay --lines", "x19~519", 1, "move 1 is not a cell"),
        ("replay --lines", "[5, 1", 1, "brackets"),
    ] {
        let error = run(command, input).error.unwrap_or_default();
        let is_right = error.starts_with(&format!("line {line}: ")) && error.contains(words);
        assert!(is_right, "{command}: {input:?} gave {error:?}");
    }
}

#[test]
fn keeping_going_stays_aligned_or_stops() {
    for (command, input, output, stops) in [
        ("validate", "XO.OX..X~XXXOO....~junk~XXXOO....", "error~valid~error~valid~", false),
        ("validate", "XXX~O?.~.?.~XXX~OO.~...", "error~valid~", false),
        ("validate", "XXX~OO....~XXX~OO.~...", "", true),
        ("validate", "NaN~1,XXXOO....,a~2,XXXOO....", "error~valid~error~", false),
        ("validate", "board,y~XXXOO....,\"a\"b~XXXOO....,c", "error~valid~", false),
        ("validate", "board,y~XXXOO....,\"a~XXXOO....,b\",c~XXXOO....,d", "", true),
        ("replay", "\"moves\": [5]}~{\"moves\": [5]}~", "", true),
        ("replay", "{\"moves: [5]}~{\"moves\": [5]}~{\"moves\"~", "error~2~error~", false),
        ("replay", "[{\"moves\": [5, 5]}, {}, {\"moves\": [5]}, 7]", "error~error~2~", true),
        ("grade --lines", "50~5,1;9~55x", "5,error,0,0,,2~,error,,,,~,error,0,0,,1~", false),
        ("probe", "XO.OX..X", ",,error,,,,,,,,~", false),
        ("teams", "C?W~XXO~ABC~COW~XXO~ABC", "error~error~0~2~", false),
        ("teams", "COW~XXO~~COW~XXO~ABC", "", true),
        ("replay", "2~5~5~3~x~0~1~1~5", "error~error~2~", false),
        ("replay", "3~5 1~1~5", "error~2~", false),
        ("replay", "2~5 1~3~5~1~9", "1~", true),
        ("replay", "1~5~x~1~5", "2~", true),
        ("replay", "2~10~5~0", "", true),
        ("validate --cells=X,O,", ",X;X;X;O;O;;;;~;;;;;;;;", "valid~error~", false),
    ] {
        let run = run(&format!("{command} --keep-going"), input);
        assert_eq!(
            (run.output.as_str(), run.error.is_some()),
            (output, stops),
            "{command}: {input}"
        );
    }
}

#[test]
fn keeping_going_describes_twenty_and_counts_all() {
    let run = run("replay --lines --keep-going", &"5~55~".repeat(50));
    assert_eq!((run.reports.len(), run.bad_records), (20, 50));
    assert_eq!(run.reports[19], "40: move 2 takes a full cell: \"55\"");
}

#[test]
fn the_limits_are_exact() {
    const MIB: usize = 1024 * 1024;
    let error = |input: String| scalar("validate", input.as_bytes()).error.unwrap_or_default();
    let row = |len: usize| format!("XXXOO....,a\r\nXXXOO....,\"{}\"\r\n", "\n".repeat(len - 12));
    assert_eq!(error(row(8 * MIB)), "");
    assert!(error(row(8 * MIB + 1)).starts_with("line 2: the record is longer than 8 MiB"));
    assert!(error(row(20 * MIB)).starts_with("line 2: the record is longer than 8 MiB"));

    let titles = |count| String::from_iter((0..count).map(|number| format!("title {number}\n")));
    assert_eq!(error(titles(10) + "board\nXXXOO...."), "");
    assert!(error(titles(11) + "board\nXXXOO....").starts_with("line 1: "));

    let wide = |columns: usize| format!("XXXOO....{}", ",7".repeat(columns - 1));
    assert_eq!(error(wide(100_000)), "");
    assert!(error(wide(100_001)).contains("100,000 columns"));

    let deep = |depth: usize| {
        let list = "[".repeat(depth - 1) + &"]".repeat(depth - 1);
        format!("{{\"board\": \"XXXOO....\", \"list\": {list}}}")
    };
    assert_eq!(error(deep(200)), "");
    assert!([203, 100_000].map(deep).map(error).iter().all(|error| error.contains("200 deep")));
}

/// A reply that was cut inside an emoji ends with half a surrogate pair.
#[test]
fn half_a_surrogate_pair_is_no_error() {
    for (escaped, text) in [
        (r"\ud83d", "\u{fffd}"),
        (r"\uDE00a", "\u{fffd}a"),
        (r"\ud83d\ud83d\ude00\ude00", "\u{fffd}😀\u{fffd}"),
        (r"\ud83d\u0041", "\u{fffd}A"),
        (r"\\ud83d\ud83d\\", "\\ud83d\u{fffd}\\"),
    ] {
        // The number after the reply comes to stand at every offset of the parser's second try.
        for padding in (0..200).map(|len| " ".repeat(len)) {
            let record = format!(
                r#"{{"id": 7, "{escaped}": 0, "a": ["{escaped}",{padding} 12345], "n": 6789, "moves": [5]}}"#
            );
            let command = "grade --keep=id,a.0,a.1,n --columns=moves";
            let rows = format!("7,{text},12345,6789,5~").repeat(2);
            for input in [format!("{record}~{record}"), format!("[{record},{record}]")] {
                let run = run(command, &input);
                assert_eq!((run.error, &run.output), (None, &rows), "{input}");
            }
        }
        let keyed = format!(r#"{{"X........": "{escaped}"}}"#);
        let row = run("probe --keep=value --columns=ply --format=jsonl", &keyed).output;
        assert_eq!(row, format!(r#"{{"value":"{escaped}","ply":1}}~"#));
    }
    let bad_escape = run("replay", r#"{"a": "\ud83d\x", "moves": [5]}"#);
    assert!(bad_escape.error.unwrap().contains("invalid escape"));
}

#[test]
fn a_board_that_was_guarded_from_a_spreadsheet_is_read_back() {
    let nine_keys =
        "-,-,X,-,O,-,-,-,-".split(',').zip(0..).map(|(cell, n)| format!(r#""c{n}":"{cell}""#));
    for (cells, members) in [
        ("", r#""board": "--X-O----""#.to_owned()),
        ("", Vec::from_iter(nine_keys).join(",")),
        (" --cells=-1,1,0", r#""board": "-1 0 0 0 1 0 0 0 0""#.to_owned()),
        (" --cells=@,O,", r#""board": "@,,,,O,,,,""#.to_owned()),
    ] {
        let json = format!("{{{members}}}~").repeat(100);
        let rows = run(&format!("probe --keep=all --columns=ply --header{cells}"), &json).output;
        assert!(rows.contains('\''), "{rows}");
        let read_back = run(&format!("probe{cells}"), &rows);
        assert_eq!(
            (read_back.error, read_back.output),
            (None, run(&format!("probe{cells}"), &json).output)
        );
    }
}

#[test]
fn packed_data_is_named() {
    for (start, words) in [(&b"\x1f\x8b\x08"[..], "gzip -dc"), (b"\x28\xb5\x2f\xfd", "zstd")] {
        assert!(scalar("validate", start).error.unwrap().contains(words));
    }
}

#[test]
fn the_end_of_the_input_is_read_once() {
    /// A terminal, which has more to read after each Ctrl-D.
    struct Typed(Vec<&'static [u8]>);
    impl std::io::Read for Typed {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            self.0.pop().expect("a read after the end").read(buffer)
        }
    }
    assert_eq!(crate::harness::run(&mut batch("replay"), Typed(vec![b"", b"0\n"])).output, "1\n");
    assert_eq!(crate::harness::run(&mut batch("replay"), Typed(vec![b""])).output, "");
}

#[test]
fn an_illegal_game_is_a_typed_error() {
    let Err(Error::Record(bad)) = batch("replay").run(&b"2\n5\n5\n"[..], Vec::new()) else {
        panic!()
    };
    assert_eq!(bad.illegal_move(), Some(tictable::IllegalMove::FullCell { number: 2 }));
}
