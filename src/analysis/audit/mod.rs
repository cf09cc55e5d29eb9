//! Following a player through every game that an opponent could make it play.
//!
//! There is one model of a player: in each open position it gives [`Weights`], and plays each cell
//! with a chance in proportion. The `search` turns that into an [`Audit`], and needs no `std`.
//!
//! A real player does not hand over its weights, so there are two ways to get them:
//!
//! ```text
//! code  → sampling ─────────────────────┐
//!                                       ├→ search → report → text
//! rows  → policy, tally → table_player ─┘
//! ```

mod search;
mod weights;

#[cfg(feature = "std")]
mod cell_names;
#[cfg(feature = "std")]
mod report;
#[cfg(feature = "std")]
mod sampling;
#[cfg(feature = "std")]
mod text;

#[cfg(feature = "batch")]
mod policy;
#[cfg(feature = "batch")]
mod table_player;
#[cfg(feature = "batch")]
mod tally;

pub use weights::{WeightError, Weights};
#[cfg(feature = "batch")]
pub use {
    policy::Policy,
    table_player::{Opener, PolicyError, TableRule},
    tally::Ties,
};
#[cfg(feature = "batch")]
pub(crate) use {policy::RowForm, weights::is_weight};
#[cfg(feature = "std")]
pub use {
    report::{AuditReport, BotFault, Mistake, Verdict},
    sampling::{Unanswered, audit_bot},
    text::AuditText,
};

use self::search::Search;
use crate::{
    rules::{Cells, Moves, Player},
    table::Position,
};

/// What a player can be made to do, on one side.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Audit {
    /// The shortest game that it can lose, and of those the first in numerical order. `None` proves
    /// that it never loses. A game that it loses by making [no move](Weights::NO_MOVE) stops short.
    pub shortest_loss: Option<Moves>,
    /// How many positions it can face.
    pub positions: usize,
    /// In how many of those it may give a mistake.
    pub mistakes: usize,
    /// In how many it may give an illegal move.
    pub illegal: usize,
    /// In how many it may give nothing.
    pub unanswered: usize,
    /// Its chance to win against an opponent that picks any legal move at random. The three chances
    /// are computed, not simulated, and only what cannot happen has the chance 0.
    pub win: f64,
    /// Its chance to draw against that opponent.
    pub draw: f64,
    /// Its chance to lose against that opponent.
    pub loss: f64,
}

/// Proves that `player` never loses as `side`, or finds the shortest game in which it does.
///
/// `player` gives all the cells that it may play, and picks among them at random. If it gives none,
/// it may play any legal move. This is [`audit_weights`] with equal weights.
///
/// ```
/// use tictable::{Cells, Player, Position, audit};
///
/// assert_eq!(audit(Player::O, Position::safe).shortest_loss, None);
///
/// let first_empty = |position: &Position| Cells::from_iter(position.legal_moves().first());
/// let loss = audit(Player::O, first_empty).shortest_loss.expect("it does not block");
/// assert_eq!(loss.to_string(), "12437");
/// ```
pub fn audit(side: Player, mut player: impl FnMut(&Position) -> Cells) -> Audit {
    audit_weights(side, |position| Weights::from(player(position)))
}

/// Audits a player that prefers some cells to others.
///
/// `player` is asked once about each position that it can face, and about no other. An illegal move
/// loses at once. The search takes 60 KB of the stack.
///
/// ```
/// use tictable::{Cell, Player, Position, Weights, audit_weights};
///
/// let nearly_perfect = |position: &Position| {
///     let weight = |cell| match position.legal_moves().contains(cell) {
///         true if position.safe().contains(cell) => 1000.0,
///         true => 1.0,
///         false => 0.0,
///     };
///     Weights::new(Cell::ALL.map(weight)).expect("no weight is negative")
/// };
/// let audit = audit_weights(Player::O, nearly_perfect);
/// assert!(audit.shortest_loss.is_some() && audit.loss < 0.01);
/// ```
pub fn audit_weights(side: Player, mut player: impl FnMut(&Position) -> Weights) -> Audit {
    let mut search = Search::new(side);
    while search.has_round() {
        search.play_round(&mut player);
    }
    search.audit()
}
