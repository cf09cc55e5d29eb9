//! What the commands need of the operating system: files, gzip, processes and signals.

pub mod gzip;
pub mod interrupt;
pub mod output;
pub mod pipe;
#[cfg(unix)]
pub mod runner;
