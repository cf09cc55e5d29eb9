//! Text to boards and moves: the one grammar, for `FromStr` and for the fields of files.
//!
//! It knows how one value is written, and nothing of lines, columns or files.

#![cfg_attr(
    not(feature = "batch"),
    expect(dead_code, reason = "only files have other symbols and numberings")
)]

pub(crate) mod cells;
mod from_str;
pub(crate) mod moves;
pub(crate) mod symbols;
pub(crate) mod token;
pub(crate) mod word;

pub use from_str::{ParseBoardError, ParseMovesError};
