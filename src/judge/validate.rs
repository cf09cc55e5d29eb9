//! Whether a board is the end of a game.

use crate::rules::Board;

/// Whether some game ends on `board`. It is one lookup in the table.
///
/// ```
/// assert!(tictable::validate("XO.OX...X".parse()?));
/// assert!(!tictable::validate("XXXOO.XXX".parse()?));
/// # Ok::<(), tictable::ParseBoardError>(())
/// ```
#[inline]
pub const fn validate(board: Board) -> bool {
    board.status().is_final()
}
