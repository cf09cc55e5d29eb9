//! The vector path, which answers a run of up to 512 records at once.
//!
//! Text comes in, and the [`Scanner`] leads it through three stages, each in a folder:
//!
//! ```text
//! text ─find→ index ─gather→ lanes ─answer→ text
//! ```
//!
//! Text records of which only the board or the moves matter may skip `find`, and are then gathered
//! straight from the text.
//!
//! A kernel never judges a record to be bad. Each stage marks the records that it is not sure of
//! as *declined* and carries on with the others. What goes out is the answers of each [`Stretch`]
//! between the declined records, which are left to the reader. `pipeline::block` puts the two
//! together.
//!
//! Whatever handles a vector is `#[inline(always)]`, and is a plain loop, not an iterator with a
//! closure. Only code inlined into `dispatch!` is compiled for the chosen instruction set.

mod answer;
mod find;
mod gather;
mod group;
pub(crate) mod masks;
mod offsets;
mod record_set;
mod run;
mod scanner;
#[cfg(test)]
#[path = "../../../tests/unit/kernels.rs"]
mod tests;
mod vectors;

pub(crate) use answer::{stretch::Stretch, verdicts::verdict};
pub(crate) use run::Run;
pub(crate) use scanner::{Lesson, Scanner};
pub use vectors::Vectors;
