//! What the page says about positions and moves.
//!
//! A board or a move comes in, and a few words go out for the page's table.

use tictable::{Board, Cell, Outcome, Position};

use crate::words::{self, Sides, list};

/// Whether the player to move loses under perfect play.
fn is_lost(position: &Position) -> bool {
    let player = position.status().to_move();
    player.is_some_and(|player| position.outcome() == Outcome::Win(player.other()))
}

/// What to say of the move in `cell`. For a mistake, that is what it cost.
pub fn comment(position: &Position, cell: Cell) -> String {
    if let Some(cost) = position.cost_of(cell) {
        return format!("Turns {cost}.");
    }
    let is_best = position.best().contains(cell);
    let comment = match (is_best, is_lost(position)) {
        (true, true) => "Best defence",
        (true, false) => "Best move",
        (false, true) => "Faster loss",
        (false, false) => "Slower win",
    };
    comment.into()
}

/// The sentence under the verdict: what the player can do, how the game ended, or why no game
/// reaches `board`.
pub fn remark(board: Board) -> String {
    let Some(position) = board.position() else {
        let reason = board.reason().expect("a board with no position has a reason");
        return Sides::X_FIRST.explanation(board, reason);
    };
    let keeping = |result| match position.safe() {
        safe if safe == board.empty_cells() => format!("Every move keeps the {result}."),
        safe if safe.len() == 1 => format!("Only cell {safe} keeps the {result}."),
        safe => format!("Cells {} keep the {result}.", list(safe)),
    };
    match (position.status().to_move(), position.outcome()) {
        (Some(_), Outcome::Draw) => keeping("draw"),
        (Some(player), Outcome::Win(winner)) if player == winner => keeping("win"),
        (Some(_), Outcome::Win(_)) => "Every move loses.".into(),
        (None, Outcome::Draw) => "The board is full, with no line.".into(),
        (None, Outcome::Win(winner)) => {
            format!("{winner} holds {}.", words::lines(board.cells(winner)))
        }
    }
}

/// The safe moves, as the page lists them.
///
/// The table counts every move of a lost position as safe, since none makes the outcome worse. A
/// player would read that as a way out, so the page lists none.
pub fn safe_moves(position: &Position) -> String {
    if is_lost(position) { "None: every move loses".into() } else { list(position.safe()) }
}
