//! The `audit` command: a proof that a player never loses, or the shortest game in which it does.

#[cfg(unix)]
mod program;
mod report;

use std::{io::Write, process::ExitCode};

use anyhow::Result;
use serde_json::json;
use tictable::{
    Audit, Board, Cells, Numbering, Player, Position,
    batch::{Batch, BoardFormat, Policy, Turn},
};

use crate::{
    answer,
    args::{self, TextFormat},
    output::Output,
    words::Sides,
};

/// A player's answers, and what follows from them. All of it has the first player as X.
struct Findings {
    sides: Sides,
    turn: Turn,
    /// The cells that the player gives, by the code of the board.
    answers: Vec<Cells>,
    audits: Vec<(Player, Audit)>,
    /// The rows that the answers came from, if it was from files.
    policy: Option<Policy>,
    bad_records: u64,
}

impl Findings {
    fn answer(&self, position: &Position) -> Cells {
        self.answers[usize::from(position.board().code())]
    }
}

pub fn run(args: args::Audit) -> Result<ExitCode> {
    let (format, numbering) = (BoardFormat::from(args.boards), Numbering::from(args.numbering));
    let turn = format.turn.clone();
    let sides = Sides { first: if let Turn::First(first) = turn { first } else { Player::X } };
    let audited = args.side.map_or(Player::ALL.into(), |side| vec![sides.named(side.into())]);
    let batch = match (args.moves, args.scores) {
        (Some(column), _) => Some(Batch::moves(format, column, numbering)),
        (_, Some(column)) => Some(Batch::scores(format, column, numbering)),
        _ => None,
    };

    let is_named_jsonl = args.files.to.extension() == "jsonl";
    let (mut output, answers, policy, bad_records) = match batch {
        Some(mut batch) => {
            let output = answer::read_all(&mut batch, args.files)?;
            let policy = batch.policy().expect("the batch collects moves").clone();
            let answers = Board::all().map(|board| policy.moves(board)).collect();
            (output, answers, Some(policy), batch.bad_records())
        }
        #[cfg(unix)]
        None => {
            let program =
                program::Program { command: &args.command, timeout: args.timeout, numbering };
            let answers = program.ask(&audited, sides)?;
            (Output::create(args.files.to, None)?, answers, None, 0)
        }
        #[cfg(not(unix))]
        None => anyhow::bail!(crate::report::Usage("to run a program, audit needs Unix".into())),
    };
    let mut findings = Findings { sides, turn, answers, audits: Vec::new(), policy, bad_records };
    let audit = |side| (side, tictable::audit(side, |position| findings.answer(position)));
    findings.audits = audited.into_iter().map(audit).collect();

    let mut text = Vec::new();
    match args.format.unwrap_or(if is_named_jsonl { TextFormat::Jsonl } else { TextFormat::Text }) {
        TextFormat::Text => report::write(&findings, numbering, &mut text)?,
        TextFormat::Jsonl => write_jsonl(&findings, &mut text)?,
    }
    let written = output.write_all(&text).and_then(|()| output.commit());
    if bad_records > 0 {
        crate::report::message(format_args!("bad records that were left out: {bad_records}"));
    } else if findings.audits.iter().all(|(_, audit)| audit.shortest_loss.is_none()) {
        return written.map(|()| ExitCode::SUCCESS);
    }
    // A reader that leaves early, as `head` does, must not turn a loss into a success.
    _ = written.inspect_err(|error| _ = crate::report::failure(error));
    Ok(ExitCode::FAILURE)
}

fn write_jsonl(findings: &Findings, out: &mut impl Write) -> std::io::Result<()> {
    findings.audits.iter().try_for_each(|(side, audit)| {
        let numbers =
            |moves: tictable::Moves| Vec::from_iter(moves.iter().map(|cell| cell.number()));
        let object = json!({
            "side": findings.sides.named(*side).name().to_lowercase(),
            "shortest_loss": audit.shortest_loss.map(numbers),
            "positions": audit.positions,
            "mistakes": audit.mistakes,
            "illegal": audit.illegal,
            "unanswered": audit.unanswered,
            "win": audit.win,
            "draw": audit.draw,
            "loss": audit.loss,
        });
        writeln!(out, "{object}")
    })
}
