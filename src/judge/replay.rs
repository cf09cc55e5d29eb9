//! Playing out a list of moves.

use core::{error::Error, fmt};

use crate::{
    rules::{Board, Cell, Cells, Outcome, Player, Status, pad},
    table::Engine,
};

/// The first move of a game that breaks the rules. Moves are numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum IllegalMove {
    /// The cell already holds a mark.
    FullCell {
        /// The number of the move.
        number: u8,
    },
    /// The game was already over.
    AfterEnd {
        /// The number of the move.
        number: u8,
        /// How the game had ended.
        outcome: Outcome,
    },
}

impl IllegalMove {
    /// The number of the move.
    pub const fn number(self) -> u8 {
        let (Self::FullCell { number } | Self::AfterEnd { number, .. }) = self;
        number
    }

    /// This fault with X and O exchanged.
    #[must_use]
    pub const fn swapped(self) -> Self {
        match self {
            Self::AfterEnd { number, outcome } => {
                Self::AfterEnd { number, outcome: outcome.swapped() }
            }
            Self::FullCell { .. } => self,
        }
    }
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(f, |out| {
            write!(out, "move {} ", self.number())?;
            match self {
                Self::FullCell { .. } => write!(out, "takes a full cell"),
                Self::AfterEnd { outcome: Outcome::Draw, .. } => write!(out, "comes after a draw"),
                Self::AfterEnd { outcome: Outcome::Win(who), .. } => {
                    write!(out, "comes after {who} won")
                }
            }
        })
    }
}

impl Error for IllegalMove {}

/// Plays `moves` from the empty board, X first, and returns the board and its status.
///
/// # Errors
///
/// If a move takes a full cell or comes after the end.
///
/// ```
/// use tictable::{IllegalMove, Moves, Status, replay};
///
/// let (board, status) = replay(&"519".parse::<Moves>()?)?;
/// assert_eq!((board.to_string().as_str(), status), ("O...X...X", Status::OToMove));
/// assert_eq!(replay(&"55".parse::<Moves>()?), Err(IllegalMove::FullCell { number: 2 }));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[inline]
pub fn replay(moves: &[Cell]) -> Result<(Board, Status), IllegalMove> {
    Engine::Flat.replay(moves)
}

impl Engine {
    /// [`replay`] with this engine.
    ///
    /// # Errors
    ///
    /// If a move takes a full cell or comes after the end.
    // Inlined so that a program which names one engine does not link the tables of the others.
    #[inline(always)]
    pub fn replay(self, moves: &[Cell]) -> Result<(Board, Status), IllegalMove> {
        let mut before = Board::EMPTY;
        let mut board = Board::EMPTY;
        let mut taken = Cells::default();
        for (ply, &cell) in moves.iter().enumerate() {
            if taken.contains(cell) {
                return Err(first_illegal(&moves[..ply]));
            }
            before = board;
            board = board.with(cell, Player::at_ply(ply));
            taken = taken.with(cell);
        }
        // A line never goes away, so if the last move found the game open, so did the others.
        match self.status(before).to_move() {
            Some(_) => Ok((board, self.status(board))),
            None => Err(first_illegal(moves)),
        }
    }
}

/// Where `distinct` moves run past the end of the game. If they never do, the fault lies with
/// the repeated cell that follows them.
#[cold]
fn first_illegal(distinct: &[Cell]) -> IllegalMove {
    let mut board = Board::EMPTY;
    for (ply, &cell) in distinct.iter().enumerate() {
        board = board.with(cell, Player::at_ply(ply));
        if let Some(outcome) = Status::of_reachable(board).outcome() {
            return IllegalMove::AfterEnd { number: ply as u8 + 2, outcome };
        }
    }
    IllegalMove::FullCell { number: distinct.len() as u8 + 1 }
}
