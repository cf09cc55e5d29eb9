//! How one board or one game is written, as in `XO.OX...X` or `[5, 1, 9]`.
//!
//! The text of one value goes in, and cells or moves come out. `FromStr` and the fields of files
//! are both read here, so they accept the same forms. Nothing here knows of lines, columns or
//! files, and nothing allocates. A board that is pasted into `show` or the page has looser rules,
//! and parsers of its own.
//!
//! | Module | Job |
//! |---|---|
//! | [`word`] | Tells numbers and missing values from other words |
//! | [`token`] | Cuts a list into brackets, delimiters and items |
//! | [`symbols`] | Says which word is X, O or an empty cell |
//! | [`cells`], [`moves`] | Read a board and a game |
//! | [`from_str`] | Offers those two to users of the library |
//! | [`names`] | Reads back a cell, a player, a status and the like |
//! | [`drawing`] | Prints a board as a grid |

#![cfg_attr(
    not(feature = "batch"),
    expect(dead_code, reason = "only files have other symbols and numberings")
)]

pub(crate) mod cells;
mod drawing;
mod from_str;
pub(crate) mod moves;
mod names;
pub(crate) mod symbols;
pub(crate) mod token;
pub(crate) mod word;

pub use drawing::Drawing;
pub use from_str::{ParseBoardError, ParseMovesError};
pub use names::{ParseCellError, ParseNameError};
