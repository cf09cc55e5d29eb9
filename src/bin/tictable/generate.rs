//! The `generate` command.

use std::io::{self, Write};

use fastrand::Rng;
use tictable::{Board, Cell, Moves};

use crate::args::{Games, Kind, Request};

pub fn write(request: &Request, out: &mut impl Write) -> io::Result<()> {
    let mut rng = Rng::with_seed(request.seed);
    match (request.kind, request.count) {
        (Kind::Boards, None) => Board::all().try_for_each(|board| writeln!(out, "{board}")),
        (Kind::Boards, Some(count)) => random_boards(count, &mut rng, out),
        (Kind::Games, None) => {
            tictable::games().try_for_each(|game| write_game(&game, request.games, out))
        }
        (Kind::Games, Some(count)) => random_games(count, request.games, &mut rng, out),
        (Kind::Teams, count) => {
            (0..count.unwrap_or(0)).try_for_each(|_| out.write_all(&random_cows(&mut rng)))
        }
    }
}

/// One of `items`. It draws a `u32`, so a seed gives the same on every platform.
fn pick<'a, T>(items: &'a [T], rng: &mut Rng) -> &'a T {
    &items[rng.u32(..items.len() as u32) as usize]
}

fn random_boards(count: usize, rng: &mut Rng, out: &mut impl Write) -> io::Result<()> {
    let line = |board: Board| {
        let mut line = [b'\n'; 10];
        line[..9].copy_from_slice(board.to_string().as_bytes());
        line
    };
    let finals = Board::all().filter(|board| board.status().is_final());
    let pools = [Vec::from_iter(finals.map(line)), Vec::from_iter(Board::all().map(line))];
    (0..count).try_for_each(|_| {
        let pool = pick(&pools, rng);
        out.write_all(pick(pool, rng).as_slice())
    })
}

fn random_games(
    count: usize,
    format: Games,
    rng: &mut Rng,
    out: &mut impl Write,
) -> io::Result<()> {
    let games = Vec::<Moves>::from_iter(tictable::games());
    for _ in 0..count {
        let game = pick(&games, rng);
        // Half the draws are past the end, and leave the game whole.
        let len = game.len().min(rng.u32(..2 * game.len() as u32) as usize);
        write_game(&game[..len], format, out)?;
    }
    Ok(())
}

fn write_game(moves: &[Cell], format: Games, out: &mut impl Write) -> io::Result<()> {
    let mut text = [b'\n'; 20];
    let (start, step) = match moves.len() {
        0 if format.lines => return out.write_all(b"[]\n"),
        _ if format.lines => (0, 1),
        count => {
            text[0] = b'0' + count as u8;
            (2, 2)
        }
    };
    for (ply, cell) in moves.iter().enumerate() {
        text[start + step * ply] = b'0' + cell.number() - u8::from(format.zero_based);
    }
    out.write_all(&text[..start + step * moves.len() + usize::from(format.lines)])
}

/// Three lines of cows from a small herd: with all 26, hardly any board would have a winner.
fn random_cows(rng: &mut Rng) -> [u8; 12] {
    let (first, herd) = (rng.u8(..26), rng.u8(2..=9));
    let mut text = [b'\n'; 12];
    for cell in 0..9 {
        text[cell + cell / 3] = b'A' + (first + 3 * rng.u8(..herd)) % 26;
    }
    text
}
