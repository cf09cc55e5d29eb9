use std::{fmt, ops::BitOr};

use super::Cell;

/// A set of cells. It prints as its cell numbers, ascending: `159`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Cells(pub(crate) u16);

impl Cells {
    /// The rows, columns and diagonals, each as the indices of its cells.
    pub(crate) const LINES: [[usize; 3]; 8] =
        [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

    /// Whether `cell` is in the set.
    #[inline]
    pub const fn contains(self, cell: Cell) -> bool {
        self.0 >> cell.index() & 1 == 1
    }

    /// How many cells the set holds.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set holds no cell.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The cells, ascending.
    pub fn iter(self) -> impl Iterator<Item = Cell> {
        Cell::ALL.into_iter().filter(move |&cell| self.contains(cell))
    }

    /// The rows, columns and diagonals that lie wholly in the set.
    #[inline]
    pub fn lines(self) -> impl Iterator<Item = Self> {
        let lines = Self::LINES.into_iter().map(|[a, b, c]| Self(1 << a | 1 << b | 1 << c));
        lines.filter(move |line| self.0 & line.0 == line.0)
    }

    #[inline(always)]
    pub(crate) fn has_line(self) -> bool {
        // Lines that run the same way share their shifts.
        let starts =
            |[a, b, c]: [usize; 3]| self.0 & self.0 >> (b - a) & self.0 >> (c - a) & 1 << a;
        Self::LINES.into_iter().fold(0, |found, line| found | starts(line)) != 0
    }

    #[inline]
    pub(crate) const fn with(self, cell: Cell) -> Self {
        Self(self.0 | 1 << cell.index())
    }
}

impl BitOr for Cells {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self::default(), Self::with)
    }
}

impl fmt::Display for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|cell| write!(f, "{cell}"))
    }
}

impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cells({self})")
    }
}
