//! What the page says about positions and moves.

use tictable::{Board, Cell, Cells, Outcome, Player, Position};

use crate::words;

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

pub struct Judgement {
    /// `best`, `safe` or `mistake`.
    pub grade: &'static str,
    /// For a mistake, what it cost.
    pub comment: &'static str,
}

/// Judges the move in `cell`, which leads from `position` to `next`.
pub fn judge(position: &Position, cell: Cell, next: &Position) -> Judgement {
    let prospect = Prospect::of(position).expect("a move was made, so the game was open");
    let (grade, comment) = if position.best().contains(cell) {
        ("best", if prospect == Prospect::Loss { "Best defence" } else { "Best move" })
    } else if position.safe().contains(cell) {
        ("safe", if prospect == Prospect::Loss { "Faster loss" } else { "Slower win" })
    } else {
        let cost = match (prospect, next.outcome()) {
            (Prospect::Win, Outcome::Draw) => "Turns a win into a draw.",
            (Prospect::Win, Outcome::Win(_)) => "Turns a win into a loss.",
            _ => "Turns a draw into a loss.",
        };
        ("mistake", cost)
    };
    Judgement { grade, comment }
}

/// The sentence under the verdict: what the player can do, how the game ended, or why no game
/// reaches `board`.
pub fn remark(board: Board) -> String {
    let lines = [Player::X, Player::O].into_iter().flat_map(|player| board.cells(player).lines());
    let Some(position) = board.position() else {
        let reason = board.reason().expect("a board with no position has a reason");
        let explanation = words::explanation(board, reason);
        return lines.fold(explanation, |text, line| text.replace(&line.to_string(), &list(line)));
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
            format!("{winner} holds {}.", Vec::from_iter(lines.map(list)).join(" and "))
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

fn list(cells: Cells) -> String {
    Vec::from_iter(cells.iter().map(|cell| cell.to_string())).join(", ")
}

#[test]
fn every_move_is_a_mistake_exactly_when_grade_counts_one() {
    let mistakes = |moves: &[Cell]| {
        let grade = tictable::grade(moves);
        grade.x_mistakes + grade.o_mistakes
    };
    let mut moves = 0;
    for position in Position::all() {
        let before = position.witness();
        for (cell, next) in position.replies() {
            let after = before.then(cell).unwrap();
            let is_mistake = judge(position, cell, next).grade == "mistake";
            assert_eq!(is_mistake, mistakes(&after) > mistakes(&before), "{after}");
            moves += 1;
        }
    }
    assert_eq!(moves, 16_167);
}
