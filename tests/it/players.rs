//! The forms that players come in, and a row for each move of a game. `~` is a line end.

use std::fmt::Write;

use tictable::batch::Vectors;

use crate::{harness::tuned, messages::run, oracle, process::assert_prints};

#[test]
fn tables_of_players_are_read() {
    for (command, input, output) in [
        (
            "probe --move=value --columns=board,move",
            "{\"X........\":5,~\"XO.......\" : 9}",
            "X........,5~XO.......,9~",
        ),
        ("probe --move=value.at --columns=move", "{\"X........\": {\"at\": 5}}", "5~"),
        (
            "grade --keep=p.0 --columns=moves",
            "{\"moves\": [], \"p.0\": 1}~{\"moves\": [5], \"p\": [2]}",
            "1,~2,5~",
        ),
        (
            "probe --keep=value --columns=ply",
            "{\"X........\": [1, 2], \".........\": 12}",
            "\"[1, 2]\",1~12,0~",
        ),
        (
            "probe --cells=X,O,number --columns=board",
            "X23456789~0O2345X78~",
            "X........~.O....X..~",
        ),
        ("probe --cells=X,O,number --columns=board", "7,X,1,2,3,4,5,6,7,8,4", "X........~"),
        (
            "probe --move=m --columns=move",
            "board,m~XXXOO....,0~XXXOO....,NaN~XXXOO....,6",
            "\"\"~\"\"~6~",
        ),
        ("probe --move=m --columns=move", "{\"board\": \"XXXOO....\"}", "\"\"~"),
        (
            "probe --turn=t --cells=1,-1,0 --columns=status",
            "t;board~-1;0 0 0 0 0 0 0 0 0~X;0 0 0 0 0 0 0 0 0",
            "o-to-move~x-to-move~",
        ),
        ("validate --turn=o", "XXXOO.O..~XXXOO....~OOOXX....", "valid~valid~invalid~"),
        (
            "probe --move=m --keep-going --columns=board,status,best,move",
            "board,m~X........,z~XO,5",
            "X........,error,5,~,error,,~",
        ),
        (
            "grade --lines --each-move --keep-going --columns=game,board,move_grade",
            "5 z~[]~1",
            "1,.........,best~1,....X....,error~3,.........,best~",
        ),
    ] {
        let run = run(command, input);
        assert_eq!((run.error, &run.output[..]), (None, output), "{command}: {input}");
    }
    for (command, input, words) in [
        ("probe", "{\"X........\": 5, \"XO.......\": 1", "cut off"),
        ("probe", "{\"X........\": 5, \"XO......\": 1}", "found 8"),
        ("probe", "{\"X........\": 5, 7: 1}", "expected a key"),
        ("probe", "{\"(1, 0, 0, 0, 0, 0, 0, 0, 0)\": 5}", "--cells"),
        ("probe --cells=X,O,number", "X23456789~X13456789", "cell 3 is empty, but"),
        ("probe --move=m", "board,m~X........,", "not one cell"),
        ("probe --move=m", "board,m~X........,0", "--zero-based"),
        ("probe --move=m", "board,m~X........,\"(2, 2)\"", "--pairs"),
        ("probe --move=m", "board,m~X........,\"(2, 3)\"", "--pairs"),
        ("probe --turn=t", "board,t~X........,.", "neither X nor O"),
    ] {
        let error = run(command, input).error.unwrap_or_default();
        assert!(error.contains(words), "{command}: {input} gave {error:?}");
    }
}

#[test]
fn every_board_with_either_side_to_move() {
    let (mut input, mut statuses) = (String::from("board,turn\n"), String::new());
    for (board, mover) in oracle::boards().iter().flat_map(|board| [(board, 'x'), (board, 'o')]) {
        let twin = board.replace('X', "x").replace('O', "X").replace('x', "O");
        let is_level = board.matches('X').count() == board.matches('O').count();
        let status = match (is_level == (mover == 'x'), oracle::status(&twin)) {
            (true, _) => oracle::status(board),
            (_, "x-to-move") => "o-to-move",
            (_, "o-to-move") => "x-to-move",
            (_, "x-won") => "o-won",
            (_, "o-won") => "x-won",
            (_, status) => status,
        };
        assert!(!status.ends_with("to-move") || status.starts_with(mover));
        writeln!(input, "{board},{mover}").unwrap();
        writeln!(statuses, "{status}").unwrap();
    }
    let run =
        tuned("probe --turn=turn --columns=status", input.as_bytes(), Vectors::default(), 2, &[]);
    assert!(run.output == statuses);
}

#[test]
fn each_move_of_a_game_gets_the_row_of_the_oracle() {
    let witnesses = oracle::TREE.values().map(|node| &node.witness);
    let games = witnesses.flat_map(|game| (1..=9).map(move |cell| format!("{game}{cell}5")));
    let (mut input, mut rows) = (String::from("id,plays\n"), String::new());
    for (number, game) in (1..).zip(games) {
        writeln!(input, "n{number},{game}").unwrap();
        let mut board = oracle::START;
        for (cell, player) in game.chars().zip(['x', 'o'].iter().cycle()) {
            let node = &oracle::TREE[board];
            write!(rows, "n{number},{number},{board},{player},{cell},").unwrap();
            let Some(next) = node.next.get(&cell) else {
                rows += "illegal,,\n";
                break;
            };
            let grade = [(&node.best, "best"), (&node.safe, "safe")]
                .into_iter()
                .find(|(cells, _)| cells.contains(cell));
            let after = &oracle::TREE[next];
            writeln!(
                rows,
                "{},{},{}",
                grade.map_or("mistake", |grade| grade.1),
                after.outcome,
                after.distance + 1
            )
            .unwrap();
            board = next;
        }
    }
    let command = "grade --each-move --column=plays --keep=id";
    assert!(tuned(command, input.as_bytes(), Vectors::default(), 2, &[999]).output == rows);
}

#[test]
fn games_are_numbered_through_all_files_and_columns_must_suit_the_rows() {
    assert_prints(
        "echo 5 > a; tictable grade --lines --each-move --first o a a --columns game,player,best
         tictable grade --each-move --columns x_mistakes; tictable grade --columns board",
        "game,player,best\n1,o,123456789\n2,o,123456789\n\
         tictable: the column x_mistakes is about a whole game, and --each-move writes moves\n\
         tictable: the column board needs --each-move\n",
    );
}
