//! What each command does with a record.

use std::sync::OnceLock;

use fearless_simd::Simd;

use crate::{
    engine::Engine,
    input::{Fault, GameFormat, GameReader, GridReader, Reader},
    kernel::{self, BoardDecoder, Group},
    rows::{BoardColumn, GameColumn, Rows},
    rules::{Board, Cell},
    teams::teams,
};

pub(super) trait Query: Send + Sync {
    type Reader: Reader;

    /// The most input to take at once, so that it stays in cache together with its answers.
    const BLOCK: usize = 512 * 1024;

    /// Answers the record that `reader` has just completed.
    fn answer(&self, reader: &Self::Reader, out: &mut Vec<u8>) -> Result<(), Fault>;

    /// Answers the first `count` lanes, up to any that it declines, and says how many that was.
    fn answer_lanes<S: Simd>(
        &self,
        simd: S,
        groups: &[Group],
        count: usize,
        out: &mut Vec<u8>,
    ) -> usize;

    /// Stands in for the answer to a bad record.
    fn answer_error(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(b"error\n");
    }
}

pub(super) struct Validate {
    pub decoder: BoardDecoder,
    pub engine: Engine,
}

impl Query for Validate {
    type Reader = GridReader;

    fn answer(&self, reader: &GridReader, out: &mut Vec<u8>) -> Result<(), Fault> {
        let status = self.engine.status(Board::from_digits(reader.cells()));
        out.extend_from_slice(kernel::verdict(status.is_final()));
        Ok(())
    }

    #[inline(always)]
    fn answer_lanes<S: Simd>(
        &self,
        simd: S,
        groups: &[Group],
        count: usize,
        out: &mut Vec<u8>,
    ) -> usize {
        let mut good = count;
        let codes = self.decoder.decode(simd, groups, &mut good);
        kernel::validate(simd, &codes, good, self.engine, out);
        good
    }
}

pub(super) struct Replay {
    pub format: GameFormat,
    pub engine: Engine,
}

impl Query for Replay {
    type Reader = GameReader;

    fn answer(&self, reader: &GameReader, out: &mut Vec<u8>) -> Result<(), Fault> {
        let (_, status) =
            self.engine.replay(reader.moves()).map_err(|illegal| reader.blame(illegal))?;
        out.extend_from_slice(&[b'0' + status as u8, b'\n']);
        Ok(())
    }

    #[inline(always)]
    fn answer_lanes<S: Simd>(
        &self,
        simd: S,
        groups: &[Group],
        count: usize,
        out: &mut Vec<u8>,
    ) -> usize {
        kernel::replay(simd, groups, count, self.engine, self.format.first_digit(), out)
    }
}

pub(super) struct Teams;

impl Query for Teams {
    type Reader = GridReader;

    fn answer(&self, reader: &GridReader, out: &mut Vec<u8>) -> Result<(), Fault> {
        let winners = teams(reader.cells());
        out.extend_from_slice(&[b'0' + winners.cows, b'\n', b'0' + winners.pairs, b'\n']);
        Ok(())
    }

    #[inline(always)]
    fn answer_lanes<S: Simd>(
        &self,
        simd: S,
        groups: &[Group],
        count: usize,
        out: &mut Vec<u8>,
    ) -> usize {
        kernel::teams(simd, groups, count, out)
    }

    fn answer_error(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(b"error\nerror\n");
    }
}

pub(super) struct Probe {
    decoder: BoardDecoder,
    rows: Rows<BoardColumn>,
    /// Each board's row, written when first asked for.
    written: Box<[OnceLock<Box<[u8]>>]>,
}

impl Probe {
    pub fn new(decoder: BoardDecoder, rows: Rows<BoardColumn>) -> Self {
        Self { decoder, rows, written: Board::all().map(|_| OnceLock::new()).collect() }
    }

    #[inline]
    fn write(&self, board: Board, out: &mut Vec<u8>) {
        out.extend_from_slice(self.written[usize::from(board.code())].get_or_init(|| {
            let mut row = Vec::new();
            self.rows.write(board, &mut row);
            row.as_slice().into()
        }));
    }
}

impl Query for Probe {
    type Reader = GridReader;
    const BLOCK: usize = 32 * 1024;

    fn answer(&self, reader: &GridReader, out: &mut Vec<u8>) -> Result<(), Fault> {
        self.write(Board::from_digits(reader.cells()), out);
        Ok(())
    }

    #[inline(always)]
    fn answer_lanes<S: Simd>(
        &self,
        simd: S,
        groups: &[Group],
        count: usize,
        out: &mut Vec<u8>,
    ) -> usize {
        let mut good = count;
        let codes = self.decoder.decode(simd, groups, &mut good);
        for board in codes.as_flattened()[..good].iter().copied().filter_map(Board::from_code) {
            self.write(board, out);
        }
        good
    }

    fn answer_error(&self, out: &mut Vec<u8>) {
        self.rows.write_error(out);
    }
}

pub(super) struct Grade {
    pub format: GameFormat,
    pub rows: Rows<GameColumn>,
}

impl Query for Grade {
    type Reader = GameReader;
    const BLOCK: usize = 32 * 1024;

    fn answer(&self, reader: &GameReader, out: &mut Vec<u8>) -> Result<(), Fault> {
        self.rows.write(reader.moves(), out);
        Ok(())
    }

    #[inline(always)]
    fn answer_lanes<S: Simd>(
        &self,
        _: S,
        groups: &[Group],
        count: usize,
        out: &mut Vec<u8>,
    ) -> usize {
        let mut buffer = [Cell::TopLeft; 9];
        for lane in &groups.as_flattened()[..count] {
            self.rows.write(kernel::moves_of(lane, self.format.first_digit(), &mut buffer), out);
        }
        count
    }

    fn answer_error(&self, out: &mut Vec<u8>) {
        self.rows.write_error(out);
    }
}
