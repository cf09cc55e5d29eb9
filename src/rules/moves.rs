use core::{fmt, ops::Deref, slice};

use super::{Cell, pad};

/// Up to nine moves in order, held inline. It derefs to `[Cell]`, orders as that slice does, and
/// prints as `519`.
///
/// ```
/// use tictable::{Cell, Moves};
///
/// let moves: Moves = "[5, 1, 9]".parse()?;
/// assert_eq!(moves[0], Cell::Center);
/// assert_eq!(moves.to_string(), "519");
/// # Ok::<(), tictable::ParseMovesError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Moves {
    /// Unused places hold the lowest cell, which makes the derived comparisons right.
    cells: [Cell; 9],
    len: u8,
}

impl Moves {
    /// The game before its first move.
    pub const EMPTY: Self = Self { cells: [Cell::TopLeft; 9], len: 0 };

    /// These moves and one more, or `None` if there are nine already.
    #[inline]
    #[must_use = "this returns a new list"]
    pub const fn then(mut self, cell: Cell) -> Option<Self> {
        if self.len == 9 {
            return None;
        }
        self.cells[self.len as usize] = cell;
        self.len += 1;
        Some(self)
    }
}

impl Default for Moves {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Deref for Moves {
    type Target = [Cell];

    #[inline]
    fn deref(&self) -> &[Cell] {
        &self.cells[..self.len.into()]
    }
}

impl AsRef<[Cell]> for Moves {
    fn as_ref(&self) -> &[Cell] {
        self
    }
}

impl<'a> IntoIterator for &'a Moves {
    type Item = &'a Cell;
    type IntoIter = slice::Iter<'a, Cell>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(f, |out| self.iter().try_for_each(|cell| write!(out, "{cell}")))
    }
}

impl fmt::Debug for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Moves({self})")
    }
}
