//! Searches the whole game tree and writes the `phf` map that `src/table/mod.rs` includes.

use std::{collections::BTreeMap, env, fs, io, path::PathBuf};

#[path = "src/rules/mod.rs"]
#[expect(dead_code, unused_imports, reason = "the search needs only some of the rules")]
mod rules;

use rules::{Board, Cells, Moves, Outcome, Status};

#[derive(Clone, Copy)]
struct Solution {
    status: Status,
    outcome: Outcome,
    distance: u8,
    safe: Cells,
    best: Cells,
    witness: Moves,
}

/// Solves `board` and all that can follow it. Cells are tried in ascending order, so the first
/// `path` to arrive at a board is the lexicographically first.
fn solve(board: Board, path: Moves, solved: &mut BTreeMap<Board, Solution>) -> Solution {
    if let Some(&known) = solved.get(&board) {
        return known;
    }
    let status = Status::of_reachable(board);
    let mut replies = Vec::new();
    let (outcome, distance) = match status.to_move() {
        None => (status.outcome().expect("a game that is not open is over"), 0),
        Some(player) => {
            for cell in board.empty_cells() {
                let path = path.then(cell).expect("an open game has room for a move");
                let next = solve(board.with(cell, player), path, solved);
                replies.push((cell, next.outcome, next.distance + 1));
            }
            let results = replies.iter().map(|&(_, outcome, distance)| (outcome, distance));
            let best = results.min_by_key(|&(outcome, distance)| outcome.rank(distance, player));
            best.expect("an open game has a move")
        }
    };
    replies.retain(|&(_, reply, _)| reply == outcome);
    let safe = replies.iter().map(|&(cell, ..)| cell).collect();
    replies.retain(|&(.., reply)| reply == distance);
    let best = replies.iter().map(|&(cell, ..)| cell).collect();

    let solution = Solution { status, outcome, distance, safe, best, witness: path };
    solved.insert(board, solution);
    solution
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=src/rules");

    let mut solved = BTreeMap::new();
    solve(Board::EMPTY, Moves::EMPTY, &mut solved);

    // The keys arrive sorted and `phf_codegen` has a fixed seed, so every build is the same.
    let mut map = phf_codegen::Map::new();
    for (board, Solution { status, outcome, distance, safe, best, witness }) in solved {
        let code = board.code();
        let safe = safe.0;
        let best = best.0;
        let result = format!("Status::{status:?}, {outcome:?}, {distance}");
        map.entry(code, format!("entry({code}, {result}, {safe}, {best}, b\"{witness}\")"));
    }
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(folder.join("table.rs"), map.build().to_string())
}
