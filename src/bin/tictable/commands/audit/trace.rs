//! Finding the position that made a start of a program go wrong.
//!
//! The first unanswered position is only a suspect, because a program that crashes or is killed
//! loses the answers in its buffer. So the suspect is asked alone, and if it passes, the list is
//! asked again in parts. Out come all the answers, if the list was merely too long for the time,
//! or else the position to blame.

use std::time::Duration;

use anyhow::{Error, Result};
use tictable::{Position, Unanswered, Weights};

/// How many parts a list is cut into after a crash, which costs little to meet again.
const PARTS_AFTER_CRASH: usize = 2;
/// How many parts a list is cut into after a timeout. Each level of parts waits out one more
/// timeout, so there must be few levels.
const PARTS_AFTER_TIMEOUT: usize = 32;

/// What came of one start.
pub struct Attempt {
    pub answers: Result<Vec<Weights>, Mishap>,
    pub elapsed: Duration,
}

/// A start that did not answer each of its positions and then exit well.
pub struct Mishap {
    /// The place in the list of the first position that has no good answer, or of the last one.
    pub suspect: usize,
    pub evidence: Evidence,
    pub message: String,
}

/// What a mishap shows about its suspect.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Evidence {
    /// The suspect's own answer is bad.
    Certain,
    /// The program failed, but perhaps in another position.
    Unsure,
    /// The program used up this time, so it either hangs or is slow.
    OutOfTime(Duration),
}

/// Starts the program on a list of positions. It fails only if no verdict can come of it.
type Start<'a> = &'a mut dyn FnMut(&[&Position]) -> Result<Attempt>;

/// The program's answer to each of `questions`.
pub fn ask(
    start: Start,
    questions: &[&'static Position],
) -> Result<Vec<Weights>, Unanswered<Error>> {
    Tracer { start, working_time: Duration::ZERO }.ask(questions)
}

struct Tracer<'a> {
    start: Start<'a>,
    /// The time of all the starts that went well.
    working_time: Duration,
}

impl Tracer<'_> {
    fn ask(&mut self, questions: &[&'static Position]) -> Result<Vec<Weights>, Unanswered<Error>> {
        let attempt = (self.start)(questions).map_err(Unanswered::Abort)?;
        match attempt.answers {
            Ok(answers) => {
                self.working_time += attempt.elapsed;
                Ok(answers)
            }
            Err(mishap) => self.trace(questions, mishap),
        }
    }

    fn trace(
        &mut self,
        questions: &[&'static Position],
        mishap: Mishap,
    ) -> Result<Vec<Weights>, Unanswered<Error>> {
        let Mishap { suspect, evidence, mut message } = mishap;
        let position = questions[suspect];
        if questions.len() == 1 || evidence == Evidence::Certain {
            return Err(Unanswered::Fault { position, message });
        }
        self.ask(&[position])?;

        let parts = match evidence {
            Evidence::OutOfTime(_) => PARTS_AFTER_TIMEOUT,
            _ => PARTS_AFTER_CRASH,
        };
        let time_before = self.working_time;
        let mut answers = Vec::new();
        for part in questions.chunks(questions.len().div_ceil(parts)) {
            answers.extend(self.ask(part)?);
        }
        // If the parts are quick, then lack of time does not explain the timeout: it was a hang.
        if let Evidence::OutOfTime(timeout) = evidence
            && self.working_time - time_before > timeout / 2
        {
            return Ok(answers);
        }

        // A failure that does not come again has still happened, so the program is not cleared.
        message += "\nIt did not fail again when it was asked about fewer positions at a time.";
        if questions.iter().any(|&other| other != position) {
            message +=
                "\nThis board is the first that it left unanswered, and another may be the cause.";
        }
        Err(Unanswered::Fault { position, message })
    }
}
