//! The commands.

pub mod audit;
#[cfg(unix)]
pub mod check;
pub mod explore;
pub mod generate;
pub mod show;
pub mod stats;
pub mod table;
