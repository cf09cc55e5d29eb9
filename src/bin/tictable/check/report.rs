//! The findings, on one screen.

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use indicatif::HumanCount;

use super::{
    case::{self, Case, Problem},
    findings::{Count, Extent, Findings},
    run::{Fault, Run},
};
use crate::{report::escape, show, words::Sides};

/// An input with more cases than this is not shown in full.
const MAX_CASES: usize = 4;
const MAX_STDERR_LINES: usize = 5;
/// The most characters to quote on a line.
const MAX_QUOTE: usize = 80;

pub fn write(problem: Problem, findings: &Findings, out: &mut impl Write) -> io::Result<()> {
    let noun = if problem == Problem::Replay { "games" } else { "boards" };
    let all = format!("{} {noun}", number(findings.cases));
    let Some(run) = &findings.smallest else { return writeln!(out, "Passed all {all}.") };
    match &findings.extent {
        Extent::Counted(counts) => write_counts(counts, findings.cases, &all, out)?,
        Extent::WholeRun(fault) => writeln!(out, "Failed the run on all {all}: {fault}.")?,
    }

    // A long input is shown at the first wrong answer, or else at its end.
    let focus = run.wrong_words().next().filter(|_| problem == Problem::Validate);
    let focus = focus.unwrap_or(run.cases.len().saturating_sub(1));
    let skipped = if run.cases.len() > MAX_CASES { focus } else { 0 };
    if run.cases.len() > MAX_CASES {
        let (len, place) = (number(run.cases.len()), number(focus + 1));
        writeln!(out, "\nThe smallest failing input found has {len} boards. Board {place} is:")?;
        write!(out, "{}", run.cases[focus].input())?;
    } else {
        write!(out, "\nSmallest failing input:\n{}", problem.input(&run.cases))?;
    }
    write_outcome(run, skipped, out)?;
    write_stderr(&run.stderr, out)?;

    let was_wrong_among_others = matches!(findings.extent, Extent::Counted(_));
    if run.cases.len() > 1 && was_wrong_among_others {
        writeln!(
            out,
            "\nThis board passes alone, and fails only after others. Is state left over?"
        )?;
    } else if run.cases.len() > 1 {
        writeln!(out, "\nNo board was found to fail alone.")?;
    } else {
        writeln!(out)?;
    }
    match run.cases.get(focus) {
        None => writeln!(out, "The line `end` closes the input, and gets no answer."),
        Some(&Case::Board(board)) => show::summary(board, Sides::X_FIRST, out),
        Some(&Case::Game(game)) => show::summary(case::position(game).board(), Sides::X_FIRST, out),
        Some(&Case::Cows(cows)) => show::teams(cows, out),
    }
}

fn write_counts(
    counts: &BTreeMap<&str, Count>,
    cases: usize,
    all: &str,
    out: &mut impl Write,
) -> io::Result<()> {
    let failed = number(counts.values().map(|count| count.failed).sum());
    let tried = counts.values().map(|count| count.tried).sum();
    if tried == cases {
        writeln!(out, "Failed {failed} of {all}:")?;
    } else {
        let tried = number(tried);
        writeln!(out, "Failed {failed} of the first {tried} of {all} (--keep-going tries all):")?;
    }
    for (kind, count) in counts.iter().filter(|(_, count)| count.failed > 0) {
        writeln!(out, "  {kind}: {} of {}", number(count.failed), number(count.tried))?;
    }
    Ok(())
}

/// Writes what was expected and what came, after the first `skipped` words of each.
fn write_outcome(run: &Run, skipped: usize, out: &mut impl Write) -> io::Result<()> {
    let line = |words: Vec<&[u8]>| match words[..] {
        [] => "(nothing)".into(),
        _ => quote(&words.join(&b' ')),
    };
    let expected = Vec::from_iter(run.expected().skip(skipped));
    writeln!(out, "\nExpected  {}", line(expected.iter().map(String::as_bytes).collect()))?;
    writeln!(out, "Got       {}", line(run.words().skip(skipped).take(MAX_QUOTE).collect()))?;
    match run.fault() {
        None | Some(Fault::Wrong) => Ok(()),
        Some(fault) => writeln!(out, "Fault     {fault}"),
    }
}

fn write_stderr(stderr: &[u8], out: &mut impl Write) -> io::Result<()> {
    let lines = stderr.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
    let lines = Vec::from_iter(lines.filter(|line| !line.is_empty()));
    let skipped = lines.len().saturating_sub(MAX_STDERR_LINES);
    for (place, line) in lines[skipped..].iter().enumerate() {
        writeln!(out, "{:<10}{}", if place == 0 { "Stderr" } else { "" }, quote(line))?;
    }
    Ok(())
}

/// The start of what a program wrote, as text that cannot steer a terminal.
fn quote(bytes: &[u8]) -> String {
    let text = escape(&String::from_utf8_lossy(bytes));
    match text.char_indices().nth(MAX_QUOTE) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

fn number(count: usize) -> HumanCount {
    HumanCount(count as u64)
}
