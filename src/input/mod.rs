//! The reader: bytes to records, and records to boards and games.
//!
//! A file's text and the caller's [`Request`] go in. Each record comes out as a board or a game, or
//! as a [`Fault`]. The reader defines every form of file and every error. The kernels are faster,
//! but take only records that it would read in the same way.
//!
//! | Stage | Takes | Gives |
//! |---|---|---|
//! | [`mod@sniff`] | The top of a file | Its [`Schema`]: the framing, and the columns to read |
//! | [`frame`] | A block of text | [`Record`]s, each with the places of its fields |
//! | [`decode`] | A record | Its board or its moves |
//!
//! [`vocabulary`] has the types that they share, and imports none of them. Decoding needs no more
//! than that. Sniffing tries out framing and decoding on the first lines, and so imports both.

mod decode;
mod frame;
mod index;
mod sniff;
mod vocabulary;

pub(crate) use decode::{Conventions, Dashes, Play, RecordDecoder};
pub(crate) use frame::{
    Cursor, Framer, FramerState, JsonStage, MAX_RECORD, count_lines, json_syntax as json, line,
    line_at, line_start, swap_line_ends,
};
pub(crate) use index::FieldIndex;
pub(crate) use sniff::{DELIMITERS, Ending, Lookahead, Preamble, SniffFault, sniff};
pub(crate) use vocabulary::{
    Cause, ChoiceKind, ColumnName, Dialect, Fault, Field, Framing, JsonContainer, JsonFraming,
    JsonPath, NumberKind, Record, Recovery, Request, Schema, Subject, Syntax, TableFraming,
    as_range,
};
pub use vocabulary::{Keep, ParseSelectorError, Selector, Turn};
