//! What a record says about its board: whose turn it is, and a move or a score for each cell.

use std::hint::select_unpredictable;

use lexical_parse_float::FromLexical;

use super::{Cause, ChoiceKind, Fault, Field, Record, Syntax, Turn, Values, json::members};
use crate::{
    notation::{
        moves::{
            MoveReader,
            MovesError::{Missing, OffBoard},
            Spacing,
        },
        token::{Gaps, Token, Tokens, bare},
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
        self.with_turn(record, board)
    }

    /// Who began on the record's `board`, which has the marks as they were written.
    #[inline(always)]
    pub fn with_turn(&self, record: &Record, board: Board) -> Result<Play, Fault> {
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

    /// The cells that the record chooses on `board`. There are none if it has no column for that.
    #[inline(always)]
    pub fn choice(&self, record: &Record, board: Board) -> Result<Cells, Fault> {
        match self.request.choice_kind {
            _ if self.schema.choice.is_empty() => Ok(Cells::EMPTY),
            ChoiceKind::Move => self.one_move(record, board),
            ChoiceKind::Moves => self.given_moves(record, board, Spacing::Unknown),
            // Programs fill the scores of such a board with anything, and no game asks for them.
            ChoiceKind::Scores if board.status().to_move().is_none() => Ok(Cells::EMPTY),
            ChoiceKind::Scores => self.best_scored(record, board),
        }
    }

    /// A finished board needs no move.
    #[inline]
    fn one_move(&self, record: &Record, board: Board) -> Result<Cells, Fault> {
        let cells = self.given_moves(record, board, Spacing::Apart)?;
        match cells.len() {
            1 => Ok(cells),
            0 if board.status().is_final() => Ok(cells),
            2 => Err(Fault::new(Cause::PairOfNumbers(1), record.span.start)),
            _ => Err(Fault::new(Cause::BadMove, record.span.start)),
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
        let fault = |cause| Fault::new(cause, record.span.start);
        let mut best = BestCells::among(board.empty_cells());
        let mut found = 0;
        for &column in &self.schema.choice {
            let text = self.text(record, column)?;
            let text = text.trim_ascii();
            if let Ok(score) = score(text) {
                best.add(Cell::from_index(found), score);
                found += 1;
            } else if text.starts_with(b"{") && self.schema.choice.len() == 1 {
                self.scores_by_cell(text, &mut best).map_err(fault)?;
                found = 9;
            } else {
                found = listed_scores(text, found, &mut best).map_err(fault)?;
            }
        }
        if found == 9 { Ok(best.cells) } else { Err(fault(Cause::ScoreCount(found))) }
    }

    /// Adds each member of a JSON `object`, whose key names its cell.
    fn scores_by_cell(&self, object: &[u8], best: &mut BestCells) -> Result<(), Cause> {
        let mut seen = Cells::EMPTY;
        let mut add = |key: &[u8], value| {
            let key = String::from_utf8_lossy(key);
            let Ok(&[cell]) = Moves::parse_with(&key, self.request.numbering).as_deref() else {
                return Err(Cause::ScoreKey(key.chars().take(30).collect()));
            };
            if seen.contains(cell) {
                return Err(Cause::KeyTwice(key.into()));
            }
            seen = seen.with(cell);
            let text = Field::new(object, value, Syntax::Json).text().unwrap_or_default();
            score(&text).map(|score| best.add(Some(cell), score))
        };
        let mut first_fault = None;
        let len = members(object, |key, value| {
            first_fault = first_fault.take().or_else(|| add(key, value).err())
        });
        match len.map_err(|error| error.cause)? {
            len if len < object.len() => Err(Cause::NotAScore),
            _ => first_fault.map_or(Ok(()), Err),
        }
    }
}

/// Adds a list of scores for the cells from `index` on, and returns the index after the last.
fn listed_scores(text: &[u8], mut index: usize, best: &mut BestCells) -> Result<usize, Cause> {
    let mut gaps = Gaps::default();
    for token in Tokens(text) {
        if let Token::Item(item) = token {
            best.add(Cell::from_index(index), score(item)?);
            index += 1;
        }
        gaps.note(token);
    }
    if text.is_empty() || gaps.are_in(text) { Err(Cause::NotAScore) } else { Ok(index) }
}

#[inline]
fn score(text: &[u8]) -> Result<f64, Cause> {
    f64::from_lexical(text).ok().filter(|score| !score.is_nan()).ok_or(Cause::NotAScore)
}

/// Those of some candidates that have the highest score so far.
struct BestCells {
    candidates: Cells,
    cells: Cells,
    highest: f64,
}

impl BestCells {
    fn among(candidates: Cells) -> Self {
        Self { candidates, cells: Cells::EMPTY, highest: f64::NEG_INFINITY }
    }

    /// A score past the ninth has no cell.
    #[inline]
    fn add(&mut self, cell: Option<Cell>, score: f64) {
        let Some(cell) = cell else { return };
        let is_best = self.candidates.contains(cell) & (score >= self.highest);
        let ties = select_unpredictable(score > self.highest, Cells::EMPTY, self.cells);
        self.cells = select_unpredictable(is_best, ties.with(cell), self.cells);
        self.highest = select_unpredictable(is_best, score, self.highest);
    }
}
