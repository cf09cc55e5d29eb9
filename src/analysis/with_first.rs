//! Games that O opens.

use super::Grade;
use crate::{
    judge::IllegalMove,
    rules::{Board, Cell, Cells, Outcome, Player, Reason, Status},
    table::Position,
};

/// Something that speaks of X and O.
///
/// The table has X move first. For a game that either may have opened, convert the board, ask, and
/// convert the answer:
///
/// ```
/// use tictable::{Board, Player, Status, WithFirst};
///
/// let (board, first): (Board, _) = ("OOO XX. ...".parse()?, Player::O);
/// assert_eq!(board.status(), Status::Unreachable);
/// assert_eq!(board.with_first(first).status().with_first(first), Status::OWon);
/// # Ok::<(), tictable::ParseBoardError>(())
/// ```
pub trait WithFirst {
    /// Exchanges X and O if `first` is O. It converts both to the table's terms and back.
    #[must_use]
    fn with_first(self, first: Player) -> Self;
}

macro_rules! swap_by {
    ($($kind:ty: $swapped:expr),* $(,)?) => {$(
        impl WithFirst for $kind {
            #[inline]
            fn with_first(self, first: Player) -> Self {
                if first == Player::X { self } else { $swapped(self) }
            }
        }
    )*};
}

swap_by! {
    Board: Board::swapped,
    Grade: Grade::swapped,
    IllegalMove: IllegalMove::swapped,
    Outcome: Outcome::swapped,
    Player: Player::other,
    Reason: Reason::swapped,
    Status: Status::swapped,
}

/// A [`Position`] in a game that either player may have begun. It names the marks as they were
/// played.
///
/// ```
/// use tictable::{Cell, Player, Position, Status};
///
/// let opened = Position::start().with_first(Player::O).play(Cell::Center).expect("it is empty");
/// assert_eq!(opened.board().to_string(), "....O....");
/// assert_eq!((opened.status(), opened.best().len()), (Status::XToMove, 4));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PositionWithFirst<'a> {
    position: &'a Position,
    first: Player,
}

impl Position {
    /// This position in a game that `first` began, with X's marks as that player's.
    pub const fn with_first(&self, first: Player) -> PositionWithFirst<'_> {
        PositionWithFirst { position: self, first }
    }
}

impl<'a> PositionWithFirst<'a> {
    /// The table's entry, in which X began. Its moves and its distance hold for either player.
    pub const fn entry(self) -> &'a Position {
        self.position
    }

    /// See [`Position::board`].
    pub fn board(self) -> Board {
        self.position.board().with_first(self.first)
    }

    /// See [`Position::status`].
    pub fn status(self) -> Status {
        self.position.status().with_first(self.first)
    }

    /// See [`Position::outcome`].
    pub fn outcome(self) -> Outcome {
        self.position.outcome().with_first(self.first)
    }

    /// See [`Position::best`].
    pub const fn best(self) -> Cells {
        self.position.best()
    }

    /// See [`Position::play`].
    pub fn play(self, cell: Cell) -> Option<PositionWithFirst<'static>> {
        self.position.play(cell).map(|next| next.with_first(self.first))
    }
}
