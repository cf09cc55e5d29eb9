//! What the commands need of the operating system: files, gzip, processes and signals.
//!
//! Nothing here knows the game or the command line. Paths, bytes and programs come in, and files,
//! streams and finished runs go out.

pub mod gzip;
pub mod interrupt;
pub mod output;
pub mod pipe;
#[cfg(unix)]
pub mod runner;
