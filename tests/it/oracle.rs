//! The game, worked out slowly on strings. It uses nothing of the crate.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::LazyLock,
};

pub const START: &str = ".........";

fn lines(board: &str) -> Vec<[char; 3]> {
    let at = |row: usize, column: usize| char::from(board.as_bytes()[3 * row + column]);
    let mut lines = vec![[0, 1, 2].map(|i| at(i, i)), [0, 1, 2].map(|i| at(i, 2 - i))];
    for fixed in 0..3 {
        lines.extend([[0, 1, 2].map(|i| at(fixed, i)), [0, 1, 2].map(|i| at(i, fixed))]);
    }
    lines
}

fn has_won(board: &str, mark: char) -> bool {
    lines(board).contains(&[mark; 3])
}

fn count(board: &str, mark: char) -> usize {
    board.matches(mark).count()
}

/// Every board, by code.
pub fn boards() -> Vec<String> {
    let longer = |boards: Vec<String>, _| {
        boards
            .iter()
            .flat_map(|start| ['.', 'X', 'O'].map(|mark| format!("{start}{mark}")))
            .collect()
    };
    (0..9).fold(vec![String::new()], longer)
}

pub fn code(board: &str) -> u16 {
    u16::from_str_radix(&board.replace('.', "0").replace('X', "1").replace('O', "2"), 3).unwrap()
}

#[derive(Clone)]
pub struct Node {
    pub status: &'static str,
    pub outcome: &'static str,
    pub distance: usize,
    pub safe: String,
    pub best: String,
    pub witness: String,
    pub next: BTreeMap<char, String>,
}

/// Every board that comes up in play.
pub static TREE: LazyLock<BTreeMap<String, Node>> = LazyLock::new(|| {
    // Forwards, one ply at a time, keeping the least path to each board.
    let mut plies = vec![BTreeMap::from([(START.to_owned(), String::new())])];
    for ply in 0..9 {
        let mut reached = BTreeMap::<String, String>::new();
        for (board, path) in &plies[ply] {
            for (cell, next) in successors(board) {
                let path = format!("{path}{cell}");
                let least = reached.entry(next).or_insert(path.clone());
                *least = path.min(least.clone());
            }
        }
        plies.push(reached);
    }
    let mut tree = BTreeMap::new();
    for (board, witness) in plies.into_iter().rev().flatten() {
        let node = solve(&board, witness, &tree);
        tree.insert(board, node);
    }
    tree
});

fn successors(board: &str) -> BTreeMap<char, String> {
    if has_won(board, 'X') || has_won(board, 'O') {
        return BTreeMap::new();
    }
    let mark = if count(board, 'X') == count(board, 'O') { 'X' } else { 'O' };
    let empty = ('1'..='9').enumerate().filter(|&(at, _)| &board[at..=at] == ".");
    empty.map(|(at, cell)| (cell, format!("{}{mark}{}", &board[..at], &board[at + 1..]))).collect()
}

fn solve(board: &str, witness: String, later: &BTreeMap<String, Node>) -> Node {
    let next = successors(board);
    let (status, wishes) = match () {
        () if has_won(board, 'X') => ("x-won", vec!["x"]),
        () if has_won(board, 'O') => ("o-won", vec!["o"]),
        () if next.is_empty() => ("draw", vec!["draw"]),
        () if witness.len().is_multiple_of(2) => ("x-to-move", vec!["x", "draw", "o"]),
        () => ("o-to-move", vec!["o", "draw", "x"]),
    };
    let can_get = |wish: &&str| next.values().any(|board| later[board].outcome == *wish);
    let outcome = wishes.iter().copied().find(can_get).unwrap_or(wishes[0]);
    let safe = String::from_iter(next.keys().filter(|cell| later[&next[cell]].outcome == outcome));
    let length = |cell: char| later[&next[&cell]].distance + 1;
    let lengths = safe.chars().map(length);
    let distance = if outcome == wishes[0] { lengths.min() } else { lengths.max() }.unwrap_or(0);
    let best = safe.chars().filter(|&cell| length(cell) == distance).collect();
    Node { status, outcome, distance, safe, best, witness, next }
}

pub fn status(board: &str) -> &'static str {
    TREE.get(board).map_or("unreachable", |node| node.status)
}

pub fn verdict(board: &str) -> &'static str {
    if TREE.get(board).is_some_and(|node| node.next.is_empty()) { "valid\n" } else { "invalid\n" }
}

pub fn reason(board: &str) -> &'static str {
    match count(board, 'X') as i32 - count(board, 'O') as i32 {
        _ if TREE.contains_key(board) => "",
        2.. => "too-many-x",
        ..0 => "too-many-o",
        _ if has_won(board, 'X') && has_won(board, 'O') => "both-won",
        _ if has_won(board, 'X') => "o-moved-after-x-won",
        _ => "x-moved-after-o-won",
    }
}

/// `board` after one of the eight ways to turn or flip it.
pub fn image(board: &str, way: usize) -> String {
    let cell = |at: usize| {
        let (row, column) = if way & 1 == 0 { (at / 3, at % 3) } else { (at % 3, at / 3) };
        let row = if way & 2 == 0 { row } else { 2 - row };
        let column = if way & 4 == 0 { column } else { 2 - column };
        char::from(board.as_bytes()[3 * row + column])
    };
    String::from_iter((0..9).map(cell))
}

pub fn canonical(board: &str) -> String {
    (0..8).map(|way| image(board, way)).min_by_key(|image| code(image)).unwrap()
}

/// The last board of a game, or the number of its illegal move; and the numbers of its mistakes.
pub fn play(game: &str) -> (Result<&'static str, usize>, Vec<usize>) {
    let (mut board, mut mistakes) = (START, Vec::new());
    for (number, cell) in (1..).zip(game.chars()) {
        let node = &TREE[board];
        let Some(next) = node.next.get(&cell) else { return (Err(number), mistakes) };
        mistakes.extend((!node.safe.contains(cell)).then_some(number));
        board = next;
    }
    (Ok(board), mistakes)
}

/// Every sequence of up to `len` cells, shortest first.
pub fn sequences(len: usize, may_repeat: bool) -> Vec<String> {
    let (mut all, mut next) = (vec![String::new()], 0);
    while let Some(start) = all.get(next).filter(|start| start.len() < len).cloned() {
        let cells = ('1'..='9').filter(|&cell| may_repeat || !start.contains(cell));
        all.extend(cells.map(|cell| format!("{start}{cell}")));
        next += 1;
    }
    all
}

/// Every legal game, finished or not.
pub fn games() -> impl Iterator<Item = String> {
    sequences(9, false).into_iter().filter(|game| play(game).0.is_ok())
}

pub fn replay_answer(game: &str) -> &'static str {
    match play(game).0.map(status) {
        Ok("x-to-move") => "1\n",
        Ok("o-to-move") => "2\n",
        Ok("x-won") => "3\n",
        Ok("o-won") => "4\n",
        Ok(_) => "5\n",
        Err(_) => "error\n",
    }
}

pub fn grade_row(game: &str) -> String {
    let (end, mistakes) = play(game);
    let by_x = mistakes.iter().filter(|&number| number % 2 == 1).count();
    let text = |number: Option<usize>| number.map(|number| number.to_string()).unwrap_or_default();
    let (first, illegal) = (text(mistakes.first().copied()), text(end.err()));
    let status = end.map_or("illegal", status);
    format!("{game},{status},{by_x},{},{first},{illegal}\n", mistakes.len() - by_x)
}

pub fn teams_answer(board: &str) -> String {
    let holders = BTreeSet::from_iter(lines(board).into_iter().map(BTreeSet::from));
    let of_size = |size| holders.iter().filter(|cows| cows.len() == size).count();
    format!("{}\n{}\n", of_size(1), of_size(2))
}
