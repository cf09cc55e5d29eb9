//! Text to records, one line at a time. These readers define every layout and every error.

mod cause;
mod counted;
mod fault;
mod fields;
mod game;
mod grid;
mod layout;
mod line;
mod moves;
mod near_miss;
mod preamble;
mod probation;
mod stencil;
mod survey;
mod symbols;
mod title;

pub(crate) use cause::Cause;
pub use fault::BadRecord;
pub(crate) use fault::{Fault, Recovery};
pub use game::GameFormat;
pub(crate) use game::GameReader;
pub(crate) use grid::GridReader;
pub(crate) use line::{MAX_LINE, MAX_LINE_AND_END, split_line};
pub(crate) use stencil::{Head, Stencil, Stride};
pub use survey::BoardFormat;
pub use symbols::{ParseSymbolsError, Symbols};

/// A state machine that is fed the lines of one file.
pub(crate) trait Reader: Clone + Send + Sync {
    /// Takes a line without its line end, and says whether it completed a record.
    fn read_line(&mut self, line: &[u8]) -> Result<bool, Fault>;

    /// Checks that the file may end here.
    fn finish(&self) -> Result<(), Fault>;

    /// Whether the file has said that no more records follow.
    fn is_closed(&self) -> bool {
        false
    }

    /// How many titles were skipped. It tells once, after they end.
    fn take_titles(&mut self) -> usize;

    /// Whether the next line would start a record, with nothing pending.
    fn is_between_records(&self) -> bool;

    /// The shape of `record`, which this reader has just taken between two such points.
    fn stencil(&self, record: &[u8]) -> Option<Stencil>;

    /// Passes over most of `lines` unread, and returns the rest, which starts with a record. If it
    /// cannot be sure of such a place, it returns `None` and changes nothing.
    fn seek_last_record<'a>(&mut self, lines: &'a [u8]) -> Option<&'a [u8]>;

    /// Moves to the state that reading `lines` would leave, if that can be done without reading
    /// them all. The state only matters if `lines` holds no fault that stops the run.
    fn fast_forward(&mut self, lines: &[u8]) -> bool {
        let Some(rest) = self.seek_last_record(lines) else { return false };
        for line in line::lines(rest) {
            // Whoever answers these lines reports their faults.
            _ = self.read_line(line);
        }
        true
    }
}
