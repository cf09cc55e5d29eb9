//! The three ways to find a board's status.

use core::{fmt, hint};

use super::Position;
use crate::{
    rules::{Board, Status},
    table,
};

/// A way to find a board's status. All give the same answers; they exist to be compared.
///
/// ```
/// use tictable::{Board, Engine, Status};
///
/// let board: Board = "XXX OO. ...".parse()?;
/// for engine in Engine::ALL {
///     assert_eq!(engine.status(board), Status::XWon);
/// }
/// # Ok::<(), tictable::ParseBoardError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Index an array that was unpacked from the map.
    #[default]
    Flat,
    /// Probe the `phf` map itself.
    Phf,
    /// Count marks and lines, with no table.
    Direct,
}

impl Engine {
    /// Every engine.
    pub const ALL: [Self; 3] = [Self::Flat, Self::Phf, Self::Direct];

    /// The engine's name: `flat`, `phf` or `direct`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Flat => "flat",
            Self::Phf => "phf",
            Self::Direct => "direct",
        }
    }

    /// Where the game stands on `board`.
    #[inline(always)]
    pub fn status(self, board: Board) -> Status {
        match self {
            Self::Flat => board.status(),
            Self::Phf => {
                let entry = table::probe(board);
                // A board that is not in the map reads some other entry, whose status is then
                // unused.
                let position = entry.unwrap_or(const { Position::start() });
                if_reachable(entry.is_some(), position.status())
            }
            Self::Direct => if_reachable(board.reason().is_none(), Status::of_reachable(board)),
        }
    }

    /// Fills `answers` with what `answer` makes of the statuses of each `N` codes. A code that is
    /// no board is unreachable.
    #[cfg(feature = "batch")]
    #[inline(always)]
    pub(crate) fn look_up_all<const N: usize, T>(
        self,
        codes: &[u16],
        answers: &mut [T],
        answer: impl Fn([Status; N]) -> T,
    ) {
        let work = answers.iter_mut().zip(codes.as_chunks().0);
        if self == Self::Flat {
            for (slot, codes) in work {
                *slot = answer(codes.map(|code| table::STATUSES[usize::from(code)]));
            }
        } else {
            let status = |code| Board::from_code(code).map(|board| self.status(board));
            for (slot, codes) in work {
                *slot = answer(codes.map(|code| status(code).unwrap_or(Status::Unreachable)));
            }
        }
    }
}

/// `status` or [`Status::Unreachable`], chosen without a branch. Of all boards 28% are reachable,
/// so on mixed input a branch would often be mispredicted, and would cost more than the rest.
#[inline(always)]
fn if_reachable(is_reachable: bool, status: Status) -> Status {
    hint::select_unpredictable(is_reachable, status, Status::Unreachable)
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
