//! Recognising the rows that we have written, which must open again with no option.
//!
//! The evidence about a file goes in. What comes out is whether a column that would be doubted in
//! any other file is known to be one of ours.
//!
//! Nothing but names can show that. `grade --columns moves,x_mistakes` writes `5,0` for a game of
//! one move, and a log of `moves,winner` writes the same for a game of five. The words here are
//! therefore part of a stored format: they stay as they are, whatever later releases call their
//! columns.

use super::columns::ColumnEvidence;

/// The columns that only the rows of `grade` have.
const GRADE_NAMES: [&str; 5] =
    ["x_mistakes", "o_mistakes", "first_mistake", "illegal_move", "illegal_by"];

/// The values of `status` that a game of one move can have.
const OPEN_STATUSES: [&str; 2] = ["x-to-move", "o-to-move"];

/// What `grade` calls its own `moves` if a kept column has that name.
const RENAMED_MOVES: &str = "table_moves";

/// Whether `column` is the `canonical` of `probe`. That board was worked out from the user's own,
/// so the two are no rivals, and either is a right one to read.
pub(super) fn is_stored_board(evidence: ColumnEvidence, column: usize) -> bool {
    evidence.names.get(column).is_some_and(|name| name == b"canonical")
}

/// Whether the record is a row of `grade`, and has its game in `column`.
pub(super) fn is_stored_game(evidence: ColumnEvidence, column: usize) -> bool {
    let column_of = |name: &str| evidence.names.iter().position(|own| own == name.as_bytes());
    let has_field = |value: &str| evidence.fields.iter().any(|field| **field == *value.as_bytes());
    let has_grade_name = GRADE_NAMES.into_iter().any(|name| column_of(name).is_some());
    if !has_grade_name && !OPEN_STATUSES.into_iter().any(has_field) {
        return false;
    }
    let Some(graded_column) = column_of(RENAMED_MOVES) else { return true };
    // Here `moves` was kept from the user's file, where it may have been a count. It is the game if
    // it equals the graded one. But a game of one move has the count 1, so a 1 shows nothing.
    let kept = evidence.number_in(column);
    kept == evidence.number_in(graded_column) && kept != Some(1.0)
}
