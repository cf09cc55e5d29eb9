//! Reading a move or a game: `5`, `519`, `5 1 9`, `[5, 1, 9]`, `5,1,?,?`, `(1, 1) (0, 0)`.
//!
//! Text and its [`Numbering`] go in, and the moves come out one by one, as cells. So a caller has
//! the moves before a bad one. They need not be legal, and may be more than nine.

use super::{
    token::{ITEM_DELIMITERS, Token, Tokens, bare},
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
    /// The move is no whole number.
    NotANumber,
    /// The move is written as `1-2`, but moves are not pairs.
    Pair,
    /// The move has this number, which no cell, row or column has.
    OffBoard(i8),
    /// The move follows padding, which may only end a game.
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
    /// There are fewer than two moves.
    #[default]
    Unknown,
    /// As in `519`.
    Joined,
    /// As in `5 1 9`.
    Apart,
}

/// Reads the moves of one game, and passes each to `push`.
pub(crate) struct MoveReader<F> {
    numbering: Numbering,
    push: F,
    /// How many moves have been read.
    count: usize,
    /// The row of a pair whose column is still to come.
    row: Option<u8>,
    /// Whether padding or an empty item has been read, which no move may follow.
    is_padded: bool,
}

impl<F: FnMut(Cell)> MoveReader<F> {
    #[inline]
    pub fn new(numbering: Numbering, push: F) -> Self {
        Self { numbering, push, count: 0, row: None, is_padded: false }
    }

    /// Reads a text that is a whole game, and says which spacing it has. If the `spacing` of the
    /// file so far is `Apart`, then `12` is one number.
    #[inline]
    pub fn game(&mut self, text: &[u8], spacing: Spacing) -> Result<Spacing, MovesError> {
        if let [digit @ b'0'..=b'9'] = *text {
            self.digit(digit)?;
            return Ok(Spacing::Unknown);
        }
        let text = without_empty_fields(text);
        let word = match bare(text) {
            // pandas writes `519.0` if the column has a gap.
            [whole @ .., b'.', b'0'] if !whole.is_empty() => whole,
            word => word,
        };
        let may_join = spacing != Spacing::Apart && !self.numbering.pairs;
        let is_joined = may_join && word.iter().all(u8::is_ascii_digit);
        let shown = if is_joined || word.is_empty() {
            word.iter().try_for_each(|&digit| self.digit(digit))?;
            Spacing::Joined
        } else {
            self.list(text)?;
            // Padding alone is more likely a divider or a lost game than an empty one.
            if self.count == 0 && !matches!(text, [b'[' | b'(', ..]) {
                return Err(MovesError::Missing);
            }
            Spacing::Apart
        };
        Ok(if self.count < 2 { Spacing::Unknown } else { shown })
    }

    /// Reads a text that is one move, half a pair, or padding.
    #[inline]
    pub fn column(&mut self, text: &[u8]) -> Result<(), MovesError> {
        let item = bare(text);
        if !self.numbering.pairs || is_padding(item) {
            return self.item(item);
        }
        let count_before = self.count;
        self.list(item)?;
        if self.count > count_before + 1 { Err(MovesError::Uneven) } else { Ok(()) }
    }

    /// Checks that the moves may end here, which they may not inside a pair.
    #[inline]
    pub fn finish(&self) -> Result<(), MovesError> {
        if self.row.is_none() { Ok(()) } else { Err(MovesError::HalfPair) }
    }

    /// Reads items that stand apart. Pairs may be bracketed in any way that splits none of them.
    /// Plain moves may have one pair of brackets around them all.
    fn list(&mut self, text: &[u8]) -> Result<(), MovesError> {
        let pairs = self.numbering.pairs;
        let mut depth = 0u32;
        let mut has_item = false;
        let mut has_bracket = false;
        let mut is_closed = false;
        // The delimiter since the last item, which is `None` if there was only white space.
        let mut delimiter = None;
        let mut delimiter_after_first_item = None;
        for token in Tokens(text) {
            let is_at_start = !has_item && !has_bracket;
            match token {
                Token::Open if pairs || is_at_start => {
                    self.finish()?;
                    depth += 1;
                    has_bracket = true;
                }
                Token::Close if depth > 0 => {
                    self.finish()?;
                    depth -= 1;
                    is_closed = !pairs;
                }
                // Between brackets a tab is white space, as in indented JSON.
                Token::Delimiter(b'\t') if depth > 0 => {}
                Token::Delimiter(byte) => {
                    let ends_empty_item = !has_item || delimiter.is_some();
                    self.is_padded |= ends_empty_item;
                    delimiter = Some(byte);
                }
                Token::Item(item) if !is_closed => {
                    let must_be_even = has_item && !pairs;
                    if must_be_even
                        && delimiter != *delimiter_after_first_item.get_or_insert(delimiter)
                    {
                        return Err(MovesError::Uneven);
                    }
                    self.item(item)?;
                    has_item = true;
                    delimiter = None;
                }
                _ => return Err(MovesError::Bracket),
            }
        }
        if depth == 0 { Ok(()) } else { Err(MovesError::Bracket) }
    }

    /// Reads a number, a pair such as `1-2`, or padding.
    #[inline(always)]
    fn item(&mut self, item: &[u8]) -> Result<(), MovesError> {
        match *item {
            [only @ b'0'..=b'9'] => self.digit(only),
            [row @ b'0'..=b'9', b'-', column @ b'0'..=b'9'] if self.numbering.pairs => {
                self.finish()?;
                self.digit(row)?;
                self.digit(column)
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
    fn digit(&mut self, digit: u8) -> Result<(), MovesError> {
        self.number((digit - b'0').cast_signed())
    }

    /// Takes the `number` of a cell, or under pairs of a row or a column.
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

/// `text` without the white space around it, and the empty fields with which a spreadsheet pads it.
#[inline]
fn without_empty_fields(text: &[u8]) -> &[u8] {
    let mut text = text.trim_ascii();
    while let [rest @ .., last] = text {
        if rest.is_empty() || !ITEM_DELIMITERS.contains(last) {
            break;
        }
        text = rest.trim_ascii_end();
    }
    text
}

/// Whether `item` fills the place of a move that was never made.
fn is_padding(item: &[u8]) -> bool {
    let is_empty_or_dashes = item.iter().all(|&byte| byte == b'-');
    is_empty_or_dashes || item == b"?" || is_missing(item)
}
