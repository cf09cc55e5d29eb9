//! One finished run of a solution, and how it is judged.
//!
//! The cases that were sent come in, with what the program wrote and how it ended. Out goes a
//! [`RunFault`], or none. Output is compared word by word.

use std::cmp::Ordering;

use super::case::Case;
use crate::os::runner::{Execution, RunEnding};

pub struct SolutionRun {
    pub cases: Vec<Case>,
    pub execution: Execution,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RunFault {
    #[error("wrong answer")]
    Wrong,
    #[error("missing answer")]
    Missing,
    #[error("extra output")]
    Extra,
    #[error("right answer, but exit code {0}")]
    ExitCode(i32),
    #[error("{0}")]
    Ended(RunEnding),
}

impl SolutionRun {
    /// The words of the right answer.
    pub fn expected(&self) -> impl Iterator<Item = String> {
        self.cases.iter().flat_map(|case| case.answer())
    }

    /// The words that the program wrote.
    pub fn words(&self) -> impl Iterator<Item = &[u8]> {
        self.execution.output.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
    }

    /// Whether each word of the output is wrong, as far as both it and the right answer go.
    pub fn mismatches(&self) -> impl Iterator<Item = bool> {
        self.expected().zip(self.words()).map(|(expected, word)| expected.as_bytes() != word)
    }

    /// The index of the first word that differs from the right answer.
    pub fn first_wrong_word(&self) -> Option<usize> {
        self.mismatches().position(|is_wrong| is_wrong)
    }

    /// What went wrong, if anything. A crash, a hang or a flood hides any fault in the answer.
    pub fn fault(&self) -> Option<RunFault> {
        let answer_fault = match self.words().count().cmp(&self.expected().count()) {
            Ordering::Less => Some(RunFault::Missing),
            Ordering::Greater => Some(RunFault::Extra),
            Ordering::Equal => self.first_wrong_word().map(|_| RunFault::Wrong),
        };
        let ending = self.execution.ending;
        match (ending.exit_code(), answer_fault) {
            (Some(0), _) => answer_fault,
            (Some(code), None) => Some(RunFault::ExitCode(code)),
            _ => Some(RunFault::Ended(ending)),
        }
    }

    pub fn has_failed(&self) -> bool {
        self.fault().is_some()
    }
}
