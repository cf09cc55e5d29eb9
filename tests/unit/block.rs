//! That the kernels take records at all.

use super::*;
use crate::{
    Engine, Numbering,
    batch::{Batch, BoardFormat, GameFormat, Keep, Turn},
    input::{Lookahead, sniff},
    rows::{BoardColumn, Column, Format, GameColumn, Rows},
};

#[track_caller]
fn check(mut batch: Batch, head: &str, two_records: &str) {
    let text = format!("{head}{}", two_records.repeat(500));
    let mut read_all = |all: &mut Vec<u8>| {
        all.extend(text.bytes());
        Ending::Nothing
    };
    let top = sniff(&mut Lookahead::new(&mut read_all), &batch.settings.request).unwrap();
    let (schema, records) = (top.schema.unwrap(), &text.as_bytes()[top.len..]);
    let mut worker = Worker::new(&mut batch.query, &batch.settings, &schema);
    worker.answer(&mut State::default(), records, Ending::More);
    let again = two_records.repeat(500);
    let taken = worker.scan(&mut Cursor::new(again.as_bytes())).unwrap();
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
