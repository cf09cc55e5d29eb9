use core::{
    fmt,
    iter::FusedIterator,
    ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not},
};

use super::{Cell, pad};

/// A set of cells. It prints as its cell numbers, ascending: `159`.
///
/// ```
/// use tictable::{Cell, Cells};
///
/// let diagonal = Cells::from_iter([Cell::TopLeft, Cell::Center, Cell::BottomRight]);
/// let corners = diagonal & !Cells::from(Cell::Center);
/// assert_eq!(Vec::from_iter(corners), [Cell::TopLeft, Cell::BottomRight]);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Cells(pub(crate) u16);

impl Cells {
    /// The set of no cells.
    pub const EMPTY: Self = Self(0);

    /// The set of all nine cells.
    pub const ALL: Self = Self(0b111_111_111);

    /// The rows, columns and diagonals, each as the indices of its cells.
    pub(crate) const LINES: [[usize; 3]; 8] =
        [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

    /// The set of the cells that pass a test.
    #[inline]
    pub fn matching(mut is_member: impl FnMut(Cell) -> bool) -> Self {
        let mut bits = 0;
        for cell in Cell::ALL {
            bits |= u16::from(is_member(cell)) << cell.index();
        }
        Self(bits)
    }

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

    /// The lowest cell, if there is any.
    #[inline]
    pub const fn first(self) -> Option<Cell> {
        Cell::from_index(self.0.trailing_zeros() as usize)
    }

    /// The set with `cell` in it.
    #[inline]
    #[must_use]
    pub const fn with(self, cell: Cell) -> Self {
        Self(self.0 | 1 << cell.index())
    }

    /// The set with `cell` left out.
    #[inline]
    #[must_use]
    pub const fn without(self, cell: Cell) -> Self {
        Self(self.0 & !(1 << cell.index()))
    }

    /// The cells, ascending.
    #[inline]
    pub const fn iter(self) -> CellsIter {
        CellsIter(self)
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
}

impl BitOr for Cells {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Cells {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for Cells {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ Self::ALL.0)
    }
}

impl BitOrAssign for Cells {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitAndAssign for Cells {
    #[inline]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl From<Cell> for Cells {
    #[inline]
    fn from(cell: Cell) -> Self {
        Self::EMPTY.with(cell)
    }
}

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl Extend<Cell> for Cells {
    fn extend<I: IntoIterator<Item = Cell>>(&mut self, cells: I) {
        *self |= Self::from_iter(cells);
    }
}

impl IntoIterator for Cells {
    type Item = Cell;
    type IntoIter = CellsIter;

    #[inline]
    fn into_iter(self) -> CellsIter {
        self.iter()
    }
}

impl fmt::Display for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(f, |out| self.iter().try_for_each(|cell| write!(out, "{cell}")))
    }
}

impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cells({self})")
    }
}

/// The iterator over [`Cells`], in ascending order.
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct CellsIter(Cells);

impl Iterator for CellsIter {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        let cell = self.0.first()?;
        self.0 = self.0.without(cell);
        Some(cell)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl DoubleEndedIterator for CellsIter {
    #[inline]
    fn next_back(&mut self) -> Option<Cell> {
        let Cells(bits) = self.0;
        let cell = Cell::from_index(bits.checked_ilog2()? as usize)?;
        self.0 = self.0.without(cell);
        Some(cell)
    }
}

impl ExactSizeIterator for CellsIter {}

impl FusedIterator for CellsIter {}
