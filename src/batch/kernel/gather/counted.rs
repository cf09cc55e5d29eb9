//! A shortcut for games in the judge's own format, where each line is one digit.
//!
//! Text comes in, and a lane goes out for each game, with its count and then its moves.
//!
//! A game's start is known only from the count before it, and a load that waits on another takes
//! six cycles. So vectors work out, for every digit, how far it would be to the fourth game on if
//! that digit were a count.
//!
//! ```text
//! digits   2 5 1 0 3 5 1 9 1 5 …
//! one      3 6 2 1 4 6 2 …        the digit plus 1; a lane is copied from here
//! two      4 . . 5 6 …            one, plus one at the place where that leads
//! ```
//!
//! One loop does all of this, each stage some way ahead of the next, so that the vectors have work
//! while the walk waits for its load.

use fearless_simd::{i16x16, prelude::*, u8x16, u8x32};

use super::walk::Walked;
use crate::batch::kernel::group::{Lane, RUN};

/// The digits that a stage takes at once.
const STEP: usize = 32;
/// How far each stage is ahead of the next. A load that spans two recent stores is slow.
const LEAD: usize = 6 * STEP;
/// The most digits that a game takes.
const GAME: usize = 10;
/// The most digits that a run takes, and some to spare.
const WINDOW: usize = RUN * GAME + 2 * STEP;
/// What a short text is filled up with.
const EMPTY_GAMES: [u8; 16] = *b"0\n0\n0\n0\n0\n0\n0\n0\n";

/// The text that the first stage may read.
type DigitText = [u8; 2 * (WINDOW + 4 * LEAD)];
/// A byte for each digit, and more for the stages that are ahead and for any jump.
type Jumps = [u8; WINDOW + 4 * LEAD];

/// The buffers of the walk.
#[derive(Debug)]
#[repr(C, align(64))]
pub struct CountedGames {
    /// For each digit, if it were a count: how far it is to the next game, to the second next and
    /// to the fourth.
    one: Jumps,
    two: Jumps,
    four: Jumps,
}

impl CountedGames {
    pub fn new() -> Self {
        Self { one: [0; _], two: [0; _], four: [0; _] }
    }

    /// Fills `lanes` from the start of `text`. `None` if a line in or near those games is not one
    /// digit.
    #[inline(always)]
    pub fn walk<S: Simd>(&mut self, simd: S, text: &[u8], lanes: &mut [Lane]) -> Option<Walked> {
        let len = text.len() / 2;
        // A text of fixed length needs no checks in the loop, so a short one is filled up.
        let mut padded = Vec::new();
        let lines = text.first_chunk().unwrap_or_else(|| {
            padded = EMPTY_GAMES.repeat(size_of::<DigitText>() / EMPTY_GAMES.len());
            padded[..2 * len].copy_from_slice(&text[..2 * len]);
            padded.first_chunk().expect("it was made that long")
        });
        let (records, lines) = self.copy_games(simd, lines, len, lanes)?;
        Some(Walked { records, lines, bytes: 2 * lines, has_misfit: false })
    }

    /// Copies whole games from the first `len` lines, and says how many games and lines that was.
    /// It fails if any line that it looked at is not one digit.
    #[inline(always)]
    fn copy_games<S: Simd>(
        &mut self,
        simd: S,
        text: &DigitText,
        len: usize,
        lanes: &mut [Lane],
    ) -> Option<(usize, usize)> {
        let mut greatest = u8x32::splat(simd, 0);
        for at in (0..3 * LEAD).step_by(STEP) {
            greatest = greatest.max(self.pack(simd, text, at));
        }
        for at in (0..2 * LEAD).step_by(STEP) {
            double::<S, 2>(simd, &self.one, &mut self.two, at);
        }
        for at in (0..LEAD).step_by(STEP) {
            double::<S, 3>(simd, &self.two, &mut self.four, at);
        }
        // Four games that start before `sure` are whole.
        let sure = len.saturating_sub(4 * GAME + STEP).min(WINDOW);
        let mut games = 0;
        let mut at = 0;
        // The jumps of four are known for the digits before this one.
        let mut prepared = 0;
        'games: for four in lanes.as_chunks_mut::<4>().0 {
            // Mostly one step keeps the stages ahead. Always taking it spares a branch.
            loop {
                if prepared >= sure {
                    break 'games;
                }
                greatest = greatest.max(self.pack(simd, text, prepared + 3 * LEAD));
                double::<S, 2>(simd, &self.one, &mut self.two, prepared + 2 * LEAD);
                double::<S, 3>(simd, &self.two, &mut self.four, prepared + LEAD);
                prepared += STEP;
                if at < prepared {
                    break;
                }
            }
            let third = at + usize::from(self.two[at]);
            let fifth = at + usize::from(self.four[at]);
            for (start, lane) in [at, self.next(at), third, self.next(third)].into_iter().zip(four)
            {
                lane.copy_from_slice(&self.one[start..][..16]);
            }
            games += 4;
            at = fifth;
        }
        if !greatest.simd_le(9).all_true() {
            return None;
        }
        while games < lanes.len() && self.next(at) <= len {
            lanes[games].copy_from_slice(&self.one[at..][..16]);
            games += 1;
            at = self.next(at);
        }
        Some((games, at))
    }

    /// Where the game after the one at `at` starts.
    #[inline(always)]
    fn next(&self, at: usize) -> usize {
        at + usize::from(self.one[at])
    }

    /// Fills `one` for the lines from number `at`, and returns the value of each line. A line
    /// that is not one digit has a value above 9.
    #[inline(always)]
    fn pack<S: Simd>(&mut self, simd: S, text: &DigitText, at: usize) -> u8x32<S> {
        // As 16-bit numbers, a digit and its line feed differ from `0⏎` by the digit's value.
        let zeros = u8x32::block_splat(u8x16::load_array_ref(simd, &EMPTY_GAMES));
        let first = u8x32::from_slice(simd, &text[2 * at..][..32]) ^ zeros;
        let second = u8x32::from_slice(simd, &text[2 * at + 32..][..32]) ^ zeros;
        let values =
            first.bitcast::<i16x16<S>>().saturating_narrow(second.bitcast()).cast_unsigned();
        (values + 1).store_slice(&mut self.one[at..][..STEP]);
        values
    }
}

/// Fills in `doubled` for the digits from `at`: the length of a jump, plus that of the jump from
/// where it lands. It must land within `REACH` blocks of 16 digits.
#[inline(always)]
fn double<S: Simd, const REACH: usize>(simd: S, jumps: &Jumps, doubled: &mut Jumps, at: usize) {
    let offsets = u8x32::block_splat(u8x16::from_fn(simd, |at| at as u8));
    let first = u8x32::from_slice(simd, &jumps[at..][..STEP]);
    let target = first + offsets;
    let mut second = first.swizzle_dyn_within_blocks(target & 15);
    for block in 1..REACH {
        let ahead = u8x32::from_slice(simd, &jumps[at + 16 * block..][..STEP]);
        let is_there = target.cast_signed().simd_gt(16 * block as i8 - 1);
        second = is_there.select(ahead.swizzle_dyn_within_blocks(target & 15), second);
    }
    (first + second).store_slice(&mut doubled[at..][..STEP]);
}
