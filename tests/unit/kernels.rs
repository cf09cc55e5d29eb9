//! The kernels, called directly at each CPU level, against the oracle of the integration tests.
//! Through a batch the reader would answer whatever they decline, and so hide some of their faults.

#[path = "../it/oracle.rs"]
#[allow(dead_code, reason = "it also serves the integration tests")]
mod oracle;

use std::cell::RefCell;

use fearless_simd::{Level, dispatch};

use super::{
    Run, Stretch, Vectors,
    answer::{boards::LaneDecoder, moves::LaneFormat},
    group::{Lane, RUN},
};
use crate::{
    Engine, Player,
    batch::{
        decode::Dashes,
        rows::{Column, Format, RowWriter, Rows},
    },
    notation::{moves::Numbering, symbols::Symbols},
};

fn levels() -> impl Iterator<Item = Level> {
    Vectors::available().into_iter().filter_map(|vectors| vectors.level)
}

/// What `write` makes of `lanes` after `kernel` has run, with `error` for each that is declined.
fn answers(
    level: Level,
    lanes: &[Lane],
    format: LaneFormat,
    kernel: impl Fn(&mut Run),
    mut write: impl FnMut(Stretch, &mut Vec<u8>) -> usize,
) -> String {
    let mut run = Run::new(level, Player::X, Numbering::default());
    run.format = format;
    let mut out = Vec::new();
    for lanes in lanes.chunks(RUN) {
        run.groups.as_flattened_mut()[..lanes.len()].copy_from_slice(lanes);
        run.clear();
        run.len = lanes.len();
        kernel(&mut run);
        let mut next = 0;
        while next < run.len {
            let records = next..run.next_declined(next);
            next += write(Stretch { run: &run, records, index: None }, &mut out);
            if next < run.len {
                out.extend_from_slice(b"error\n");
                next += 1;
            }
        }
    }
    String::from_utf8(out).unwrap()
}

#[test]
fn every_board() {
    let boards = oracle::boards();
    let lanes = Vec::from_iter(
        boards.iter().map(|board| *format!("{board:16}").as_bytes().first_chunk().unwrap()),
    );
    let verdicts = String::from_iter(boards.iter().map(|board| oracle::verdict(board)));
    let decoder = LaneDecoder::new(&Symbols::STANDARD, Dashes::Never);
    let decode = |run: &mut Run| {
        dispatch!(run.level, simd => decoder.decode(simd, &run.groups, &mut run.codes, &mut run.declined));
    };
    let format = LaneFormat::line(Numbering::default());
    for (level, engine) in levels().flat_map(|level| Engine::ALL.map(|engine| (level, engine))) {
        let found = answers(level, &lanes, format, decode, |stretch, out| {
            stretch.write_verdicts(engine, out)
        });
        assert!(found == verdicts, "{level:?}");
    }
}

#[test]
fn every_order_of_distinct_cells_and_every_short_game_with_repeats() {
    let mut games = oracle::sequences(9, false);
    assert_eq!(games.len(), 986_410);
    games.extend(oracle::sequences(5, true));
    // Legal games of every length, with the last move on each cell in turn.
    let witnesses = oracle::TREE.values().map(|node| &node.witness).filter(|game| game.len() < 9);
    games.extend(witnesses.flat_map(|game| (1..=9).map(move |cell| format!("{game}{cell}"))));

    let line = |game: &String| *format!("{game:\n<16}").as_bytes().first_chunk().unwrap();
    // What follows a counted game in its lane looks like more moves.
    let counted = |game: &String| {
        let digits = format!("{}{game:1<15}", game.len());
        digits.as_bytes().first_chunk::<16>().unwrap().map(|digit| digit - b'0' + 1)
    };
    let (lines, counted) =
        (Vec::from_iter(games.iter().map(line)), Vec::from_iter(games.iter().map(counted)));
    let numbering = Numbering::default();
    let formats =
        [(&lines[..], LaneFormat::line(numbering)), (&counted, LaneFormat::counted(numbering))];
    let statuses = String::from_iter(games.iter().map(|game| oracle::replay_answer(game)));
    let rows = String::from_iter(games.iter().map(|game| oracle::grade_row(game)));
    for (level, (lanes, format)) in levels().flat_map(|level| formats.map(|lanes| (level, lanes))) {
        let replay = |run: &mut Run| run.replay(Engine::Flat);
        let replayed =
            answers(level, lanes, format, replay, |stretch, out| stretch.write_statuses(out));
        assert!(replayed == statuses, "{level:?}");
        let writer = RefCell::new(RowWriter::new(Rows::new(Format::Csv, Column::DEFAULT)));
        let grade = |run: &mut Run| {
            run.grade();
            run.draft_games(&mut writer.borrow_mut(), None);
        };
        let graded = answers(level, lanes, format, grade, |stretch, out| {
            stretch.write_rows(&writer.borrow(), out)
        });
        assert!(graded == rows, "{level:?}");
    }
}
