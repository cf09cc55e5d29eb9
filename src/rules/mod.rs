//! The game itself, with no table and no I/O. The build script compiles this module too.

mod board;
mod cell;
mod cells;
mod moves;
mod outcome;
mod padding;
mod player;
mod reason;
mod status;
mod symmetry;

pub use board::Board;
pub use cell::Cell;
pub use cells::{Cells, CellsIter};
pub use moves::Moves;
pub use outcome::Outcome;
pub(crate) use padding::pad;
pub use player::Player;
pub use reason::Reason;
pub use status::Status;
#[cfg_attr(not(feature = "batch"), expect(unused_imports, reason = "only tables are turned"))]
pub(crate) use symmetry::Symmetry;

/// The index of the first true condition, or `N`. It has no branch for random boards to mispredict.
#[inline]
fn first_true<const N: usize>(conditions: [bool; N]) -> usize {
    let bits = conditions.into_iter().rfold(1, |bits: u32, is_true| bits << 1 | u32::from(is_true));
    bits.trailing_zeros() as usize
}
