//! Adding a row of a player's table to its [`Policy`], for the reader and for the kernels alike.
//!
//! In come a record, its board and the cells in its column of moves. This module decides which of
//! the record's numbers are read.

use crate::{
    analysis::audit::{Policy, RowForm},
    batch::{
        decode::RecordDecoder,
        vocabulary::{Fault, Record},
    },
    rules::{Board, Cells},
};

/// Adds the row, or nothing if it is bad.
#[inline]
pub(super) fn add_row(
    policy: &mut Policy,
    board: Board,
    cells: Cells,
    record: &Record,
    decoder: &RecordDecoder,
) -> Result<(), Fault> {
    let open_position = board.position().filter(|position| !position.status().is_final());
    // The score of a full cell means nothing, but its weight is the chance of an illegal move.
    let wanted = if policy.form.has_scores() { board.empty_cells() } else { Cells::ALL };
    match (policy.form, open_position) {
        (RowForm::Moves, _) => policy.add_moves(board, cells),
        (RowForm::Scores | RowForm::Weights, Some(position)) => {
            policy.add_numbers(position, &decoder.cell_numbers(record, wanted)?);
        }
        (RowForm::MoveAndScore | RowForm::MoveAndWeight, Some(position)) => {
            let cell = cells.first();
            let is_wanted = cell.is_none_or(|cell| wanted.contains(cell));
            let number = if is_wanted { decoder.one_number(record)? } else { f64::NAN };
            policy.add_number(position, cell, number);
        }
        // No audit uses the row of a finished or unreachable board, and programs fill its numbers
        // with anything. So unreadable numbers are no fault there.
        (RowForm::Scores | RowForm::Weights, None) => policy.add_unused(board, || {
            let numbers = decoder.cell_numbers(record, wanted);
            numbers.is_ok_and(|numbers| numbers.iter().any(|number| !number.is_nan()))
        }),
        (RowForm::MoveAndScore | RowForm::MoveAndWeight, None) => {
            policy.add_unused(board, || !cells.is_empty());
        }
    }
    Ok(())
}
