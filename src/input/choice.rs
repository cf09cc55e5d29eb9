//! What a record says about its board: whose turn it is, and a move or a score for each cell.

use std::hint::select_unpredictable;

use super::{Cause, Fault, Field, Record, Syntax, Turn, Values, json::members};
use crate::{
    notation::{
        moves::{
            MoveReader,
            MovesError::{Missing, OffBoard},
            Spacing,
        },
        token::{Token, Tokens, bare, has_empty_field},
        word::is_missing,
    },
    rules::{Board, Cell, Cells, Moves, Player},
};

/// A board, and perhaps a move on it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Play {
    /// The marks of the `first` player are X, as in the table.
    pub board: Board,
    pub first: Player,
    pub cell: Option<Cell>,
}

impl Values<'_> {
    /// The record's board and who began on it, with no move.
    #[inline(always)]
    pub fn position(&mut self, record: &Record) -> Result<Play, Fault> {
        let board = self.board(record)?;
        let mover = match self.request.turn {
            // The symbols have been exchanged to suit.
            Turn::First(first) => return Ok(Play { board, first, cell: None }),
            Turn::Mover(mover) => mover,
            Turn::Column(_) => self.mover(record, self.schema.turn[0])?,
        };
        let is_level = board.cells(Player::X).len() == board.cells(Player::O).len();
        let first = select_unpredictable(is_level, mover, mover.other());
        let board = select_unpredictable(first == Player::X, board, board.swapped());
        Ok(Play { board, first, cell: None })
    }

    fn mover(&self, record: &Record, column: usize) -> Result<Player, Fault> {
        let (text, symbols) = (self.text(record, column)?, &self.request.symbols);
        let text = bare(&text);
        let value = symbols.spelled(text).or_else(|| symbols.numbered(text));
        let by_symbol =
            value.and_then(|value| Player::ALL.get(usize::from(value).wrapping_sub(1)).copied());
        let by_name = || str::from_utf8(text).ok()?.parse().ok();
        by_symbol.or_else(by_name).ok_or_else(|| Fault::new(Cause::BadTurn, record.span.start))
    }

    /// The move to judge on `board`, if there is a column for that. A finished board needs none.
    #[inline(always)]
    pub fn judged_move(&self, record: &Record, board: Board) -> Result<Option<Cell>, Fault> {
        if self.schema.choice.is_empty() {
            return Ok(None);
        }
        let cells = self.given_moves(record, board, Spacing::Apart)?;
        match cells.len() {
            1 => Ok(cells.first()),
            0 if board.status().is_final() => Ok(None),
            2 => Err(Fault::new(Cause::PairOfNumbers(1), record.span.start)),
            _ => Err(Fault::new(Cause::BadMove, record.span.start)),
        }
    }

    /// The cells that the record's player may play on `board`.
    #[inline]
    pub fn choice(&self, record: &Record, board: Board) -> Result<Cells, Fault> {
        match self.request.has_scores {
            true => self.best_scored(record, board),
            false => self.given_moves(record, board, Spacing::Unknown),
        }
    }

    #[inline]
    fn given_moves(&self, record: &Record, board: Board, spacing: Spacing) -> Result<Cells, Fault> {
        let (numbering, is_finished) = (self.request.numbering, board.status().is_final());
        let (mut cells, mut count) = (Cells::EMPTY, 0);
        let mut reader =
            MoveReader::new(numbering, |cell| (cells, count) = (cells.with(cell), count + 1));
        let mut read = Ok(());
        for &column in &self.schema.choice {
            let text = match self.text(record, column) {
                Err(_) if is_finished => continue,
                text => text?,
            };
            read = read.and_then(|()| match self.schema.choice.len() {
                1 => reader.game(&text, spacing).map(drop),
                _ => reader.column(&text),
            });
        }
        let cause = match read.and_then(|()| reader.finish()) {
            Ok(()) if count == cells.len() => return Ok(cells),
            // It is more likely a row and a column, or a number for each cell.
            Ok(()) => Cause::CellTwice,
            Err(Missing) => return Ok(Cells::EMPTY),
            Err(OffBoard(_)) if is_finished => return Ok(Cells::EMPTY),
            Err(error) => Cause::of_moves(error, count + 1, numbering),
        };
        Err(Fault::new(cause, record.span.start))
    }

    /// The empty cells that have the highest score.
    fn best_scored(&self, record: &Record, board: Board) -> Result<Cells, Fault> {
        let (mut best, mut highest) = (Cells::EMPTY, f64::NEG_INFINITY);
        let mut add = |cell: Option<Cell>, text: &[u8]| {
            let score = str::from_utf8(text).ok().and_then(|text| text.parse::<f64>().ok());
            let score = score.filter(|score| !score.is_nan()).ok_or(Cause::NotAScore)?;
            if let Some(cell) = cell.filter(|&cell| board.mark(cell).is_none() && score >= highest)
            {
                best = if score > highest { cell.into() } else { best.with(cell) };
                highest = score;
            }
            Ok(())
        };
        let (mut found, mut read) = (0, Ok(()));
        for &column in &self.schema.choice {
            let text = self.text(record, column)?;
            let text = text.trim_ascii();
            if board.status().is_final() && (matches!(text, b"" | b"[]") || is_missing(text)) {
                return Ok(Cells::EMPTY);
            } else if text.starts_with(b"{") && self.schema.choice.len() == 1 {
                (found, read) = (9, self.scores_by_cell(text, &mut add));
            } else if text.is_empty() || has_empty_field(text) {
                read = Err(Cause::NotAScore);
            } else {
                for token in Tokens(text) {
                    let Token::Item(score) = token else { continue };
                    read = read.and_then(|()| add(Cell::from_index(found), score));
                    found += 1;
                }
            }
        }
        match read {
            Ok(()) if found == 9 => Ok(best),
            read => {
                Err(Fault::new(read.err().unwrap_or(Cause::ScoreCount(found)), record.span.start))
            }
        }
    }

    /// Passes each member of a JSON `object` to `add`, with the cell that its key names.
    fn scores_by_cell(
        &self,
        object: &[u8],
        add: &mut impl FnMut(Option<Cell>, &[u8]) -> Result<(), Cause>,
    ) -> Result<(), Cause> {
        let mut read = Ok(());
        let len = members(object, |key, value| {
            let key = String::from_utf8_lossy(key);
            let cells = Moves::parse_with(&key, self.request.numbering);
            let score = Field::new(object, value, Syntax::Json).text().unwrap_or_default();
            read = std::mem::replace(&mut read, Ok(())).and_then(|()| match cells.as_deref() {
                Ok(&[cell]) => add(Some(cell), &score),
                _ => Err(Cause::ScoreKey(key.chars().take(30).collect())),
            });
        });
        match len.map_err(|error| error.cause)? {
            len if len < object.len() => Err(Cause::NotAScore),
            _ => read,
        }
    }
}
