//! Which bytes of an accepted record are its cells or its moves.
//!
//! A record that the reader has just read comes in. The offsets of those bytes go out, if each of
//! them could be another cell or move while the rest of the record stays as it is.
//!
//! There is no grammar here. The notation's own [`Tokens`] cut each field into items, and this
//! module only asks where those are. If their number or kind is not what the reader found, it gives
//! up, and records of that shape stay with the reader. It assumes that they stand in order, so a
//! notation with any other order must be declined here.
//!
//! ```text
//! field   ['XO.', 'OX.', '..X']       [5.0, 1.0]       "519"
//! items     ───    ───    ───          ───  ───         ───
//! picks     ^^^    ^^^    ^^^          ^    ^           ^^^
//! ```

use std::ops::Range;

use crate::{
    batch::{
        decode::RecordDecoder,
        vocabulary::{Framing, Record},
    },
    notation::token::{Token, Tokens},
};

/// The offsets from `origin` of the nine cells of `record`, in the order of the board.
pub fn cell_offsets(origin: usize, record: &Record, decoder: &RecordDecoder) -> Option<Vec<usize>> {
    let symbols = &decoder.request.symbols;
    if !symbols.are_single_bytes() {
        return None;
    }
    // Where a blank is a cell, tokens would pass over it.
    let items = if symbols.has_blank() { joined_fields(record, decoder)? } else { items(record) };
    let offsets = Vec::from_iter(items.into_iter().flatten());
    let are_symbols = offsets.iter().all(|&offset| symbols.byte(record.block[offset]).is_some());
    if offsets.len() != 9 || !are_symbols {
        return None;
    }
    Some(offsets.into_iter().map(|offset| offset - origin).collect())
}

/// The offsets from `origin` of the digits that name the moves of `record`, if there are at most
/// nine moves. Under `--pairs` each move has two.
pub fn move_offsets(origin: usize, record: &Record, decoder: &RecordDecoder) -> Option<Vec<usize>> {
    let has_pairs = decoder.request.numbering.pairs;
    let mut offsets = Vec::new();
    for item in items(record) {
        let start = item.start - origin;
        match &record.block[item] {
            [b'0'..=b'9', b'-', b'0'..=b'9'] if has_pairs => offsets.extend([start, start + 2]),
            text => offsets.extend(start..start + leading_moves(text)?),
        }
    }
    let moves = decoder.moves.len();
    let digits = if has_pairs { 2 * moves } else { moves };
    if moves <= 9 && offsets.len() == digits { Some(offsets) } else { None }
}

/// How many digits `item` starts with: three in `519`, one in `5.0`, and none in padding such as
/// `?`. `None` if it has a later digit that is not 0, as then the first ones are not its value.
fn leading_moves(item: &[u8]) -> Option<usize> {
    let digits = item.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let has_other_digits = item[digits..].iter().any(|byte| matches!(byte, b'1'..=b'9'));
    if has_other_digits { None } else { Some(digits) }
}

/// Where the items of the board or the moves are in the block.
fn items(record: &Record) -> Vec<Range<usize>> {
    let in_block = |item: &[u8]| {
        let start = item.as_ptr().addr() - record.block.as_ptr().addr();
        start..start + item.len()
    };
    let fields = record.value.iter().map(|&column| unquoted(record.field(column).raw()));
    let items = fields.flat_map(Tokens).filter_map(|token| match token {
        Token::Item(item) => Some(in_block(item)),
        Token::Open | Token::Close | Token::Delimiter(_) => None,
    });
    items.collect()
}

/// A `field` without the quotes of CSV or JSON that enclose all of it. A line such as `"x","o"` has
/// no such quotes.
fn unquoted(field: &[u8]) -> &[u8] {
    match field {
        [b'"', inside @ .., b'"'] if !inside.contains(&b'"') => inside,
        _ => field,
    }
}

/// The fields of a board whose cells stand side by side, in one field or in three. In any other
/// board a space may be padding, and not a cell.
fn joined_fields(record: &Record, decoder: &RecordDecoder) -> Option<Vec<Range<usize>>> {
    let is_spaced = match &decoder.schema.framing {
        Framing::Table(table) => table.dialect.delimiter == Some(b' '),
        _ => false,
    };
    let fields = Vec::from_iter(record.value.iter().map(|&column| record.fields[column].clone()));
    let is_joined = fields.len() < 9 && fields.iter().all(|field| field.len() == 9 / fields.len());
    if is_joined && !is_spaced { Some(fields) } else { None }
}
