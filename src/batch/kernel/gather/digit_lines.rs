//! A shortcut for games that are one line of digits each.
//!
//! Text comes in, and a lane goes out for each line. Such a line already is a lane, and the kernel
//! that plays it checks the digits. So all that is needed is to copy 16 bytes from each line's
//! start.
//!
//! ```text
//! text     5 1 ⏎ 7 ⏎ 5 1 9 ⏎
//! starts   1 0 0 1 0 1 0 0 0      a bit after each line feed
//! lanes    51⏎7⏎5…   7⏎519⏎…   519⏎…
//! ```

use fearless_simd::prelude::*;

use super::walk::{Walked, line_ends};
use crate::batch::kernel::group::Lane;

/// This many lanes are filled from each 64 bytes, whatever they hold, which spares a branch. Any
/// that are too many are overwritten. Random games need about nine.
const USUAL: usize = 10;

/// Fills `lanes` from the start of `text`, up to any blank line, which would read as the empty
/// game.
#[inline(always)]
pub fn walk<S: Simd>(simd: S, text: &[u8], lanes: &mut [Lane]) -> Option<Walked> {
    let wanted = lanes.len();
    let mut unfilled = lanes;
    let mut bytes = 0;
    let taken = |records, bytes| Some(Walked { records, lines: records, bytes, has_misfit: false });
    let mut ends = line_ends(simd, text.first_chunk()?);
    // This is 1 if the first of the 64 bytes at hand starts a line.
    let mut starts_line = 1;
    for ahead in text.windows(128).step_by(64) {
        // Searching one step early keeps the search off the path from line to line.
        let next_ends = line_ends(simd, ahead.last_chunk()?);
        let mut starts = ends << 1 | starts_line;
        let copy = |lane: &mut Lane, starts: &mut u64| {
            lane.copy_from_slice(&ahead[starts.trailing_zeros() as usize..][..16]);
            *starts &= starts.wrapping_sub(1);
        };
        let count = starts.count_ones() as usize;
        let blanks = starts & ends;
        if blanks == 0 && unfilled.len() >= USUAL {
            unfilled[..USUAL].iter_mut().for_each(|lane| copy(lane, &mut starts));
            unfilled = &mut unfilled[count.min(USUAL)..];
        }
        while starts != 0 {
            let start = starts.trailing_zeros() as usize;
            if unfilled.is_empty() || blanks >> start & 1 == 1 {
                return taken(wanted - unfilled.len(), bytes + start);
            }
            copy(&mut unfilled[0], &mut starts);
            unfilled = &mut unfilled[1..];
        }
        bytes += 64;
        starts_line = ends >> 63;
        ends = next_ends;
    }
    // The last line may go on past these bytes. If it goes on for long, its lane is no game.
    let rest_of_line = if starts_line == 1 { 0 } else { ends.trailing_zeros() as usize + 1 };
    taken(wanted - unfilled.len(), bytes + rest_of_line)
}
