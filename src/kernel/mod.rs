//! The vector path. A kernel only takes or declines records; a reader deals with what it declines.
//!
//! [`Stencils::gather`] checks the layout of each record and packs its content into a [`Lane`].
//! A kernel turns 32 lanes on their side, so that one vector holds the same byte of each, and then
//! works on all 32 records at once.
//!
//! Whatever handles a vector is `#[inline(always)]`, and is a plain loop, not an iterator with a
//! closure. Only code inlined into `dispatch!` is compiled for the chosen instruction set.

mod boards;
mod games;
mod gather;
mod group;
mod scan;
mod teams;
mod vectors;
mod walk;
mod window;

pub(crate) use boards::{BoardDecoder, validate, verdict};
pub(crate) use games::{moves_of, replay};
pub(crate) use gather::Stencils;
pub(crate) use group::{GROUP, GROUPS, Group, Lane};
pub(crate) use teams::teams;
pub use vectors::Vectors;
pub(crate) use walk::Progress;
