//! The columns beside a board: whose turn it is, and which cells are chosen.
//!
//! A run of boards and its index come in, and the run gains who began and what was chosen on each.
//! The reader's own functions read those fields. A row on which they fail is declined.

use crate::{
    batch::{decode::RecordDecoder, kernel::Run, vocabulary::FieldIndex},
    rules::{Board, Cell, Cells},
};

/// Finds who began on each board, and makes that player X in the board's code.
pub fn read_turns(rows: FieldIndex, decoder: &RecordDecoder, run: &mut Run) {
    run.has_plays = true;
    let codes = &mut run.codes.as_flattened_mut()[..run.len];
    let mut fields = Vec::new();
    for (row, (code, first)) in codes.iter_mut().zip(&mut run.firsts).enumerate() {
        if run.declined.contains(row) {
            continue;
        }
        let record = rows.record(row, &decoder.schema.turn, &mut fields);
        match decoder.with_turn(&record, board(*code)) {
            Ok(play) => {
                *code = play.board.code();
                *first = play.first;
            }
            Err(_) => run.declined.insert(row),
        }
    }
}

/// Finds the cells that are chosen on each board.
pub fn read_choices(rows: FieldIndex, decoder: &RecordDecoder, run: &mut Run) {
    run.has_plays = true;
    let numbering = decoder.request.numbering;
    let columns = &decoder.schema.choice;
    let mut fields = Vec::new();
    let texts = rows.ranges(columns[0]..columns[0] + 1);
    for (row, (text, choice)) in texts.zip(&mut run.choices).enumerate() {
        let text = &rows.text[text];
        // Most choices are one digit, which needs no record.
        if let [digit] = *text
            && !numbering.pairs
            && let Some(cell) = Cell::from_index(digit.wrapping_sub(numbering.first_digit()).into())
        {
            *choice = Cells::from(cell);
            continue;
        }
        if run.declined.contains(row) {
            continue;
        }
        let record = rows.record(row, columns, &mut fields);
        match decoder.choice(&record, board(run.codes.as_flattened()[row])) {
            Ok(cells) => *choice = cells,
            Err(_) => {
                run.declined.insert(row);
                run.bad_moves.insert(row);
            }
        }
    }
}

fn board(code: u16) -> Board {
    Board::from_code(code).expect("a record that is not declined has a board")
}
