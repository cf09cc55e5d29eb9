//! Audits of tables, programs and Rust functions, against a naive audit.

mod functions;
mod messages;
mod naive;
mod programs;
mod tables;
