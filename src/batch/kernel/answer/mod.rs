//! The third stage: lanes to answers, 32 lanes at once.
//!
//! There is a kernel for each command. A [`stretch::Stretch`] then writes what it has found.

pub mod boards;
pub mod grade;
pub mod moves;
pub mod replay;
pub mod stretch;
pub mod teams;
pub mod verdicts;
