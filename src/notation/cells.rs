//! Reading a cell, a row or a board: `X`, `XO.`, `X O .`, `XO./OX./..X`, `[[1, 0, -1], …]`.
//!
//! Text and its [`Symbols`] go in, and the value of each cell's symbol comes out. A bad text is
//! read to its end, so that the error can say how many cells it holds.

use super::{
    symbols::{EMPTY, SymbolKind, Symbols},
    token::{GapFinder, ITEM_DELIMITERS, Token, Tokens, bare},
    word::characters,
};

/// Why a text is not the cells that were asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CellsError<'a> {
    /// How many cells the text holds, good or bad. If that is right and none is a stray, they are
    /// unevenly grouped, as in `XO/.OX./..X`, or a bracket has no partner.
    pub found: usize,
    /// The index and the text of the first cell that is no symbol.
    pub stray: Option<(usize, &'a [u8])>,
}

/// The fewest bytes in which a number of `cells` can be written. Callers use it to refuse a text
/// without reading it, so a shorter way to write cells must change it too.
#[inline(always)]
pub(crate) fn min_len(cells: usize, symbols: &Symbols) -> usize {
    if symbols.has_blank() {
        // Blank cells take no more than the delimiters between them.
        cells - 1
    } else {
        cells
    }
}

/// Fills `cells`, which are one, three or nine, with the values of the symbols in `text`.
#[inline]
pub(crate) fn read_cells<'a>(
    text: &'a [u8],
    symbols: &Symbols,
    cells: &mut [u8],
) -> Result<(), CellsError<'a>> {
    if text.len() == cells.len() && read_joined_bytes(text, symbols, cells) {
        return Ok(());
    }
    // Unless symbols may be longer than a byte, a plain word such as `timeout` has a cell for each
    // letter. Most bad records are such words, and need no tokens to be refused.
    let has_cell_for_each_byte = cells.len() > 1 && symbols.kind != SymbolKind::Custom;
    let is_plain = |byte: &u8| symbols.byte(*byte).is_some() || byte.is_ascii_alphanumeric();
    if has_cell_for_each_byte && text.iter().all(is_plain) {
        let stray = text.iter().position(|&byte| symbols.byte(byte).is_none());
        return Err(CellsError { found: text.len(), stray: stray.map(|at| (at, &text[at..=at])) });
    }
    read_any_form(text, symbols, cells)
}

/// Fills each cell from one byte of `text`, and says whether all of them were symbols.
#[inline(always)]
fn read_joined_bytes(text: &[u8], symbols: &Symbols, cells: &mut [u8]) -> bool {
    for (cell, &byte) in cells.iter_mut().zip(text) {
        let Some(value) = symbols.byte(byte) else { return false };
        *cell = value;
    }
    true
}

fn read_any_form<'a>(
    text: &'a [u8],
    symbols: &Symbols,
    cells: &mut [u8],
) -> Result<(), CellsError<'a>> {
    let expected = cells.len();
    let mut reader = CellReader { symbols, cells, found: 0, stray: None, is_even: true };
    if expected == 1 {
        reader.symbol(bare(text), false);
    } else if symbols.has_blank() && !text.iter().any(|byte| b"[(\"'".contains(byte)) {
        reader.with_blanks(text);
    } else {
        reader.list(text);
    }
    let CellReader { found, stray, is_even, .. } = reader;
    let is_whole = found == expected && is_even;
    if is_whole && stray.is_none() { Ok(()) } else { Err(CellsError { found, stray }) }
}

/// Fills cells in order. It reads on after a bad one, to count them all.
///
/// In its methods, `is_listed` says that a text stands between brackets. Only there may `None` or
/// `''` be an empty cell.
struct CellReader<'a, 'b> {
    symbols: &'b Symbols,
    cells: &'b mut [u8],
    found: usize,
    stray: Option<(usize, &'a [u8])>,
    /// Whether brackets and delimiters have so far cut the cells into equal parts.
    is_even: bool,
}

impl<'a> CellReader<'a, '_> {
    /// Reads a text in which a space or an empty piece is a cell. Tokens would pass over those.
    fn with_blanks(&mut self, text: &'a [u8]) {
        let pieces = || text.split(|byte| ITEM_DELIMITERS.contains(byte));
        let expected = self.cells.len();
        match pieces().count() {
            count if count == expected => {
                pieces().for_each(|cell| self.symbol(cell.trim_ascii(), false));
            }
            3 => pieces().for_each(|row| self.row(row)),
            1 if characters(text).count() == expected => self.joined(text, false),
            _ => self.list(text),
        }
    }

    /// Reads items that are cells or rows, with or without brackets around them.
    fn list(&mut self, text: &'a [u8]) {
        let mut depth = 0;
        let mut width_of_first_item = None;
        let mut gaps = GapFinder::default();
        for token in Tokens(text) {
            match token {
                Token::Open => depth += 1,
                Token::Close => {
                    depth -= 1;
                    self.is_even &= depth >= 0 && self.found.is_multiple_of(3);
                }
                Token::Delimiter(_) => {}
                Token::Item(item) => {
                    let found_before = self.found;
                    self.item(item, depth > 0);
                    let width = self.found - found_before;
                    self.is_even &= width == *width_of_first_item.get_or_insert(width);
                }
            }
            gaps.note(token);
        }
        self.is_even &= depth == 0;
        // An empty field is never dropped to make a board fit, so its delimiter is a stray.
        if gaps.finds_gap_in(text) {
            self.stray = self.stray.or(Some((self.found, b",")));
        }
    }

    /// Reads an item that is one symbol, or several side by side.
    fn item(&mut self, item: &'a [u8], is_listed: bool) {
        if let Some(value) = self.symbols.spelled(item) {
            return self.push(Some(value), item);
        }
        // Under `--cells 1,0,.` the item `1.0` is three cells, though it is also the number 1.
        let is_all_symbols = characters(item).all(|symbol| self.symbols.spelled(symbol).is_some());
        let is_joined = is_all_symbols || self.value(item, is_listed).is_none();
        if is_joined && !item.is_empty() {
            self.joined(item, is_listed);
        } else {
            self.symbol(item, is_listed);
        }
    }

    fn row(&mut self, row: &'a [u8]) {
        self.joined(row, false);
        self.is_even &= self.found.is_multiple_of(3);
    }

    /// Reads a cell from each character.
    fn joined(&mut self, text: &'a [u8], is_listed: bool) {
        characters(text).for_each(|character| self.symbol(character, is_listed));
    }

    fn symbol(&mut self, symbol: &'a [u8], is_listed: bool) {
        self.push(self.value(symbol, is_listed), symbol);
    }

    /// Counts one more cell, which is a stray if its `symbol` has no `value`.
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
        if let Some(value) = self.symbols.spelled(symbol) {
            return Some(value);
        }
        let is_nothing = is_listed && matches!(symbol, b"" | b" " | b"None" | b"null");
        if is_nothing && self.symbols.are_letters() {
            return Some(EMPTY);
        }
        self.symbols.numbered(symbol)
    }
}
