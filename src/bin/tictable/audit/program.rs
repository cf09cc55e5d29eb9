//! Asking a program for its move in every open position.

use std::{ffi::OsString, time::Duration};

use anyhow::{Result, anyhow};
use tictable::{Board, Cells, Moves, Numbering, Player, Position};

use crate::{
    interrupt,
    progress::Progress,
    runner::{Execution, Job, Runner, excerpt},
    words::Sides,
};

/// Far more than nine cells for each position.
const MAX_OUTPUT: u64 = 4 * 1024 * 1024;

pub struct Program<'a> {
    pub command: &'a [OsString],
    pub timeout: Duration,
    pub numbering: Numbering,
}

struct Question {
    board: Board,
    line: String,
}

impl Program<'_> {
    /// The cells that it gives in the positions of the `audited` sides, by the code of the board.
    pub fn ask(&self, audited: &[Player], sides: Sides) -> Result<Vec<Cells>> {
        let question = |position: &Position| {
            let mover = position.status().to_move().filter(|mover| audited.contains(mover))?;
            let board = position.board();
            Some(Question { board, line: format!("{} {}", sides.named(board), sides.named(mover)) })
        };
        let mut questions = Vec::from_iter(Position::all().filter_map(question));
        questions.sort_by_key(|question| question.board.ply());
        let input = String::from_iter(questions.iter().flat_map(|question| [&question.line, "\n"]));

        let execution = interrupt::defer(|interrupt| {
            let progress = Progress::runs(None);
            let (timeout, max_output) = (self.timeout, MAX_OUTPUT);
            let job = Job { input: &input, timeout, max_output, folder: None, output_file: None };
            Runner::new(self.command, interrupt, &progress).run(&job)
        })??;
        self.read_answers(&questions, &execution).map_err(|fault| {
            let stderr = excerpt(&execution.stderr);
            let heading = if stderr.is_empty() { "" } else { "\nIts standard error:" };
            anyhow!(
                "{fault}{heading}{}",
                String::from_iter(stderr.iter().flat_map(|line| ["\n  ", line]))
            )
        })
    }

    fn read_answers(
        &self,
        questions: &[Question],
        execution: &Execution,
    ) -> Result<Vec<Cells>, String> {
        let (output, ending) = (String::from_utf8_lossy(&execution.output), execution.ending);
        let mut answers = vec![Cells::EMPTY; Board::COUNT];
        for (question, line) in questions.iter().zip(output.lines()) {
            answers[usize::from(question.board.code())] = self.cells(line).ok_or_else(|| {
                format!(
                    "the answer to `{}` is not a cell: {:?}; write only cells, a line for each \
                     position, and prompts to standard error; --zero-based and --pairs say how \
                     cells are numbered",
                    question.line,
                    String::from_iter(line.chars().take(60)),
                )
            })?;
        }
        let (asked, answered) = (questions.len(), output.trim_end().lines().count());
        // Blank lines at the end are answers only as far as there are questions for them.
        let answered = answered.max(output.lines().count().min(asked));
        let has_ended_well = ending.exit_code() == Some(0);
        match questions.get(answered) {
            Some(Question { line, .. }) => {
                let cause = match has_ended_well {
                    true => "it must read to the end of its input".into(),
                    false => format!("{ending} (answers that it had not flushed are lost)"),
                };
                Err(format!(
                    "the program answered {answered} of {asked} positions, and not `{line}`: {cause}"
                ))
            }
            None if answered > asked => Err(format!(
                "the program wrote {answered} lines for {asked} positions; write one for each"
            )),
            None if has_ended_well => Ok(answers),
            None => {
                Err(format!("the program answered every position, but did not end well: {ending}"))
            }
        }
    }

    fn cells(&self, line: &str) -> Option<Cells> {
        if matches!(line.trim(), "None" | "null") {
            return Some(Cells::EMPTY);
        }
        let moves = Moves::parse_with(line, self.numbering).ok()?;
        // A cell twice, as in `(2, 2)`, is more likely a row and a column.
        Some(Cells::from_iter(moves.iter().copied())).filter(|cells| cells.len() == moves.len())
    }
}
