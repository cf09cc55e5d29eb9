use super::Board;

/// Where each cell's mark comes from after a clockwise quarter turn.
const TURN: [usize; 9] = [6, 3, 0, 7, 4, 1, 8, 5, 2];
/// Where each cell's mark comes from after a flip from left to right.
const FLIP: [usize; 9] = [2, 1, 0, 5, 4, 3, 8, 7, 6];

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
        let mut images = [self.digits(); 8];
        for turns in 1..4 {
            images[turns] = TURN.map(|at| images[turns - 1][at]);
        }
        for turns in 0..4 {
            images[4 + turns] = FLIP.map(|at| images[turns][at]);
        }
        images.map(|digits| Self::from_digits(&digits))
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
