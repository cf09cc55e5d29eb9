//! The integration tests, in one binary.

mod audit;
mod causes;
mod check;
mod cli;
mod docs;
mod failures;
mod forms;
mod games;
mod gzip;
mod harness;
mod kept;
mod kernels;
mod layouts;
mod messages;
mod moves;
mod oracle;
mod players;
mod process;
mod samples;
mod show;
mod stored;
mod table;
mod teams;
mod top;
