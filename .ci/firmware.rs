//! A dependant with no operating system and no allocator. It fails to build if the library needs
//! either.

#![no_std]

use tictable::{Board, Cell};

/// The number of a best cell on the board with this code, or 0 if there is none.
pub fn best_cell(code: u16) -> u8 {
    let position = Board::from_code(code).and_then(Board::position);
    position.and_then(|position| position.best().first()).map_or(0, Cell::number)
}

#[panic_handler]
fn halt(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
