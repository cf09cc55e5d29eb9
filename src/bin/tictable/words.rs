//! Positions in plain words, for `show` and for the page.

use tictable::{Board, Cell, Cells, Outcome, Player, Position, Reason};

/// How things stand under perfect play, as in "X wins in 3".
pub fn verdict(position: &Position) -> String {
    match (position.status().to_move(), position.outcome()) {
        (Some(player), outcome) => {
            format!("{player} to move: {}", result(outcome, position.distance()))
        }
        (None, Outcome::Win(player)) => format!("{player} has won"),
        (None, Outcome::Draw) => "The game is drawn".into(),
    }
}

/// The result of the move that leads to `next`. The distance counts that move.
pub fn result_of_move(next: &Position) -> String {
    result(next.outcome(), next.distance() + 1)
}

fn result(outcome: Outcome, distance: u8) -> String {
    match outcome {
        Outcome::Win(player) => format!("{player} wins in {distance}"),
        Outcome::Draw => format!("draw in {distance}"),
    }
}

/// If playing `cell` is a mistake, what it costs and which moves are better.
pub fn mistake(position: &Position, cell: Cell) -> Option<String> {
    let (player, next) = (position.status().to_move()?, position.play(cell)?);
    let [before, after] = [position, next].map(|position| match position.outcome() {
        Outcome::Win(winner) if winner == player => "win",
        Outcome::Win(_) => "loss",
        Outcome::Draw => "draw",
    });
    (before != after).then(|| {
        let better = list(position.safe());
        format!("{player} in cell {cell} turns a {before} into a {after}. Better: {better}.")
    })
}

/// Why no game reaches `board`, with the counts or lines at fault.
pub fn explanation(board: Board, reason: Reason) -> String {
    let [x, o] = [Player::X, Player::O].map(|player| board.cells(player));
    let marks = if x.len() == 1 { "mark" } else { "marks" };
    let counts = format!("X has {} {marks} and O has {}", x.len(), o.len());
    let [x_lines, o_lines] =
        [x, o].map(|cells| Vec::from_iter(cells.lines().map(list)).join(" and "));
    match reason {
        Reason::TooManyX => format!("{counts}, but X is never more than one ahead."),
        Reason::TooManyO => format!("{counts}, but X moves first, so O is never ahead."),
        Reason::BothWon => {
            format!("X holds {x_lines} and O holds {o_lines}, but the game ends at the first line.")
        }
        Reason::OMovedAfterXWon => {
            format!("X won with {x_lines}, but {counts}, so O moved after that.")
        }
        Reason::XMovedAfterOWon => {
            format!("O won with {o_lines}, but {counts}, so X moved after that.")
        }
    }
}

/// Cells listed apart, as in "1, 2, 3".
pub fn list(cells: Cells) -> String {
    Vec::from_iter(cells.iter().map(|cell| cell.to_string())).join(", ")
}

/// The cells of every line that either player holds.
pub fn cells_in_lines(board: Board) -> Cells {
    let lines = [Player::X, Player::O].into_iter().flat_map(|player| board.cells(player).lines());
    lines.flat_map(Cells::iter).collect()
}

#[test]
fn a_move_is_called_a_mistake_just_when_grade_counts_one() {
    let mistakes = |game: &[Cell]| {
        let grade = tictable::grade(game);
        grade.x_mistakes + grade.o_mistakes
    };
    for position in Position::all() {
        for (cell, _) in position.replies() {
            let (before, after) = (position.witness(), position.witness().then(cell).unwrap());
            assert_eq!(mistake(position, cell).is_some(), mistakes(&after) > mistakes(&before));
        }
    }
}
