//! A player that has been read from files.

use crate::rules::{Board, Cells};

/// The moves that some files give for each board. Its boards have the first player's marks as X.
///
/// ```
/// use tictable::{Board, Numbering, batch::{Batch, BoardFormat}};
///
/// let mut batch = Batch::moves(BoardFormat::default(), "pick".parse()?, Numbering::default());
/// batch.run(&b"board,pick\n.........,5\n.........,1\n"[..], std::io::sink())?;
/// let policy = batch.policy().expect("this batch reads one");
/// assert_eq!(policy.moves(Board::EMPTY).to_string(), "15");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Policy(Vec<Entry>);

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    moves: Cells,
    rows: u64,
}

impl Policy {
    pub(super) fn new() -> Self {
        Self(vec![Entry::default(); Board::COUNT])
    }

    /// The moves of all the rows of `board` together.
    pub fn moves(&self, board: Board) -> Cells {
        self.0[usize::from(board.code())].moves
    }

    /// How many rows had `board`.
    pub fn rows(&self, board: Board) -> u64 {
        self.0[usize::from(board.code())].rows
    }

    #[inline]
    pub(super) fn add(&mut self, board: Board, moves: Cells) {
        let entry = &mut self.0[usize::from(board.code())];
        entry.moves |= moves;
        entry.rows += 1;
    }

    pub(super) fn merge(&mut self, other: &Self) {
        for (entry, other) in self.0.iter_mut().zip(&other.0) {
            entry.moves |= other.moves;
            entry.rows += other.rows;
        }
    }
}
