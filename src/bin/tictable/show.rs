//! The `show` command.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use tictable::{Board, Cell, Outcome, Player, Position};

use crate::words;

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();

pub fn write(board: Board, out: &mut impl Write) -> io::Result<()> {
    draw(board, out)?;
    if let Some(reason) = board.reason() {
        writeln!(out, "{BOLD}Unreachable{BOLD:#} ({reason})")?;
        writeln!(out, "{}\n", words::explanation(board, reason))?;
    }
    let mut facts = vec![("Board", board.to_string()), ("Code", board.code().to_string())];
    if let Some(position) = board.position() {
        writeln!(out, "{BOLD}{}{BOLD:#}\n", words::verdict(position))?;
        list_moves(position, out)?;
        facts.push(("Main line", spaced(position.main_line())));
        facts.push(("Witness", spaced(position.witness().iter().copied())));
    }
    for (name, value) in facts.iter().filter(|(_, value)| !value.is_empty()) {
        writeln!(out, "{DIM}{name:<11}{DIM:#}{value}")?;
    }
    Ok(())
}

/// Empty cells show their numbers. A line is in brackets, so it stands out without colour too.
fn draw(board: Board, out: &mut impl Write) -> io::Result<()> {
    let in_lines = words::cells_in_lines(board);
    let face = |cell: Cell| match board.mark(cell).map(|player| (player, colour(player).bold())) {
        Some((player, style)) if in_lines.contains(cell) => {
            format!("{}[{player}]{style:#}", style.invert())
        }
        Some((player, style)) => format!(" {style}{player}{style:#} "),
        None => format!(" {DIM}{cell}{DIM:#} "),
    };
    let rows = Cell::ALL.map(face);
    let rows = Vec::from_iter(rows.chunks(3).map(|row| format!("│{}│\n", row.join("│"))));
    writeln!(out, "┌───┬───┬───┐\n{}└───┴───┴───┘", rows.join("├───┼───┼───┤\n"))
}

fn list_moves(position: &Position, out: &mut impl Write) -> io::Result<()> {
    let replies = position.replies();
    if replies.is_empty() {
        return Ok(());
    }
    writeln!(out, "{DIM}Move  Result{DIM:#}")?;
    for (cell, next) in replies {
        let style = match next.outcome() {
            Outcome::Win(player) => colour(player),
            Outcome::Draw => Style::new(),
        };
        let remark = match (position.best().contains(cell), position.safe().contains(cell)) {
            (true, _) => "best",
            (_, true) => "safe",
            _ => "mistake",
        };
        writeln!(out, "{cell:>4}  {style}{:<11}{style:#}  {remark}", words::result_of_move(next))?;
    }
    writeln!(out)
}

fn colour(player: Player) -> Style {
    match player {
        Player::X => AnsiColor::Cyan.on_default(),
        Player::O => AnsiColor::Yellow.on_default(),
    }
}

fn spaced(cells: impl Iterator<Item = Cell>) -> String {
    Vec::from_iter(cells.map(|cell| cell.to_string())).join(" ")
}
