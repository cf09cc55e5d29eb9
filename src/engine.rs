//! The three ways to find a board's status.

use core::{fmt, hint};

use crate::{
    rules::{Board, Status},
    table::{self, Position},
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
            Self::Phf => table::probe(board).map_or(Status::Unreachable, Position::status),
            Self::Direct => {
                let is_reachable = board.reason().is_none();
                hint::select_unpredictable(
                    is_reachable,
                    Status::of_reachable(board),
                    Status::Unreachable,
                )
            }
        }
    }

    /// Looks up each code, and stores its status as a discriminant. A code that is no board is
    /// unreachable. It fills `statuses`, whose length is a multiple of four.
    #[cfg(feature = "batch")]
    #[inline(always)]
    pub(crate) fn statuses(self, codes: &[u16], statuses: &mut [u8]) {
        if self == Self::Flat {
            // Four lookups share a store.
            let view = &table::STATUSES;
            for (four, codes) in statuses.as_chunks_mut().0.iter_mut().zip(codes.as_chunks::<4>().0)
            {
                let push = |four: u32, &code| four << 8 | view[usize::from(code)] as u32;
                *four = codes.iter().rfold(0, push).to_le_bytes();
            }
        } else {
            for (status, &code) in statuses.iter_mut().zip(codes) {
                let found = Board::from_code(code).map(|board| self.status(board));
                *status = found.unwrap_or(Status::Unreachable) as u8;
            }
        }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
