//! The chosen fields of indexed rows to boards, or to lanes of moves.
//!
//! It takes only values that are written like one that the reader has accepted. A `stencil` takes
//! those whose cells or moves are single bytes. Any other board is looked up by its rows (`thirds`)
//! or in the reader's cache, and any other game is fitted to a `skeleton`.

use std::{array, ops::Range};

use fearless_simd::{prelude::*, u8x16, u8x32, u8x64};
use foldhash::HashMap;

use super::{
    skeleton::Skeleton,
    stencil::{Stencil, Window, move_digits},
    thirds::Thirds,
    walk::Slots,
};
use crate::{
    input::{Index, Record, Subject, Syntax, Values},
    kernel::{
        answer::boards::BoardDecoder,
        group::{Codes, GROUP, Group, Lane},
        masks::chunk_at,
    },
    notation::symbols::Kind,
};

pub struct FieldReader {
    /// The columns of the board or the moves.
    columns: Range<usize>,
    stencils: Slots,
    has_stencils: bool,
    skeletons: HashMap<(usize, u32), Skeleton>,
    thirds: Option<Thirds>,
}

impl FieldReader {
    pub fn new(columns: Range<usize>) -> Self {
        let (stencils, skeletons) = ([const { None }; _], HashMap::default());
        Self { columns, stencils, has_stencils: false, skeletons, thirds: None }
    }

    /// Learns how `record` writes its value, which `values` has just read.
    pub fn learn(&mut self, record: &Record, values: &mut Values) {
        let Some(value) = values.text_of_value(record) else { return };
        let (text, stencil) =
            (&record.block[value.clone()], Stencil::new(value.clone(), record, values));
        match (values.request.subject, stencil) {
            (Subject::Games, Some(stencil)) => {
                self.stencils[game_slot(text.len(), count_digits(text))] = Some(Box::new(stencil));
            }
            (Subject::Games, _) => {
                let skeleton =
                    move_digits(value, record, values).and_then(|at| Skeleton::new(text, at));
                self.skeletons
                    .extend(skeleton.map(|skeleton| ((text.len(), count_digits(text)), skeleton)));
            }
            (_, Some(stencil)) => {
                (self.stencils[text.len()], self.has_stencils) = (Some(Box::new(stencil)), true);
            }
            // Where cells hold their numbers, a row's text does not fit every row.
            _ if record.syntax == Syntax::Csv
                && self.columns.len() == 9
                && values.request.symbols.kind != Kind::Numbered =>
            {
                let fields = &record.fields[self.columns.clone()];
                let rows = array::from_fn(|row| fields[3 * row].start..fields[3 * row + 2].end);
                if let Ok(board) = values.board(record) {
                    Thirds::learn(&mut self.thirds, record.block, rows, board);
                }
            }
            _ => {}
        }
    }

    /// Fills `codes` from `rows`, up to any that has no known board, and says how many that was.
    #[inline(always)]
    pub fn boards<S: Simd>(
        &self,
        simd: S,
        rows: Index,
        values: &Values,
        decoder: &BoardDecoder,
        groups: &mut [Group],
        codes: &mut Codes,
    ) -> usize {
        let (count, mut missed) = (rows.len(), [u32::MAX; _]);
        if self.has_stencils {
            for (value, lane) in rows.ranges(self.columns.clone()).zip(groups.as_flattened_mut()) {
                let fits = match (self.stencils.get(value.len()), chunk_at(rows.text, value.start))
                {
                    (Some(Some(stencil)), Some(text)) if value.len() <= 16 => {
                        u8x16::lay(simd, stencil, text, lane).is_zero()
                    }
                    (Some(Some(stencil)), Some(text)) => fits(simd, stencil, text, lane),
                    _ => false,
                };
                if !fits {
                    *lane = [0; 16];
                }
            }
            missed = decoder.decode(simd, &groups[..count.div_ceil(GROUP)], codes);
        } else if let Some(thirds) = &self.thirds {
            missed = [0; _];
            for (row, (starts, code)) in rows.rows().zip(codes.as_flattened_mut()).enumerate() {
                match starts[self.columns.start..]
                    .first_chunk()
                    .and_then(|at| thirds.get(rows.text, at))
                {
                    Some(known) => *code = known,
                    None => missed[row / GROUP] |= 1 << (row % GROUP),
                }
            }
        }
        if missed[..count.div_ceil(GROUP)].iter().all(|&missed| missed == 0) {
            return count;
        }
        let texts = rows.ranges(self.columns.clone());
        for (row, (text, code)) in texts.zip(codes.as_flattened_mut()).enumerate() {
            if missed[row / GROUP] >> (row % GROUP) & 1 == 1 {
                let Some(board) = values.spellings.get(rows.text, text) else { return row };
                *code = board.code();
            }
        }
        count
    }

    /// Fills `lanes` from `rows`, up to any that has no known game, and says how many that was.
    #[inline(always)]
    pub fn games<S: Simd>(
        &self,
        simd: S,
        rows: Index,
        values: &Values,
        lanes: &mut [Lane],
    ) -> usize {
        for (row, (value, lane)) in rows.ranges(self.columns.clone()).zip(lanes).enumerate() {
            if let Some(text) = chunk_at(rows.text, value.start).filter(|_| value.len() <= 64) {
                let digits = (u8x64::load_array_ref(simd, text) - b'0').simd_le(9).to_bitmask();
                let digits = digits.unbounded_shl(64 - value.len() as u32).count_ones();
                if let Some(stencil) = &self.stencils[game_slot(value.len(), digits)]
                    && stencil.len == value.len()
                    && fits(simd, stencil, text, lane)
                {
                    continue;
                }
            }
            let text = &rows.text[value];
            let skeleton = self.skeletons.get(&(text.len(), count_digits(text)));
            match skeleton.and_then(|skeleton| skeleton.lane(text, values.request.numbering)) {
                Some(read) => *lane = read,
                None => return row,
            }
        }
        rows.len()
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

#[inline(always)]
fn fits<S: Simd>(simd: S, stencil: &Stencil, text: &[u8; 64], lane: &mut Lane) -> bool {
    match stencil.len {
        ..=32 => u8x32::lay(simd, stencil, text, lane).is_zero(),
        _ => u8x64::lay(simd, stencil, text, lane).is_zero(),
    }
}
