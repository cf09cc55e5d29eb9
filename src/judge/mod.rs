//! The three judge problems, each for one record.
//!
//! `validate` and `replay` are lookups in the table. `teams` is a direct scan that needs none.

mod replay;
mod teams;
mod validate;

pub use replay::{IllegalMove, replay};
pub use teams::{Winners, teams};
pub use validate::validate;
