//! The third stage: lanes to answers, 32 lanes at once.
//!
//! `replay`, `grade` and `teams` have kernels of their own. The commands on boards need only the
//! codes from [`boards`]. A [`stretch::Stretch`] then writes what has been found.

pub mod boards;
pub mod grade;
pub mod moves;
pub mod replay;
pub mod stretch;
pub mod teams;
pub mod verdicts;
