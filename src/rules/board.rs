use std::{fmt, str::FromStr};

use super::{Cell, Cells, Player};

/// The ways to write an empty cell.
pub(crate) const EMPTY_SYMBOLS: [u8; 4] = *b"._-b";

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

    /// Whose mark is in `cell`.
    pub fn mark(self, cell: Cell) -> Option<Player> {
        [Player::X, Player::O].into_iter().find(|&player| self.cells(player).contains(cell))
    }

    /// The cells that `player` holds.
    #[inline]
    pub fn cells(self, player: Player) -> Cells {
        let bits = |digits: u16| FIVE_DIGITS[usize::from(digits)][player as usize - 1];
        Cells(bits(self.0 / 243) >> 1 | bits(self.0 % 243) << 4)
    }

    /// The cells that hold no mark.
    #[inline]
    pub fn empty_cells(self) -> Cells {
        Cells((self.cells(Player::X) | self.cells(Player::O)).0 ^ 0x1ff)
    }

    /// How many marks there are.
    #[inline]
    pub fn ply(self) -> usize {
        9 - self.empty_cells().len()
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

/// Why a string is not a [`Board`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseBoardError {
    /// This character is neither a cell nor a separator.
    #[error("{0:?} is not a cell: write X, O or .")]
    Symbol(char),
    /// There are this many cells, not nine.
    #[error("expected 9 cells, found {0}")]
    Length(usize),
}

/// Reads nine of `X`, `O` and `.` (or `_`, `-`, `b`) in either case. White space and any of
/// `,;|/` may stand between them.
impl FromStr for Board {
    type Err = ParseBoardError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const SEPARATOR: u8 = 3;
        const OTHER: u8 = 4;
        const MEANING: [u8; 256] = {
            const fn define(table: &mut [u8; 256], mut symbols: &[u8], meaning: u8) {
                while let [symbol, rest @ ..] = symbols {
                    table[*symbol as usize] = meaning;
                    table[symbol.to_ascii_uppercase() as usize] = meaning;
                    symbols = rest;
                }
            }
            let mut table = [OTHER; 256];
            define(&mut table, &EMPTY_SYMBOLS, 0);
            define(&mut table, b"x", Player::X.digit());
            define(&mut table, b"o", Player::O.digit());
            define(&mut table, b",;|/ \t\r\n", SEPARATOR);
            table
        };

        let (mut code, mut len) = (0u16, 0);
        for symbol in text.chars() {
            match MEANING.get(symbol as usize) {
                Some(&digit @ ..SEPARATOR) => {
                    code = code.wrapping_mul(3).wrapping_add(digit.into());
                    len += 1;
                }
                Some(&SEPARATOR) => {}
                _ => return Err(ParseBoardError::Symbol(symbol)),
            }
        }
        if len == 9 { Ok(Self(code)) } else { Err(ParseBoardError::Length(len)) }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&self.symbols()))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}
