//! A player that has been read from files, and the rule that turns its rows into weights.
//!
//! A batch adds each row as the numbers that it holds. Which cells those numbers make the player
//! choose is decided here and in the `tally` of each position, and nowhere else.

use super::{
    Weights,
    tally::{ListedScore, ScoreTally, Scoring, Ties, WeightTally},
};
use crate::{
    rules::{Board, Cell, Cells, Symmetry},
    table::{POSITIONS, Position},
};

/// What each row of a table holds beside its board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RowForm {
    Moves,
    Scores,
    Weights,
    MoveAndScore,
    MoveAndWeight,
}

/// The rows that some files give for each board. Its boards have the first player's marks as X.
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
pub struct Policy {
    pub(crate) form: RowForm,
    /// The score of an empty cell that its row leaves out, if the table's owner has stated it.
    pub(crate) unscored: Option<f64>,
    /// How many files have been read.
    pub(crate) files: usize,
    /// By the code of a board, how many rows had it.
    rows: Vec<u64>,
    /// By the code of a board and by cell, how many rows that give only that cell have not yet been
    /// added to `rows` and the tallies. Huge files consist of such rows, and these small counters
    /// fit in the CPU's cache, which the tallies do not.
    pending: Vec<[u16; 9]>,
    /// The tallies go by the index of a position. The list that the form does not use is empty.
    weight_tallies: Vec<WeightTally>,
    score_tallies: Vec<ScoreTally>,
    /// The lowest board that has an answer, and that only a game begun by O reaches.
    pub(super) answer_if_o_began: Option<Board>,
}

/// A row that leaves empty cells with no score, in a table whose owner has not said what they get.
#[derive(Clone, Copy, Debug)]
pub(super) struct UnscoredRow {
    pub board: Board,
    pub cells: Cells,
}

impl RowForm {
    /// Whether the rows have scores. Those of any other form are tallied as weights.
    pub(crate) fn has_scores(self) -> bool {
        match self {
            Self::Scores | Self::MoveAndScore => true,
            Self::Moves | Self::Weights | Self::MoveAndWeight => false,
        }
    }

    pub(crate) fn has_weight_column(self) -> bool {
        match self {
            Self::Weights | Self::MoveAndWeight => true,
            Self::Moves | Self::Scores | Self::MoveAndScore => false,
        }
    }
}

/// Collecting the rows.
impl Policy {
    pub(crate) fn new(form: RowForm) -> Self {
        let tallies_if = |is_used: bool| if is_used { POSITIONS } else { 0 };
        Self {
            form,
            unscored: None,
            files: 0,
            rows: vec![0; Board::COUNT],
            pending: vec![[0; 9]; if form == RowForm::Moves { Board::COUNT } else { 0 }],
            weight_tallies: vec![WeightTally::default(); tallies_if(!form.has_scores())],
            score_tallies: vec![ScoreTally::default(); tallies_if(form.has_scores())],
            answer_if_o_began: None,
        }
    }

    /// A policy with no rows for another thread to fill, and to be [merged](Self::merge) after.
    pub(crate) fn fork(&self) -> Self {
        Self { unscored: self.unscored, ..Self::new(self.form) }
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        for (own, other) in self.rows.iter_mut().zip(&other.rows) {
            *own += other;
        }
        for (own, other) in self.weight_tallies.iter_mut().zip(&other.weight_tallies) {
            own.merge(other);
        }
        for (own, other) in self.score_tallies.iter_mut().zip(&other.score_tallies) {
            own.merge(other);
        }
        self.tally_pending(&other.pending);
        if let Some(board) = other.answer_if_o_began {
            self.note_answer_if_o_began(board);
        }
    }

    /// Adds a row that gives `cells` on `board`, which may be any board.
    #[inline(always)]
    pub(crate) fn add_moves(&mut self, board: Board, cells: Cells) {
        let only_cell = cells.first().filter(|&cell| cells == Cells::from(cell));
        let Some(cell) = only_cell else { return self.tally_moves(board, cells, 1) };
        let count = &mut self.pending[usize::from(board.code())][cell.index()];
        *count += 1;
        if *count == u16::MAX {
            *count = 0;
            self.tally_moves(board, cells, u16::MAX.into());
        }
    }

    /// Moves the pending rows into the tallies. A batch calls it at the end of each file.
    pub(crate) fn settle(&mut self) {
        let mut pending = std::mem::take(&mut self.pending);
        self.tally_pending(&pending);
        pending.fill([0; 9]);
        self.pending = pending;
    }

    fn tally_pending(&mut self, pending: &[[u16; 9]]) {
        for (board, counts) in Board::all().zip(pending).filter(|(_, counts)| **counts != [0; 9]) {
            for cell in Cells::matching(|cell| counts[cell.index()] > 0) {
                self.tally_moves(board, cell.into(), counts[cell.index()].into());
            }
        }
    }

    /// Adds a number of `rows` that each give `cells` on `board`.
    fn tally_moves(&mut self, board: Board, cells: Cells, rows: u64) {
        self.rows[usize::from(board.code())] += rows;
        match board.position() {
            Some(position) => self.weight_tallies[position.index()].add_cells(cells, rows),
            None => self.check_opener(board, || !cells.is_empty()),
        }
    }

    /// Adds a row with nine scores or weights, of which the missing ones are NaN.
    #[inline]
    pub(crate) fn add_numbers(&mut self, position: &Position, numbers: &[f64; 9]) {
        self.count(position.board());
        if self.form.has_scores() {
            let scoring = self.scoring(position);
            self.score_tallies[position.index()].add_scores(numbers, scoring);
        } else {
            let weights = Weights::new(numbers.map(zero_if_missing));
            let weights = weights.expect("the reader has checked each weight");
            self.weight_tallies[position.index()].add_weights(&weights);
        }
    }

    /// Adds a row with the score or the weight of one cell, which is NaN if it is missing.
    #[inline]
    pub(crate) fn add_number(&mut self, position: &Position, cell: Option<Cell>, number: f64) {
        self.count(position.board());
        if self.form.has_scores() {
            self.score_tallies[position.index()].add_score(cell, number);
        } else {
            self.weight_tallies[position.index()].add_weight(cell, zero_if_missing(number));
        }
    }

    /// Adds a row whose `board` is finished or unreachable, so that no audit uses it.
    pub(crate) fn add_unused(&mut self, board: Board, has_answer: impl FnOnce() -> bool) {
        self.count(board);
        self.check_opener(board, has_answer);
    }

    /// Notes a row on the unused `board` if it shows that O begins some games.
    fn check_opener(&mut self, board: Board, has_answer: impl FnOnce() -> bool) {
        let is_open_if_o_began = board.swapped().status().to_move().is_some();
        if is_open_if_o_began && has_answer() {
            self.note_answer_if_o_began(board);
        }
    }

    #[inline]
    fn count(&mut self, board: Board) {
        self.rows[usize::from(board.code())] += 1;
    }

    fn note_answer_if_o_began(&mut self, board: Board) {
        let lowest = self.answer_if_o_began.map_or(board, |known| known.min(board));
        self.answer_if_o_began = Some(lowest);
    }
}

/// Reading the rows as a player.
impl Policy {
    /// How many rows had `board`.
    pub fn rows(&self, board: Board) -> u64 {
        self.rows[usize::from(board.code())]
    }

    /// The cells that the rows of `board` give, all together. There are none if no game reaches
    /// the board, or if a row leaves out a score that has not been stated.
    pub fn moves(&self, board: Board) -> Cells {
        let weights = board.position().map(|position| self.weights(position, Ties::Random, false));
        weights.and_then(Result::ok).map_or(Cells::EMPTY, |weights| weights.cells())
    }

    /// What the player does in `position`. If it `is_symmetric`, a board with no row takes the rows
    /// of its rotations and reflections.
    pub(super) fn weights(
        &self,
        position: &Position,
        ties: Ties,
        is_symmetric: bool,
    ) -> Result<Weights, UnscoredRow> {
        let mut sum = Weights::ZERO;
        if self.rows(position.board()) > 0 {
            self.add_rows(&mut sum, position, Symmetry::IDENTITY, ties)?;
        } else if is_symmetric {
            for symmetry in Symmetry::ALL {
                let image = symmetry.image(position.board()).position();
                let image = image.expect("a turned game is a game");
                self.add_rows(&mut sum, image, symmetry, ties)?;
            }
        }
        // Where the rows give no move, every legal move ties.
        sum.gap_cells = ties.among(position.legal_moves());
        Ok(sum.into_answer())
    }

    fn add_rows(
        &self,
        sum: &mut Weights,
        image: &Position,
        symmetry: Symmetry,
        ties: Ties,
    ) -> Result<(), UnscoredRow> {
        if !self.form.has_scores() {
            self.weight_tallies[image.index()].add_to(sum, symmetry);
            return Ok(());
        }
        let tally = &self.score_tallies[image.index()];
        let added = tally.add_to(sum, symmetry, self.scoring(image), ties);
        added.map_err(|cells| UnscoredRow { board: image.board(), cells })
    }

    fn scoring(&self, position: &Position) -> Scoring {
        Scoring { empty: position.legal_moves(), unscored: self.unscored }
    }

    /// The lowest board on which a cell has two different scores.
    pub(super) fn conflict(&self) -> Option<(Board, ListedScore)> {
        if self.form != RowForm::MoveAndScore {
            return None;
        }
        Position::all().find_map(|position| {
            let conflict = self.score_tallies[position.index()].conflict()?;
            Some((position.board(), conflict))
        })
    }
}

fn zero_if_missing(weight: f64) -> f64 {
    if weight.is_nan() { 0.0 } else { weight }
}
