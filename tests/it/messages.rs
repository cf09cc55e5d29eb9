//! Single inputs, and exactly what comes of them. `~` is a line end.

use tictable::batch::{Error, Vectors};

use crate::harness::{Run, batch, scalar, tuned};

fn run(command: &str, input: &str) -> Run {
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
        ("validate", "100~XXX~OO.~...~end~", "valid~"),
        ("validate", "Boards~~---------~", "invalid~"),
        ("validate", "Bob at home games~2027-01-02~XXXOO....~", "valid~"),
        ("validate", ",0,1,2,3,4,5,6,7,8~0,x,x,x,o,o,b,b,b,b~", "valid~"),
        ("validate", "canonical,Board~X........,XXXOO....~", "valid~"),
        ("validate", "'x','x','x','o','o','b','b','b','b'~", "valid~"),
        ("validate", "id,x,o,board~1,ann,joe,XXXOO....", "valid~"),
        ("validate", "board,X,O~XXXOO....,3,2", "valid~"),
        ("validate", "@bob,XXXOO....,x won~", "valid~"),
        ("validate", "board~_________~", "invalid~"),
        ("validate", "XXX~OO-~---~---~OO-~XXX", "valid~valid~"),
        ("validate --cells=1,2,0", "0,1,2,3,4,5,6,7,8~1,1,1,2,2,0,0,0,0", "valid~"),
        ("validate --cells=X,O,", "Results,,,,,,,,~X,X,X,O,O,,,,", "valid~"),
        ("validate --cells=X,O,", "id,a,b,c,d,e,f,g,h,i~first,,,,,,,,,", "invalid~"),
        ("validate --cells=1,2,0", "0,1,2,3,4,5,6,7,8,label~1,1,1,2,2,0,0,0,0,won", "valid~"),
        ("validate --cells=#,O,.", "# # # O O . . . .", "valid~"),
        ("validate", "2~---~-X-~---", "invalid~"),
        ("validate", "Boards~___~_X_~___", "invalid~"),
        ("validate", "Board~1~XXXOO....", "valid~"),
        ("validate", "1,X,X,X,won~1,O,O,.,won~1,.,.,.,won", "valid~"),
        ("validate", "board,next~% a note~XXXOO....,.........", "valid~"),
        ("replay", "=== 1 game ===~%2027~1~5", "2~"),
        ("teams", "Values,,~C,O,W~X,X,O~A,B,C", "0~2~"),
        ("validate --column=2", "X........,XXXOO....~", "valid~"),
        ("validate --cells=X,0,.", "XXX~00.~...~", "valid~"),
        ("validate --cells=X,O,", "XXXOO    ~         ~", "valid~invalid~"),
        ("validate --cells=X,O,", " X | X | X ~ O | O |   ~   |   |   ~", "valid~"),
        ("validate --cells=X,O,", "1,X,X,X,O,O,,,,~,,,,,,,,,~", "valid~"),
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
        ("validate", "XO./OX./.X~XOX/OXO/XOX", 1, "found 8"),
        ("validate", "1,x,?,b,o,x,b,b,b,x,won", 1, "cell 2 is not X, O"),
        ("validate", "Box scores~XOXOXOXOX", 1, "if it is a title"),
        ("validate", "%O.OX...X~XOXOXOXOX", 1, "cell 1 is not X, O"),
        ("validate", "XOXOXOXOX~XO.\x1bX...X", 2, "\"XO.\\u{1b}X...X\""),
        ("validate", "XOXOXOXOX~X,O,X,O,X,O,X,O,X", 2, "9 field(s) where the first record has 1"),
        ("validate", "X0X~.0.~.X.", 1, "--cells"),
        ("validate", "-1,-1,-1,1,1,0,0,0,0,7", 1, "--cells"),
        ("validate", "120210001~end", 1, "--cells"),
        ("validate", "X,,,,,,,,~X,O,X,O,X,O,X,O,X", 1, "--cells"),
        ("validate", "    X    ~XOXOXOXOX", 1, "--cells"),
        ("validate", "x,x,x,o,o,b,b,b,b,x", 1, "--column"),
        ("validate", "XXXOO...,XXXOO....", 1, "--column"),
        ("validate --column=3", "1,XXXOO....,won", 1, "no board starts in column 3"),
        ("validate --cells=X,O,", "Results,,,,,,,,,", 1, "could be a title"),
        ("validate", "Boards~---------~XOXOXOXOX", 2, "underline"),
        ("validate --cells=X,O, --column=2", "Results,,,,,,,,,", 1, "could be a title"),
        ("validate", "board      result~---------  ------~XXXOO....  won", 2, "underline"),
        ("validate", "Boards~_________~XXXOO....", 2, "underline"),
        ("validate", "XXX~OO.~...~---~XXX~OO.~...", 4, "rule between boards"),
        ("validate", "board,next~,XXXOO....", 2, "found 0"),
        ("validate", "id,board~1,?~2,XXXOO....", 2, "do not form a board"),
        ("validate", "XO.OX...X#c~XXXOO....", 1, "found 11"),
        ("validate", "XXXOO....,\"a~b\"", 1, "quote does not close"),
        ("validate", "x,o,b,state~x,o,b,XXXOO....~x,o,b,XXXOO....", 1, "if it is a title"),
        ("validate --cells=1,2,0", "100~111220000", 1, "if it is a title"),
        ("validate", "just~words~", 2, "text but no board"),
        ("validate", "{\"board\": \"XO.OX...X\", \"n\": 1}", 1, "JSON"),
        ("validate", "XXXOO....,a\rXOXOXOXOX,b\r", 1, "carriage return"),
        ("validate", "X\0O\0X\0O\0X\0O\0X\0O\0X\0~\0", 1, "UTF-16"),
        ("validate", "XXXOO....,\"a\"~XXXOO....,\"a~b\"", 2, "quote does not close"),
        ("validate", "XXXOO....~end~~XXXOO....", 4, "after `end`"),
        ("validate", "XXX~OO.~~...", 3, "blank line inside"),
        ("validate", "XXX~OO.~end", 3, "2 of its 3 rows"),
        ("teams", "COW~XXO~", 2, "2 of its 3 rows"),
        ("teams", "CO~XXO~ABC", 1, "expected 3 cells, found 2"),
        ("teams", "COW~X.O~ABC", 2, "cell 2 is not a letter"),
        ("teams", "C,O,W,~X,X,O,7~A,B,C,", 2, "no other columns"),
        ("replay", "7~1~3~6~5~4~7~8", 8, "move 7 comes after O won"),
        ("replay", "7~1~4~2~5~3~7~9", 7, "move 6 comes after X won: \"7\""),
        ("replay", "2~5 5", 2, "move 2 takes a full cell: \"5 5\""),
        ("replay", "519", 1, "--lines"),
        ("replay", "4 1 5 2 6", 1, "--lines"),
        ("replay", "2~4~0", 3, "--zero-based"),
        ("replay --zero-based", "2~4~9", 3, "0 to 8"),
        ("replay", "0~3~5~1", 2, "ends after 2 of the game's 3"),
        ("replay", "3~5~~1~9", 3, "blank line inside"),
        ("replay", "2~5 1~2~5~3", 4, "the count says 2"),
        ("replay", "2027 results~0", 1, "expected a count"),
        ("replay --lines", "519~~519", 2, "[]"),
        ("replay --lines", "5,1,9~12", 2, "several digits"),
        ("replay --lines", "id,moves~1,\"5,2,9\"", 2, "no other columns"),
        ("replay --lines", "1\t5 2 9", 1, "no other columns"),
        ("replay --lines", "\u{a0}519~52", 1, "move 1 is not a cell"),
        ("replay --lines", "moves~\"\"~519", 2, "[]"),
        ("replay --lines", "5,,9", 1, "move 2 is not a cell"),
        ("replay --lines", "x19~519", 1, "move 1 is not a cell"),
        ("replay --lines", "[5, 1", 1, "does not close"),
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
        ("probe", "XO.OX..X", ",,error,,,,,,,,~", false),
        ("teams", "C?W~XXO~ABC~COW~XXO~ABC", "error~error~0~2~", false),
        ("teams", "COW~XXO~~COW~XXO~ABC", "", true),
        ("replay", "2~5~5~3~x~0~1~1~5", "error~error~2~", false),
        ("replay", "3~5 1~1~5", "error~2~", false),
        ("replay", "2~5 1~3~5~1~9", "1~", true),
        ("replay", "1~5~x~1~5", "2~", true),
        ("replay", "2~10~5~0", "", true),
        ("replay --lines", "5~~~50~5", "2~error~error~error~2~", false),
        ("grade --lines", "50", ",error,,,,~", false),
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
    let error = |input: String| scalar("validate", input.as_bytes()).error.unwrap_or_default();
    let padded = |len: usize| format!("XXXOO....\r\n{}XXXOO....\r\nend", " ".repeat(len - 9));
    assert_eq!(error(padded(65_536)), "");
    assert!(error(padded(65_537)).starts_with("line 2: the line is longer than 64 KiB"));
    assert!(error(format!("XXXOO....\n{}", "\r".repeat(70_000))).contains("64 KiB"));
    assert_eq!(error("title\n".repeat(1000) + "XXXOO...."), "");
    assert!(error("title\n".repeat(1001) + "XXXOO....").starts_with("line 1001: no board in"));
}

#[test]
fn an_illegal_game_is_a_typed_error() {
    let Err(Error::Record(bad)) = batch("replay").run(&b"2\n5\n5\n"[..], Vec::new()) else {
        panic!()
    };
    assert_eq!(bad.illegal_move(), Some(tictable::IllegalMove::FullCell { number: 2 }));
}
