//! The answers of `validate`: board codes come in, and lines of `valid` or `invalid` go out.
//!
//! Eight lookups make a byte, which picks the text of all eight lines. The text is copied whole,
//! and what is too much is cut off.
//!
//! ```text
//! final    yes no no yes no no no no      bits 0 and 3
//! text     valid⏎invalid⏎invalid⏎valid⏎…  64 bytes, less 2 for each bit
//! ```

use crate::{rules::Status, table::Engine};

pub(crate) const fn verdict(is_final: bool) -> &'static [u8] {
    if is_final { b"valid\n" } else { b"invalid\n" }
}

/// The line that stands for the answer to a bad record. It is as long as `valid`.
pub const ERROR: &[u8] = b"error\n";

/// Some lines, and then zeros.
#[repr(align(32))]
struct PaddedLines<const LEN: usize>([u8; LEN]);

/// The lines of eight boards, by a bit for each that is final.
static EIGHT_LINES: [PaddedLines<64>; 256] = table_of_lines();
/// The lines of four boards, by a bit for each that is final, and above those one for each that is
/// bad.
static FOUR_LINES: [PaddedLines<32>; 256] = table_of_lines();

const fn table_of_lines<const LEN: usize>() -> [PaddedLines<LEN>; 256] {
    let boards = LEN / verdict(false).len();
    let mut table = [const { PaddedLines([0; _]) }; _];
    let mut bits = 0;
    while bits < 256 {
        let mut rest = table[bits].0.as_mut_slice();
        let mut board = 0;
        while board < boards {
            let is_bad = bits >> (boards + board) & 1 == 1;
            let word = if is_bad { ERROR } else { verdict(bits >> board & 1 == 1) };
            let (line, after) = rest.split_at_mut(word.len());
            line.copy_from_slice(word);
            rest = after;
            board += 1;
        }
        bits += 1;
    }
    table
}

/// A bit for each of the first `count` codes that is a final board, in a part of `buffer`.
#[inline(always)]
pub fn find_finals<'a>(
    codes: &[u16],
    count: usize,
    engine: Engine,
    buffer: &'a mut [u8],
) -> &'a [u8] {
    let finals = &mut buffer[..count.div_ceil(8)];
    engine.look_up_all(codes, finals, |statuses: [Status; 8]| {
        statuses.iter().rfold(0, |finals, status| 2 * finals + u8::from(status.is_final()))
    });
    finals
}

/// Appends the verdicts of `count` boards, given a bit for each that is final.
#[inline(always)]
pub fn write(finals: &[u8], count: usize, out: &mut Vec<u8>) {
    let Some((&last, whole)) = finals.split_last() else { return };
    for &finals in whole {
        append_lines(&EIGHT_LINES[usize::from(finals)], finals, 8, out);
    }
    append_lines(&EIGHT_LINES[usize::from(last)], last, count - 8 * whole.len(), out);
}

/// Like [`write()`], with `error` for each board that has a bit in `bad`.
#[inline(always)]
pub fn write_with_errors(
    finals: &[u8],
    bad: impl Iterator<Item = u8>,
    count: usize,
    out: &mut Vec<u8>,
) {
    let mut boards_left = count;
    for (&finals, bad) in finals.iter().zip(bad) {
        for shift in [0, 4] {
            let finals = finals >> shift & 0xf;
            let bad = bad >> shift & 0xf;
            let boards = boards_left.min(4);
            append_lines(&FOUR_LINES[usize::from(bad << 4 | finals)], finals | bad, boards, out);
            boards_left -= boards;
        }
    }
}

/// Appends the first `count` of `lines`, given a bit for each that is shorter than `invalid`.
#[inline(always)]
fn append_lines<const LEN: usize>(
    lines: &PaddedLines<LEN>,
    short: u8,
    count: usize,
    out: &mut Vec<u8>,
) {
    const LONG_LEN: usize = verdict(false).len();
    const SAVING: usize = LONG_LEN - verdict(true).len();
    let short_lines = (u32::from(short) % (1 << count)).count_ones() as usize;
    let end = out.len() + count * LONG_LEN - short_lines * SAVING;
    out.extend_from_slice(&lines.0);
    out.truncate(end);
}
