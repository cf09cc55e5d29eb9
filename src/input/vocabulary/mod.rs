//! The types that every stage of reading shares.

mod fault;
mod framing;
mod record;
mod request;
mod schema;
mod selector;

pub(crate) use fault::{Cause, Fault, Recovery};
pub(crate) use framing::{
    Dialect, Framing, GridFraming, JsonContainer, JsonFraming, JsonPath, PathStep, RefusedKeys,
    TableFraming,
};
pub(crate) use record::{Field, Record, Syntax, replace_half_pairs};
pub use request::Turn;
pub(crate) use request::{ChoiceKind, NumberKind, Request, Subject};
pub(crate) use schema::{Schema, as_range};
pub(crate) use selector::{ColumnName, SelectorTerm, numbered};
pub use selector::{Keep, ParseSelectorError, Selector};
