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
//! Or ask while compiling:
//!
//! ```
//! use tictable::{Outcome, Position};
//!
//! const _: () = assert!(matches!(Position::start().outcome(), Outcome::Draw));
//! ```
//!
//! # Features
//!
//! With `default-features = false` the crate is `no_std`, never allocates, and depends only on
//! `phf`.
//!
//! | Feature | Adds |
//! |---|---|
//! | `std` | The audit of a bot by sampling, `audit_bot`, and its report in words |
//! | `batch` | The modules `batch` and `rows`, which answer whole files on all cores, and `std` |
//! | `serde` | `Serialize` and `Deserialize` for the game's types. Needs no `std` |
//! | `cli` (default) | The command-line tool, and `batch` |

#![cfg_attr(not(feature = "std"), no_std)]
#![warn(missing_debug_implementations)]

// Each module imports only from those above it.
mod rules;

mod table;

mod notation;

mod judge;

mod analysis;

#[cfg(feature = "batch")]
pub mod batch;

#[cfg(feature = "serde")]
mod serde_impls;

#[cfg(feature = "std")]
pub use analysis::audit::{
    AuditReport, AuditText, BotFault, Mistake, Unanswered, Verdict, audit_bot,
};
pub use analysis::{
    Grade, PositionWithFirst, WithFirst,
    audit::{Audit, WeightError, Weights, audit, audit_weights},
    grade,
};
#[cfg(feature = "batch")]
#[doc(inline)]
pub use batch::rows;
pub use judge::{IllegalMove, Winners, replay, teams, validate};
pub use notation::{
    Drawing, ParseBoardError, ParseCellError, ParseMovesError, ParseNameError, moves::Numbering,
};
pub use rules::{Board, Cell, Cells, CellsIter, Moves, Outcome, Player, Reason, Status};
pub use table::{Engine, MoveGrade, Position, Replies, games};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(all(doctest, feature = "batch"))]
#[doc = include_str!("../docs/library.md")]
struct LibraryGuide;
