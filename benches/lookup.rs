//! Single library calls: lookup against direct evaluation.

use std::hint::black_box;

use criterion::{
    BenchmarkGroup, Criterion, Throughput, criterion_group, criterion_main, measurement::WallTime,
};
use fastrand::Rng;
use tictable::{Board, Engine, Moves, Position, Status};

/// Too many for a branch predictor to learn.
const CALLS: usize = 1 << 17;

/// Times `call` on each input, and checks the sum of its answers every time.
fn time<T>(
    group: &mut BenchmarkGroup<WallTime>,
    name: &str,
    inputs: &[T],
    expected: usize,
    call: impl Fn(&T) -> usize,
) {
    group.throughput(Throughput::Elements(inputs.len() as u64)).bench_function(name, |bencher| {
        bencher.iter(|| assert_eq!(black_box(inputs).iter().map(&call).sum::<usize>(), expected));
    });
}

/// As many whole copies of `items` as make about `CALLS`, shuffled, and the number of copies.
fn shuffled<T: Clone>(items: &[T]) -> (Vec<T>, usize) {
    let copies = CALLS.div_ceil(items.len());
    let mut all = Vec::from_iter(items.iter().cycle().take(copies * items.len()).cloned());
    Rng::with_seed(1).shuffle(&mut all);
    (all, copies)
}

/// Times each engine on `distinct` boards, which include all the 626 that X has won.
fn statuses(criterion: &mut Criterion, name: &str, distinct: &[Board]) {
    let (boards, copies) = shuffled(distinct);
    let group = &mut criterion.benchmark_group(name);
    let expected = 626 * copies;
    let won_by_x = |status| usize::from(status == Status::XWon);

    // Each closure names its engine, so that none pays for choosing one at run time.
    time(group, "flat", &boards, expected, |&board| won_by_x(Engine::Flat.status(board)));
    time(group, "phf", &boards, expected, |&board| won_by_x(Engine::Phf.status(board)));
    time(group, "direct", &boards, expected, |&board| won_by_x(Engine::Direct.status(board)));

    let array = Vec::from_iter(Board::all().map(Board::status));
    time(group, "bare array", &boards, expected, |board| {
        won_by_x(array[usize::from(board.code())])
    });
    time(group, "position", &boards, expected, |board| {
        board.position().map_or(0, |position| won_by_x(position.status()))
    });
}

fn boards(criterion: &mut Criterion) {
    let all = Vec::from_iter(Board::all());
    statuses(criterion, "any-board", &all);
    statuses(criterion, "reachable-board", &Vec::from_iter(Position::all().map(Position::board)));

    let (boards, copies) = shuffled(&all);
    let group = &mut criterion.benchmark_group("text");
    let texts = Vec::from_iter(boards.iter().map(Board::to_string));
    let sum_of_codes = copies * Board::COUNT * (Board::COUNT - 1) / 2;
    time(group, "parse", &texts, sum_of_codes, |text| text.parse::<Board>().unwrap().code().into());
}

fn games(criterion: &mut Criterion) {
    let (games, copies) = shuffled(&Vec::<Moves>::from_iter(tictable::games()));
    let group = &mut criterion.benchmark_group("game");
    let drawn = 46_080 * copies;
    let is_draw = |end: Result<_, _>| usize::from(matches!(end, Ok((_, Status::Draw))));
    time(group, "flat", &games, drawn, |game| is_draw(Engine::Flat.replay(game)));
    time(group, "phf", &games, drawn, |game| is_draw(Engine::Phf.replay(game)));
    time(group, "direct", &games, drawn, |game| is_draw(Engine::Direct.replay(game)));
    time(group, "grade", &games, drawn, |game| {
        (black_box(tictable::grade(game)).status == Ok(Status::Draw)).into()
    });
}

fn teams(criterion: &mut Criterion) {
    // Each board with its number of winners, cows and pairs together.
    let known = [(*b"COWXXOABC", 2), (*b"AAAAAAAAA", 1), (*b"ABABABABA", 2), (*b"ABCDEFGHI", 0)];
    let (boards, _) = shuffled(&known);
    let expected = boards.iter().map(|(_, winners)| winners).sum();
    time(&mut criterion.benchmark_group("teams"), "scan", &boards, expected, |(cells, _)| {
        let winners = tictable::teams(cells);
        (winners.cows + winners.pairs).into()
    });
}

criterion_group!(benches, boards, games, teams);
criterion_main!(benches);
