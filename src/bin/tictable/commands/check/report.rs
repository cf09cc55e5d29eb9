//! The report of a check, which fits on one screen.
//!
//! The findings come in. Out go the counts, the smallest failing input, the right answer beside the
//! program's own, and a drawing of the board.

use std::io::{self, Write};

use indicatif::HumanCount;

use super::{
    args::Problem,
    case::{self, Case},
    findings::CheckFindings,
    solution_run::{RunFault, SolutionRun},
};
use crate::{commands::show::describe, messages, os::runner::excerpt, words::Sides};

/// An input with more cases than this is not shown in full.
const MAX_CASES: usize = 4;

/// Tells of the first failure at once, as the report may be many minutes away.
pub fn announce(findings: &CheckFindings) {
    let Some(run) = &findings.smallest else { return };
    let fault = run.fault().expect("the run failed");
    let input = run.cases[0].input().trim_end().replace('\n', " ");
    let flaky = if findings.repeats == Some(false) { ", which did not repeat" } else { "" };
    let place = number(findings.total.tried);
    messages::print(format_args!(
        "run {place} failed on {input:?}: {fault}{flaky}; Ctrl-C skips to the report"
    ));
}

pub fn write(problem: Problem, findings: &CheckFindings, out: &mut impl Write) -> io::Result<()> {
    write_counts(problem, findings, out)?;
    let Some(run) = &findings.smallest else { return Ok(()) };

    // The case to draw is the first with a wrong answer, or else the last. Only the answers of
    // `validate` are one word each, and the other problems have one case in a run.
    let focus = match run.first_wrong_word() {
        Some(word) if problem == Problem::Validate => word,
        _ => run.cases.len().saturating_sub(1),
    };
    if run.cases.len() > MAX_CASES {
        let len = number(run.cases.len());
        let place = number(focus + 1);
        writeln!(out, "\nThe smallest failing input found has {len} boards. Board {place} is:")?;
        writeln!(out, "{}", run.cases[focus].input())?;
        let got = run.words().nth(focus).unwrap_or_default();
        write_outcome(run, &run.cases[focus].answer(), got, out)?;
    } else {
        writeln!(out, "\nSmallest failing input:\n{}", problem.input(&run.cases))?;
        write_outcome(run, &Vec::from_iter(run.expected()), &run.execution.output, out)?;
    }
    write!(out, "\n{}", remark(run, findings))?;
    match run.cases.get(focus) {
        None => writeln!(out, "The line `end` closes the input, and gets no answer."),
        Some(&Case::Board(board)) => describe::summary(board, Sides::X_FIRST, out),
        Some(&Case::Game(game)) => {
            describe::summary(case::position(game).board(), Sides::X_FIRST, out)
        }
        Some(&Case::Cows(cows)) => describe::teams(cows, out),
    }
}

/// Writes how many cases were tried and how many failed, in all and by kind.
fn write_counts(
    problem: Problem,
    findings: &CheckFindings,
    out: &mut impl Write,
) -> io::Result<()> {
    let noun = if problem == Problem::Replay { "games" } else { "boards" };
    let all = format!("{} {noun}", number(findings.cases));
    let some = format!("the first {} of {all}", number(findings.total.tried));
    let failed = number(findings.total.failed);
    let is_complete = findings.total.tried == findings.cases;
    if let Some(fault) = findings.whole_run_fault {
        return writeln!(out, "Failed the run on all {all}: {fault}.");
    }
    match findings.total.failed {
        0 if is_complete => writeln!(out, "Passed all {all}."),
        0 if findings.total.tried == 0 => writeln!(out, "Stopped before any run was finished."),
        0 => writeln!(out, "Passed {some}. That is no proof: the rest were not tried."),
        _ if is_complete => writeln!(out, "Failed {failed} of {all}:"),
        _ if findings.has_enough_failures() => {
            writeln!(out, "Failed {failed} of {some} (--keep-going tries more):")
        }
        _ => writeln!(out, "Failed {failed} of {some}:"),
    }?;
    for (kind, count) in findings.by_kind.iter().filter(|(_, count)| count.failed > 0) {
        writeln!(out, "  {kind}: {} of {}", number(count.failed), number(count.tried))?;
    }
    Ok(())
}

/// Writes the right `answer`, what the check `got`, and anything else that went wrong in `run`.
fn write_outcome(
    run: &SolutionRun,
    answer: &[String],
    got: &[u8],
    out: &mut impl Write,
) -> io::Result<()> {
    let mut field = |label: &str, lines: &[String]| {
        let text = if lines.is_empty() { "(nothing)".into() } else { lines.join("\n          ") };
        writeln!(out, "{label:<10}{text}")
    };
    field("Expected", answer)?;
    field("Got", &excerpt(got))?;
    if let Some(fault) = run.fault().filter(|&fault| fault != RunFault::Wrong) {
        field("Fault", &[fault.to_string()])?;
    }
    let stderr = excerpt(&run.execution.stderr);
    if stderr.is_empty() { Ok(()) } else { field("Stderr", &stderr) }
}

/// What the reruns have shown, as a line or as nothing.
fn remark(run: &SolutionRun, findings: &CheckFindings) -> &'static str {
    match findings.repeats {
        None => "The check was interrupted before this input was run again alone.\n",
        Some(false) => {
            "Run again alone, this failure did not repeat: it comes only now and then.\n"
        }
        Some(true) if run.cases.len() <= 1 => "",
        Some(true) if findings.whole_run_fault.is_some() => "No board was found to fail alone.\n",
        Some(true) => "This board passes alone, and fails only after others. Is state left over?\n",
    }
}

/// `count` with commas between its thousands.
fn number(count: usize) -> HumanCount {
    HumanCount(count as u64)
}
