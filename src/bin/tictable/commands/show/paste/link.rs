//! Reading a link to the page.
//!
//! An address comes in, or its part from `#` on. Out goes the board that the page would show.

use anyhow::{Context, Result, bail};
use tictable::{Board, Moves};

/// The part after `#`, if `pasted` is a link. A `#` in a row, a list or a drawing makes none.
pub fn fragment(pasted: &str) -> Option<&str> {
    let (address, fragment) = pasted.trim().split_once('#')?;
    let has_fields = address.contains([',', ';', '\t', ' ', '\n']);
    let opens_a_list = address.ends_with(['\'', '"', '[', '(']);
    let is_link = !has_fields && !opens_a_list && !fragment.contains('\n');
    if is_link { Some(fragment) } else { None }
}

/// The board that the page shows when its address has this `fragment`.
pub fn board(fragment: &str) -> Result<Board> {
    let mut start = Board::default();
    let mut moves = Moves::EMPTY;
    let mut step = None;
    for part in fragment.split('&').filter(|&part| part != "new") {
        match part.split_once('=').unwrap_or(("board", part)) {
            ("board", cells) => start = cells.parse()?,
            ("moves", cells) => moves = cells.parse()?,
            ("at", count) => step = Some(count.parse()?),
            // These two parts change the page's move list, and not its board.
            ("played" | "example", _) => {}
            (name, _) => bail!("{name:?} is unknown"),
        }
    }
    let shown = moves.get(..step.unwrap_or(moves.len())).context("the game ends before `at`")?;
    let play = |board: Board, &cell| Some(board.position()?.play(cell)?.board());
    shown.iter().try_fold(start, play).context("the link has an illegal move")
}
