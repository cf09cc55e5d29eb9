//! What a player does in one position, as a chance for each thing that it may do.

use core::{error::Error, fmt};

use crate::rules::{Cell, Cells};

/// A player's answer in one position: it plays each cell with a chance in proportion to its weight.
///
/// ```
/// use tictable::{Cell, Cells, Weights};
///
/// let weights = Weights::new([1.0, 0.0, 0.0, 0.0, 3.0, 0.0, 0.0, 0.0, 0.0])?;
/// assert_eq!(weights.cells().to_string(), "15");
/// assert_eq!(weights.chance(Cell::Center), 0.75);
/// assert_eq!(Weights::from(Cell::Center).chance(Cell::Center), 1.0);
/// # Ok::<(), tictable::WeightError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weights {
    /// The weight of each cell that the player gives.
    pub(super) by_cell: [f64; 9],
    /// The weight of making no move, which loses at once.
    pub(super) no_move: f64,
    /// The weight of a gap, where it is not known what the player does.
    pub(super) gap: f64,
    /// In a gap, the player is taken to pick at random among the legal ones of these cells.
    pub(super) gap_cells: Cells,
}

impl Weights {
    /// The answer of a player that makes no move, and so loses at once.
    pub const NO_MOVE: Self = Self { no_move: 1.0, ..Self::ZERO };

    /// The answer where nothing is known of a player, so that it may play any legal move.
    pub const UNKNOWN: Self = Self { gap: 1.0, ..Self::ZERO };

    /// The start of a sum. It is no answer until some weight has been added.
    pub(super) const ZERO: Self =
        Self { by_cell: [0.0; 9], no_move: 0.0, gap: 0.0, gap_cells: Cells::ALL };

    /// The answer with these weights for the cells, row by row. They may be chances or counts. If
    /// all are 0, it is [`UNKNOWN`](Self::UNKNOWN).
    ///
    /// # Errors
    ///
    /// If a weight is negative, infinite or NaN.
    pub fn new(weights: [f64; 9]) -> Result<Self, WeightError> {
        match Cell::ALL.into_iter().find(|cell| !is_weight(weights[cell.index()])) {
            Some(cell) => Err(WeightError { cell }),
            None => Ok(Self { by_cell: weights, ..Self::ZERO }.into_answer()),
        }
    }

    /// This sum as an answer. Its highest weight is 1, so that its total cannot overflow.
    pub(super) fn into_answer(self) -> Self {
        let highest = self.by_cell.into_iter().fold(self.no_move.max(self.gap), f64::max);
        if highest == 0.0 {
            return Self { gap: 1.0, ..self };
        }
        // A sum of huge weights may have become infinite.
        let scaled = |weight: f64| share(weight.min(f64::MAX), highest.min(f64::MAX));
        Self {
            by_cell: self.by_cell.map(scaled),
            no_move: scaled(self.no_move),
            gap: scaled(self.gap),
            gap_cells: self.gap_cells,
        }
    }

    /// The cells that have a weight above 0.
    pub fn cells(&self) -> Cells {
        Cells::matching(|cell| self.by_cell[cell.index()] > 0.0)
    }

    /// The chance that the player gives `cell`.
    pub fn chance(&self, cell: Cell) -> f64 {
        share(self.by_cell[cell.index()], self.total())
    }

    /// Whether the player may give no cell at all.
    pub(super) fn may_give_nothing(&self) -> bool {
        self.no_move > 0.0 || self.gap > 0.0
    }

    /// The cells that stand in for a gap, where these moves are `legal`.
    pub(super) fn guesses(&self, legal: Cells) -> Cells {
        if self.gap > 0.0 { self.gap_cells & legal } else { Cells::EMPTY }
    }

    pub(super) fn total(&self) -> f64 {
        self.by_cell.iter().sum::<f64>() + self.no_move + self.gap
    }
}

/// Equal weights for the cells. The empty set is [`Weights::UNKNOWN`].
impl From<Cells> for Weights {
    fn from(cells: Cells) -> Self {
        if cells.is_empty() {
            return Self::UNKNOWN;
        }
        let by_cell = Cell::ALL.map(|cell| f64::from(cells.contains(cell)));
        Self { by_cell, ..Self::ZERO }
    }
}

impl From<Cell> for Weights {
    fn from(cell: Cell) -> Self {
        let mut weights = Self::ZERO;
        weights.by_cell[cell.index()] = 1.0;
        weights
    }
}

/// Whether `number` can be a chance or a count.
pub(crate) fn is_weight(number: f64) -> bool {
    number.is_finite() && number >= 0.0
}

/// `weight` as a share of `total`. A weight above 0 never rounds to a share of 0, because a move
/// that is merely rare can still lose the game.
fn share(weight: f64, total: f64) -> f64 {
    if weight > 0.0 { (weight / total).max(f64::MIN_POSITIVE) } else { 0.0 }
}

/// Why nine numbers are not [`Weights`]: one is negative, infinite or NaN.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WeightError {
    /// The first cell whose number is no weight.
    pub cell: Cell,
}

impl fmt::Display for WeightError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad("a weight must be a finite number that is not negative")
    }
}

impl Error for WeightError {}
