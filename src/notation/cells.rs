//! A cell, a row or a board: `X`, `XO.`, `X O .`, `XO./OX./..X`, `[[1, 0, -1], …]`.

use super::{
    symbols::{EMPTY, Kind, Symbols},
    token::{DELIMITERS, Gaps, Token, Tokens, bare},
    word::characters,
};

/// Why a text is not the cells that were asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CellsError<'a> {
    /// How many cells it holds, good or bad. If that is right and none is a stray, they are
    /// unevenly grouped, as in `XO/.OX./..X`, or a bracket has no partner.
    pub found: usize,
    /// The first cell that is no symbol, after its index.
    pub stray: Option<(usize, &'a [u8])>,
}

/// Fills `cells`, which are one, three or nine, with the values of the symbols in `text`.
#[inline]
pub(crate) fn read_cells<'a>(
    text: &'a [u8],
    symbols: &Symbols,
    cells: &mut [u8],
) -> Result<(), CellsError<'a>> {
    let store = |(cell, &byte): (&mut u8, _)| symbols.byte(byte).map(|to| *cell = to).is_some();
    if text.len() == cells.len() && cells.iter_mut().zip(text).all(store) {
        return Ok(());
    }
    // A word that is not a number or a longer symbol has a cell for each letter.
    let is_plain = |byte: &u8| symbols.byte(*byte).is_some() || byte.is_ascii_alphanumeric();
    if cells.len() > 1 && symbols.kind != Kind::Custom && text.iter().all(is_plain) {
        let stray = text.iter().position(|&byte| symbols.byte(byte).is_none());
        return Err(CellsError { found: text.len(), stray: stray.map(|at| (at, &text[at..=at])) });
    }
    read_slowly(text, symbols, cells)
}

fn read_slowly<'a>(
    text: &'a [u8],
    symbols: &Symbols,
    cells: &mut [u8],
) -> Result<(), CellsError<'a>> {
    let pieces = || text.split(|byte| DELIMITERS.contains(byte));
    let mut filler = Filler { symbols, cells, found: 0, stray: None, is_even: true };
    // Where a blank is a cell, spaces and empty pieces count, which tokens would not do.
    let counts_blanks = symbols.has_blank() && !text.iter().any(|byte| b"[(\"'".contains(byte));
    match (filler.cells.len(), if counts_blanks { pieces().count() } else { 0 }) {
        (1, _) => filler.symbol(bare(text), false),
        (9, 9) | (3, 3) => pieces().for_each(|piece| filler.symbol(piece.trim_ascii(), false)),
        (9, 3) => pieces().for_each(|piece| filler.row(piece)),
        (len, 1) if characters(text).count() == len => filler.joined(text, false),
        _ => filler.list(text),
    }
    let Filler { cells, found, stray, is_even, .. } = filler;
    let is_good = found == cells.len() && stray.is_none() && is_even;
    if is_good { Ok(()) } else { Err(CellsError { found, stray }) }
}

/// Takes cells in order. It reads on after a bad one, to count them all.
struct Filler<'a, 'b> {
    symbols: &'b Symbols,
    cells: &'b mut [u8],
    found: usize,
    stray: Option<(usize, &'a [u8])>,
    is_even: bool,
}

impl<'a> Filler<'a, '_> {
    fn list(&mut self, text: &'a [u8]) {
        let (mut depth, mut item_width) = (0, None);
        let mut gaps = Gaps::default();
        for token in Tokens(text) {
            match token {
                Token::Open => depth += 1,
                Token::Close => {
                    depth -= 1;
                    self.is_even &= depth >= 0 && self.found.is_multiple_of(3);
                }
                Token::Delimiter(_) => {}
                Token::Item(item) => {
                    let before = self.found;
                    self.item(item, depth > 0);
                    let width = self.found - before;
                    self.is_even &= width == *item_width.get_or_insert(width);
                }
            }
            gaps.note(token);
        }
        self.is_even &= depth == 0;
        if gaps.are_in(text) {
            self.stray = self.stray.or(Some((self.found, b",")));
        }
    }

    /// An item is one symbol, or several side by side.
    fn item(&mut self, item: &'a [u8], is_listed: bool) {
        if let Some(value) = self.symbols.spelled(item) {
            return self.push(Some(value), item);
        }
        let is_symbol = |character| self.symbols.spelled(character).is_some();
        let is_joined = !item.is_empty()
            && (characters(item).all(is_symbol) || self.value(item, is_listed).is_none());
        if is_joined { self.joined(item, is_listed) } else { self.symbol(item, is_listed) }
    }

    fn row(&mut self, row: &'a [u8]) {
        self.joined(row, false);
        self.is_even &= self.found.is_multiple_of(3);
    }

    fn joined(&mut self, text: &'a [u8], is_listed: bool) {
        characters(text).for_each(|character| self.symbol(character, is_listed));
    }

    fn symbol(&mut self, symbol: &'a [u8], is_listed: bool) {
        self.push(self.value(symbol, is_listed), symbol);
    }

    #[inline]
    fn push(&mut self, value: Option<u8>, symbol: &'a [u8]) {
        match (value, self.cells.get_mut(self.found)) {
            (Some(value), Some(cell)) => *cell = value,
            (Some(_), None) => {}
            (None, _) => self.stray = self.stray.or(Some((self.found, symbol))),
        }
        self.found += 1;
    }

    fn value(&self, symbol: &[u8], is_listed: bool) -> Option<u8> {
        let symbols = self.symbols;
        match symbols.spelled(symbol) {
            None if is_listed && matches!(symbol, b"" | b" " | b"None" | b"null") => {
                symbols.are_letters().then_some(EMPTY)
            }
            value => value.or_else(|| symbols.numbered(symbol)),
        }
    }
}
