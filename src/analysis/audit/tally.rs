//! The rows of one position, added up so that memory does not grow with a file.
//!
//! Rows go in one at a time. Out come [`Weights`], in which each row counts once, or the reason why
//! the rows do not say what the player does.

use std::hint::select_unpredictable;

use super::Weights;
use crate::rules::{Cell, Cells, Symmetry};

/// The weight of one row. It splits evenly among any number of cells, so sums of it are exact, and
/// do not depend on which thread has read which row.
const ROW: f64 = 2520.0;

/// Which of several cells with the same score a player takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ties {
    /// Any of them, with equal chances.
    #[default]
    Random,
    /// The lowest cell, as `argmax` does.
    First,
}

impl Ties {
    /// The cells that the player may take among these `tied` ones.
    pub(super) fn among(self, tied: Cells) -> Cells {
        match self {
            Self::Random => tied,
            Self::First => Cells::from_iter(tied.first()),
        }
    }
}

/// The rows of a position in a table of moves or of weights.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct WeightTally {
    by_cell: [f64; 9],
    /// The weight of the rows that give nothing.
    gap: f64,
}

impl WeightTally {
    /// Adds a number of `rows` that each give these `cells`, with equal weights.
    pub fn add_cells(&mut self, cells: Cells, rows: u64) {
        let weight = ROW * rows as f64;
        if cells.is_empty() {
            self.gap += weight;
        }
        for cell in cells {
            self.by_cell[cell.index()] += weight / cells.len() as f64;
        }
    }

    /// Adds a row that has a weight for each cell.
    pub fn add_weights(&mut self, weights: &Weights) {
        for cell in Cell::ALL {
            self.by_cell[cell.index()] += ROW * weights.chance(cell);
        }
        self.gap += ROW * weights.gap;
    }

    /// Adds a row that has the `weight` of one cell, or of giving none.
    #[inline]
    pub fn add_weight(&mut self, cell: Option<Cell>, weight: f64) {
        let sum = match cell {
            Some(cell) => &mut self.by_cell[cell.index()],
            None => &mut self.gap,
        };
        *sum += weight;
    }

    pub fn merge(&mut self, other: &Self) {
        for (own, other) in self.by_cell.iter_mut().zip(other.by_cell) {
            *own += other;
        }
        self.gap += other.gap;
    }

    /// Adds the rows to `sum`, for the board that `symmetry` turns into this tally's board.
    pub fn add_to(&self, sum: &mut Weights, symmetry: Symmetry) {
        for cell in Cell::ALL {
            sum.by_cell[symmetry.source(cell).index()] += self.by_cell[cell.index()];
        }
        sum.gap += self.gap;
    }
}

/// The rows of a position in a table of scores.
#[derive(Clone, Debug, Default)]
pub(super) struct ScoreTally {
    /// Each set of cells that some rows score highest, and how many rows do. The set of a row that
    /// gives nothing is empty. Ties are not broken yet, as the board may still be turned.
    highest: Vec<(Cells, u64)>,
    /// The empty cells that some row leaves with no score.
    unscored: Cells,
    /// What the rows of one cell and one score say. Together they count as one row.
    listed: Vec<ListedScore>,
}

/// The range of the scores that rows give to one cell. It must turn out to be one number.
#[derive(Clone, Copy, Debug)]
pub(super) struct ListedScore {
    pub cell: Cell,
    pub lowest: f64,
    pub highest: f64,
}

/// What a row of scores is read against.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scoring {
    /// The cells whose scores count.
    pub empty: Cells,
    /// The score of an empty cell that the row leaves out, if the table's owner has stated it.
    pub unscored: Option<f64>,
}

impl Scoring {
    /// The empty cells with the highest of `scores`, in which NaN is a missing one. The error is
    /// the cells whose scores are needed and not known.
    #[inline]
    fn highest(self, scores: &[f64; 9]) -> Result<Cells, Cells> {
        let missing = self.empty & Cells::matching(|cell| scores[cell.index()].is_nan());
        // With no score at all, every cell ties whatever the missing score is.
        if missing == self.empty {
            return Ok(Cells::EMPTY);
        }
        let mut scores = *scores;
        for cell in missing {
            scores[cell.index()] = self.unscored.ok_or(missing)?;
        }
        let mut highest = f64::NEG_INFINITY;
        for cell in Cell::ALL {
            let counts = self.empty.contains(cell);
            highest = highest.max(select_unpredictable(counts, scores[cell.index()], highest));
        }
        // The score `-inf` means never, so a row of nothing else gives no cell.
        if highest == f64::NEG_INFINITY {
            return Ok(Cells::EMPTY);
        }
        Ok(self.empty & Cells::matching(|cell| scores[cell.index()] == highest))
    }
}

impl ScoreTally {
    /// Adds a row that has a score, or NaN, for each cell.
    #[inline]
    pub fn add_scores(&mut self, scores: &[f64; 9], scoring: Scoring) {
        match scoring.highest(scores) {
            Ok(cells) => self.add_highest(cells, 1),
            Err(unscored) => self.unscored |= unscored,
        }
    }

    /// Adds a row that has the score of one cell, or that names no cell.
    pub fn add_score(&mut self, cell: Option<Cell>, score: f64) {
        match cell {
            None => self.add_highest(Cells::EMPTY, 1),
            Some(_) if score.is_nan() => {}
            Some(cell) => self.add_listed(ListedScore { cell, lowest: score, highest: score }),
        }
    }

    fn add_highest(&mut self, cells: Cells, rows: u64) {
        match self.highest.iter_mut().find(|(known, _)| *known == cells) {
            Some((_, count)) => *count += rows,
            None => self.highest.push((cells, rows)),
        }
    }

    fn add_listed(&mut self, new: ListedScore) {
        let Some(known) = self.listed.iter_mut().find(|known| known.cell == new.cell) else {
            return self.listed.push(new);
        };
        known.lowest = known.lowest.min(new.lowest);
        known.highest = known.highest.max(new.highest);
    }

    pub fn merge(&mut self, other: &Self) {
        for &(cells, rows) in &other.highest {
            self.add_highest(cells, rows);
        }
        for &listed in &other.listed {
            self.add_listed(listed);
        }
        self.unscored |= other.unscored;
    }

    /// The lowest cell that has two different scores.
    pub fn conflict(&self) -> Option<ListedScore> {
        let conflicts = self.listed.iter().filter(|listed| listed.lowest != listed.highest);
        conflicts.min_by_key(|listed| listed.cell).copied()
    }

    /// Adds the rows to `sum`, for the board that `symmetry` turns into this tally's board. The
    /// error is the cells of this tally's board whose scores are needed and not known.
    pub fn add_to(
        &self,
        sum: &mut Weights,
        symmetry: Symmetry,
        scoring: Scoring,
        ties: Ties,
    ) -> Result<(), Cells> {
        if !self.unscored.is_empty() {
            return Err(self.unscored);
        }
        let mut played = WeightTally::default();
        let mut add = |highest: Cells, rows: u64| {
            let turned_back = Cells::from_iter(highest.iter().map(|cell| symmetry.source(cell)));
            played.add_cells(ties.among(turned_back), rows);
        };
        for &(highest, rows) in &self.highest {
            add(highest, rows);
        }
        if !self.listed.is_empty() {
            let mut scores = [f64::NAN; 9];
            for listed in &self.listed {
                scores[listed.cell.index()] = listed.highest;
            }
            add(scoring.highest(&scores)?, 1);
        }
        played.add_to(sum, Symmetry::IDENTITY);
        Ok(())
    }
}
