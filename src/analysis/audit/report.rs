//! The audit of one side of a real player: a verdict, what it rests on, and the evidence.
//!
//! Sampling and the reading of tables each make an [`AuditReport`], and `text` puts it in words.

use std::{fmt, num::NonZeroU32};

use super::{Audit, AuditText, Weights, search::Routes};
use crate::{
    analysis::WithFirst,
    rules::{Board, Cell, Cells, Moves, Player},
    table::{MoveGrade, Position},
};

/// What an audit has shown of one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// No opponent can beat the player as it was read.
    NeverLoses,
    /// Its answers vary, and none of those that were seen can lose. This is no proof.
    NoLossSeen,
    /// There is a game that it can lose.
    CanLose,
    /// It crashed, hung or answered with no cell, in a position that it can face.
    Fault,
}

impl Verdict {
    /// The name used in JSON, such as `never-loses`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::NeverLoses => "never-loses",
            Self::NoLossSeen => "no-loss-seen",
            Self::CanLose => "can-lose",
            Self::Fault => "fault",
        }
    }

    /// Whether the audit found neither a loss nor a fault.
    pub const fn is_ok(self) -> bool {
        matches!(self, Self::NeverLoses | Self::NoLossSeen)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Where a bot failed to answer, and how.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BotFault {
    /// The board that it was asked about.
    pub board: Board,
    /// A shortest game in which it meets that board.
    pub game: Moves,
    /// What happened, in one line or several.
    pub message: String,
}

/// A mistake or an illegal move that a player can be led to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Mistake {
    /// The board before the move.
    pub board: Board,
    /// A shortest game in which the player meets that board.
    pub game: Moves,
    /// The cell that it may play.
    pub cell: Cell,
    /// The moves that keep the outcome.
    pub better: Cells,
}

/// The audit of one side of a bot or of a table. It prints as the tool's report.
#[derive(Clone, Debug)]
pub struct AuditReport {
    /// X if the player begins and O if it does not, whatever its mark.
    pub(super) side: Player,
    /// The mark of whoever began, by which the public methods name sides and boards.
    pub(super) first: Player,
    pub(super) verdict: Verdict,
    pub(super) samples: Option<NonZeroU32>,
    /// The lines under the verdict. The first says what the verdict rests on.
    pub(super) grounds: Vec<String>,
    /// One more line for under the verdict, if the text has no report on the other side.
    pub(super) caveat_if_alone: Option<String>,
    /// Lines about the whole input, which are the same for both sides.
    pub(super) notes: Vec<String>,
    pub(super) findings: Result<Findings, BotFault>,
}

/// What is known of a player that answered in every position.
#[derive(Clone, Debug)]
pub(super) struct Findings {
    pub audit: Audit,
    /// The positions that it can face, by ply and then in the order of their games.
    pub faced: Vec<Faced>,
    pub routes: Box<Routes>,
    /// For a table, the grades of its answers in all positions, whether or not it can face them.
    pub all_grades: Option<GradeCounts>,
}

/// A position that the player can face, and its answer there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Faced {
    pub position: &'static Position,
    pub weights: Weights,
}

/// For each ply, how many answers have each grade as their worst. The last count is of no move.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct GradeCounts(pub [[usize; MoveGrade::ALL.len() + 1]; 9]);

impl GradeCounts {
    pub fn add(&mut self, position: &Position, given: Cells) {
        let worst = given.iter().map(|cell| position.grade(cell)).max();
        let column = worst.map_or(MoveGrade::ALL.len(), |grade| grade as usize);
        self.0[position.board().ply()][column] += 1;
    }
}

impl AuditReport {
    /// The mark of the side that was audited.
    pub fn side(&self) -> Player {
        self.side.with_first(self.first)
    }

    /// What the audit has shown.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// How often a bot was asked about each position. A table is not asked.
    pub fn samples(&self) -> Option<NonZeroU32> {
        self.samples
    }

    /// The figures, unless there was a fault.
    pub fn audit(&self) -> Option<&Audit> {
        self.findings.as_ref().ok().map(|findings| &findings.audit)
    }

    /// The fault that ended the audit, if any did.
    pub fn fault(&self) -> Option<BotFault> {
        let fault = self.findings.as_ref().err()?;
        Some(BotFault { board: fault.board.with_first(self.first), ..fault.clone() })
    }

    /// Every mistake and illegal move that the player can be led to, earliest first. After a fault
    /// there are none.
    pub fn mistakes(&self) -> impl Iterator<Item = Mistake> {
        self.findings.iter().flat_map(|findings| {
            findings.faced.iter().flat_map(|faced| {
                let board = faced.position.board().with_first(self.first);
                let game = findings.routes.game_to(faced.position);
                let better = faced.position.safe();
                let bad_cells = faced.weights.cells() & !better;
                bad_cells.iter().map(move |cell| Mistake { board, game, cell, better })
            })
        })
    }
}

/// Renames the marks in the report of a bot that was shown boards on which O began.
impl WithFirst for AuditReport {
    fn with_first(self, first: Player) -> Self {
        Self { first: self.first.with_first(first), ..self }
    }
}

impl fmt::Display for AuditReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        AuditText::new(std::slice::from_ref(self)).fmt(f)
    }
}

/// "first" or "second", for the side X or O of a game that X begins.
pub(super) fn order_of(side: Player) -> &'static str {
    match side {
        Player::X => "first",
        Player::O => "second",
    }
}
