//! Batches in memory on one thread: each kernel at each CPU level beside the scalar reader, the
//! cost of each layout, and the cost of bad records.

mod common;
#[path = "../tests/it/harness.rs"]
#[expect(dead_code, reason = "it also serves the tests")]
mod harness;

use std::num::NonZeroUsize;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use fastrand::Rng;
use tictable::batch::Vectors;

const RECORDS: usize = 500_000;

/// Times `command`, and checks its answers against the scalar reader's every time.
fn time(
    criterion: &mut Criterion,
    group: &str,
    name: &str,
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
            time(criterion, command, &vectors.to_string(), command, input.as_bytes(), vectors);
        }
    }
}

/// Times `command` on `records`, each of which `write` puts in some layout, under a `header`.
fn layout(
    criterion: &mut Criterion,
    records: &str,
    name: &str,
    command: &str,
    header: &str,
    write: fn(usize, &str) -> String,
) {
    let rows = records.lines().enumerate().map(|(at, record)| write(at, record));
    let input = String::from(header) + &String::from_iter(rows);
    time(criterion, "layout", name, command, input.as_bytes(), Vectors::default());
}

fn apart(text: &str, delimiter: &str) -> String {
    Vec::from_iter(text.chars().map(String::from)).join(delimiter)
}

fn signed(board: &str, delimiter: &str) -> String {
    apart(board, delimiter).replace('X', "-1").replace('O', "1").replace('.', "0")
}

/// A number of three to eight digits.
fn id(at: usize) -> usize {
    at * 7919 % 10usize.pow(3 + at as u32 * 5 % 6)
}

fn board_layouts(criterion: &mut Criterion) {
    let boards = generate("boards");
    let mut time =
        |name, command, header, write| layout(criterion, &boards, name, command, header, write);
    time("lines", "validate", "", |_, board| format!("{board}\n"));
    time("grids", "validate", "", |_, board| {
        format!("{}\n{}\n{}\n\n", &board[..3], &board[3..6], &board[6..])
    });
    time("fields and a label", "validate", "", |at, board| {
        apart(board, ",") + [",positive\n", ",negative\n"][id(at) % 97 % 2]
    });
    time("ids", "validate", "", |at, board| format!("{},{board},won\n", id(at)));
    time("quoted notes", "validate", "", |at, board| format!("{},{board},\"a, b\"\r\n", id(at)));
    time("signed", "validate --cells=-1,1,0", "", |_, board| signed(board, ",") + "\n");
    time("signed grids", "validate --cells=-1,1,0", "", |_, board| {
        String::from_iter([0, 3, 6].map(|at| signed(&board[at..at + 3], " ") + "\n"))
    });
    time("stray quotes", "validate", "", |at, board| format!("{},{board},5\" disk\n", id(at)));
    time("signed lists", "validate --cells=-1,1,0", "", |_, board| {
        format!("[{}]\n", signed(board, ", "))
    });
    time("kept", "probe --keep=all --columns=status", "id,board,y\n", |at, board| {
        format!("{},{board},won\n", id(at))
    });
    time("turns", "probe --turn=3 --keep=1 --columns=status", "", |at, board| {
        format!("{},{board},{}\n", id(at), ["x", "o"][id(at) % 97 % 2])
    });
}

/// Whether the record at `at` is among the `percent` that are damaged, which follow no pattern.
/// The first is spared, as it shows the layout.
fn is_bad(at: usize, percent: u8) -> bool {
    at > 0 && Rng::with_seed(at as u64).u8(..100) < percent
}

/// A word from a failed run, or `board` with a cell lost or unreadable.
fn damaged(at: usize, board: &str) -> String {
    match at % 3 {
        0 => "timeout".into(),
        1 => board[1..].into(),
        _ => format!("?{}", &board[1..]),
    }
}

fn bad_records(criterion: &mut Criterion) {
    let boards = generate("boards");
    for percent in [0, 1, 5, 30, 100] {
        let mut lines = String::new();
        let mut table = String::from("id,board\n");
        for (at, board) in boards.lines().enumerate() {
            let board = if is_bad(at, percent) { damaged(at, board) } else { board.into() };
            lines += &format!("{board}\n");
            table += &format!("{},{board}\n", id(at));
        }
        for (name, command, input) in [
            ("lines", "validate --keep-going", lines),
            ("table", "probe --keep-going --keep=id --columns=status,best", table),
        ] {
            let name = format!("{name}, {percent}%");
            time(criterion, "bad", &name, command, input.as_bytes(), Vectors::default());
        }
    }
}

fn game_layouts(criterion: &mut Criterion) {
    let games = generate("games --lines").replace("[]", "");
    let mut time =
        |name, command, header, write| layout(criterion, &games, name, command, header, write);
    time("counted with CRLF", "replay", "", |_, game| {
        apart(&format!("{}{game}", game.len()), "\r\n") + "\r\n"
    });
    time("lists of moves", "replay --lines", "", |_, game| format!("[{}]\n", apart(game, ", ")));
    time("padded moves", "replay", "m1,m2,m3,m4,m5,m6,m7,m8,m9\n", |_, game| {
        apart(&format!("{game:?<9}"), ",") + "\n"
    });
    time("pairs", "replay --lines --pairs --zero-based", "", |_, game| {
        let pair = |digit: u8| [(digit - b'1') / 3, (digit - b'1') % 3];
        format!("{:?}\n", Vec::from_iter(game.bytes().map(pair)))
    });
    time("JSON", "replay", "", |at, game| {
        format!("{{\"id\": {}, \"who\": \"random\", \"moves\": [{}]}}\n", id(at), apart(game, ", "))
    });
}

criterion_group!(benches, levels, board_layouts, bad_records, game_layouts);
criterion_main!(benches);
