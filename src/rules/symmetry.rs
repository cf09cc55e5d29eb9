use std::iter;

use super::Board;

/// Where each cell's mark comes from after a quarter turn.
const TURN: [usize; 9] = [6, 3, 0, 7, 4, 1, 8, 5, 2];
/// Where each cell's mark comes from after a flip from left to right.
const FLIP: [usize; 9] = [2, 1, 0, 5, 4, 3, 8, 7, 6];

impl Board {
    /// The board of lowest code among this one's eight rotations and reflections.
    ///
    /// ```
    /// let corner: tictable::Board = "X.. ... ...".parse()?;
    /// assert_eq!(corner.canonical(), "... ... ..X".parse()?);
    /// # Ok::<(), tictable::ParseBoardError>(())
    /// ```
    #[must_use]
    pub fn canonical(self) -> Self {
        let turns = iter::successors(Some(self.digits()), |digits| Some(TURN.map(|at| digits[at])));
        let images = turns.take(4).flat_map(|digits| [digits, FLIP.map(|at| digits[at])]);
        images.map(|digits| Self::from_digits(&digits)).fold(self, Self::min)
    }
}
