//! The top of a file, and which columns are read. `~` is a line end.

use crate::{harness::scalar, messages::run, process::assert_prints};

#[test]
fn a_header_proves_itself_and_whatever_is_above_it_is_a_title() {
    for (command, input, output, titles) in [
        ("validate", "timeout~1~XO.OX~~id,board~1,OOOXX.X..", "valid~", 3),
        ("validate", "Final,,~,,~n,Game State,y~1,OOOXX.X..,a", "valid~", 1),
        ("validate", "a;b;c;d;e;f;g;h;i~o;o;o;x;x;b;x;b;b", "valid~", 0),
        ("validate", "% note~board~OOO~XX.~X..", "valid~", 0),
        ("validate", "text,board~% of it,OOOXX.X..~# 2,X........", "valid~invalid~", 0),
        ("validate --column=top,mid,low", "low,mid,top~X..,XX.,OOO", "valid~", 0),
        ("validate --input-header=yes", "# note~X........~OOOXX.X..", "valid~", 0),
        ("validate", "@relation r~junk~@data~% note~OOOXX.X..,p", "valid~", 0),
        ("validate", "OOOXX.X..,\"\r\"\r~X........,\r~", "valid~invalid~", 0),
        ("teams", "Herd~board~COW~XXO~ABC", "0~2~", 1),
        ("replay", "Log~n,move_0,move_1~7,5,1", "1~", 1),
        ("replay", ",0,1,2,3,4~0,5,1,,,", "1~", 0),
        ("replay --column=b,a", "a,b~1,5", "1~", 0),
        ("replay --lines", "moves~5~51", "2~1~", 0),
        ("replay", "id,moves,status~7,5,o-to-move", "2~", 0),
        ("replay", "moves,table_moves,x_mistakes~5,5,0", "2~", 0),
        ("validate", "canonical,ply~OOOXX.X..,6", "valid~", 0),
        ("replay --lines --input-header=no", "1,2,3,4,5,6,7~5", "3~2~", 0),
        ("replay --lines", "0~\"[5, 1, 9]\"", "2~", 0),
        ("replay --lines --zero-based", "0~[]~408", "2~1~2~", 0),
        ("replay --zero-based --input-header=yes", "0~\"[4, 0]\"", "1~", 0),
        ("validate --cells=1,-1,0", ",0~7,\"[1, 1, 1, -1, -1, 0, 0, 0, 0]\"", "valid~", 0),
        ("validate --cells=1,-1,0", "0~\"(1, 1, 1, -1, -1, 0, 0, 0, 0)\"", "valid~", 0),
        ("validate", "X,OOOXX.X..", "valid~", 0),
        ("validate --cells=1,2,0", "id,state~1000,222110100", "valid~", 0),
        (
            "validate --cells=1,2,0",
            "c1,c2,c3,c4,c5,c6,c7,c8,c9,won~2,2,2,1,1,0,1,0,0,1",
            "valid~",
            0,
        ),
        ("probe --move=position --columns=move", "position,state~5,X........", "5~", 0),
        ("validate", "nw,n,ne,w,c,e,sw,s,se~o,o,o,x,x,b,x,b,b", "valid~", 0),
        (
            "validate",
            "top left,top center,top right,left,center,right,bottom left,bottom center,bottom right~o,o,o,x,x,b,x,b,b",
            "valid~",
            0,
        ),
    ] {
        let run = run(command, input);
        assert_eq!((run.error, &run.output[..], run.titles), (None, output, titles), "{input}");
    }
}

#[test]
fn what_has_two_readings_is_refused_with_the_option_that_decides() {
    for (command, input, advice) in [
        ("validate", "forfeit~forfeit~OOOXX.X..", "--skip 1"),
        ("validate", "nr,brett~1,OOOXX.X..", "--column NAME"),
        ("validate", "1,~2,OOOXX.X..", "--skip 1"),
        ("validate --input-header=no", "board~OOOXX.X..", "--skip 1"),
        ("validate", "X,O,X,O,X,O,X,O,,X", "--cells"),
        ("validate", "board~X,O,X,O,X,O,X,O,,X", "empty field"),
        ("validate", "NA,x,x,o,o,b,b,b,b,x", "--column"),
        ("validate", "bl,bm,br,ml,mm,mr,tl,tm,tr~x,b,b,b,b,b,b,b,b", "--column"),
        ("validate --column=1,1,2", "XXX,OO.,...", "named twice"),
        ("teams", "Herd~COW~XXO~ABC", "--skip 1"),
        ("replay", "Log~1~5", "--skip 1"),
        ("grade --lines", "1,2,3,4,5,6,7,8,9~5,1,,,,,,,", "--input-header"),
        ("replay", "id,moves~1,~2,7.0", "counts of moves"),
        ("replay", "moves,table_moves,x_mistakes~3,519,0", "counts of moves"),
        ("replay", "moves,table_moves,x_mistakes~1,1,0", "counts of moves"),
        ("replay --lines", "{\"moves\": 5}", "counts of moves"),
        ("replay", "moves~3~5~1~9", "counted games, pass over it with --skip"),
        ("validate --column=board", "  board  y~0  OOOXX.X..  a", "--skip"),
        ("probe --move=action", "obs,action~X........,5", "--input-header yes"),
        ("replay --input-header=yes", "Log~1~5", "counts of moves"),
        ("validate", "@relation r~OOOXX.X..", "@data"),
        ("grade --keep=who", "{\"moves\": [5]}~{\"moves\": []}", "no record has the kept key"),
        ("replay --column=a.b", "{\"a\": {\"b\": [5]}, \"a\": 1}", "twice"),
        ("validate --cells=X,O,number", "X,0,3,4,5,6,7,8,9~X,O,X,4,5,6,7,8,9", "--skip 1"),
        ("validate --cells=X,O,number", "1,2,,4,5,6,7,8,9~X,O,X,4,5,6,7,8,9", "--skip 1"),
        ("validate", "q;w;e;a;s;d;z;x;c~o;o;o;x;x;b;x;b;b", "--input-header yes"),
        ("replay --lines --zero-based", "0~\"[4, 0, 8]\"", "--input-header"),
        ("replay --zero-based --column=2", ",0~0,\"[4, 0, 8]\"", "--input-header"),
        (
            "validate --cells=1,2,0",
            "state,a0,a1,a2,a3,a4,a5,a6,a7,a8~120000000,0,0,0,0,1,0,0,0,0",
            "--column",
        ),
        (
            "validate --cells=1,2,0",
            "a,b,c,d,e,f,g,h,i,0,1,2,3,4,5,6,7,8~1,2,0,0,0,0,0,0,0,0,0,0,0,1,0,0,0,0",
            "--column",
        ),
        ("validate", "{\"state\": null, \"next_state\": \"X........\"}", "--column"),
        ("validate --input-header=yes", "state,next~NaN,X........", "--column"),
        ("validate", "XO,o,x,o,x,o,x,o,x,x", "--column"),
        ("validate", "XO.OX..X,XO.OX...X", "--column"),
        ("validate", "BR,BM,BL,MR,MM,ML,TR,TM,TL~b,b,x,b,x,x,o,o,o", "--column"),
        ("validate", "c,nw,n,ne,w,e,sw,s,se~x,o,o,o,x,b,x,b,b", "--column"),
        (
            "validate",
            "top-left,middle-left,bottom-left,top-middle,center,bottom-middle,top-right,middle-right,bottom-right~o,x,x,o,x,b,o,b,b",
            "--column",
        ),
    ] {
        let error = run(command, input).error.unwrap_or_default();
        assert!(error.contains(advice), "{command}: {input} gave {error:?}");
    }
}

#[test]
fn a_range_from_zero_goes_by_names() {
    for (command, input, output) in [
        ("validate --column=0..8", "n,0,1,2,3,4,5,6,7,8~x,o,o,o,x,x,b,x,b,b", "valid~"),
        ("validate --column=0..2", "2,1,0~X..,XX.,OOO", "valid~"),
        ("replay --column=0..2", "{\"n\": 4, \"0\": 5, \"1\": 1, \"2\": 9}", "2~"),
        ("probe --keep=0..1 --columns=ply", "board,0,1,2~X........,a,b,c", "a,b,1~"),
    ] {
        let run = run(command, input);
        assert_eq!((run.error, &run.output[..]), (None, output), "{input}");
    }
    // Whoever counts columns from 0 must not lose a first record that holds both ends of the range.
    let error = run("replay --zero-based --column=0..4", "0,8,7,2,4~4,0,8,2,1").error.unwrap();
    assert!(error.contains("no header has the column"), "{error}");
}

#[test]
fn advice_never_leads_to_a_wrong_answer() {
    let one_hot = String::from_iter((0..9).map(|n| format!("c{n}_x,c{n}_o,"))) + "y~";
    let one_hot = one_hot + &"0,1,".repeat(9) + "p";
    let keys = String::from_iter((0..4476).map(|key| format!("\"k{key}\":0,")));
    for (command, input, said, unsaid) in [
        ("validate --cells=1,2,0", &one_hot[..], "each cell is one of three", "--column c"),
        ("replay", "51~19", "if each line is a whole game", "; use"),
        ("replay --lines", "5 1 9 <eos>", "move 4", "--skip"),
        ("probe --move=pik", "{\"board\": \"X........\", \"pick\": 5}", "\"pick\"", "--column"),
        ("validate", "id,board~1,timeout~2,OOOXX.X..", "more of the header", "title"),
        ("probe --move=pick", "{\"X........\": 5}", "\"board\", \"value\"", "nothing"),
        ("probe --move=m", "board,m~X........,oops", "not a cell", "--"),
        ("probe --move=m", "board,m~X........,-1", "off the board", "--"),
        ("grade --keep=who", "{\"moves\": []}", "are \"moves\"", ", \"who\""),
        ("replay", &format!("{{{keys}\"z\":0}}"), "and 4447 more", "--skip"),
    ] {
        let error = run(command, input).error.unwrap_or_default();
        assert!(error.contains(said) && !error.contains(unsaid), "{command} gave {error:?}");
    }
}

#[test]
fn an_object_in_place_of_a_board_or_a_move_shows_the_way_into_it() {
    for (command, input, advice) in [
        ("probe --column=state", r#"{"state": {"cells": "X........"}}"#, r#": "state.cells""#),
        ("probe", r#"{"board": {"a": "X..", "b": "..."}}"#, r#": "board.a", "board.b""#),
        ("grade --column=a.b", r#"{"a": {"b": {"c": [5]}}}"#, r#": "a.b.c""#),
        ("probe --move=m", r#"{"board": "X........", "m": {"cell": 5}}"#, r#": "m.cell""#),
        ("probe --move=value", r#"{"X........": {"best": 5}}"#, r#": "value.best""#),
        ("grade", r#"{"moves": [{"by": "X", "cell": 5}]}"#, r#"has "by", "cell"; pick"#),
        ("grade", r#"{"moves": [{"cell": 5}]}"#, "jq -c '.moves |= map(.KEY)'"),
        ("grade", r#"[{"moves": [~ {"cell": 5}]}]"#, "jq -c '.[].moves |= map(.KEY)'"),
        ("grade --column=it's.0", r#"{"it's": [[{"a": 5}]]}"#, r#"'."it\u0027s"[0] |= map"#),
        ("probe --move=value", r#"{"X........": [{"cell": 5}]}"#, "jq -c '.[] |= map(.KEY)'"),
    ] {
        let error = run(command, input).error.unwrap_or_default();
        assert!(error.contains(advice) && !error.contains("--cells"), "{input} gave {error:?}");
    }
}

#[test]
fn empty_rows_under_a_header_are_counted() {
    let input = format!("id,board\n{}", "7,OOOXX.X..\n,\n\n".repeat(20_000));
    assert_eq!(run("validate", &input).empty_rows, 20_000);
    assert_eq!(scalar("validate", &input.as_bytes()[9..]).empty_rows, 0);
    assert_prints(
        "printf 'Log\\nid,board\\n,\\n1,X........\\n,\\n' | tictable validate 2>&1 >/dev/null",
        "tictable: <stdin>: note: skipped 1 line above the header\n\
         tictable: <stdin>: note: skipped 2 empty rows under the header\n",
    );
}

#[test]
fn extensions_count_in_any_letter_case() {
    assert_prints(
        "echo X........ | gzip > in.GZ
         for name in a.ndjson a.JSONL; do tictable probe in.GZ --columns ply -o $name; cat $name; done
         tictable probe in.GZ --columns ply -o a.NDJSON.Gz; gzip -d < a.NDJSON.Gz",
        &"{\"ply\":1}\n".repeat(3),
    );
}

#[test]
fn a_name_that_promises_another_format_needs_the_option() {
    for name in ["a.json", "a.parquet", "a.XLSX", "a.json.gz"] {
        assert_prints(&format!("tictable table -o {name} 2>/dev/null; echo $?; ls"), "2\n");
    }
    assert_prints("tictable table -o a.json --format jsonl; ls", "a.json\n");
}
