use core::fmt;

use super::{Cell, Cells, Player};

/// Any arrangement of marks, reachable in a game or not. Boards order by [code](Self::code).
///
/// ```
/// use tictable::{Board, Cell, Player};
///
/// let board: Board = "xo. / ox. / ..x".parse()?;
/// assert_eq!(board.to_string(), "XO.OX...X");
/// assert_eq!(board.code(), 11503);
/// assert_eq!(board.mark(Cell::Center), Some(Player::X));
/// # Ok::<(), tictable::ParseBoardError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board(u16);

impl Board {
    /// The board before the first move.
    pub const EMPTY: Self = Self(0);

    /// How many boards there are: 3⁹.
    pub const COUNT: usize = 19_683;

    /// Every board, by code.
    pub fn all() -> impl ExactSizeIterator<Item = Self> {
        (0..Self::COUNT as u16).map(Self)
    }

    /// The board with this code, if it is below [`COUNT`](Self::COUNT).
    #[inline]
    pub const fn from_code(code: u16) -> Option<Self> {
        if (code as usize) < Self::COUNT { Some(Self(code)) } else { None }
    }

    /// The cells read as a base-3 number: empty is 0, X is 1, O is 2, and cell 1 comes first.
    #[inline]
    pub const fn code(self) -> u16 {
        self.0
    }

    /// The board with these marks, row by row.
    ///
    /// ```
    /// use tictable::{Board, Player::{O, X}};
    ///
    /// let marks = [Some(X), None, None, None, Some(O), None, None, None, None];
    /// let board = Board::from_marks(marks);
    /// assert_eq!(board.to_string(), "X...O....");
    /// assert_eq!(board.marks(), marks);
    /// ```
    #[inline]
    pub const fn from_marks(marks: [Option<Player>; 9]) -> Self {
        let mut board = Self::EMPTY;
        let mut index = 0;
        while index < marks.len() {
            if let Some(player) = marks[index] {
                board = board.with(Cell::ALL[index], player);
            }
            index += 1;
        }
        board
    }

    /// The marks, row by row.
    #[inline]
    pub fn marks(self) -> [Option<Player>; 9] {
        Cell::ALL.map(|cell| self.mark(cell))
    }

    /// Whose mark is in `cell`.
    #[inline]
    pub const fn mark(self, cell: Cell) -> Option<Player> {
        if self.cells(Player::X).contains(cell) {
            Some(Player::X)
        } else if self.cells(Player::O).contains(cell) {
            Some(Player::O)
        } else {
            None
        }
    }

    /// This board with a mark in `cell`, or `None` if the cell is full. Any player may be placed at
    /// any time; [`Position::play`](crate::Position::play) keeps to the rules of the game.
    ///
    /// ```
    /// use tictable::{Board, Cell, Player};
    ///
    /// let board = Board::EMPTY.place(Cell::Center, Player::O).expect("the cell is empty");
    /// assert_eq!(board.place(Cell::Center, Player::X), None);
    /// assert_eq!(board.remove(Cell::Center), Some(Board::EMPTY));
    /// ```
    #[inline]
    #[must_use = "this returns a new board"]
    pub const fn place(self, cell: Cell, player: Player) -> Option<Self> {
        if self.empty_cells().contains(cell) { Some(self.with(cell, player)) } else { None }
    }

    /// This board without its mark in `cell`, or `None` if the cell is empty.
    #[inline]
    #[must_use = "this returns a new board"]
    pub const fn remove(self, cell: Cell) -> Option<Self> {
        let Some(player) = self.mark(cell) else { return None };
        Some(Self(self.0 - Self::EMPTY.with(cell, player).0))
    }

    /// This board with X and O exchanged.
    #[inline]
    #[must_use]
    pub const fn swapped(self) -> Self {
        let (high, low) = self.halves();
        Self(SWAPPED_DIGITS[high] as u16 * 243 + SWAPPED_DIGITS[low] as u16)
    }

    /// The cells that `player` holds.
    #[inline]
    pub const fn cells(self, player: Player) -> Cells {
        let (high, low) = self.halves();
        let side = player as usize - 1;
        Cells(FIVE_DIGITS[high][side] >> 1 | FIVE_DIGITS[low][side] << 4)
    }

    /// The cells that hold no mark.
    #[inline]
    pub const fn empty_cells(self) -> Cells {
        Cells(Cells::ALL.0 ^ self.cells(Player::X).0 ^ self.cells(Player::O).0)
    }

    /// How many marks there are.
    #[inline]
    pub const fn ply(self) -> usize {
        9 - self.empty_cells().len()
    }

    /// The code's first four digits and its last five, each small enough to index a table.
    #[inline]
    const fn halves(self) -> (usize, usize) {
        ((self.0 / 243) as usize, (self.0 % 243) as usize)
    }

    /// The board of nine base-3 digits.
    #[inline]
    pub(crate) fn from_digits(digits: &[u8; 9]) -> Self {
        Self(Cell::ALL.iter().map(|cell| cell.weight() * u16::from(digits[cell.index()])).sum())
    }

    pub(super) fn digits(self) -> [u8; 9] {
        Cell::ALL.map(|cell| (self.0 / cell.weight() % 3) as u8)
    }

    /// This board with a mark in `cell`, which must be empty.
    #[inline]
    pub(crate) const fn with(self, cell: Cell, player: Player) -> Self {
        Self(self.0 + cell.weight() * player.digit() as u16)
    }

    /// The board as nine of `X`, `O` and `.`.
    pub(crate) fn symbols(self) -> [u8; 9] {
        self.digits().map(|digit| b".XO"[usize::from(digit)])
    }
}

/// For each five-digit base-3 number, which digits are 1 and which are 2, first digit in bit 0.
const FIVE_DIGITS: [[u16; 2]; 243] = {
    let mut table = [[0; 2]; 243];
    let mut number = 1;
    while number < 243 {
        let [x, o] = table[number / 3];
        table[number] = [x >> 1, o >> 1];
        if number % 3 > 0 {
            table[number][number % 3 - 1] |= 1 << 4;
        }
        number += 1;
    }
    table
};

/// Each five-digit base-3 number with its 1s and 2s exchanged.
const SWAPPED_DIGITS: [u8; 243] = {
    let mut table = [0; 243];
    let mut number = 1;
    while number < 243 {
        table[number] = table[number / 3] * 3 + [0, 2, 1][number % 3];
        number += 1;
    }
    table
};

impl From<[Option<Player>; 9]> for Board {
    fn from(marks: [Option<Player>; 9]) -> Self {
        Self::from_marks(marks)
    }
}

impl From<Board> for [Option<Player>; 9] {
    fn from(board: Board) -> Self {
        board.marks()
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(str::from_utf8(&self.symbols()).expect("the symbols are ASCII"))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}
