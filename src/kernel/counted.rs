//! Games in the judge's own format, where each line is one digit.
//!
//! Without their line feeds, the moves of such a game nearly are a lane. But a game's start is known only from the
//! count before it, and a load that waits on another takes six cycles. So vectors first work out,
//! for every digit, how far it would be to the fourth game on if that digit were a count.
//!
//! ```text
//! digits   2 5 1 0 3 5 1 9 1 5 …
//! one      3 6 2 1 4 6 2 …        the count plus 1
//! two      4 . . 5 6 …            one, plus one at the place where that leads
//! ```

use fearless_simd::{prelude::*, u8x16, u8x32, u16x16};

use super::{group::Lane, walk::Progress};

/// The most digits that are prepared at once.
const WINDOW: usize = 3072;
/// The most digits that four games take.
const FOUR_GAMES: usize = 40;

/// A byte for each digit, and room to read far past the last.
type Digits = [u8; WINDOW + 1024];

#[derive(Debug)]
#[repr(C, align(32))]
pub(super) struct CountedGames {
    digits: Digits,
    /// How far it is to the next game, to the second next and to the fourth.
    one: Digits,
    two: Digits,
    four: Digits,
}

impl CountedGames {
    pub fn new() -> Self {
        Self { digits: [0; _], one: [1; _], two: [2; _], four: [4; _] }
    }

    /// Fills `lanes` from the start of `text`, as far as each of its lines is one digit.
    #[inline(always)]
    pub fn walk<S: Simd>(&mut self, simd: S, text: &[u8], lanes: &mut [Lane]) -> Progress {
        let (mut records, mut lines) = (0, 0);
        while records < lanes.len() {
            // Games have about six moves, and a second round is cheaper than much waste.
            let wanted = WINDOW.min(7 * (lanes.len() - records) + 2 * FOUR_GAMES);
            let len = self.prepare(simd, &text[2 * lines..], wanted);
            let (games, digits) = self.copy_games(simd, len, &mut lanes[records..]);
            (records, lines) = (records + games, lines + digits);
            if len < wanted {
                break;
            }
        }
        Progress { records, lines, bytes: 2 * lines }
    }

    /// Fills the arrays for about `wanted` lines, and says how many of them are one digit.
    #[inline(always)]
    fn prepare<S: Simd>(&mut self, simd: S, text: &[u8], wanted: usize) -> usize {
        let pairs = text.as_chunks::<32>().0.as_chunks::<2>().0;
        let pairs = &pairs[..pairs.len().min(wanted.div_ceil(32))];
        let rooms = self.digits.as_chunks_mut::<32>().0.iter_mut().zip(self.one.as_chunks_mut().0);
        // As a 16-bit number, a digit and its line feed are at most 9 above `0⏎`.
        let zero = u8x32::block_splat(u8x16::load_array_ref(simd, b"0\n0\n0\n0\n0\n0\n0\n0\n"));
        let mut greatest = u8x32::splat(simd, 0);
        for ([first, second], (digits, one)) in pairs.iter().zip(rooms) {
            let first = u8x32::load_array_ref(simd, first) - zero;
            let second = u8x32::load_array_ref(simd, second) - zero;
            greatest = greatest.max(first).max(second);
            let values = first.bitcast::<u16x16<S>>().saturating_narrow(second.bitcast());
            (values + b'0').store_array(digits);
            (values + 1).store_array(one);
        }
        let len = match greatest.bitcast::<u16x16<S>>().simd_le(9).all_true() {
            true => 32 * pairs.len(),
            false => {
                text.chunks_exact(2).take_while(|line| matches!(line, [b'0'..=b'9', b'\n'])).count()
            }
        };
        double::<S, 2>(simd, &self.one, &mut self.two, len);
        double::<S, 3>(simd, &self.two, &mut self.four, len);
        len
    }

    /// Copies whole games from the first `len` digits, and says how many games and digits that was.
    #[inline(always)]
    fn copy_games<S: Simd>(&self, simd: S, len: usize, lanes: &mut [Lane]) -> (usize, usize) {
        let (mut games, mut at, len) = (0, 0, len.min(WINDOW));
        for four in lanes.as_chunks_mut::<4>().0 {
            if at >= len.saturating_sub(FOUR_GAMES) {
                break;
            }
            let (third, next) = (at + usize::from(self.two[at]), at + usize::from(self.four[at]));
            let (second, fourth) =
                (at + usize::from(self.one[at]), third + usize::from(self.one[third]));
            for (at, lane) in [at, second, third, fourth].into_iter().zip(four) {
                self.copy(simd, at, lane);
            }
            (games, at) = (games + 4, next);
        }
        // From `len` on, the arrays hold anything, even a jump of 0.
        while games < lanes.len() && at < len && at + usize::from(self.one[at]) <= len {
            self.copy(simd, at, &mut lanes[games]);
            (games, at) = (games + 1, at + usize::from(self.one[at]));
        }
        (games, at)
    }

    /// Makes a lane of the game whose count is at `at`.
    #[inline(always)]
    fn copy<S: Simd>(&self, simd: S, at: usize, lane: &mut Lane) {
        /// A line feed is less than any digit, so the least of two bytes puts one after the moves.
        const ENDS: [Lane; 256] = {
            let (mut ends, mut moves) = ([[u8::MAX; _]; _], 0);
            while moves <= 9 {
                (ends[moves + 1][moves], moves) = (b'\n', moves + 1);
            }
            ends
        };
        let end = u8x16::load_array_ref(simd, &ENDS[usize::from(self.one[at])]);
        u8x16::from_slice(simd, &self.digits[at + 1..][..16]).min(end).store_array(lane);
    }
}

/// Makes each of the first `len` jumps twice. A jump lands within `REACH` blocks of 16.
#[inline(always)]
fn double<S: Simd, const REACH: usize>(simd: S, jumps: &Digits, doubled: &mut Digits, len: usize) {
    let offsets = u8x32::block_splat(u8x16::from_fn(simd, |at| at as u8));
    for at in (0..len.min(WINDOW)).step_by(32) {
        let first = u8x32::from_slice(simd, &jumps[at..at + 32]);
        let target = offsets + first;
        let mut second = first.swizzle_dyn_within_blocks(target & 15);
        for block in 1..REACH {
            let ahead = u8x32::from_slice(simd, &jumps[at + 16 * block..][..32]);
            let is_there = target.cast_signed().simd_gt(16 * block as i8 - 1);
            second = is_there.select(ahead.swizzle_dyn_within_blocks(target & 15), second);
        }
        (first + second).store_slice(&mut doubled[at..at + 32]);
    }
}
