//! Starting a program on a list of positions, and reading its answers.
//!
//! A line goes in for each position, and a line of cells must come out for each. A start that goes
//! wrong yields a [`Mishap`], which `trace` follows to its position.

use std::{ffi::OsString, num::NonZeroU32, time::Duration};

use anyhow::Result;
use tictable::{
    AuditReport, Cells, Moves, Numbering, Player, Position, Weights, WithFirst, audit_bot,
};

use super::trace::{self, Evidence, Mishap};
use crate::{
    os::{
        interrupt,
        runner::{Execution, Job, RunEnding, Runner, excerpt},
    },
    progress::ProgressMeter,
};

/// A start may write this much, and [`OUTPUT_PER_ANSWER`] more for each position. More is a flood.
const SPARE_OUTPUT: u64 = 1024 * 1024;
const OUTPUT_PER_ANSWER: u64 = 256;
/// The most characters of a bad answer that a message quotes.
const QUOTED: usize = 60;

pub struct Program<'a> {
    pub command: &'a [OsString],
    /// The time for each start.
    pub timeout: Duration,
    pub numbering: Numbering,
    /// The mark that begins on the boards that the program is shown.
    pub first: Player,
}

impl Program<'_> {
    /// Audits the program with each of these marks.
    pub fn audit(&self, sides: &[Player], samples: Option<NonZeroU32>) -> Result<Vec<AuditReport>> {
        interrupt::defer(|interrupt| {
            let progress = ProgressMeter::runs(None);
            let runner = Runner::new(self.command, interrupt, &progress);
            let mut start = |questions: &[&Position]| {
                let attempt = self.start(&runner, questions);
                progress.advance(1);
                attempt
            };
            let mut reports = Vec::new();
            for side in sides {
                let ask = |questions: &[&'static Position]| trace::ask(&mut start, questions);
                let report = audit_bot(side.with_first(self.first), samples, ask)?;
                reports.push(report.with_first(self.first));
            }
            Ok(reports)
        })?
    }

    fn start(&self, runner: &Runner, questions: &[&Position]) -> Result<trace::Attempt> {
        let mut input = String::new();
        for repeats in questions.chunk_by(|one, next| one.board() == next.board()) {
            input += &self.question(repeats[0]).repeat(repeats.len());
        }
        let job = Job {
            input: &input,
            timeout: self.timeout,
            max_output: SPARE_OUTPUT + OUTPUT_PER_ANSWER * questions.len() as u64,
            folder: None,
            output_file: None,
        };
        let execution = runner.run(&job)?;
        let answers = self.read_answers(questions.len(), &execution).map_err(|mut mishap| {
            mishap.message += &quote_stderr(&execution.stderr);
            mishap
        });
        Ok(trace::Attempt { answers, elapsed: execution.elapsed })
    }

    /// The line that asks about `position`, such as `XO..X.... O`.
    fn question(&self, position: &Position) -> String {
        let position = position.with_first(self.first);
        let mover = position.status().to_move().expect("only open positions are asked");
        format!("{} {mover}\n", position.board())
    }

    fn read_answers(&self, asked: usize, execution: &Execution) -> Result<Vec<Weights>, Mishap> {
        let output = String::from_utf8_lossy(&execution.output);
        let ending = execution.ending;
        let has_ended_well = ending.exit_code() == Some(0);
        let mut lines = Vec::from_iter(output.lines());
        // A program that is cut off may leave half a line, which is no answer of its own.
        if !has_ended_well && !output.ends_with('\n') {
            lines.pop();
        }
        // Blank lines at the end are answers only as far as there are questions for them.
        while lines.len() > asked && lines.last().is_some_and(|line| line.trim().is_empty()) {
            lines.pop();
        }
        let written = lines.len();
        let answers = Vec::from_iter(lines.iter().map_while(|line| self.answer(line)));
        let suspect = answers.len().min(asked - 1);
        let mishap = |evidence, message| Err(Mishap { suspect, evidence, message });

        let has_line_for_each = written == asked;
        match (lines.get(answers.len()), ending) {
            (Some(bad_line), _) => {
                // The bad line can be tied to its position only if the program ended well and
                // wrote one line for each.
                let is_aligned = has_ended_well && has_line_for_each;
                let evidence = if is_aligned { Evidence::Certain } else { Evidence::Unsure };
                mishap(evidence, not_a_cell(bad_line))
            }
            (None, RunEnding::TimedOut(timeout)) => mishap(
                Evidence::OutOfTime(timeout),
                format!("The program is {ending}. If it is only slow, raise --timeout."),
            ),
            (None, RunEnding::Flooded) => mishap(
                Evidence::Unsure,
                format!("The program wrote {ending}. It must stop at the end of its input."),
            ),
            _ if !has_ended_well && answers.len() >= asked => mishap(
                Evidence::Unsure,
                format!(
                    "The program answered, but did not exit with 0 at the end of its input: {ending}."
                ),
            ),
            _ if !has_ended_well => {
                mishap(Evidence::Unsure, format!("The program gave no answer: {ending}."))
            }
            _ if !has_line_for_each => mishap(
                Evidence::Unsure,
                format!(
                    "The program wrote {written} line(s) for {asked} position(s). It must read to \
                     the end of its input, and write one line for each."
                ),
            ),
            _ => Ok(answers),
        }
    }

    /// The answer on one `line`, unless that is no cell and no list of cells.
    fn answer(&self, line: &str) -> Option<Weights> {
        if matches!(line.trim(), "" | "None" | "null") {
            return Some(Weights::NO_MOVE);
        }
        let moves = Moves::parse_with(line, self.numbering).ok()?;
        let cells = Cells::from_iter(moves.iter().copied());
        // A list that repeats a cell, as `(2, 2)` does, is more likely a row and a column.
        if cells.len() == moves.len() { Some(cells.into()) } else { None }
    }
}

fn not_a_cell(line: &str) -> String {
    format!(
        "The answer {:?} is not a cell. Write 5, or [1, 5, 9] for several, and prompts to standard error.\n\
         Cells are 1 to 9, unless --zero-based or --pairs says otherwise.",
        String::from_iter(line.chars().take(QUOTED)),
    )
}

/// The lines to add to a message, if the program wrote to its standard error.
fn quote_stderr(stderr: &[u8]) -> String {
    let lines = excerpt(stderr);
    if lines.is_empty() {
        return String::new();
    }
    format!("\nIts standard error:\n  {}", lines.join("\n  "))
}
