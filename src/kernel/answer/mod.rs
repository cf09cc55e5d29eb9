//! The third stage: the answers of 32 lanes at once. A [`run::Run`] has a method for each command.

pub mod boards;
mod grade;
pub mod moves;
mod replay;
pub mod run;
mod teams;
pub mod verdicts;
