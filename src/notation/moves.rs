//! A move or a game: `5`, `519`, `5 1 9`, `[5, 1, 9]`, `5,1,?,?`, `(1, 1) (0, 0)`.

use super::{
    token::{DELIMITERS, Token, Tokens, bare},
    word::{is_missing, number},
};
use crate::rules::Cell;

/// How moves name their cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Numbering {
    /// Cells, or rows and columns, count from 0 and not from 1.
    pub zero_based: bool,
    /// Each move is a row and a column.
    pub pairs: bool,
}

impl Numbering {
    /// The byte that names the top left cell.
    pub(crate) fn first_digit(self) -> u8 {
        if self.zero_based { b'0' } else { b'1' }
    }
}

/// What is wrong with the move after the last one that was read, or with the whole text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MovesError {
    /// There is padding or a missing value in place of the whole game.
    Missing,
    NotANumber,
    /// It is written as `1-2`, but moves are not pairs.
    Pair,
    OffBoard(i8),
    AfterPadding,
    /// A row has no column.
    HalfPair,
    /// Moves have more than one delimiter, so some number is likely not a move.
    Uneven,
    /// A bracket has no partner, or stands among the moves.
    Bracket,
}

/// How the moves of a game stand to each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Spacing {
    /// There are fewer than two.
    #[default]
    Unknown,
    Joined,
    Apart,
}

/// Reads the moves of one game, and passes each to `push`.
pub(crate) struct MoveReader<F> {
    numbering: Numbering,
    push: F,
    count: usize,
    /// The first half of a pair.
    row: Option<u8>,
    is_padded: bool,
}

impl<F: FnMut(Cell)> MoveReader<F> {
    #[inline]
    pub fn new(numbering: Numbering, push: F) -> Self {
        Self { numbering, push, count: 0, row: None, is_padded: false }
    }

    /// Reads a text that is a whole game. If `spacing` is `Apart`, then `12` is one number.
    #[inline]
    pub fn game(&mut self, text: &[u8], spacing: Spacing) -> Result<Spacing, MovesError> {
        if let [digit @ b'0'..=b'9'] = *text {
            return self.number((digit - b'0').cast_signed()).map(|()| Spacing::Unknown);
        }
        let mut text = text.trim_ascii();
        // Spreadsheets pad rows with empty fields.
        while let [rest @ .., last] = text
            && DELIMITERS.contains(last)
            && !rest.is_empty()
        {
            text = rest.trim_ascii_end();
        }
        // pandas writes `519.0` if the column has a gap.
        let word = bare(text);
        let word = word.strip_suffix(b".0").filter(|whole| !whole.is_empty()).unwrap_or(word);
        let may_join = spacing != Spacing::Apart && !self.numbering.pairs;
        let spacing = if word.iter().all(u8::is_ascii_digit) && (may_join || word.is_empty()) {
            word.iter().try_for_each(|digit| self.number((digit - b'0').cast_signed()))?;
            Spacing::Joined
        } else {
            self.list(text)?;
            // Padding alone is more likely a divider or a lost game than an empty one.
            if self.count == 0 && !matches!(text, [b'[' | b'(', ..]) {
                return Err(MovesError::Missing);
            }
            Spacing::Apart
        };
        Ok(if self.count < 2 { Spacing::Unknown } else { spacing })
    }

    /// Reads a text that is one move, half a pair, or padding.
    #[inline]
    pub fn column(&mut self, text: &[u8]) -> Result<(), MovesError> {
        let (item, before) = (bare(text), self.count);
        if !self.numbering.pairs || is_padding(item) {
            return self.item(item);
        }
        self.list(item)?;
        if self.count > before + 1 { Err(MovesError::Uneven) } else { Ok(()) }
    }

    #[inline]
    pub fn finish(&self) -> Result<(), MovesError> {
        if self.row.is_none() { Ok(()) } else { Err(MovesError::HalfPair) }
    }

    fn list(&mut self, text: &[u8]) -> Result<(), MovesError> {
        let pairs = self.numbering.pairs;
        let (mut depth, mut items, mut is_closed) = (0u32, 0, false);
        // The delimiter since the last item, and the one between the first two.
        let (mut gap, mut first_gap) = (None, None);
        for token in Tokens(text) {
            match token {
                Token::Open if pairs || items == 0 && depth == 0 && !is_closed => {
                    self.finish()?;
                    depth += 1;
                }
                Token::Close if depth > 0 => {
                    self.finish()?;
                    (depth, is_closed) = (depth - 1, !pairs);
                }
                // Between brackets a tab is white space, as in indented JSON.
                Token::Delimiter(b'\t') if depth > 0 => {}
                Token::Delimiter(delimiter) => {
                    // With no item before it, it ends an empty one.
                    self.is_padded |= items == 0 || gap.is_some();
                    gap = Some(delimiter);
                }
                Token::Item(item) if !is_closed => {
                    if items > 0 && !pairs && gap != *first_gap.get_or_insert(gap) {
                        return Err(MovesError::Uneven);
                    }
                    self.item(item)?;
                    (items, gap) = (items + 1, None);
                }
                _ => return Err(MovesError::Bracket),
            }
        }
        if depth == 0 { Ok(()) } else { Err(MovesError::Bracket) }
    }

    #[inline(always)]
    fn item(&mut self, item: &[u8]) -> Result<(), MovesError> {
        let digit = |digit: u8| (digit - b'0').cast_signed();
        match *item {
            [only @ b'0'..=b'9'] => self.number(digit(only)),
            [row @ b'0'..=b'9', b'-', column @ b'0'..=b'9'] if self.numbering.pairs => {
                self.finish()?;
                self.number(digit(row)).and_then(|()| self.number(digit(column)))
            }
            [b'0'..=b'9', b'-', b'0'..=b'9'] => Err(MovesError::Pair),
            _ if is_padding(item) => {
                self.is_padded = true;
                self.finish()
            }
            _ => match number(item) {
                Some(value) if value % 1.0 == 0.0 => self.number(value as i8),
                _ => Err(MovesError::NotANumber),
            },
        }
    }

    #[inline(always)]
    fn number(&mut self, number: i8) -> Result<(), MovesError> {
        if self.is_padded {
            return Err(MovesError::AfterPadding);
        }
        let Numbering { zero_based, pairs } = self.numbering;
        let index = number.cast_unsigned().wrapping_sub(u8::from(!zero_based));
        let cell = match self.row.take() {
            None if pairs && index < 3 => {
                self.row = Some(index);
                return Ok(());
            }
            None if pairs => None,
            None => Cell::from_index(index.into()),
            Some(row) => Cell::at(row.into(), index.into()),
        };
        (self.push)(cell.ok_or(MovesError::OffBoard(number))?);
        self.count += 1;
        Ok(())
    }
}

/// Whether `item` fills the place of a move that was never made.
fn is_padding(item: &[u8]) -> bool {
    item == b"?" || item.iter().all(|&byte| byte == b'-') || is_missing(item)
}
