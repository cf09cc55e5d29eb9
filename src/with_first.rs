//! Games that O opens.

use crate::{
    replay::IllegalMove,
    rules::{Board, Outcome, Player, Reason, Status},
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
    IllegalMove: IllegalMove::swapped,
    Outcome: Outcome::swapped,
    Player: Player::other,
    Reason: Reason::swapped,
    Status: Status::swapped,
}
