//! Decoding what a record says about its board: whose turn it is, and which moves it gives.
//!
//! A record and its board go in. A [`Play`] comes out, in which the player who began is X, or else
//! a set of cells.

use std::hint::select_unpredictable;

use super::RecordDecoder;
use crate::{
    batch::vocabulary::{Cause, ChoiceKind, Fault, Record, Turn},
    notation::{
        moves::{MoveReader, MovesError, Spacing},
        token::bare,
    },
    rules::{Board, Cell, Cells, Player},
};

/// A board, and perhaps a move on it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Play {
    /// The marks of the `first` player are X, as in the table.
    pub board: Board,
    pub first: Player,
    pub cell: Option<Cell>,
}

impl RecordDecoder<'_> {
    /// The record's board and who began on it, with no move.
    #[inline(always)]
    pub fn play(&mut self, record: &Record) -> Result<Play, Fault> {
        let board = self.board(record)?;
        self.with_turn(record, board)
    }

    /// Who began on the record's `board`, which has the marks as they were written.
    #[inline(always)]
    pub fn with_turn(&self, record: &Record, board: Board) -> Result<Play, Fault> {
        let mover = match self.request.turn {
            // Under `--first o`, X and O were swapped when the symbols were parsed.
            Turn::First(first) => return Ok(Play { board, first, cell: None }),
            Turn::Mover(mover) => mover,
            Turn::Column(_) => self.mover(record, self.schema.turn[0])?,
        };
        // With as many marks of each, the player to move is the one who began.
        let is_level = board.cells(Player::X).len() == board.cells(Player::O).len();
        let first = select_unpredictable(is_level, mover, mover.other());
        let board = select_unpredictable(first == Player::X, board, board.swapped());
        Ok(Play { board, first, cell: None })
    }

    /// The player that this `column` names, by the symbol of a mark or as `x` or `o`.
    fn mover(&self, record: &Record, column: usize) -> Result<Player, Fault> {
        let text = self.text(record, column)?;
        let text = bare(&text);
        let by_name = || str::from_utf8(text).ok()?.parse().ok();
        let mover = self.request.symbols.player(text).or_else(by_name);
        mover.ok_or_else(|| Fault::new(Cause::BadTurn, record.span.start))
    }

    /// The cells that the record chooses on `board`. There are none if it has no column for that.
    #[inline(always)]
    pub fn choice(&self, record: &Record, board: Board) -> Result<Cells, Fault> {
        match self.request.choice_kind {
            _ if self.schema.choice.is_empty() => Ok(Cells::EMPTY),
            ChoiceKind::Move => self.one_move(record, board),
            ChoiceKind::Moves => self.given_moves(record, board, Spacing::Unknown),
            ChoiceKind::MoveOrNone => self.at_most_one_move(record, board),
        }
    }

    /// The one move that the record must give, unless its board is finished.
    #[inline]
    fn one_move(&self, record: &Record, board: Board) -> Result<Cells, Fault> {
        let cells = self.at_most_one_move(record, board)?;
        if cells.is_empty() && !board.status().is_final() {
            return Err(Fault::new(Cause::BadMove, record.span.start));
        }
        Ok(cells)
    }

    #[inline]
    fn at_most_one_move(&self, record: &Record, board: Board) -> Result<Cells, Fault> {
        let cells = self.given_moves(record, board, Spacing::Apart)?;
        match cells.len() {
            0 | 1 => Ok(cells),
            2 => Err(Fault::new(Cause::PairOfNumbers(1), record.span.start)),
            _ => Err(Fault::new(Cause::BadMove, record.span.start)),
        }
    }

    /// The distinct cells in the columns of the move. A missing value is none.
    #[inline]
    fn given_moves(&self, record: &Record, board: Board, spacing: Spacing) -> Result<Cells, Fault> {
        let numbering = self.request.numbering;
        // Logs fill the move on a finished board with a placeholder such as -1, or leave it out.
        let is_finished = board.status().is_final();
        let mut cells = Cells::EMPTY;
        let mut count = 0;
        let mut reader = MoveReader::new(numbering, |cell| {
            cells = cells.with(cell);
            count += 1;
        });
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
            // A list that repeats a cell is more likely a row and a column, or nine scores.
            Ok(()) => Cause::CellTwice,
            Err(MovesError::Missing) => return Ok(Cells::EMPTY),
            Err(MovesError::OffBoard(_)) if is_finished => return Ok(Cells::EMPTY),
            Err(error) => Cause::of_moves(error, count + 1, numbering),
        };
        let object = self.object_among(record, &self.schema.choice);
        Err(object.unwrap_or_else(|| Fault::new(cause, record.span.start)))
    }
}
