//! The chosen fields of indexed rows to boards, or to lanes of moves.
//!
//! Each value is tried in up to three ways. A stencil of its length takes one whose cells or moves
//! are single bytes. A board in any other spelling is looked up among those seen before, of which
//! a file has at most a few for each of the 19,683 boards. What is left goes to the reader's own
//! notation, and is remembered.

use std::ops::Range;

use fearless_simd::{prelude::*, u8x16, u8x32, u8x64};
use foldhash::HashMap;

use super::{
    boards::BoardDecoder,
    games::lane_of,
    group::{Codes, GROUP, Group, Lane},
    index::Index,
    stencil::Stencil,
    walk::Slots,
    window::{Window, chunk_at},
};
use crate::{
    input::{Record, Values},
    rules::Cell,
};

/// The most memory that remembered spellings may take, roughly.
const MAX_SPELLED: usize = 8 * 1024 * 1024;

pub(super) struct FieldReader {
    stencils: Slots,
    has_stencils: bool,
    spellings: HashMap<Box<[u8]>, u16>,
    spelled_bytes: usize,
    fields: Vec<Range<usize>>,
}

impl FieldReader {
    pub fn new() -> Self {
        let (stencils, spellings) = ([const { None }; _], HashMap::default());
        Self { stencils, has_stencils: false, spellings, spelled_bytes: 0, fields: Vec::new() }
    }

    /// Fills `codes` from `rows`, up to any that has no board, and says how many that was.
    #[inline(always)]
    pub fn boards<S: Simd>(
        &mut self,
        simd: S,
        rows: Index,
        (values, decoder): (&mut Values, &BoardDecoder),
        (groups, codes): (&mut [Group], &mut Codes),
    ) -> usize {
        let (count, columns) = (rows.len(), values.schema.value.clone());
        let mut undecoded = [u32::MAX; _];
        if self.has_stencils {
            for (row, lane) in groups.as_flattened_mut()[..count].iter_mut().enumerate() {
                let value = rows.range(row, columns.clone());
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
            undecoded = decoder.decode(simd, &groups[..count.div_ceil(GROUP)], codes);
        }
        for (number, mut undecoded) in undecoded.into_iter().enumerate() {
            while undecoded != 0 {
                let row = number * GROUP + undecoded.trailing_zeros() as usize;
                if row >= count {
                    return count;
                }
                let spelling = &rows.text[rows.range(row, columns.clone())];
                let known = self.spellings.get(spelling).copied();
                let Some(code) = known.or_else(|| self.read_board(rows, row, values)) else {
                    return row;
                };
                codes.as_flattened_mut()[row] = code;
                undecoded &= undecoded - 1;
            }
        }
        count
    }

    /// Fills `lanes` from `rows`, up to any that has no game, and says how many that was.
    #[inline(always)]
    pub fn games<S: Simd>(
        &mut self,
        simd: S,
        rows: Index,
        values: &mut Values,
        lanes: &mut [Lane],
    ) -> usize {
        let (count, columns) = (rows.len(), values.schema.value.clone());
        for (row, lane) in lanes[..count].iter_mut().enumerate() {
            let value = rows.range(row, columns.clone());
            let mut slot = None;
            if let Some(text) = chunk_at(rows.text, value.start).filter(|_| value.len() <= 64) {
                // `5,1,?` is as long as `5,?,?`, so the slot depends on the digits too.
                let digits = (u8x64::load_array_ref(simd, text) - b'0').simd_le(9).to_bitmask();
                let digits = digits.unbounded_shl(64 - value.len() as u32).count_ones() as usize;
                let at = *slot.insert((value.len() + 23 * digits) % self.stencils.len());
                if let Some(stencil) = &self.stencils[at]
                    && stencil.len == value.len()
                    && fits(simd, stencil, text, lane)
                {
                    continue;
                }
            }
            let Some(read) = self.read_game(rows, row, slot, values) else { return row };
            *lane = read;
        }
        count
    }

    /// Fills `cells` with each row's move to judge, up to any bad one, and says how many that was.
    #[inline(always)]
    pub fn judged_moves(
        &mut self,
        rows: Index,
        columns: Range<usize>,
        values: &Values,
        cells: &mut [Cell],
    ) -> usize {
        let numbering = values.request.numbering;
        for (row, cell) in cells.iter_mut().enumerate() {
            let read = match rows.text[rows.range(row, columns.clone())] {
                [digit] if !numbering.pairs => {
                    Cell::from_index(digit.wrapping_sub(numbering.first_digit()).into())
                }
                _ => values
                    .judged_move(&rows.record(row, columns.clone(), &mut self.fields))
                    .ok()
                    .flatten(),
            };
            let Some(read) = read else { return row };
            *cell = read;
        }
        cells.len()
    }

    #[inline(never)]
    fn read_board(&mut self, rows: Index, row: usize, values: &mut Values) -> Option<u16> {
        let record = rows.record(row, values.schema.value.clone(), &mut self.fields);
        let code = with_same_habits(values, &record, Values::board)?.code();
        let value = rows.range(row, record.value.clone());
        if let Some(stencil) = Stencil::new(value.clone(), &record, values) {
            (self.stencils[value.len()], self.has_stencils) = (Some(Box::new(stencil)), true);
        }
        if self.spelled_bytes < MAX_SPELLED {
            self.spelled_bytes += value.len() + 64;
            self.spellings.insert(rows.text[value].into(), code);
        }
        Some(code)
    }

    #[inline(never)]
    fn read_game(
        &mut self,
        rows: Index,
        row: usize,
        slot: Option<usize>,
        values: &mut Values,
    ) -> Option<Lane> {
        let record = rows.record(row, values.schema.value.clone(), &mut self.fields);
        with_same_habits(values, &record, Values::read_moves)?;
        if let Some(slot) = slot.filter(|_| !values.request.numbering.pairs)
            && let Some(stencil) =
                Stencil::new(rows.range(row, record.value.clone()), &record, values)
        {
            self.stencils[slot] = Some(Box::new(stencil));
        }
        lane_of(&values.moves, values.request.numbering.first_digit())
    }
}

#[inline(always)]
fn fits<S: Simd>(simd: S, stencil: &Stencil, text: &[u8; 64], lane: &mut Lane) -> bool {
    match stencil.len {
        ..=32 => u8x32::lay(simd, stencil, text, lane).is_zero(),
        _ => u8x64::lay(simd, stencil, text, lane).is_zero(),
    }
}

/// Reads a record, unless it would settle a habit. An earlier row may yet be declined, and the
/// reader must then find the habits as they were.
fn with_same_habits<'a, T, E>(
    values: &mut Values<'a>,
    record: &Record,
    read: impl FnOnce(&mut Values<'a>, &Record) -> Result<T, E>,
) -> Option<T> {
    let before = values.habits;
    let read = read(values, record).ok();
    read.filter(|_| std::mem::replace(&mut values.habits, before) == before)
}
