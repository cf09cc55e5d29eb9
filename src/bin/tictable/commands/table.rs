//! The `table` command.

use std::io::{self, Write};

use tictable::{
    Board, Status,
    rows::{BoardColumn, Rows},
};

use crate::args::Filter;

pub fn write(filter: &Filter, rows: &Rows<BoardColumn>, out: &mut impl Write) -> io::Result<()> {
    let has_status = |board: &Board| match filter.status[..] {
        [] => filter.all || board.status() != Status::Unreachable,
        _ => filter.status.contains(&board.status()),
    };
    let mut text = Vec::new();
    rows.write_header(&mut text);
    for board in Board::all().filter(has_status) {
        if filter.canonical && board.canonical() != board {
            continue;
        } else if !filter.each_move {
            rows.write(board, &mut text);
        } else if let Some(position) = board.position() {
            position.legal_moves().iter().for_each(|cell| rows.write_move(board, cell, &mut text));
        }
    }
    out.write_all(&text)
}
