//! The library's audit of one side, and the `audit` command beside `probe` on the same file.

use std::{
    fs,
    hint::black_box,
    path::Path,
    process::{Command, Stdio},
};

use criterion::{Criterion, criterion_group, criterion_main};
use tictable::{Cell, Player, Position, Weights, audit, audit_weights};

fn library(criterion: &mut Criterion) {
    // A player that may make every move faces the most positions.
    let uneven = |position: &Position| {
        let weight =
            |cell| f64::from(position.legal_moves().contains(cell)) * f64::from(cell.number());
        Weights::new(Cell::ALL.map(weight)).unwrap()
    };
    assert_eq!(audit_weights(Player::X, uneven).positions, 2423);

    let mut group = criterion.benchmark_group("one side");
    group.bench_function("best moves", |bencher| {
        bencher.iter(|| audit(black_box(Player::O), Position::best));
    });
    group.bench_function("a weight for every move", |bencher| {
        bencher.iter(|| audit_weights(black_box(Player::X), uneven));
    });
}

fn tictable(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tictable"));
    command.args(arguments.split(' '));
    command
}

/// Times each of `commands` as a whole process, which must end with its exit code.
fn compare(criterion: &mut Criterion, name: &str, file: &Path, commands: [(&str, i32); 2]) {
    let mut group = criterion.benchmark_group(name);
    for (arguments, code) in commands {
        let mut command = tictable(arguments);
        command.arg(file).stdout(Stdio::null());
        group.sample_size(10).bench_function(arguments, |bencher| {
            bencher.iter(|| assert_eq!(command.status().unwrap().code(), Some(code)));
        });
    }
}

fn tables(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("player.csv");
    let moves = tictable("table --each-move --columns board,move").output().unwrap().stdout;
    fs::write(&file, &moves).unwrap();
    compare(criterion, "every move", &file, [("probe", 0), ("audit --move move", 1)]);

    // The header repeats too, as in files that have been joined.
    let is_timed = std::env::args().any(|argument| argument == "--bench");
    fs::write(&file, moves.repeat(if is_timed { 1_000_000_000 / moves.len() } else { 2 })).unwrap();
    let probe = "probe --move move --columns move_grade";
    compare(criterion, "a gigabyte", &file, [(probe, 0), ("audit --move move", 1)]);
}

criterion_group!(benches, library, tables);
criterion_main!(benches);
