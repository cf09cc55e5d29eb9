//! The integration tests, in one binary.

mod check;
mod cli;
mod docs;
mod failures;
mod games;
mod gzip;
mod harness;
mod kernels;
mod layouts;
mod messages;
mod oracle;
mod process;
mod samples;
mod show;
mod table;
mod teams;
