//! Play X against an O that never loses: `cargo run --example perfect_player`.

use std::io;

use tictable::{Cell, Position};

fn main() -> io::Result<()> {
    let mut position = Position::start();
    println!("You are X. Type a cell: 1 is top left, and 9 is bottom right.");
    for line in io::stdin().lines() {
        let cell = line?.trim().parse::<Cell>().ok();
        let Some(next) = cell.and_then(|cell| position.play(cell)) else {
            println!("Choose one of the empty cells: {}", position.board().empty_cells());
            continue;
        };
        position = next;

        // Replies come best first, and a finished game has none.
        if let Some(&(cell, next)) = position.replies().first() {
            println!("O plays {cell}");
            position = next;
        }
        let board = position.board().to_string();
        println!("{}\n{}\n{}", &board[..3], &board[3..6], &board[6..]);
        if position.status().is_final() {
            println!("Result: {}", position.status());
            break;
        }
    }
    Ok(())
}
