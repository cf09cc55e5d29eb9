//! Batches in memory on one thread: each kernel at each CPU level beside the scalar reader, and the
//! cost of each way to write a board.

mod common;
#[path = "../tests/it/harness.rs"]
#[expect(dead_code, reason = "it also serves the tests")]
mod harness;

use std::num::NonZeroUsize;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use tictable::batch::Vectors;

const RECORDS: usize = 500_000;

/// Times `command`, and checks its answers against the scalar reader's every time.
fn time(
    criterion: &mut Criterion,
    (group, name): (&str, &str),
    command: &str,
    input: &[u8],
    vectors: Vectors,
) {
    let mut group = criterion.benchmark_group(group);
    let mut expected = None;
    group.throughput(Throughput::Elements(RECORDS as u64)).sample_size(20).bench_function(
        name,
        |bencher| {
            let expected = expected.get_or_insert_with(|| harness::scalar(command, input).output);
            assert!(expected.lines().count() >= RECORDS);
            let (mut batch, mut output) = (harness::batch(command), Vec::new());
            batch.threads(NonZeroUsize::MIN).vectors(vectors);
            bencher.iter(|| {
                output.clear();
                batch.run(input, &mut output).unwrap();
                assert!(output == expected.as_bytes());
            });
        },
    );
}

fn generate(kind: &str) -> String {
    String::from_utf8(common::generate(kind, RECORDS).output().unwrap().stdout).unwrap()
}

fn levels(criterion: &mut Criterion) {
    let rows = [("probe", "boards"), ("grade", "games")];
    for (command, kind) in common::WORKLOADS.into_iter().chain(rows) {
        let input = generate(kind);
        for vectors in Vectors::available().into_iter().chain([Vectors::OFF]) {
            time(criterion, (command, &vectors.to_string()), command, input.as_bytes(), vectors);
        }
    }
}

fn layouts(criterion: &mut Criterion) {
    let boards = generate("boards");
    let mut layout = |name, options: &str, write: fn(usize, &str) -> String| {
        let input =
            String::from_iter(boards.lines().enumerate().map(|(at, board)| write(at, board)));
        let command = format!("validate {options}");
        time(criterion, ("layout", name), &command, input.as_bytes(), Vectors::default());
    };
    fn fields(board: &str) -> String {
        board.chars().flat_map(|cell| [cell, ',']).collect()
    }
    layout("clean", "", |_, board| format!("{board}\n"));
    layout("lower case, CRLF", "", |_, board| format!("{}\r\n", board.to_lowercase()));
    layout("blank lines", "", |at, board| {
        format!("{board}\n{}", if at % 1000 == 0 { "\n" } else { "" })
    });
    layout("grids", "", |_, board| {
        format!("{}\n{}\n{}\n\n", &board[..3], &board[3..6], &board[6..])
    });
    layout("fields and a label", "", |_, board| format!("{}positive\n", fields(board)));
    layout("several columns", "", |at, board| {
        format!("{board},{},{}\n", at * 37 % 150, at * 11 % 170)
    });
    layout("signed", "--cells=-1,1,0", |_, board| {
        fields(board).replace('X', "-1").replace('O', "1").replace('.', "0") + "label\n"
    });
    layout("1% bad", "--keep-going", |at, board| {
        format!("{}\n", &board[usize::from(at % 100 == 99)..])
    });
    layout("all bad", "--keep-going", |_, board| format!("{}\n", &board[1..]));
}

criterion_group!(benches, levels, layouts);
criterion_main!(benches);
