//! The chosen fields of indexed rows to boards, or to lanes of moves.
//!
//! A `stencil` of its length takes a value whose cells or moves are single bytes. Any other board
//! is looked up among those seen before (`thirds`, `spellings`), and any other game is fitted to a
//! `skeleton`. What is left goes to the reader's own notation, and is remembered.

use std::ops::Range;

use fearless_simd::{prelude::*, u8x16, u8x32, u8x64};
use foldhash::HashMap;

use super::{
    boards::BoardDecoder,
    group::{Codes, GROUP, Group, Lane},
    index::Index,
    moves::lane_of,
    skeleton::Skeleton,
    spellings::Spellings,
    stencil::{Stencil, move_digits},
    thirds::Thirds,
    walk::Slots,
    window::{Window, chunk_at},
};
use crate::{
    input::{Record, Syntax, Values, as_range},
    notation::symbols::Kind,
    rows::Fields,
    rules::{Board, Cell},
};

pub(super) struct FieldReader {
    stencils: Slots,
    has_stencils: bool,
    skeletons: HashMap<(usize, usize), Skeleton>,
    spellings: Spellings,
    thirds: Option<Thirds>,
    fields: Vec<Range<usize>>,
}

impl FieldReader {
    pub fn new() -> Self {
        let (skeletons, spellings, fields) = Default::default();
        Self {
            stencils: [const { None }; _],
            has_stencils: false,
            skeletons,
            spellings,
            thirds: None,
            fields,
        }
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
        let (count, columns) = (rows.len(), value_columns(values));
        let mut undecoded = [0; _];
        if self.has_stencils {
            for (value, lane) in rows.ranges(columns.clone()).zip(groups.as_flattened_mut()) {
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
        } else if let Some(thirds) = &self.thirds {
            for (row, (starts, code)) in rows.rows().zip(codes.as_flattened_mut()).enumerate() {
                match starts[columns.start..]
                    .first_chunk()
                    .and_then(|starts| thirds.get(rows.text, starts))
                {
                    Some(known) => *code = known,
                    None => undecoded[row / GROUP] |= 1 << (row % GROUP),
                }
            }
        } else {
            // A short loop lets the cache misses of several lookups overlap.
            for (row, (value, code)) in
                rows.ranges(columns.clone()).zip(codes.as_flattened_mut()).enumerate()
            {
                match self.spellings.get(simd, rows.text, value) {
                    Some(known) => *code = known,
                    None => undecoded[row / GROUP] |= 1 << (row % GROUP),
                }
            }
        }
        for (number, mut undecoded) in undecoded.into_iter().enumerate() {
            while undecoded != 0 {
                let row = number * GROUP + undecoded.trailing_zeros() as usize;
                if row >= count {
                    return count;
                }
                let known = self.spellings.get(simd, rows.text, rows.range(row, columns.clone()));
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
        let (count, columns) = (rows.len(), value_columns(values));
        for (row, (value, lane)) in rows.ranges(columns).zip(lanes).enumerate() {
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
            let text = &rows.text[value];
            let known = self.skeletons.get(&skeleton_key(text));
            let read = known.and_then(|skeleton| skeleton.lane(text, values.request.numbering));
            let Some(read) = read.or_else(|| self.read_game(rows, row, slot, values)) else {
                return row;
            };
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
        codes: &Codes,
        cells: &mut [Cell],
    ) -> usize {
        let numbering = values.request.numbering;
        for (row, (text, cell)) in rows.ranges(columns.clone()).zip(&mut *cells).enumerate() {
            let read = match rows.text[text] {
                [digit] if !numbering.pairs => {
                    Cell::from_index(digit.wrapping_sub(numbering.first_digit()).into())
                }
                _ => values
                    .judged_move(
                        &rows.record(row, &values.schema.choice, &mut self.fields),
                        Board::from_code(codes.as_flattened()[row]).unwrap_or_default(),
                    )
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
        let record = rows.record(row, &values.schema.value, &mut self.fields);
        let code = with_same_conventions(values, &record, Values::board)?.code();
        let value = rows.range(row, value_columns(values));
        if let Some(stencil) = Stencil::new(value.clone(), &record, values) {
            (self.stencils[value.len()], self.has_stencils) = (Some(Box::new(stencil)), true);
        }
        if rows.syntax == Syntax::Csv
            && values.request.symbols.kind != Kind::Numbered
            && record.value.len() == 9
        {
            let starts = rows.slice(row..row + 1).starts[record.value[0]..].first_chunk()?;
            if self.spellings.is_empty() {
                self.thirds = Thirds::new(rows.text, starts);
            }
            self.thirds.iter_mut().for_each(|thirds| thirds.insert(rows.text, starts, code));
        }
        self.spellings.insert(&rows.text[value], code);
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
        let record = rows.record(row, &values.schema.value, &mut self.fields);
        with_same_conventions(values, &record, Values::read_moves)?;
        let value = rows.range(row, value_columns(values));
        if let Some((slot, stencil)) =
            slot.and_then(|slot| Some((slot, Stencil::new(value.clone(), &record, values)?)))
        {
            self.stencils[slot] = Some(Box::new(stencil));
        } else if let Some(digits) = move_digits(value.clone(), &record, values) {
            let text = &rows.text[value];
            self.skeletons
                .extend(Skeleton::new(text, digits).map(|skeleton| (skeleton_key(text), skeleton)));
        }
        lane_of(&values.moves, values.request.numbering.first_digit())
    }
}

fn value_columns(values: &Values) -> Range<usize> {
    as_range(&values.schema.value).expect("only columns that stand side by side are indexed")
}

/// A text's length and how many digits it has, which in one file mostly tell its skeleton.
#[inline(always)]
fn skeleton_key(text: &[u8]) -> (usize, usize) {
    let digits =
        text.iter().fold(0u8, |digits, byte| digits.wrapping_add(byte.is_ascii_digit().into()));
    (text.len(), digits.into())
}

#[inline(always)]
fn fits<S: Simd>(simd: S, stencil: &Stencil, text: &[u8; 64], lane: &mut Lane) -> bool {
    match stencil.len {
        ..=32 => u8x32::lay(simd, stencil, text, lane).is_zero(),
        _ => u8x64::lay(simd, stencil, text, lane).is_zero(),
    }
}

/// Reads a record, unless it would settle a convention. An earlier row may yet be declined, and the
/// reader must then find the conventions as they were.
fn with_same_conventions<'a, T, E>(
    values: &mut Values<'a>,
    record: &Record,
    read: impl FnOnce(&mut Values<'a>, &Record) -> Result<T, E>,
) -> Option<T> {
    let before = values.conventions;
    let read = read(values, record).ok();
    read.filter(|_| std::mem::replace(&mut values.conventions, before) == before)
}
