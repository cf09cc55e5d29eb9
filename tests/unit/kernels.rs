//! The kernels, called directly at each CPU level, against the oracle of the integration tests.
//! Through a batch the reader would take over after each illegal game, and they would see few.

#[path = "../it/oracle.rs"]
#[allow(dead_code, reason = "it also serves the integration tests")]
mod oracle;

use fearless_simd::{Level, dispatch};

use super::{
    Run, Vectors,
    answer::{boards::BoardDecoder, moves::LaneFormat},
    group::{GROUP, Group, Lane},
};
use crate::{
    Engine, Player,
    input::Dashes,
    notation::{moves::Numbering, symbols::Symbols},
    rows::{Column, Format, Rows, Writer},
};

fn levels() -> impl Iterator<Item = Level> {
    Vectors::available().into_iter().filter_map(|vectors| vectors.level)
}

/// What `kernel` writes for each of `lanes`, with `error` for each that it declines.
fn answers(
    level: Level,
    lanes: &[Lane],
    format: LaneFormat,
    mut kernel: impl FnMut(Run, &mut Vec<u8>) -> usize,
) -> String {
    let (mut rest, mut out, mut codes) = (lanes, Vec::new(), [[0; _]; _]);
    let decoder = BoardDecoder::new(&Symbols::STANDARD, Dashes::Never);
    while !rest.is_empty() {
        let (count, mut group): (_, Group) = (rest.len().min(GROUP), [[0; _]; _]);
        group[..count].copy_from_slice(&rest[..count]);
        let groups = &[group];
        dispatch!(level, simd => decoder.decode(simd, groups, &mut codes));
        let run = Run {
            level,
            count,
            first: Player::X,
            codes: &codes,
            groups,
            format,
            index: None,
            firsts: &[],
            choices: &[],
        };
        let good = kernel(run, &mut out);
        if good < count {
            out.extend_from_slice(b"error\n");
        }
        rest = &rest[count.min(good + 1)..];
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
    for (level, engine) in levels().flat_map(|level| Engine::ALL.map(|engine| (level, engine))) {
        assert!(
            answers(level, &lanes, LaneFormat::line(Numbering::default()), |run, out| run
                .validate(engine, out))
                == verdicts,
            "{level:?}"
        );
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
        let replayed = answers(level, lanes, format, |run, out| run.replay(Engine::Flat, out));
        assert!(replayed == statuses, "{level:?}");
        let mut writer = Writer::new(Rows::new(Format::Csv, Column::DEFAULT));
        assert!(
            answers(level, lanes, format, |run, out| run.grade(&mut writer, out)) == rows,
            "{level:?}"
        );
    }
}
