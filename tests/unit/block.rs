//! That the kernels take records at all.

use crate::{
    Engine, Numbering,
    batch::{Batch, BoardFormat, GameFormat, Keep, Turn},
    rows::{BoardColumn, Column, Format, GameColumn, Rows},
};

#[track_caller]
fn check(mut batch: Batch, head: &str, two_records: &str) {
    let foot = if head.starts_with('[') { "]" } else { "" };
    let text = format!("{head}{}{foot}", two_records.repeat(500));
    batch.run(text.as_bytes(), std::io::sink()).unwrap();
    let taken = batch.kernel_records();
    assert!(taken > 900, "{taken} of 1000 records like {two_records:?}");
}

/// A kernel that declined everything would pass every other test.
#[test]
fn kernels_take_the_common_layouts() {
    for (cells, head, boards) in [
        (None, "", "XO.OX...X\r\nxo_ox_bbx\r\n"),
        (None, "", "7,XO.OX...X,won\r\n100,XO.OX....,\"open,\nstill\"\r\n"),
        (None, "", "7  x o b o x b b b x\n100 x o b o x b b b b\n"),
        (
            None,
            "",
            "['X', 'O', '', 'O', 'X', '', '', '', 'X']\n['X', '', '', '', '', '', '', '', '']\n",
        ),
        (Some("1,-1,0"), "", "1,-1,0,-1,1,0,0,0,1\n1.0,0,0,0,0,0,0,0,0\n"),
        (
            None,
            "[{\"a\":0.5,\"board\":\"X........\"}",
            ",{\"a\":1,\"board\":\"XO.OX...X\"},{\"a\":null,\"board\":\"X........\"}",
        ),
    ] {
        let symbols = cells.map(|cells| cells.parse().unwrap()).unwrap_or_default();
        check(
            Batch::validate(BoardFormat { symbols, ..Default::default() }, Engine::Flat),
            head,
            boards,
        );
    }
    check(Batch::teams(), "", "\nC O W\nX X O\nA B C\n\nc o w\nx x o\na b c\n");
    for (lines, head, games) in [
        (false, "", "2\n5\n1\n0\n"),
        (false, "", "2\r\n5\r\n1\r\n0\r\n"),
        (true, "", "51\n[]\n"),
        (true, "", "5,1\n5\n"),
        (false, "id,m1,m2\n", "1,5,?\n22,5,1\n"),
        (false, "", "{\"moves\": [5, 1]}\n{\"moves\": []}\n"),
    ] {
        check(Batch::replay(GameFormat { lines, ..Default::default() }, Engine::Flat), head, games);
    }
}

/// Each bad record here comes before two good ones, which the kernels must still take.
#[test]
fn kernels_carry_on_after_a_bad_record() {
    let keep_going = |mut batch: Batch| {
        batch.keep_going(true);
        batch
    };
    let validate = || keep_going(Batch::validate(BoardFormat::default(), Engine::Flat));
    for bad in ["timeout", "XO.OX.?.X", "XO.OX...XX", &"long ".repeat(40)] {
        check(validate(), "XO.OX...X\n", &format!("{bad}\nXO.OX...X\nX........\n"));
    }
    check(validate(), "X..\n...\n...\n", "X..\n..\n...\nXO.\nOX.\n..X\nX..\n...\n...\n");

    let probe = || {
        Batch::probe(
            BoardFormat::default(),
            Rows::new(Format::Csv, BoardColumn::DEFAULT).keep(Keep::All),
        )
    };
    for bad in ["1,timeout,a", "1,X........", "1,X........,a,b", "1,\"X\"........,a", "1,\0,a"] {
        let rows = format!("{bad}\n7,XO.OX...X,won\n12,X........,\"a,b\"\n");
        check(keep_going(probe()), "id,board,note\n1,X........,a\n", &rows);
    }
    let games = GameFormat { lines: true, ..GameFormat::default() };
    let each_move =
        || Batch::grade_moves(games.clone(), Rows::new(Format::Csv, BoardColumn::OF_GAME_MOVE));
    check(keep_going(each_move()), "51\n", "5x\n519\n55\n");
    check(keep_going(Batch::replay(games.clone(), Engine::Flat)), "51\n", "55\n519\n5\n");
    for bad in ["{\"moves\": null}", "{\"moves\": [5,", "{}", "Traceback"] {
        let log = format!("{bad}\n{{\"moves\": [5, 1]}}\n{{\"moves\": [5]}}\n");
        check(keep_going(each_move()), "{\"moves\": [5]}\n", &log);
    }
}

#[test]
fn kernels_write_rows_with_moves_and_kept_fields() {
    let (boards, pick, numbering) =
        (BoardFormat::default, || "pick".parse().unwrap(), Numbering::default());
    let table = "7,XO.OX....,9\n\"a,b\",X........,5\n";
    for (format, keep) in Format::ALL.into_iter().flat_map(|f| [(f, Keep::Nothing), (f, Keep::All)])
    {
        let rows = || Rows::new(format, BoardColumn::ALL).keep(keep.clone());
        check(Batch::probe(boards(), rows()), "id,board,pick\n", table);
        check(Batch::probe_moves(boards(), pick(), numbering, rows()), "id,board,pick\n", table);
        let rows = Rows::new(format, GameColumn::ALL).keep(keep);
        let log = "{\"a\": [{\"b\": \"\\\"\"}], \"moves\": [5, 1]}\n{\"moves\": [5]}\n";
        check(Batch::grade(GameFormat::default(), rows), "", log);
    }
    check(Batch::moves(boards(), pick(), numbering), "id,board,pick\n", table);
    let turns = BoardFormat { turn: Turn::Column(pick()), ..boards() };
    check(Batch::validate(turns, Engine::Flat), "board,pick\n", "X........,o\nO........,X\n");
    let scores = "X........,1 2 3 4 5 6 7 8 .9\nXXXOO....,\n";
    check(Batch::scores(boards(), pick(), numbering), "board,pick\n", scores);
    let indexed = GameFormat { column: "a.1".parse().ok(), ..GameFormat::default() };
    check(Batch::replay(indexed, Engine::Flat), "", "{\"a\": [0, [5]]}\n{\"a\": [[], []]}\n");
    let nested = GameFormat { column: "a.b".parse().ok(), ..GameFormat::default() };
    check(
        Batch::replay(nested, Engine::Flat),
        "",
        "{\"a\": {\"b\": [5]}}\n{\"c\": 1, \"a\": {\"b\": []}}\n",
    );
}
