//! The types that every stage of reading shares. They say what is known, and read nothing.
//!
//! The caller's options are a [`Request`]. Sniffing adds what one file shows, and makes a
//! [`Schema`]. Framing makes a [`Record`] of each stretch of text, and any stage may end in a
//! [`Fault`].

mod fault;
mod framing;
mod index;
mod record;
mod request;
mod schema;
mod selector;

pub(crate) use fault::{Cause, Fault, Recovery};
pub(crate) use framing::{
    Dialect, Framing, GridFraming, JsonContainer, JsonFraming, JsonPath, PathStep, RefusedKeys,
    TableFraming,
};
pub(crate) use index::FieldIndex;
pub(crate) use record::{Field, Record, Syntax, replace_half_pairs};
pub use request::Turn;
pub(crate) use request::{ChoiceKind, NumberKind, Request, Subject};
pub(crate) use schema::{Schema, as_range};
pub(crate) use selector::{ColumnName, SelectorTerm, numbered};
pub use selector::{Keep, ParseSelectorError, Selector};
