//! A position or a board of cows, drawn and described for a terminal.
//!
//! A board, a game or a board of cows comes in, and text with colour codes goes out. Boards have
//! the table's marks, in which X moved first, and [`Sides`] names them as the user does.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use tictable::{Board, Cell, Drawing, Outcome, Player, Position};

use crate::{
    cows::Cows,
    words::{self, Sides},
};

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();

/// Where legal `moves` lead, and the mistakes among them.
pub fn game(moves: &[Cell], sides: Sides, out: &mut impl Write) -> io::Result<()> {
    let mut position = Position::start();
    let mut mistakes = Vec::new();
    for (number, &cell) in (1..).zip(moves) {
        if let Some(cost) = position.cost_of(cell) {
            let player = sides.named(position.status().to_move().expect("the moves are legal"));
            let better = words::list(position.safe());
            mistakes.push(format!(
                "Move {number}: {player} in cell {cell} turns {cost}. Better: {better}."
            ));
        }
        position = position.play(cell).expect("the moves are legal");
    }
    board(position.board(), sides, out)?;
    if mistakes.is_empty() {
        return writeln!(out, "\n{BOLD}No mistakes{BOLD:#}");
    }
    writeln!(out, "\n{BOLD}Mistakes{BOLD:#}\n{}", mistakes.join("\n"))
}

/// The board, its verdict, the result of each move and its entry in the table.
pub fn board(board: Board, sides: Sides, out: &mut impl Write) -> io::Result<()> {
    summary(board, sides, out)?;
    writeln!(out)?;
    let written = sides.named(board);
    let mut facts = vec![("Board", written.to_string()), ("Code", written.code().to_string())];
    if let Some(position) = board.position() {
        list_moves(position, sides, out)?;
        facts.push(("Main line", spaced(position.main_line())));
        facts.push(("Witness", spaced(position.witness().iter().copied())));
    }
    for (name, value) in facts.iter().filter(|(_, value)| !value.is_empty()) {
        writeln!(out, "{DIM}{name:<11}{DIM:#}{value}")?;
    }
    Ok(())
}

/// The board, and its verdict or why no game reaches it.
pub fn summary(board: Board, sides: Sides, out: &mut impl Write) -> io::Result<()> {
    draw(sides.named(board), out)?;
    if let Some(reason) = board.reason() {
        writeln!(out, "{BOLD}Unreachable{BOLD:#} ({})", sides.named(reason))?;
        writeln!(out, "{}", sides.explanation(board, reason))?;
    }
    if let Some(position) = board.position() {
        writeln!(out, "{BOLD}{}{BOLD:#}", sides.verdict(position))?;
    }
    Ok(())
}

/// A board of cows, and each cow and pair that wins, with its lines.
pub fn teams(cows: Cows, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}", Drawing(Cell::ALL.map(|cell| format!(" {} ", cows.at(cell)))))?;
    let winners = cows.winning_lines();
    for (size, heading) in [(1, "Cows that win alone"), (2, "Pairs that win")] {
        let teams = Vec::from_iter(winners.iter().filter(|(team, _)| team.len() == size));
        writeln!(out, "{BOLD}{heading}: {}{BOLD:#}", teams.len())?;
        for (team, lines) in teams {
            let names = Vec::from_iter(team.iter().map(char::to_string)).join(" and ");
            let lines = Vec::from_iter(lines.iter().copied().map(words::list)).join("; ");
            writeln!(out, "  {names}: {lines}")?;
        }
    }
    Ok(())
}

/// Draws the board with a number in each empty cell. A line that a player holds is in brackets, so
/// that it stands out without colour too.
fn draw(board: Board, out: &mut impl Write) -> io::Result<()> {
    let in_lines = words::cells_in_lines(board);
    let face = |cell: Cell| {
        let Some(player) = board.mark(cell) else { return format!(" {DIM}{cell}{DIM:#} ") };
        let style = colour(player).bold();
        if in_lines.contains(cell) {
            format!("{}[{player}]{style:#}", style.invert())
        } else {
            format!(" {style}{player}{style:#} ")
        }
    };
    writeln!(out, "{}", Drawing(Cell::ALL.map(face)))
}

fn list_moves(position: &Position, sides: Sides, out: &mut impl Write) -> io::Result<()> {
    let replies = position.replies();
    if replies.is_empty() {
        return Ok(());
    }
    writeln!(out, "{DIM}Move  Result{DIM:#}")?;
    for (cell, next) in replies {
        let style = match next.outcome() {
            Outcome::Win(player) => colour(sides.named(player)),
            Outcome::Draw => Style::new(),
        };
        let grade = position.grade(cell);
        writeln!(out, "{cell:>4}  {style}{:<11}{style:#}  {grade}", sides.result_of_move(next))?;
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
