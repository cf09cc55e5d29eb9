//! What the page says about positions and moves.

use tictable::{Board, Cell, Outcome, Position};

use crate::words::{self, Sides, list};

/// What the player to move gets from perfect play.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Prospect {
    Win,
    Draw,
    Loss,
}

impl Prospect {
    /// `None` if the game is over.
    fn of(position: &Position) -> Option<Self> {
        Some(match (position.status().to_move()?, position.outcome()) {
            (_, Outcome::Draw) => Self::Draw,
            (player, Outcome::Win(winner)) if player == winner => Self::Win,
            (_, Outcome::Win(_)) => Self::Loss,
        })
    }
}

/// What to say of the move in `cell`. For a mistake, that is what it cost.
pub fn comment(position: &Position, cell: Cell) -> String {
    let is_lost = Prospect::of(position) == Some(Prospect::Loss);
    match (words::cost(position, cell), position.best().contains(cell), is_lost) {
        (Some(cost), ..) => format!("Turns {cost}."),
        (None, true, true) => "Best defence".into(),
        (None, true, false) => "Best move".into(),
        (None, false, true) => "Faster loss".into(),
        (None, false, false) => "Slower win".into(),
    }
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
    match (Prospect::of(position), position.outcome()) {
        (Some(Prospect::Win), _) => keeping("win"),
        (Some(Prospect::Draw), _) => keeping("draw"),
        (Some(Prospect::Loss), _) => "Every move loses.".into(),
        (None, Outcome::Draw) => "The board is full, with no line.".into(),
        (None, Outcome::Win(winner)) => {
            format!("{winner} holds {}.", words::lines(board.cells(winner)))
        }
    }
}

/// The table counts every move of a lost position as safe, since none makes the outcome worse.
/// A player would read that as a way out, so the page lists none.
pub fn safe_moves(position: &Position) -> String {
    match Prospect::of(position) {
        Some(Prospect::Loss) => "None: every move loses".into(),
        _ => list(position.safe()),
    }
}
