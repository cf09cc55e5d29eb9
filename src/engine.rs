//! The three ways to find a board's status.

use crate::{
    rules::{Board, Status},
    table::{Position, STATUSES},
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
    #[inline]
    pub fn status(self, board: Board) -> Status {
        match self {
            Self::Flat => board.status(),
            Self::Phf => board.position().map_or(Status::Unreachable, Position::status),
            Self::Direct if board.reason().is_some() => Status::Unreachable,
            Self::Direct => Status::of_reachable(board),
        }
    }

    /// The status of each code, as its discriminant. A code that is no board is unreachable.
    #[inline(always)]
    pub(crate) fn statuses<const N: usize>(self, codes: &[[u16; N]], statuses: &mut [[u8; N]]) {
        if self == Self::Flat {
            // Outside the loop, so that the view's first-use check is made once.
            let view = &**STATUSES;
            for (statuses, codes) in statuses.iter_mut().zip(codes) {
                for at in 0..N {
                    statuses[at] = view[usize::from(codes[at])] as u8;
                }
            }
        } else {
            for (status, &code) in statuses.as_flattened_mut().iter_mut().zip(codes.as_flattened())
            {
                let found = Board::from_code(code).map(|board| self.status(board));
                *status = found.unwrap_or(Status::Unreachable) as u8;
            }
        }
    }
}
