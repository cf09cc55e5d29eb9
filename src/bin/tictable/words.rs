//! Positions in plain words, for `show`, `check` and the page.
//!
//! A position, a board or a set of cells comes in, and a phrase such as "X wins in 3" goes out.

use tictable::{Board, Cells, Outcome, Player, Position, Reason, WithFirst};

/// Which mark moved first. In the table that is always X, but the words name the marks as the user
/// does.
#[derive(Clone, Copy)]
pub struct Sides {
    pub first: Player,
}

impl Sides {
    pub const X_FIRST: Self = Self { first: Player::X };

    /// Swaps X and O in `value` if O moved first, which converts to or from the table's marks.
    pub fn named<T: WithFirst>(self, value: T) -> T {
        value.with_first(self.first)
    }

    /// How things stand under perfect play, as in "X wins in 3".
    pub fn verdict(self, position: &Position) -> String {
        match (position.status().to_move(), position.outcome()) {
            (Some(player), outcome) => {
                let result = self.result(outcome, position.distance());
                format!("{} to move: {result}", self.named(player))
            }
            (None, Outcome::Win(player)) => format!("{} has won", self.named(player)),
            (None, Outcome::Draw) => "The game is drawn".into(),
        }
    }

    /// The result of the move that leads to `next`. The distance counts that move.
    pub fn result_of_move(self, next: &Position) -> String {
        self.result(next.outcome(), next.distance() + 1)
    }

    fn result(self, outcome: Outcome, distance: u8) -> String {
        match outcome {
            Outcome::Win(player) => format!("{} wins in {distance}", self.named(player)),
            Outcome::Draw => format!("draw in {distance}"),
        }
    }

    /// Why no game reaches `board`, with the counts or lines at fault.
    pub fn explanation(self, board: Board, reason: Reason) -> String {
        let first = self.named(Player::X);
        let second = self.named(Player::O);
        let first_cells = board.cells(Player::X);
        let second_cells = board.cells(Player::O);
        let marks = if first_cells.len() == 1 { "mark" } else { "marks" };
        let counts = format!(
            "{first} has {} {marks} and {second} has {}",
            first_cells.len(),
            second_cells.len()
        );
        let first_lines = lines(first_cells);
        let second_lines = lines(second_cells);
        let moved_too_late = |winner, lines, loser| {
            format!("{winner} won with {lines}, but {counts}, so {loser} moved after that.")
        };
        match reason {
            Reason::TooManyX => format!("{counts}, but {first} is never more than one ahead."),
            Reason::TooManyO => {
                format!("{counts}, but {first} moves first, so {second} is never ahead.")
            }
            Reason::BothWon => format!(
                "{first} holds {first_lines} and {second} holds {second_lines}, \
                 but the game ends at the first line."
            ),
            Reason::OMovedAfterXWon => moved_too_late(first, first_lines, second),
            Reason::XMovedAfterOWon => moved_too_late(second, second_lines, first),
        }
    }
}

/// The lines among `cells`, as in "1, 2, 3 and 1, 5, 9".
pub fn lines(cells: Cells) -> String {
    Vec::from_iter(cells.lines().map(list)).join(" and ")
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
    let mistakes = |game: &[tictable::Cell]| {
        let grade = tictable::grade(game);
        grade.x_mistakes + grade.o_mistakes
    };
    for position in Position::all() {
        for (cell, _) in position.replies() {
            let before = position.witness();
            let after = before.then(cell).unwrap();
            assert_eq!(position.cost_of(cell).is_some(), mistakes(&after) > mistakes(&before));
        }
    }
}
