//! One run of a solution, and how it is judged.

use std::cmp::Ordering;

use super::case::Case;
use crate::os::runner::{Ending, Execution};

pub struct Run {
    pub cases: Vec<Case>,
    pub execution: Execution,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("wrong answer")]
    Wrong,
    #[error("missing answer")]
    Missing,
    #[error("extra output")]
    Extra,
    #[error("right answer, but exit code {0}")]
    ExitCode(i32),
    #[error("{0}")]
    Ended(Ending),
}

impl Run {
    pub fn expected(&self) -> impl Iterator<Item = String> {
        self.cases.iter().flat_map(|case| case.answer())
    }

    pub fn words(&self) -> impl Iterator<Item = &[u8]> {
        self.execution.output.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
    }

    /// For each place that has both a word and an answer, whether they differ.
    pub fn mismatches(&self) -> impl Iterator<Item = bool> {
        self.expected().zip(self.words()).map(|(expected, word)| expected.as_bytes() != word)
    }

    pub fn first_wrong_word(&self) -> Option<usize> {
        self.mismatches().position(|is_wrong| is_wrong)
    }

    pub fn fault(&self) -> Option<Fault> {
        let in_answer = match self.words().count().cmp(&self.expected().count()) {
            Ordering::Less => Some(Fault::Missing),
            Ordering::Greater => Some(Fault::Extra),
            Ordering::Equal => self.first_wrong_word().map(|_| Fault::Wrong),
        };
        let ending = self.execution.ending;
        match (ending.exit_code(), in_answer) {
            (Some(0), _) => in_answer,
            (Some(code), None) => Some(Fault::ExitCode(code)),
            _ => Some(Fault::Ended(ending)),
        }
    }

    pub fn has_failed(&self) -> bool {
        self.fault().is_some()
    }
}
