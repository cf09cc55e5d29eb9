//! The first stage: where the records of a table or of JSON are, and their fields. Both give an
//! [`index::Index`]. Short records with nothing to keep need none, and are walked as they are gathered.

pub mod index;
pub mod json;
mod json_scan;
pub mod table;
