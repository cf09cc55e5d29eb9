//! The second stage: each board or game into a lane of 16 bytes.
//!
//! Text comes in, with or without an index of its fields, and lanes go out. A [`stencil::Stencil`]
//! of a record that the reader accepted checks the bytes of others like it, and picks out their
//! cells or moves. [`walker::Walker`] lays stencils over whole records, and
//! [`fields::FieldGatherer`] over the fields of an index.

mod counted;
mod digit_lines;
pub mod fields;
mod picks;
pub mod plays;
mod skeleton;
pub mod stencil;
mod thirds;
mod walk;
pub mod walker;
