//! The vector path. A kernel only takes or declines records, and the reader in `input` deals with
//! what it declines. The [`Scanner`] leads records through three stages, each in a folder:
//!
//! ```text
//! text → find → index → gather → lanes → answer → text
//! ```
//!
//! Whatever handles a vector is `#[inline(always)]`, and is a plain loop, not an iterator with a
//! closure. Only code inlined into `dispatch!` is compiled for the chosen instruction set.

mod answer;
mod find;
mod gather;
mod group;
pub(crate) mod masks;
mod scanner;
#[cfg(test)]
#[path = "../../tests/unit/kernels.rs"]
mod tests;
mod vectors;

pub(crate) use answer::{run::Run, verdicts::verdict};
pub(crate) use scanner::Scanner;
pub use vectors::Vectors;
