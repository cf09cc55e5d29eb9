//! The turn and the choice of each indexed row, read by the reader's own functions.

use crate::{
    input::{Index, Values},
    rules::{Board, Cell, Cells, Player},
};

/// Fills `firsts` with who began on each board, and makes that player X in `codes`. It says how
/// many rows come before any with a bad turn.
pub fn read_turns(rows: Index, values: &Values, codes: &mut [u16], firsts: &mut [Player]) -> usize {
    let mut fields = Vec::new();
    for (row, (code, first)) in codes.iter_mut().zip(firsts).enumerate() {
        let record = rows.record(row, &values.schema.turn, &mut fields);
        let Ok(play) = values.with_turn(&record, board(*code)) else { return row };
        (*code, *first) = (play.board.code(), play.first);
    }
    codes.len()
}

/// Fills `choices` for the boards with these `codes`, and says how many rows come before any with
/// a bad one.
pub fn read_choices(rows: Index, values: &Values, codes: &[u16], choices: &mut [Cells]) -> usize {
    let (request, columns, mut fields) = (values.request, &values.schema.choice, Vec::new());
    let is_one_cell = !request.numbering.pairs;
    let texts = rows.ranges(columns[0]..columns[0] + 1);
    for (row, ((text, &code), choice)) in texts.zip(codes).zip(choices).enumerate() {
        // Most are one digit, which needs no record.
        let cell = match rows.text[text] {
            [digit] if is_one_cell => {
                Cell::from_index(digit.wrapping_sub(request.numbering.first_digit()).into())
            }
            _ => None,
        };
        let read = || values.choice(&rows.record(row, columns, &mut fields), board(code)).ok();
        let Some(cells) = cell.map(Cells::from).or_else(read) else { return row };
        *choice = cells;
    }
    codes.len()
}

fn board(code: u16) -> Board {
    Board::from_code(code).expect("the decoder has accepted it")
}
