//! Bytes to records, and records to cells and moves. This module defines every layout and every
//! error; the kernels only take records that it would read in the same way.
//!
//! The [`Preamble`] of a file gives its [`Schema`]. A [`Framer`] then cuts the text into [`Record`]s,
//! and [`Values`] reads their chosen fields through the notation.

mod decode;
mod frame;
mod index;
mod sniff;
mod vocabulary;

pub(crate) use decode::{Conventions, Dashes, Play, RecordDecoder as Values};
pub(crate) use frame::{
    BYTE_ORDER_MARK, Cursor, Framer, FramerState, JsonStage as Stage, MAX_RECORD, count_lines,
    json_syntax as json, line, line_at, line_start, swap_line_ends,
};
pub(crate) use index::Index;
pub(crate) use sniff::{DELIMITERS, Ending, Lookahead, Preamble, SniffFault, read_top};
pub(crate) use vocabulary::{
    Cause, ChoiceKind, ColumnName, Dialect, Fault, Field, Framing, JsonContainer,
    JsonContainer as Container, JsonFraming as Json, JsonPath as Path, NumberKind, Record,
    Recovery, Request, Schema, Subject, Syntax, TableFraming as Table, as_range,
};
pub use vocabulary::{Keep, ParseSelectorError, Selector, Turn};
