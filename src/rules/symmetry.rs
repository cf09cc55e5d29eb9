//! The eight ways to turn or flip a board, none of which changes the game.

use super::{Board, Cell};

/// A rotation or a reflection, as the index of the cell from which each cell's mark comes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Symmetry([u8; 9]);

impl Symmetry {
    pub const IDENTITY: Self = Self([0, 1, 2, 3, 4, 5, 6, 7, 8]);
    const QUARTER_TURN: Self = Self([6, 3, 0, 7, 4, 1, 8, 5, 2]);
    const FLIP: Self = Self([2, 1, 0, 5, 4, 3, 8, 7, 6]);

    /// The clockwise turns by 0, 1, 2 and 3 quarters, and then each followed by a flip.
    pub const ALL: [Self; 8] = {
        let mut all = [Self::IDENTITY; 8];
        let mut turns = 0;
        while turns < 4 {
            if turns > 0 {
                all[turns] = all[turns - 1].followed_by(Self::QUARTER_TURN);
            }
            all[4 + turns] = all[turns].followed_by(Self::FLIP);
            turns += 1;
        }
        all
    };

    const fn followed_by(self, next: Self) -> Self {
        let mut sources = [0; 9];
        let mut index = 0;
        while index < sources.len() {
            sources[index] = self.0[next.0[index] as usize];
            index += 1;
        }
        Self(sources)
    }

    /// The cell whose mark this symmetry moves to `cell`.
    #[inline]
    pub fn source(self, cell: Cell) -> Cell {
        Cell::ALL[usize::from(self.0[cell.index()])]
    }

    /// What this symmetry makes of `board`.
    #[inline]
    pub fn image(self, board: Board) -> Board {
        let digits = board.digits();
        Board::from_digits(&Cell::ALL.map(|cell| digits[self.source(cell).index()]))
    }
}

impl Board {
    /// This board turned clockwise by 0, 1, 2 and 3 quarters, and then those four flipped from left
    /// to right. A symmetric board appears more than once.
    ///
    /// ```
    /// let board: tictable::Board = "XO. ... ...".parse()?;
    /// assert_eq!(board.symmetries()[1], "..X ..O ...".parse()?);
    /// assert_eq!(board.symmetries()[4], ".OX ... ...".parse()?);
    /// # Ok::<(), tictable::ParseBoardError>(())
    /// ```
    pub fn symmetries(self) -> [Self; 8] {
        Symmetry::ALL.map(|symmetry| symmetry.image(self))
    }

    /// The board of lowest code among this one's [`symmetries`](Self::symmetries).
    ///
    /// ```
    /// let corner: tictable::Board = "X.. ... ...".parse()?;
    /// assert_eq!(corner.canonical(), "... ... ..X".parse()?);
    /// # Ok::<(), tictable::ParseBoardError>(())
    /// ```
    #[must_use]
    pub fn canonical(self) -> Self {
        self.symmetries().into_iter().fold(self, Self::min)
    }
}
