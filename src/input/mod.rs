//! Bytes to records, and records to cells and moves. This module defines every layout and every
//! error; the kernels only take records that it would read in the same way.
//!
//! A file's [`Schema`] is resolved once, from its first lines. A [`Framer`] then cuts the text
//! into [`Record`]s, and [`Values`] reads their chosen fields through the notation.

mod cause;
mod cursor;
mod fault;
mod format;
mod framing;
mod hint;
pub(crate) mod json;
pub(crate) mod masks;
mod preamble;
mod record;
mod request;
mod schema;
mod selector;
mod values;

pub(crate) use cause::Cause;
pub(crate) use cursor::{Cursor, swap_line_ends};
pub use fault::BadRecord;
pub(crate) use fault::{Fault, Recovery};
pub use format::{BoardFormat, GameFormat};
pub(crate) use framing::{Framer, FramerState, Framing, Json, MAX_RECORD, Stage, Table};
pub(crate) use hint::describe;
pub(crate) use record::{Field, Record, Syntax};
pub(crate) use request::{Request, Subject};
pub(crate) use schema::{Count, Ending, Schema, resolve};
pub use selector::{Keep, ParseSelectorError, Selector};
pub(crate) use values::{Conventions, Dashes, Values};
