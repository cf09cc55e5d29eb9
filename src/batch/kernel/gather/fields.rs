//! Gathering boards and games from the fields of an index.
//!
//! Indexed rows come in, and a code for each board or a lane for each game goes out. It takes only
//! values that are written like one that the reader has accepted. A `stencil` takes those whose
//! cells or moves are single bytes. Any other board is looked up by its rows (`thirds`) or in the
//! reader's cache, and any other game is fitted to a `skeleton`.

use std::{array, ops::Range};

use fearless_simd::{prelude::*, u8x16, u8x32, u8x64};
use foldhash::HashMap;

use super::{
    picks::move_offsets,
    skeleton::Skeleton,
    stencil::{Stencil, StencilVector},
    thirds::Thirds,
    walk::StencilSlots,
};
use crate::{
    batch::{
        decode::RecordDecoder,
        kernel::{
            Run,
            answer::boards::LaneDecoder,
            group::{GROUP, Lane},
            masks::chunk_at,
            record_set::RecordSet,
        },
        vocabulary::{FieldIndex, Record, Subject, Syntax},
    },
    notation::symbols::SymbolKind,
};

/// The shapes that one file's values have been seen to have.
pub struct FieldGatherer {
    /// The columns of the board or the moves.
    columns: Range<usize>,
    /// Boards by their length, and games by their [`game_slot`].
    stencils: StencilSlots,
    has_board_stencils: bool,
    /// By the length of the text, and how many digits it has.
    skeletons: HashMap<(usize, u32), Skeleton>,
    thirds: Option<Thirds>,
}

impl FieldGatherer {
    pub fn new(columns: Range<usize>) -> Self {
        Self {
            columns,
            stencils: [const { None }; _],
            has_board_stencils: false,
            skeletons: HashMap::default(),
            thirds: None,
        }
    }

    /// Learns how `record` writes its value, which `decoder` has just read, and says whether that
    /// filled an empty slot.
    pub fn learn(&mut self, record: &Record, decoder: &mut RecordDecoder) -> bool {
        let Some(value) = decoder.text_of_value(record) else { return false };
        match decoder.request.subject {
            Subject::Games => self.learn_game(value, record, decoder),
            _ => self.learn_board(value, record, decoder),
        }
    }

    fn learn_game(
        &mut self,
        value: Range<usize>,
        record: &Record,
        decoder: &RecordDecoder,
    ) -> bool {
        let text = &record.block[value.clone()];
        let digits = count_digits(text);
        if let Some(stencil) = Stencil::new(value.clone(), record, decoder) {
            let slot = &mut self.stencils[game_slot(text.len(), digits)];
            return slot.replace(Box::new(stencil)).is_none();
        }
        let Some(moves) = move_offsets(value.start, record, decoder) else { return false };
        let Some(skeleton) = Skeleton::new(text, moves) else { return false };
        self.skeletons.insert((text.len(), digits), skeleton).is_none()
    }

    fn learn_board(
        &mut self,
        value: Range<usize>,
        record: &Record,
        decoder: &mut RecordDecoder,
    ) -> bool {
        if let Some(stencil) = Stencil::new(value.clone(), record, decoder) {
            self.has_board_stencils = true;
            return self.stencils[value.len()].replace(Box::new(stencil)).is_none();
        }
        let has_nine_fields = record.syntax == Syntax::Csv && self.columns.len() == 9;
        // Where empty cells hold their numbers, the text of a top row is no middle row.
        if !has_nine_fields || decoder.request.symbols.kind == SymbolKind::Numbered {
            return false;
        }
        let Ok(board) = decoder.board(record) else { return false };
        let fields = &record.fields[self.columns.clone()];
        let rows = array::from_fn(|row| fields[3 * row].start..fields[3 * row + 2].end);
        let Some(keys) = Thirds::keys(record.block, rows) else { return false };
        self.thirds.get_or_insert_with(Thirds::new).learn(keys, board)
    }

    /// Fills in the codes of `run` from its `rows`, and declines those that have no known board.
    #[inline(always)]
    pub fn read_boards<S: Simd>(
        &self,
        simd: S,
        rows: FieldIndex,
        decoder: &RecordDecoder,
        lane_decoder: &LaneDecoder,
        run: &mut Run,
    ) {
        let missed = if self.has_board_stencils {
            self.boards_by_stencil(simd, rows, lane_decoder, run)
        } else if let Some(thirds) = &self.thirds {
            self.boards_by_thirds(thirds, rows, run)
        } else {
            RecordSet::ALL
        };
        for row in missed.within(0..run.len) {
            let value = rows.row(row).fields(self.columns.clone());
            match decoder.spellings.get(rows.text, value) {
                Some(board) => run.codes.as_flattened_mut()[row] = board.code(),
                None => run.declined.insert(row),
            }
        }
    }

    /// Fills in the codes of the boards that fit a stencil, and returns the other rows.
    #[inline(always)]
    fn boards_by_stencil<S: Simd>(
        &self,
        simd: S,
        rows: FieldIndex,
        lane_decoder: &LaneDecoder,
        run: &mut Run,
    ) -> RecordSet {
        for (value, lane) in rows.ranges(self.columns.clone()).zip(run.groups.as_flattened_mut()) {
            let fits = match (self.stencils.get(value.len()), chunk_at(rows.text, value.start)) {
                (Some(Some(stencil)), Some(text)) if value.len() <= 16 => {
                    u8x16::lay(simd, stencil, text, lane)
                }
                (Some(Some(stencil)), Some(text)) => fits(simd, stencil, text, lane),
                _ => false,
            };
            // Zero is no symbol, so the decoder will name this lane.
            if !fits {
                *lane = [0; 16];
            }
        }
        let mut missed = RecordSet::EMPTY;
        lane_decoder.decode(
            simd,
            &run.groups[..run.len.div_ceil(GROUP)],
            &mut run.codes,
            &mut missed,
        );
        missed
    }

    /// Fills in the codes of the boards whose thirds are known, and returns the other rows.
    #[inline(always)]
    fn boards_by_thirds(&self, thirds: &Thirds, rows: FieldIndex, run: &mut Run) -> RecordSet {
        let mut missed = RecordSet::EMPTY;
        for (row, (starts, code)) in rows.rows().zip(run.codes.as_flattened_mut()).enumerate() {
            let cell_starts = starts[self.columns.start..].first_chunk();
            match cell_starts.and_then(|starts| thirds.get(rows.text, starts)) {
                Some(known) => *code = known,
                None => missed.insert(row),
            }
        }
        missed
    }

    /// Fills in the lanes of `run` from its `rows`, and declines those that have no known game.
    #[inline(always)]
    pub fn read_games<S: Simd>(
        &self,
        simd: S,
        rows: FieldIndex,
        decoder: &RecordDecoder,
        run: &mut Run,
    ) {
        let lanes = run.groups.as_flattened_mut();
        for (row, (value, lane)) in rows.ranges(self.columns.clone()).zip(lanes).enumerate() {
            if self.game_by_stencil(simd, rows.text, value.clone(), lane) {
                continue;
            }
            let text = &rows.text[value];
            let skeleton = self.skeletons.get(&(text.len(), count_digits(text)));
            match skeleton.and_then(|skeleton| skeleton.lane(text, decoder.request.numbering)) {
                Some(read) => *lane = read,
                None => run.declined.insert(row),
            }
        }
    }

    /// Fills `lane` from the game at `value` in `text`, and says whether it fits a stencil.
    #[inline(always)]
    fn game_by_stencil<S: Simd>(
        &self,
        simd: S,
        text: &[u8],
        value: Range<usize>,
        lane: &mut Lane,
    ) -> bool {
        let len = value.len();
        if len > Stencil::MAX_LEN {
            return false;
        }
        let Some(text) = chunk_at(text, value.start) else { return false };
        let digits_ahead = (u8x64::load_array_ref(simd, text) - b'0').simd_le(9).to_bitmask();
        let digits = digits_ahead.unbounded_shl(64 - len as u32).count_ones();
        match &self.stencils[game_slot(len, digits)] {
            Some(stencil) => stencil.len == len && fits(simd, stencil, text, lane),
            None => false,
        }
    }
}

/// `5,1,?` is as long as `5,?,?`, so a game's slot depends on its digits too.
#[inline(always)]
fn game_slot(len: usize, digits: u32) -> usize {
    (len + 23 * digits as usize) % 256
}

#[inline(always)]
fn count_digits(text: &[u8]) -> u32 {
    text.iter().fold(0u8, |digits, byte| digits.wrapping_add(byte.is_ascii_digit().into())).into()
}

/// Lays `stencil` over `text` with the shortest vector that will do.
#[inline(always)]
fn fits<S: Simd>(simd: S, stencil: &Stencil, text: &[u8; 64], lane: &mut Lane) -> bool {
    match stencil.len {
        ..=32 => u8x32::lay(simd, stencil, text, lane),
        _ => u8x64::lay(simd, stencil, text, lane),
    }
}
