//! An audit in words: the verdicts, then each losing game, then the figures.

use std::io::{self, Write};

use tictable::{
    Audit, Board, Cell, MoveGrade, Numbering, Outcome, Player, Position, Status, batch::Turn,
};

use super::Findings;
use crate::{show, words};

pub fn write(findings: &Findings, numbering: Numbering, out: &mut impl Write) -> io::Result<()> {
    for (side, audit) in &findings.audits {
        write_verdict(findings, *side, audit, out)?;
    }
    if !matches!(findings.turn, Turn::First(_)) {
        writeln!(out, "In this report, X is the side that began.")?;
    }
    write_unused_rows(findings, out)?;
    for (side, audit) in &findings.audits {
        if let Some(moves) = audit.shortest_loss {
            write_loss(findings, *side, &moves, out)?;
        }
    }
    if numbering != Numbering::default() {
        writeln!(out, "\nIn this report, cells are 1 to 9.")?;
    }
    write_figures(findings, out)?;
    write_plies(findings, out)
}

fn write_verdict(
    findings: &Findings,
    side: Player,
    audit: &Audit,
    out: &mut impl Write,
) -> io::Result<()> {
    let name = findings.sides.named(side);
    match audit.shortest_loss {
        None => writeln!(out, "{name} never loses.")?,
        Some(moves) => writeln!(out, "{name} can lose in {} moves.", moves.len())?,
    }
    if audit.unanswered == 0 {
        return Ok(());
    }
    let Audit { unanswered, positions, .. } = audit;
    writeln!(
        out,
        "  It gives no move in {unanswered} of the {positions} positions that it can face, so may play any."
    )?;
    let or_safe = |position: &Position| match findings.answer(position) {
        none if none.is_empty() => position.safe(),
        given => given,
    };
    let rests_on_gaps = tictable::audit(side, or_safe).shortest_loss.is_none();
    let plays_other_side = Position::all().any(|position| {
        position.status().to_move() == Some(side.other()) && !findings.answer(position).is_empty()
    });
    let remark = match audit.shortest_loss {
        None => return Ok(()),
        _ if unanswered == positions && plays_other_side => format!(
            "If it only plays {}, use --side {}.",
            name.other(),
            name.other().name().to_lowercase()
        ),
        _ if rests_on_gaps => {
            "The verdict rests on those: with perfect play there, it would never lose.".into()
        }
        _ => "It could lose even with perfect play there.".into(),
    };
    writeln!(out, "  {remark}")
}

fn write_unused_rows(findings: &Findings, out: &mut impl Write) -> io::Result<()> {
    let Some(policy) = &findings.policy else { return Ok(()) };
    let rows = |is_counted: fn(Board) -> bool| -> u64 {
        Board::all().filter(|&board| is_counted(board)).map(|board| policy.rows(board)).sum()
    };
    let (all, finished) = (rows(|_| true), rows(|board| board.status().is_final()));
    let unreachable = rows(|board| board.status() == Status::Unreachable);
    if findings.bad_records > 0 {
        writeln!(out, "Bad rows that were left out: {}.", findings.bad_records)?;
    } else if all == 0 {
        writeln!(out, "The input has no rows.")?;
    }
    if finished + unreachable > 0 {
        writeln!(
            out,
            "Of {all} rows, {finished} have a finished board and {unreachable} an unreachable one, and are not used."
        )?;
    }
    let of_other_opener =
        rows(|board| board.position().is_none() && board.swapped().position().is_some());
    if unreachable * 10 < all.max(1) {
        Ok(())
    } else if of_other_opener * 2 > unreachable && findings.turn == Turn::default() {
        writeln!(
            out,
            "  {of_other_opener} of those are reachable if the other mark began. If O always begins, use --first o.\n  \
             If boards are written from the mover's side, use --turn x; if a column says\n  who is to move, --turn COLUMN."
        )
    } else {
        writeln!(
            out,
            "  Unless the table lists every board on purpose, check --first, --turn and\n  the order of --cells=X,O,EMPTY."
        )
    }
}

/// Draws the game with the number of each move, and says beside it which move lost it.
fn write_loss(
    findings: &Findings,
    side: Player,
    moves: &[Cell],
    out: &mut impl Write,
) -> io::Result<()> {
    let sides = findings.sides;
    let (mut faces, mut position) = (Cell::ALL.map(|_| "   ".to_owned()), Position::start());
    let (mut culprit, mut legal) = ((0, position), 0);
    for (ply, &cell) in moves.iter().enumerate() {
        let (lost, next) = (Outcome::Win(side.other()), position.play(cell));
        if next.is_none_or(|next| next.outcome() == lost && position.outcome() != lost) {
            culprit = (ply, position);
        }
        let (Some(next), Some(mover)) = (next, position.status().to_move()) else { break };
        faces[cell.index()] = format!("{}{} ", sides.named(mover), ply + 1);
        (position, legal) = (next, ply + 1);
    }
    let (ply, before) = culprit;
    let (cell, name) = (moves[ply], sides.named(side));
    let fault = match words::cost(before, cell) {
        Some(cost) => format!("which turns {cost}"),
        None => "which is full".into(),
    };
    let verb =
        if findings.answer(before).is_empty() { "gives no move, and may play" } else { "plays" };
    let first = if sides.first == Player::O { " --first o" } else { "" };
    let remarks = [
        String::new(),
        format!(
            "{name} loses the game {}.",
            Vec::from_iter(moves.iter().map(Cell::to_string)).join(" ")
        ),
        format!("Move {} loses it, on the board {}:", ply + 1, sides.named(before.board())),
        format!("{name} {verb} {cell}, {fault}."),
        format!("Better: {}.", words::list(before.safe())),
        format!(
            "Review: tictable show{first} --moves {}",
            String::from_iter(moves[..legal].iter().map(Cell::to_string))
        ),
        String::new(),
    ];
    let mut drawing = Vec::new();
    show::draw_grid(faces, &mut drawing)?;
    writeln!(out)?;
    for (row, remark) in String::from_utf8_lossy(&drawing).lines().zip(remarks) {
        writeln!(out, "{}", format!("{row}  {remark}").trim_end())?;
    }
    Ok(())
}

fn write_figures(findings: &Findings, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "\n   Positions that it can face         Against random play")?;
    writeln!(out, "     all  mistake  illegal  no move       win     draw     loss")?;
    for (side, audit) in &findings.audits {
        let Audit { positions, mistakes, illegal, unanswered, .. } = audit;
        let [win, draw, loss] = [audit.win, audit.draw, audit.loss].map(percent);
        let name = findings.sides.named(*side);
        writeln!(
            out,
            "{name}{positions:>7}{mistakes:>9}{illegal:>9}{unanswered:>9}{win:>10}{draw:>9}{loss:>9}"
        )?;
    }
    Ok(())
}

/// Only what is impossible prints as 0%.
fn percent(chance: f64) -> String {
    match 100.0 * chance {
        0.0 => "0%".into(),
        ..0.01 => "<0.01%".into(),
        percent => format!("{percent:.2}%"),
    }
}

/// The worst grade of each answer, whether or not a game leads to its position.
fn write_plies(findings: &Findings, out: &mut impl Write) -> io::Result<()> {
    let is_audited = |mover| findings.audits.iter().any(|(side, _)| *side == mover);
    let asked =
        Position::all().filter(|position| position.status().to_move().is_some_and(is_audited));
    let grades = Vec::from_iter(asked.map(|position| {
        let worst = findings.answer(position).iter().map(|cell| position.grade(cell)).max();
        (position.board().ply(), worst)
    }));
    let plies = Vec::from_iter((0..9).filter(|ply| grades.iter().any(|(own, _)| own == ply)));
    write!(out, "\nAll answers, by ply")?;
    plies.iter().try_for_each(|ply| write!(out, "{ply:>6}"))?;
    for grade in MoveGrade::ALL.map(Some).into_iter().chain([None]) {
        write!(out, "\n  {:<17}", grade.map_or("no move", MoveGrade::name))?;
        for &ply in &plies {
            write!(out, "{:>6}", grades.iter().filter(|&&found| found == (ply, grade)).count())?;
        }
    }
    writeln!(out)
}
