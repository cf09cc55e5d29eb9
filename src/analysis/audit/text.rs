//! Reports in words: first the verdicts, then each loss or fault, then the figures.

use std::fmt::{self, Formatter};

use super::{
    AuditReport, BotFault, Verdict,
    report::{Faced, Findings, GradeCounts},
};
use crate::{
    analysis::WithFirst,
    notation::{Drawing, moves::Numbering},
    rules::{Cell, Outcome, Player},
    table::{MoveGrade, Position},
};

/// The text that the tool prints for the reports of one player, which are one for each side.
#[derive(Clone, Copy, Debug)]
pub struct AuditText<'a> {
    reports: &'a [AuditReport],
    numbering: Numbering,
    lists_mistakes: bool,
    bad_rows: u64,
}

impl<'a> AuditText<'a> {
    /// The text with cells from 1 to 9, and with no list of mistakes.
    pub fn new(reports: &'a [AuditReport]) -> Self {
        Self { reports, numbering: Numbering::default(), lists_mistakes: false, bad_rows: 0 }
    }

    /// Names cells as the player does.
    #[must_use]
    pub fn numbering(self, numbering: Numbering) -> Self {
        Self { numbering, ..self }
    }

    /// Sets whether to end with every [mistake](AuditReport::mistakes).
    #[must_use]
    pub fn mistakes(self, lists_mistakes: bool) -> Self {
        Self { lists_mistakes, ..self }
    }

    /// Says under the verdicts that this many rows of a table could not be read.
    #[must_use]
    pub fn bad_rows(self, bad_rows: u64) -> Self {
        Self { bad_rows, ..self }
    }
}

impl fmt::Display for AuditText<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for report in self.reports {
            write_verdict(report, f)?;
        }
        if let [only] = self.reports
            && let Some(caveat) = &only.caveat_if_alone
        {
            writeln!(f, "  {caveat}")?;
        }
        if self.bad_rows > 0 {
            writeln!(f, "Bad rows that were left out: {}.", self.bad_rows)?;
        }
        for note in self.reports.iter().take(1).flat_map(|report| &report.notes) {
            writeln!(f, "{note}")?;
        }
        for report in self.reports {
            match &report.findings {
                Ok(findings) => self.write_loss(report, findings, f)?,
                Err(fault) => self.write_fault(report, fault, f)?,
            }
        }
        if self.findings().next().is_some() {
            self.write_figures(f)?;
            self.write_grades(f)?;
        }
        if self.lists_mistakes {
            self.findings().try_for_each(|(report, _)| self.write_mistakes(report, f))?;
        }
        Ok(())
    }
}

fn write_verdict(report: &AuditReport, f: &mut Formatter) -> fmt::Result {
    let side = report.side();
    let shortest_loss = report.audit().and_then(|audit| audit.shortest_loss);
    match (report.verdict, shortest_loss.map(|game| game.len())) {
        (_, Some(0)) => writeln!(f, "{side} can lose before any move is made.")?,
        (_, Some(1)) => writeln!(f, "{side} can lose in 1 move.")?,
        (_, Some(moves)) => writeln!(f, "{side} can lose in {moves} moves.")?,
        (Verdict::Fault, _) => writeln!(f, "{side} has a fault.")?,
        (Verdict::NoLossSeen, _) => writeln!(f, "{side} was not seen to lose. This is no proof.")?,
        (_, None) => writeln!(f, "{side} never loses.")?,
    }
    report.grounds.iter().try_for_each(|line| writeln!(f, "  {line}"))
}

impl AuditText<'_> {
    /// The reports that have figures.
    fn findings(&self) -> impl Iterator<Item = (&AuditReport, &Findings)> {
        self.reports.iter().filter_map(|report| Some((report, report.findings.as_ref().ok()?)))
    }

    /// Draws the shortest loss, if there is any, and says which move loses it.
    fn write_loss(
        &self,
        report: &AuditReport,
        findings: &Findings,
        f: &mut Formatter,
    ) -> fmt::Result {
        let Some(game) = findings.audit.shortest_loss else { return Ok(()) };
        let side = report.side();
        let (position, cell) = turning_point(&game, report.side);
        let faced = findings.faced.iter().find(|faced| faced.position == position);
        let faced = faced.expect("the player faces each position of its loss");
        let board = position.board();

        let mut remarks = vec![
            match game.is_empty() {
                true => format!("{side} loses the game."),
                false => format!("{side} loses the game {}.", self.game(&game)),
            },
            format!(
                "Move {} loses it, on the board {}:",
                board.ply() + 1,
                board.with_first(report.first)
            ),
            format!("{side} {}.", self.deed(faced, cell)),
        ];
        remarks.extend(self.alternatives(faced, cell));
        remarks.push(format!("Better: {}.", self.numbering.list(position.safe())));
        remarks.extend(self.review(report, &game));
        write_beside_drawing(report, &game, &remarks, f)
    }

    /// What the player does that loses the game: it plays `cell`, or makes no move.
    fn deed(&self, faced: &Faced, cell: Option<Cell>) -> String {
        let Some(cell) = cell else { return "gives no move".into() };
        let name = self.numbering.name(cell);
        let is_given = faced.weights.cells().contains(cell);
        let verb = if is_given { "plays" } else { "gives no move, and may play" };
        match faced.position.cost_of(cell) {
            Some(cost) => format!("{verb} {name}, which turns {cost}"),
            None => format!("{verb} {name}, which is full"),
        }
    }

    /// If the losing answer is one of several that the player gives there, a sentence that says so.
    fn alternatives(&self, faced: &Faced, cell: Option<Cell>) -> Option<String> {
        let weights = &faced.weights;
        let given = weights.cells();
        let chance = match cell {
            Some(cell) if given.contains(cell) => weights.chance(cell),
            _ => (weights.no_move + weights.gap) / weights.total(),
        };
        let answers = given.len() + usize::from(weights.may_give_nothing());
        if answers < 2 {
            return None;
        }
        Some(format!(
            "That is one of its {answers} answers there, with a chance of {}.",
            percent(chance)
        ))
    }

    fn write_fault(
        &self,
        report: &AuditReport,
        fault: &BotFault,
        f: &mut Formatter,
    ) -> fmt::Result {
        let board = fault.board.with_first(report.first);
        let mut remarks = vec![format!("On the board {board}, {} fails.", report.side())];
        if !fault.game.is_empty() {
            remarks.push(format!("The game {} leads there.", self.game(&fault.game)));
        }
        remarks.extend(self.review(report, &fault.game));
        write_beside_drawing(report, &fault.game, &remarks, f)?;
        for line in fault.message.lines() {
            // The message quotes the bot, whose text must not steer the terminal.
            writeln!(f, "{}", line.replace(char::is_control, "\u{fffd}"))?;
        }
        Ok(())
    }

    /// The command that shows the legal moves of `game`, if it has any.
    fn review(&self, report: &AuditReport, game: &[Cell]) -> Option<String> {
        let legal = &game[..positions_in(game).count() - 1];
        if legal.is_empty() {
            return None;
        }
        let mut command = String::from("Review: tictable show");
        for (is_set, option) in [
            (report.first == Player::O, " --first o"),
            (self.numbering.zero_based, " --zero-based"),
            (self.numbering.pairs, " --pairs"),
        ] {
            if is_set {
                command += option;
            }
        }
        let moves = self.game(legal);
        Some(match self.numbering.pairs {
            true => format!("{command} --moves '{moves}'"),
            false => format!("{command} --moves {}", moves.replace(' ', "")),
        })
    }

    fn game(&self, moves: &[Cell]) -> String {
        Vec::from_iter(moves.iter().map(|&cell| self.numbering.name(cell))).join(" ")
    }

    fn write_figures(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "\n   Positions that it can face         Against random play")?;
        writeln!(f, "     all  mistake  illegal  no move       win     draw     loss")?;
        for (report, Findings { audit, .. }) in self.findings() {
            write!(f, "{}{:>7}", report.side(), audit.positions)?;
            write!(f, "{:>9}{:>9}{:>9}", audit.mistakes, audit.illegal, audit.unanswered)?;
            let [win, draw, loss] = [audit.win, audit.draw, audit.loss].map(percent);
            writeln!(f, "{win:>10}{draw:>9}{loss:>9}")?;
        }
        Ok(())
    }

    /// Writes a table of the worst grade of each answer, with a column for each ply.
    fn write_grades(&self, f: &mut Formatter) -> fmt::Result {
        let mut heading = "Its answers, by ply";
        let mut columns = Vec::new();
        for (_, findings) in self.findings() {
            let counts = findings.all_grades.unwrap_or_else(|| grades_of(&findings.faced));
            let plies = counts.0.into_iter().enumerate();
            columns.extend(plies.filter(|(_, counts)| counts.iter().any(|&count| count > 0)));
            if findings.all_grades.is_some() {
                heading = "All answers, by ply";
            }
        }
        columns.sort();
        write!(f, "\n{heading}")?;
        columns.iter().try_for_each(|(ply, _)| write!(f, "{ply:>6}"))?;
        let names = MoveGrade::ALL.map(MoveGrade::name).into_iter().chain(["no move"]);
        for (row, name) in names.enumerate() {
            write!(f, "\n  {name:<17}")?;
            columns.iter().try_for_each(|(_, counts)| write!(f, "{:>6}", counts[row]))?;
        }
        writeln!(f)
    }

    fn write_mistakes(&self, report: &AuditReport, f: &mut Formatter) -> fmt::Result {
        let side = report.side();
        if report.mistakes().next().is_none() {
            return writeln!(f, "\n{side} gives no mistake and no illegal move.");
        }
        writeln!(f, "\nThe mistakes and illegal moves of {side}, earliest first:")?;
        for mistake in report.mistakes() {
            let cell = self.numbering.name(mistake.cell);
            let is_full = mistake.board.mark(mistake.cell).is_some();
            let remark = if is_full { ", which is full" } else { "" };
            let better = self.numbering.list(mistake.better);
            write!(f, "  {}  plays {cell}{remark}; better: {better}", mistake.board)?;
            match mistake.game.is_empty() {
                true => writeln!(f)?,
                false => writeln!(f, "; after {}", self.game(&mistake.game))?,
            }
        }
        Ok(())
    }
}

/// The start, and the position after each move of `game` up to any illegal one.
fn positions_in(game: &[Cell]) -> impl Iterator<Item = &'static Position> {
    let mut moves = game.iter();
    std::iter::successors(Some(Position::start()), move |position| position.play(*moves.next()?))
}

/// The position in which `side` finally throws away its lost `game`, and its move there, if any.
fn turning_point(game: &[Cell], side: Player) -> (&'static Position, Option<Cell>) {
    let is_lost = |position: &Position| position.outcome() == Outcome::Win(side.other());
    let own_turns = positions_in(game).filter(|position| position.status().to_move() == Some(side));
    let answers = own_turns.map(|position| (position, game.get(position.board().ply()).copied()));
    let losing =
        answers.filter(|&(position, cell)| match cell.and_then(|cell| position.play(cell)) {
            Some(next) => is_lost(next) && !is_lost(position),
            None => true,
        });
    losing.last().expect("perfect play does not lose from the start")
}

/// Draws `game` with the number of each move, and writes the `remarks` to the right of it.
fn write_beside_drawing(
    report: &AuditReport,
    game: &[Cell],
    remarks: &[String],
    f: &mut Formatter,
) -> fmt::Result {
    let mut faces = Cell::ALL.map(|_| "   ".to_owned());
    let legal_moves = positions_in(game).count() - 1;
    for (ply, cell) in game[..legal_moves].iter().enumerate() {
        let mark = Player::at_ply(ply).with_first(report.first);
        faces[cell.index()] = format!("{mark}{} ", ply + 1);
    }
    writeln!(f)?;
    for (row, line) in Drawing(faces).to_string().lines().enumerate() {
        match row.checked_sub(1).and_then(|index| remarks.get(index)) {
            Some(remark) => writeln!(f, "{line}  {remark}")?,
            None => writeln!(f, "{line}")?,
        }
    }
    Ok(())
}

fn grades_of(all_faced: &[Faced]) -> GradeCounts {
    let mut counts = GradeCounts::default();
    for faced in all_faced {
        counts.add(faced.position, faced.weights.cells());
    }
    counts
}

/// A chance as a percentage. Only what is impossible prints as 0%.
fn percent(chance: f64) -> String {
    match 100.0 * chance {
        0.0 => "0%".into(),
        ..0.01 => "<0.01%".into(),
        percent => format!("{percent:.2}%"),
    }
}
