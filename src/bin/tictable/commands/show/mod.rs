//! The `show` command.

pub mod paste;

use std::io::{self, Read, Write};

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result, ensure};
use tictable::{Board, Cell, Outcome, Player, Position};

use crate::{
    cows::Cows,
    report::Usage,
    words::{self, Sides},
};

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const MAX_INPUT: u64 = 1 << 20;

/// Parses `argument`, or standard input if it is `-`.
pub fn read<T>(argument: &str, parse: fn(&str) -> Result<T>) -> Result<T> {
    if argument != "-" {
        return parse(argument).context(Usage(format!("invalid value {argument:?}")));
    }
    let text = io::read_to_string(io::stdin().take(MAX_INPUT)).context("cannot read <stdin>")?;
    ensure!((text.len() as u64) < MAX_INPUT, "<stdin>: too long for one board");
    parse(text.trim_start_matches('\u{feff}')).context("<stdin>")
}

/// Where legal `moves` lead, and the mistakes among them.
pub fn game(moves: &[Cell], sides: Sides, out: &mut impl Write) -> io::Result<()> {
    let (mut position, mut mistakes) = (Position::start(), Vec::new());
    for (number, &cell) in (1..).zip(moves) {
        if let Some((cost, player)) = words::cost(position, cell).zip(position.status().to_move()) {
            let (player, better) = (sides.named(player), words::list(position.safe()));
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

/// A board of the table, its verdict and the result of each move.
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
    draw_grid(Cell::ALL.map(|cell| format!(" {} ", cows.at(cell))), out)?;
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
    draw_grid(Cell::ALL.map(face), out)
}

pub fn draw_grid(faces: [String; 9], out: &mut impl Write) -> io::Result<()> {
    let rows = Vec::from_iter(faces.chunks(3).map(|row| format!("│{}│\n", row.join("│"))));
    writeln!(out, "┌───┬───┬───┐\n{}└───┴───┴───┘", rows.join("├───┼───┼───┤\n"))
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
        let remark = position.grade(cell);
        writeln!(out, "{cell:>4}  {style}{:<11}{style:#}  {remark}", sides.result_of_move(next))?;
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
