//! What perfect play says of a game (`grade`) and of a player (`audit`).
//!
//! Both read the table, in which X begins. `with_first` converts to and from games that O began.

pub(crate) mod audit;
mod grade;
mod with_first;

#[cfg(feature = "batch")]
pub(crate) use grade::Trace;
pub use grade::{Grade, grade};
pub use with_first::{PositionWithFirst, WithFirst};
