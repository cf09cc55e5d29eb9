//! The vector path. A kernel only takes or declines records, and the reader in `input` deals with
//! what it declines. It works in three stages:
//!
//! 1. **Find** the records and their fields. Records with no other columns are walked one by one
//!    (`walk`, `digit_lines`, `counted`). Tables (`table`) and JSON (`template`) get an `index` of
//!    their fields.
//! 2. **Gather** each board or game into a 16-byte lane, by the `stencil` of an earlier record
//!    that the reader accepted.
//! 3. **Answer** 32 lanes at once (`boards` and `verdicts`, `replay`, `grade`, `teams`). They are
//!    transposed first, so that one vector holds the same cell or move of each (`group`).
//!
//! Whatever handles a vector is `#[inline(always)]`, and is a plain loop, not an iterator with a
//! closure. Only code inlined into `dispatch!` is compiled for the chosen instruction set.

mod boards;
mod counted;
mod digit_lines;
mod fields;
mod gather;
mod grade;
mod group;
mod index;
mod json_values;
pub(crate) mod masks;
mod moves;
mod offsets;
mod replay;
mod run;
mod scanner;
mod skeleton;
mod spellings;
mod stencil;
mod table;
mod teams;
mod template;
#[cfg(test)]
mod tests;
mod thirds;
mod vectors;
mod verdicts;
mod walk;
mod window;

pub(crate) use run::Run;
pub(crate) use scanner::Scanner;
pub use vectors::Vectors;
pub(crate) use verdicts::verdict;
