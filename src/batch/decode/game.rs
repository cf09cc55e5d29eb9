//! Decoding a game from one field, or from a field for each move.
//!
//! A record goes in, and its moves come out as cells. Whether they are legal is for the caller to
//! judge, who can then blame a field with [`Fault::illegal`].

use std::mem;

use super::RecordDecoder;
use crate::{
    batch::vocabulary::{Cause, Fault, Record},
    judge::IllegalMove,
    notation::moves::{MoveReader, MovesError, Numbering, Spacing},
    rules::Cell,
};

impl RecordDecoder<'_> {
    /// Reads the record's game into `self.moves`. After a fault, that holds the moves before it.
    #[inline]
    pub fn read_moves(&mut self, record: &Record) -> Result<(), Fault> {
        let mut moves = mem::take(&mut self.moves);
        moves.clear();
        let read = self.push_moves(record, &mut moves);
        self.moves = moves;
        read
    }

    fn push_moves(&mut self, record: &Record, moves: &mut Vec<Cell>) -> Result<(), Fault> {
        if let Some(defect) = &record.defect {
            return Err(defect.clone());
        }
        let numbering = self.request.numbering;
        let mut spacing = self.conventions.spacing;
        let mut reader = MoveReader::new(numbering, |cell| moves.push(cell));
        let mut read = Ok(());
        let mut last_field_start = record.span.start;
        for &column in record.value {
            let text = self.text(record, column)?;
            last_field_start = record.fields[column].start;
            read = match record.value.len() {
                1 => reader.game(&text, spacing).map(|shown| spacing = shown),
                _ => reader.column(&text),
            };
            if read.is_err() {
                break;
            }
        }
        let fault = |cause| Fault::new(cause, last_field_start);
        if let Err(error) = read.and_then(|()| reader.finish()) {
            let cause = Cause::of_moves(error, moves.len() + 1, numbering);
            return Err(self.object_among(record, record.value).unwrap_or_else(|| fault(cause)));
        }
        if let Some(expected) = record.count
            && expected != moves.len()
        {
            return Err(fault(Cause::MoveCount { expected, found: moves.len() }));
        }
        // JSON needs no convention, as it tells the string "12" from the list [12] by itself.
        if self.conventions.spacing == Spacing::Unknown && !self.schema.is_json() {
            self.conventions.spacing = spacing;
        }
        Ok(())
    }
}

impl Fault {
    /// Blames the field that holds the illegal move of a game.
    pub fn illegal(illegal: IllegalMove, record: &Record) -> Self {
        // That is the move's own field, or the one field that holds them all.
        let column = record.value.iter().take(illegal.number().into()).next_back();
        let at = column.map_or(record.span.start, |&column| record.fields[column].start);
        Self::new(Cause::Illegal(illegal), at)
    }
}

impl Cause {
    /// Why the move with this `number`, from 1, cannot be read.
    pub(super) fn of_moves(error: MovesError, number: usize, numbering: Numbering) -> Self {
        let range = match (numbering.pairs, numbering.zero_based) {
            (false, false) => "cells are 1 to 9",
            (false, true) => "cells are 0 to 8",
            (true, false) => "rows and columns are 1 to 3",
            (true, true) => "rows and columns are 0 to 2",
        };
        match error {
            MovesError::Missing => Self::NoGame,
            MovesError::NotANumber => Self::NotAMove(number),
            MovesError::Pair => Self::PairOfNumbers(number),
            MovesError::OffBoard(found) => Self::OffBoard { number, found, range },
            MovesError::AfterPadding => Self::AfterPadding(number),
            MovesError::HalfPair => Self::HalfPair(number),
            MovesError::Uneven => Self::UnevenMoves,
            MovesError::Bracket => Self::Bracket,
        }
    }
}
