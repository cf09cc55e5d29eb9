//! Bytes to records, and records to cells and moves. This module defines every layout and every
//! error; the kernels only take records that it would read in the same way.
//!
//! The [`Top`] of a file gives its [`Schema`]. A [`Framer`] then cuts the text into [`Record`]s,
//! and [`Values`] reads their chosen fields through the notation.

mod choice;
mod columns;
mod cursor;
mod example;
mod fault;
mod framing;
mod index;
pub(crate) mod json;
mod json_top;
pub(crate) mod line;
mod lookahead;
mod numbers;
mod record;
mod request;
mod schema;
mod selector;
mod spellings;
mod top;
mod values;

pub(crate) use choice::Play;
pub(crate) use cursor::{Cursor, count_lines, line_at, line_start, swap_line_ends};
pub(crate) use fault::{Cause, Fault, Recovery, Subject};
pub(crate) use framing::{
    BYTE_ORDER_MARK, Container, Dialect, Framer, FramerState, Framing, Json, MAX_RECORD, Path,
    Stage, Table,
};
pub(crate) use index::Index;
pub(crate) use lookahead::{DELIMITERS, Ending, Lookahead};
pub(crate) use record::{Field, Record, Syntax};
pub use request::Turn;
pub(crate) use request::{ChoiceKind, NumberKind, Request};
pub(crate) use schema::{Schema, as_range};
pub(crate) use selector::Name;
pub use selector::{Keep, ParseSelectorError, Selector};
pub(crate) use top::{Top, TopFault, read_top};
pub(crate) use values::{Conventions, Dashes, Values};
