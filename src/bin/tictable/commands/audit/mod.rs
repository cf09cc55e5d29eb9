//! The `audit` command: a verdict on each side of a player, which is a program or is in files.
//!
//! The library does the auditing and words the report. This module only fetches the player's
//! answers, and writes the reports as text or as JSON.

mod args;
mod json;
#[cfg(unix)]
mod program;
#[cfg(unix)]
mod trace;

use std::process::ExitCode;

use anyhow::{Result, bail};
use tictable::{
    AuditReport, AuditText, Numbering, Player,
    batch::{Batch, BoardFormat, TableRule},
};

pub use self::args::AuditArgs;
use crate::{
    answer,
    messages::{self, UsageError},
    options::TextFormat,
    os::output::Output,
};

/// The reports on a player, and where they go.
struct Audited {
    reports: Vec<AuditReport>,
    /// How many rows `--keep-going` left out.
    bad_records: u64,
    output: Output,
}

pub fn run(args: AuditArgs) -> Result<ExitCode> {
    let is_named_jsonl = args.files.to.extension() == "jsonl";
    let default_format = if is_named_jsonl { TextFormat::Jsonl } else { TextFormat::Text };
    let format = args.format.unwrap_or(default_format);
    let numbering = Numbering::from(args.numbering);
    let lists_mistakes = args.mistakes;
    let Audited { reports, bad_records, mut output } =
        if args.command.is_empty() { audit_files(args)? } else { audit_program(args)? };

    let text = match format {
        TextFormat::Text => {
            let text = AuditText::new(&reports).numbering(numbering);
            text.mistakes(lists_mistakes).bad_rows(bad_records).to_string()
        }
        TextFormat::Jsonl => {
            let objects = reports.iter().map(|report| json::object(report, lists_mistakes));
            objects.map(|object| format!("{object}\n")).collect()
        }
    };
    let written = output.write_all(text.as_bytes()).and_then(|()| output.commit());
    if bad_records > 0 {
        answer::print_total(bad_records, answer::LEFT_OUT);
    } else if reports.iter().all(|report| report.verdict().is_ok()) {
        return written.map(|()| ExitCode::SUCCESS);
    }
    // A reader that leaves early, as `head` does, must not turn a loss into a success.
    if let Err(error) = written {
        messages::print_failure(&error);
    }
    Ok(ExitCode::FAILURE)
}

/// The marks of the sides to audit, in the order in which they move.
fn sides(args: &AuditArgs) -> Vec<Player> {
    let first = args.boards.opener().mark();
    args.side.map_or(vec![first, first.other()], |side| vec![side.into()])
}

fn audit_files(args: AuditArgs) -> Result<Audited> {
    let sides = sides(&args);
    let numbering = Numbering::from(args.numbering);
    let mut rule = TableRule::default();
    rule.ties = args.ties.map(Into::into).unwrap_or_default();
    rule.symmetric = args.symmetric;
    rule.opener = args.boards.opener();
    rule.numbering = numbering;

    let format = BoardFormat::from(args.boards);
    let mut batch = match (args.moves, args.scores, args.weights) {
        (Some(cell), Some(score), _) => Batch::move_scores(format, cell, score, numbering),
        (Some(cell), _, Some(weight)) => Batch::move_weights(format, cell, weight, numbering),
        (Some(cells), None, None) => Batch::moves(format, cells, numbering),
        (None, Some(scores), _) => Batch::scores(format, scores, numbering),
        (None, _, Some(weights)) => Batch::weights(format, weights, numbering),
        (None, None, None) => bail!(UsageError(
            "name the player: its column in the files with --move, --scores or --weights, or its \
             program after `--`, as in `tictable audit -- python3 bot.py`"
                .into()
        )),
    };
    if let Some(score) = args.unscored {
        batch.unscored(score);
    }
    let output = answer::read_all(&mut batch, args.files)?;
    let policy = batch.policy().expect("the batch collects rows");
    let reports = sides.into_iter().map(|side| policy.audit(side, rule));
    let reports = reports.collect::<Result<_, _>>()?;
    Ok(Audited { reports, bad_records: batch.bad_records(), output })
}

#[cfg(unix)]
fn audit_program(args: AuditArgs) -> Result<Audited> {
    let program = program::Program {
        command: &args.command,
        timeout: args.timeout,
        numbering: args.numbering.into(),
        first: args.boards.opener().mark(),
    };
    let reports = program.audit(&sides(&args), args.samples)?;
    Ok(Audited { reports, bad_records: 0, output: Output::create(args.files.to.path(), None)? })
}

#[cfg(not(unix))]
fn audit_program(_: AuditArgs) -> Result<Audited> {
    bail!(UsageError("to run a program, audit needs Unix".into()))
}
