//! One entry of the table, and what can be asked of it.

use core::iter;

use crate::rules::{Board, Cell, Cells, Moves, Outcome, Player, Status};

/// A reachable board and its solution: one entry of the table.
///
/// ```
/// use tictable::{Board, Outcome, Player};
///
/// let board: Board = ".X.
///                     .O.
///                     OXX".parse()?;
/// let position = board.position().expect("a game reaches it");
/// assert_eq!(position.outcome(), Outcome::Win(Player::O));
/// assert_eq!(position.distance(), 1);
/// assert_eq!(position.best().to_string(), "3");
/// assert_eq!(position.safe().to_string(), "1346");
/// # Ok::<(), tictable::ParseBoardError>(())
/// ```
#[derive(Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Position {
    board: Board,
    status: Status,
    outcome: Outcome,
    distance: u8,
    safe: Cells,
    best: Cells,
    witness: Moves,
}

impl Position {
    /// The position before the first move.
    pub const fn start() -> &'static Self {
        Board::EMPTY.position().expect("every game starts here")
    }

    /// All 5,478 positions, by code.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        Board::all().filter_map(Board::position)
    }

    /// The board.
    #[inline]
    pub const fn board(&self) -> Board {
        self.board
    }

    /// Where the game stands; never [`Status::Unreachable`].
    #[inline]
    pub const fn status(&self) -> Status {
        self.status
    }

    /// Who has won, if anyone has. Who will win is the [`outcome`](Self::outcome).
    #[inline]
    pub const fn winner(&self) -> Option<Player> {
        self.status.winner()
    }

    /// The empty cells, or none if the game is over.
    #[inline]
    pub const fn legal_moves(&self) -> Cells {
        if self.status.is_final() { Cells::EMPTY } else { self.board.empty_cells() }
    }

    /// How the game ends under perfect play.
    #[inline]
    pub const fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// The moves left, by both sides together, when the winner hurries and the loser delays.
    #[inline]
    pub const fn distance(&self) -> u8 {
        self.distance
    }

    /// The moves that keep the outcome.
    #[inline]
    pub const fn safe(&self) -> Cells {
        self.safe
    }

    /// The safe moves that also keep the distance.
    #[inline]
    pub const fn best(&self) -> Cells {
        self.best
    }

    /// The lexicographically first game that gets here.
    #[inline]
    pub const fn witness(&self) -> Moves {
        self.witness
    }

    /// The position after a move, or `None` if the cell is full or the game is over.
    #[inline]
    pub const fn play(&self, cell: Cell) -> Option<&'static Self> {
        match self.status.to_move() {
            Some(player) if self.legal_moves().contains(cell) => {
                self.board.with(cell, player).position()
            }
            _ => None,
        }
    }

    /// Perfect play from here to the end, taking the lowest of the best cells each time.
    pub fn main_line(&self) -> impl Iterator<Item = Cell> {
        let mut position = self;
        iter::from_fn(move || {
            let cell = position.best.first()?;
            position = position.play(cell)?;
            Some(cell)
        })
    }
}

/// What the generated code calls for each value of the map.
pub(super) const fn entry(
    code: u16,
    status: Status,
    outcome: Outcome,
    distance: u8,
    safe: u16,
    best: u16,
    mut digits: &[u8],
) -> Position {
    let mut witness = Moves::EMPTY;
    while let [digit, rest @ ..] = digits {
        witness = witness.then(Cell::new(*digit - b'0').unwrap()).unwrap();
        digits = rest;
    }
    let board = Board::from_code(code).unwrap();
    Position { board, status, outcome, distance, safe: Cells(safe), best: Cells(best), witness }
}
