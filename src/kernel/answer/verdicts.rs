//! Board codes to `valid` or `invalid`.
//!
//! Eight lookups make a byte, which picks the text of all eight lines. The text is copied whole,
//! and what is too much is cut off.
//!
//! ```text
//! final    yes no no yes no no no no      bits 0 and 3
//! text     valid⏎invalid⏎invalid⏎valid⏎…  64 bytes, less 2 for each bit
//! ```

use crate::{engine::Engine, kernel::group::RUN, rules::Status};

pub(crate) const fn verdict(is_final: bool) -> &'static [u8] {
    if is_final { b"valid\n" } else { b"invalid\n" }
}

#[repr(align(64))]
struct EightLines([u8; 64]);

/// For each way that eight boards can be final or not, their lines.
static VERDICTS: [EightLines; 256] = {
    let (mut table, mut finals) = ([const { EightLines([0; _]) }; 256], 0);
    while finals < 256 {
        let (mut rest, mut board) = (table[finals].0.as_mut_slice(), 0);
        while board < 8 {
            let word = verdict(finals >> board & 1 == 1);
            let (line, after) = rest.split_at_mut(word.len());
            line.copy_from_slice(word);
            (rest, board) = (after, board + 1);
        }
        finals += 1;
    }
    table
};

/// Appends the verdicts of the first `count` codes.
#[inline(always)]
pub fn validate(codes: &[u16], count: usize, engine: Engine, out: &mut Vec<u8>) {
    let (mut finals, eights) = ([0; RUN / 8], count.div_ceil(8));
    engine.look_up_all(codes, &mut finals[..eights], |statuses: [Status; 8]| {
        statuses.iter().rfold(0, |finals, status| 2 * finals + u8::from(status.is_final()))
    });
    // The boards that fill up the last eight are written as invalid, and then cut off.
    let spare = 8 * eights - count;
    if let Some(last) = finals[..eights].last_mut() {
        *last &= u8::MAX >> spare;
    }
    for &finals in &finals[..eights] {
        let end = out.len() + 64 - 2 * finals.count_ones() as usize;
        out.extend_from_slice(&VERDICTS[usize::from(finals)].0);
        out.truncate(end);
    }
    out.truncate(out.len() - spare * verdict(false).len());
}
