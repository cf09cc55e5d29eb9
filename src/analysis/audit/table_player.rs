//! Auditing a player that was read from files, whose rows cannot say all that it does.
//!
//! In go a [`Policy`] and the [`TableRule`] that its owner states. Out comes an [`AuditReport`]
//! that says how the table was read, or a [`PolicyError`] where any reading would be a guess.

use std::{error::Error, fmt};

use super::{
    AuditReport, Policy, RowForm, Ties, Verdict, Weights, audit_weights,
    policy::UnscoredRow,
    report::{Faced, Findings, GradeCounts, order_of},
    search::Search,
};
use crate::{
    analysis::WithFirst,
    notation::moves::Numbering,
    rules::{Board, Cells, Player, Status},
    table::Position,
};

/// The most positions that a side can face, which are all those with X to move.
const MOST_FACED: usize = 2423;

/// What a table cannot say of its own player. Start from the default, and set fields.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct TableRule {
    /// Which cell the player takes among equal scores, and on a board that has no answer.
    pub ties: Ties,
    /// Whether a board with no row takes the rows of its rotations and reflections, turned back.
    pub symmetric: bool,
    /// Who began the games. It must agree with the [`Turn`](crate::batch::Turn) of the batch.
    pub opener: Opener,
    /// How an error names cells.
    pub numbering: Numbering,
}

/// Who began the games that a table is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Opener {
    /// Nobody has said who began. X is assumed, and a row that shows otherwise is an error.
    #[default]
    Unstated,
    /// Only the games that this player began are audited.
    Always(Player),
    /// Each row's turn was known, and X stands for whoever began.
    Either,
}

impl Opener {
    /// The mark that the report gives to whoever began.
    pub fn mark(self) -> Player {
        if let Self::Always(first) = self { first } else { Player::X }
    }
}

/// Why a table does not say what its player does. The message names the board, and the way out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PolicyError(String);

impl fmt::Display for PolicyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl Error for PolicyError {}

impl Policy {
    /// Audits the player that follows these rows by `rule`, with the mark `side`.
    ///
    /// # Errors
    ///
    /// If one cell of a board has two scores, if a position that the player can face lacks a score
    /// that has not been [stated](crate::batch::Batch::unscored), or if nobody has said who began
    /// and a row shows that O did.
    ///
    /// ```
    /// use tictable::{Numbering, Player, Verdict, batch::{Batch, BoardFormat, TableRule}};
    ///
    /// let mut batch = Batch::moves(BoardFormat::default(), "pick".parse()?, Numbering::default());
    /// batch.run(&b"board,pick\nX........,2\n"[..], std::io::sink())?;
    /// let policy = batch.policy().expect("this batch reads one");
    /// assert_eq!(policy.audit(Player::O, TableRule::default())?.verdict(), Verdict::CanLose);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn audit(&self, side: Player, rule: TableRule) -> Result<AuditReport, PolicyError> {
        let first = rule.opener.mark();
        let player = TablePlayer { policy: self, side: side.with_first(first), rule };
        player.check_rows()?;
        let findings = player.follow()?;
        let can_lose = findings.audit.shortest_loss.is_some();
        let mut grounds = vec![player.reading()];
        grounds.extend(player.remark_on_listed_moves(&findings));
        grounds.extend(player.remarks_on_gaps(&findings));
        Ok(AuditReport {
            side: player.side,
            first,
            verdict: if can_lose { Verdict::CanLose } else { Verdict::NeverLoses },
            samples: None,
            grounds,
            caveat_if_alone: player.caveat_on_other_side(),
            notes: player.notes_on_rows(),
            findings: Ok(findings),
        })
    }
}

/// One side of a table, read by a rule.
struct TablePlayer<'a> {
    policy: &'a Policy,
    /// X if the player begins and O if it does not, whatever its mark.
    side: Player,
    rule: TableRule,
}

impl TablePlayer<'_> {
    fn weights(&self, position: &Position) -> Result<Weights, UnscoredRow> {
        self.policy.weights(position, self.rule.ties, self.rule.symmetric)
    }

    /// The cells that the table gives in `position`, which the player need not be able to face.
    fn given(&self, position: &Position) -> Cells {
        self.weights(position).map_or(Cells::EMPTY, |weights| weights.cells())
    }

    fn check_rows(&self) -> Result<(), PolicyError> {
        if let Some(board) = self.policy.answer_if_o_began
            && self.rule.opener == Opener::Unstated
        {
            return Err(PolicyError(format!(
                "the board {board} has an answer, but only a game that O began reaches it; if the \
                 player begins only some of its games, say who is to move with --turn x, --turn o \
                 or --turn COLUMN, and audit both sides; if one mark begins them all, name it with \
                 --first"
            )));
        }
        if let Some((board, conflict)) = self.policy.conflict() {
            return Err(PolicyError(format!(
                "on the board {}, cell {} has both the score {:?} and the score {:?}; keep one \
                 row for each board and move",
                board.with_first(self.rule.opener.mark()),
                self.rule.numbering.name(conflict.cell),
                conflict.lowest,
                conflict.highest,
            )));
        }
        Ok(())
    }

    fn follow(&self) -> Result<Findings, PolicyError> {
        let mut search = Search::new(self.side);
        let mut faced = Vec::with_capacity(MOST_FACED);
        let mut unscored_row = None;
        while search.has_round() {
            search.play_round(|position| {
                let weights = self.weights(position).unwrap_or_else(|row| {
                    unscored_row.get_or_insert(row);
                    Weights::NO_MOVE
                });
                faced.push(Faced { position, weights });
                weights
            });
        }
        if let Some(row) = unscored_row {
            return Err(self.unscored_error(row));
        }
        let mut all_grades = GradeCounts::default();
        for position in positions_of(self.side) {
            all_grades.add(position, self.given(position));
        }
        let audit = search.audit();
        Ok(Findings { audit, faced, routes: Box::new(search.routes), all_grades: Some(all_grades) })
    }

    fn unscored_error(&self, row: UnscoredRow) -> PolicyError {
        PolicyError(format!(
            "the player can face the board {}, where it has no score for {}; say what such a cell \
             scores with --unscored, as in --unscored 0, or --unscored=-inf if it is never played",
            row.board.with_first(self.rule.opener.mark()),
            self.rule.numbering.list(row.cells),
        ))
    }

    /// The sentence that says how the table was read.
    fn reading(&self) -> String {
        let way_to_play = match (self.policy.form, self.rule.ties) {
            (RowForm::Moves, _) => "plays cells as often as its rows give them",
            (RowForm::Weights | RowForm::MoveAndWeight, _) => {
                "plays cells in proportion to their weights"
            }
            (RowForm::Scores | RowForm::MoveAndScore, Ties::Random) => {
                "plays its highest score, and breaks ties at random"
            }
            (RowForm::Scores | RowForm::MoveAndScore, Ties::First) => {
                "plays its highest score, and breaks ties by the lowest cell"
            }
        };
        let mut text = format!("It moves {}. As read, it {way_to_play}.", order_of(self.side));
        match self.policy.unscored {
            Some(f64::NEG_INFINITY) => text += " A cell with no score is never played.",
            Some(score) => text += &format!(" A cell with no score has {score}."),
            None => {}
        }
        if self.rule.symmetric {
            text += " A board with no row takes those of its rotations and reflections.";
        }
        if self.rule.symmetric && self.rule.ties == Ties::First {
            text += " Ties are broken after turning those back.";
        }
        if self.policy.files > 1 {
            text += &format!(" The rows of {} files were pooled.", self.policy.files);
        }
        text
    }

    /// A hint for a table that lists every legal move. Such a table usually rates its moves in a
    /// column that the user has not named, and so seems to play at random.
    fn remark_on_listed_moves(&self, findings: &Findings) -> Option<String> {
        let gives_all = |faced: &&Faced| faced.weights.cells() == faced.position.legal_moves();
        let has_no_preference =
            2 * findings.faced.iter().filter(gives_all).count() > findings.faced.len();
        let can_lose = findings.audit.shortest_loss.is_some();
        if self.policy.form != RowForm::Moves || !has_no_preference || !can_lose {
            return None;
        }
        Some(
            "In most positions its rows give every legal move. If another column rates them, name \
             it with --scores or --weights."
                .into(),
        )
    }

    /// A warning that the table has games of the other side too. Under `--turn` the sides are the
    /// first and the second to move, so one side is only half of a player's games.
    fn caveat_on_other_side(&self) -> Option<String> {
        if self.rule.opener != Opener::Either || !self.answers_for(self.side.other()) {
            return None;
        }
        Some(format!(
            "The table also has games in which it moves {}, and this verdict leaves those out. \
             To audit them too, give no --side.",
            order_of(self.side.other())
        ))
    }

    fn answers_for(&self, side: Player) -> bool {
        positions_of(side).any(|position| !self.given(position).is_empty())
    }

    /// What the positions with no answer mean for the verdict.
    fn remarks_on_gaps(&self, findings: &Findings) -> Vec<String> {
        let audit = &findings.audit;
        if audit.unanswered == 0 {
            return Vec::new();
        }
        let stand_in = match self.rule.ties {
            Ties::Random => "may play any",
            Ties::First => "plays the lowest empty cell",
        };
        let mut remarks = vec![format!(
            "It gives no move in {} of the {} positions that it can face, so {stand_in}.",
            audit.unanswered, audit.positions
        )];
        if audit.shortest_loss.is_none() {
            return remarks;
        }
        let is_silent = findings.faced.iter().all(|faced| faced.weights.cells().is_empty());
        if 2 * self.gaps_with_turned_rows(findings) > audit.unanswered {
            remarks.push(
                "Most of those are rotations or reflections of boards that have rows. If the \
                 player looks those up, use --symmetric."
                    .into(),
            );
        }
        remarks.push(if is_silent && self.answers_for_other_side_only() {
            let other = self.side.other().with_first(self.rule.opener.mark());
            format!("If it only plays {other}, use --side {}.", other.name().to_lowercase())
        } else if self.loses_with_perfect_gaps() {
            "It could lose even with perfect play there.".into()
        } else {
            "The verdict rests on those: with perfect play there, it would never lose.".into()
        });
        remarks
    }

    /// Whether the table answers for the other side, and in no game that the other mark began. A
    /// player that begins only some of its games needs an audit of both sides.
    fn answers_for_other_side_only(&self) -> bool {
        self.policy.answer_if_o_began.is_none() && self.answers_for(self.side.other())
    }

    /// How many of the gaps would be answered if the table were read as symmetric.
    fn gaps_with_turned_rows(&self, findings: &Findings) -> usize {
        let would_be_answered = |faced: &&Faced| {
            let has_no_row = self.policy.rows(faced.position.board()) == 0;
            let has_turned_row = || {
                let images = faced.position.board().symmetries();
                images.into_iter().any(|image| self.policy.rows(image) > 0)
            };
            !self.rule.symmetric && has_no_row && has_turned_row()
        };
        findings.faced.iter().filter(would_be_answered).count()
    }

    fn loses_with_perfect_gaps(&self) -> bool {
        let audit = audit_weights(self.side, |position| match self.given(position) {
            Cells::EMPTY => position.safe().into(),
            given => given.into(),
        });
        audit.shortest_loss.is_some()
    }

    /// What the report has to say about the input as a whole.
    fn notes_on_rows(&self) -> Vec<String> {
        let RowCounts { all, finished, unreachable, of_other_opener } = RowCounts::of(self.policy);
        let mut notes = Vec::new();
        if self.rule.opener == Opener::Either {
            notes.push("In this report, X is the side that began, whatever its mark.".into());
        }
        if all == 0 {
            notes.push("No row was read.".into());
        }
        if finished + unreachable > 0 {
            notes.push(format!(
                "Of {all} rows, {finished} have a finished board and {unreachable} an unreachable \
                 one, and are not used."
            ));
        }
        let has_other_opener =
            self.policy.answer_if_o_began.is_some() && self.rule.opener != Opener::Either;
        if has_other_opener {
            notes.push(format!(
                "  {of_other_opener} of those are from games that {} began, which this audit leaves \
                 out. To audit them too, use --turn.",
                self.rule.opener.mark().other()
            ));
        } else if unreachable > 0 && unreachable >= all / 10 {
            notes.push(
                "  Unless the table lists every board on purpose, check --first, --turn and the \
                 order of --cells=X,O,EMPTY."
                    .into(),
            );
        }
        notes
    }
}

fn positions_of(mover: Player) -> impl Iterator<Item = &'static Position> {
    let boards = Board::all().filter(move |board| board.status().to_move() == Some(mover));
    boards.filter_map(Board::position)
}

/// How many rows a table has, and how many of them no audit uses.
#[derive(Default)]
struct RowCounts {
    all: u64,
    finished: u64,
    unreachable: u64,
    /// The unreachable ones that a game would reach if the other mark began.
    of_other_opener: u64,
}

impl RowCounts {
    fn of(policy: &Policy) -> Self {
        let mut counts = Self::default();
        for board in Board::all() {
            let rows = policy.rows(board);
            counts.all += rows;
            counts.finished += rows * u64::from(board.status().is_final());
            let unreachable = rows * u64::from(board.status() == Status::Unreachable);
            counts.unreachable += unreachable;
            if unreachable > 0 && board.swapped().position().is_some() {
                counts.of_other_opener += unreachable;
            }
        }
        counts
    }
}
