use core::fmt;

/// One of the nine squares, numbered 1 to 9 row by row from the top left.
///
/// ```
/// use tictable::Cell;
///
/// assert_eq!(Cell::new(6), Some(Cell::Right));
/// assert_eq!(Cell::from_index(5), Some(Cell::Right));
/// assert_eq!(Cell::at(1, 2), Some(Cell::Right));
/// assert_eq!("6".parse(), Ok(Cell::Right));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "the names say where each cell is")]
pub enum Cell {
    TopLeft,
    Top,
    TopRight,
    Left,
    Center,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
}

impl Cell {
    /// Every cell, in ascending order.
    pub const ALL: [Self; 9] = [
        Self::TopLeft,
        Self::Top,
        Self::TopRight,
        Self::Left,
        Self::Center,
        Self::Right,
        Self::BottomLeft,
        Self::Bottom,
        Self::BottomRight,
    ];

    /// The cell with this number, if it is 1 to 9.
    #[inline]
    pub const fn new(number: u8) -> Option<Self> {
        match number {
            1..=9 => Some(Self::ALL[number as usize - 1]),
            _ => None,
        }
    }

    /// The cell at this place in a row-major array, if it is 0 to 8.
    #[inline]
    pub const fn from_index(index: usize) -> Option<Self> {
        if index < Self::ALL.len() { Some(Self::ALL[index]) } else { None }
    }

    /// The cell in this row and column, if both are 0 to 2.
    #[inline]
    pub const fn at(row: usize, column: usize) -> Option<Self> {
        if row < 3 && column < 3 { Self::from_index(3 * row + column) } else { None }
    }

    /// The cell's number, 1 to 9.
    #[inline]
    pub const fn number(self) -> u8 {
        self as u8 + 1
    }

    /// The cell's place in a row-major array, 0 to 8.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The cell's row, 0 to 2 from the top.
    #[inline]
    pub const fn row(self) -> usize {
        self.index() / 3
    }

    /// The cell's column, 0 to 2 from the left.
    #[inline]
    pub const fn column(self) -> usize {
        self.index() % 3
    }

    /// The cell's place value in a board's code.
    #[inline]
    pub(crate) const fn weight(self) -> u16 {
        const WEIGHTS: [u16; 9] = [6561, 2187, 729, 243, 81, 27, 9, 3, 1];
        WEIGHTS[self.index()]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}
