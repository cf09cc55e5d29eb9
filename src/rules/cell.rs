use std::fmt;

/// One of the nine squares, numbered 1 to 9 row by row from the top left.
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
