use std::{fmt, ops::Deref};

use super::Cell;

/// Up to nine moves in order, held inline. It derefs to `[Cell]` and prints as `519`.
///
/// ```
/// use tictable::{Cell, Moves};
///
/// let moves: Moves = "[5, 1, 9]".parse()?;
/// assert_eq!(moves[0], Cell::Center);
/// assert_eq!(moves.to_string(), "519");
/// # Ok::<(), tictable::ParseMovesError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Moves {
    cells: [Cell; 9],
    len: u8,
}

impl Moves {
    /// The game before its first move.
    pub const EMPTY: Self = Self { cells: [Cell::TopLeft; 9], len: 0 };

    /// These moves and one more, or `None` if there are nine already.
    #[inline]
    pub const fn then(mut self, cell: Cell) -> Option<Self> {
        if self.len == 9 {
            return None;
        }
        self.cells[self.len as usize] = cell;
        self.len += 1;
        Some(self)
    }
}

impl Deref for Moves {
    type Target = [Cell];

    #[inline]
    fn deref(&self) -> &[Cell] {
        &self.cells[..self.len.into()]
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|cell| write!(f, "{cell}"))
    }
}

impl fmt::Debug for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Moves({self})")
    }
}
