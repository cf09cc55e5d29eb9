//! Tic-tac-toe, solved at compile time.
//!
//! The build script searches the whole game tree into a perfect hash map, so a board's status and
//! solution are one lookup away. Ask where a game stands:
//!
//! ```
//! use tictable::{Board, Status};
//!
//! let board: Board = "XO.OX...X".parse()?;
//! assert_eq!(board.status(), Status::XWon);
//! # Ok::<(), tictable::ParseBoardError>(())
//! ```
//!
//! Ask what perfect play does:
//!
//! ```
//! use tictable::{Cell, Outcome, Position};
//!
//! let corner = Position::start().play(Cell::TopLeft).expect("the cell is empty");
//! assert_eq!(corner.outcome(), Outcome::Draw);
//! assert!(corner.safe().iter().eq([Cell::Center]));
//! ```
//!
//! Answer a whole file, with vector instructions and on all cores:
//!
//! ```
//! use tictable::batch::Batch;
//!
//! let mut output = Vec::new();
//! Batch::teams().run(&b"COW\nXXO\nABC\n"[..], &mut output)?;
//! assert_eq!(output, b"0\n2\n");
//! # Ok::<(), tictable::batch::Error>(())
//! ```
//!
//! The default `cli` feature only builds the command-line tool. Turn it off in a dependency.

pub mod batch;
pub mod rows;

mod engine;
mod grade;
mod input;
mod kernel;
mod replay;
mod rules;
mod table;
mod teams;

pub use engine::Engine;
pub use grade::{Grade, grade};
pub use input::ParseMovesError;
pub use replay::{IllegalMove, replay};
pub use rules::{Board, Cell, Cells, Moves, Outcome, ParseBoardError, Player, Reason, Status};
pub use table::{Position, games, table_bytes};
pub use teams::{Winners, teams};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
