//! The legal moves of a position, ranked.

use core::{array, fmt, iter::Take, ops::Deref, slice};

use super::Position;
use crate::rules::Cell;

/// The result of [`Position::replies`], held inline. It derefs to a slice.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Replies {
    slots: [(Cell, &'static Position); 9],
    len: usize,
}

impl Position {
    /// Each legal move and where it leads, best first and then by cell.
    ///
    /// ```
    /// use tictable::{Cell, Outcome, Position};
    ///
    /// let corner = Position::start().play(Cell::TopLeft).expect("the cell is empty");
    /// let (cell, next) = corner.replies()[0];
    /// assert_eq!((cell, next.outcome()), (Cell::Center, Outcome::Draw));
    /// ```
    pub fn replies(&self) -> Replies {
        let mut replies = Replies { slots: [(Cell::TopLeft, Self::start()); 9], len: 0 };
        let Some(player) = self.status().to_move() else { return replies };
        for reply in Cell::ALL.into_iter().filter_map(|cell| Some((cell, self.play(cell)?))) {
            replies.slots[replies.len] = reply;
            replies.len += 1;
        }
        replies.slots[..replies.len].sort_unstable_by_key(|&(cell, next)| {
            (next.outcome().rank(next.distance(), player), cell)
        });
        replies
    }
}

impl Deref for Replies {
    type Target = [(Cell, &'static Position)];

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.slots[..self.len]
    }
}

impl IntoIterator for Replies {
    type Item = (Cell, &'static Position);
    type IntoIter = Take<array::IntoIter<Self::Item, 9>>;

    fn into_iter(self) -> Self::IntoIter {
        self.slots.into_iter().take(self.len)
    }
}

impl<'a> IntoIterator for &'a Replies {
    type Item = &'a (Cell, &'static Position);
    type IntoIter = slice::Iter<'a, (Cell, &'static Position)>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Debug for Replies {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self).finish()
    }
}
