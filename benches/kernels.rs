//! Batches in memory on one thread: each kernel at each CPU level, beside the scalar reader.

mod common;

use std::num::NonZeroUsize;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use tictable::{
    Engine,
    batch::{Batch, BoardFormat, GameFormat, Vectors},
};

const RECORDS: usize = 500_000;

fn kernels(criterion: &mut Criterion) {
    for (command, kind) in common::WORKLOADS {
        let input = common::generate(kind, RECORDS).output().unwrap().stdout;
        let games = GameFormat { lines: command.ends_with("--lines"), zero_based: false };
        let mut batch = match command {
            "validate" => Batch::validate(BoardFormat::default(), Engine::Flat),
            "teams" => Batch::teams(),
            _ => Batch::replay(games, Engine::Flat),
        };
        let (mut expected, mut output) = (Vec::new(), Vec::new());
        batch
            .threads(NonZeroUsize::MIN)
            .vectors(Vectors::OFF)
            .run(&input[..], &mut expected)
            .unwrap();
        assert!(expected.len() >= 2 * RECORDS);

        let mut group = criterion.benchmark_group(command);
        group.throughput(Throughput::Elements(RECORDS as u64)).sample_size(20);
        for vectors in Vectors::available().into_iter().chain([Vectors::OFF]) {
            group.bench_function(vectors.to_string(), |bencher| {
                bencher.iter(|| {
                    output.clear();
                    batch.vectors(vectors).run(&input[..], &mut output).unwrap();
                    assert!(output == expected);
                });
            });
        }
    }
}

criterion_group!(benches, kernels);
criterion_main!(benches);
