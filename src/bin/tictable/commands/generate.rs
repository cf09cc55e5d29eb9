//! The `generate` command.

use std::io::{self, Write};

use fastrand::Rng;
use tictable::{Board, Cell};

use crate::{
    args::{GameStyle, Kind, Request},
    cows::Cows,
};

pub fn write(request: &Request, out: &mut impl Write) -> io::Result<()> {
    let mut rng = Rng::with_seed(request.seed);
    match (request.kind, request.count) {
        (Kind::Boards, None) => Board::all().try_for_each(|board| writeln!(out, "{board}")),
        (Kind::Boards, Some(count)) => random_boards(count, &mut rng, out),
        (Kind::Games, None) => tictable::games().try_for_each(|game| {
            GameText::new(&game, request.games).write_first(game.len() as u8, out)
        }),
        (Kind::Games, Some(count)) => random_games(count, request.games, &mut rng, out),
        (Kind::Teams, None) => Cows::all().iter().try_for_each(|cows| write!(out, "{cows}")),
        (Kind::Teams, Some(count)) => {
            (0..count).try_for_each(|_| out.write_all(&random_cows(&mut rng)))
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
    format: GameStyle,
    rng: &mut Rng,
    out: &mut impl Write,
) -> io::Result<()> {
    let games = Vec::from_iter(tictable::games().map(|game| GameText::new(&game, format)));
    for _ in 0..count {
        let game = pick(&games, rng);
        // Half the draws are past the end, and leave the game whole.
        let moves = game.moves.min(rng.u8(..2 * game.moves));
        game.write_first(moves, out)?;
    }
    Ok(())
}

/// A whole game as text, ready to be cut short.
#[derive(Clone, Copy)]
struct GameText {
    text: [u8; 20],
    moves: u8,
    is_line: bool,
}

impl GameText {
    fn new(game: &[Cell], format: GameStyle) -> Self {
        let mut text = [b'\n'; 20];
        for (ply, cell) in game.iter().enumerate() {
            let at = if format.lines { ply } else { 2 + 2 * ply };
            text[at] = b'0' + cell.number() - u8::from(format.zero_based);
        }
        Self { text, moves: game.len() as u8, is_line: format.lines }
    }

    fn write_first(mut self, moves: u8, out: &mut impl Write) -> io::Result<()> {
        let len = usize::from(moves);
        match (self.is_line, len) {
            (true, 0) => out.write_all(b"[]\n"),
            (true, _) => {
                self.text[len] = b'\n';
                out.write_all(&self.text[..=len])
            }
            (false, _) => {
                self.text[0] = b'0' + moves;
                out.write_all(&self.text[..2 + 2 * len])
            }
        }
    }
}

/// Three lines of cows from a small herd: with all 26, hardly any board would have a winner.
fn random_cows(rng: &mut Rng) -> [u8; 12] {
    let (first, herd) = (rng.u8(..26), rng.u8(2..=9));
    let (mut text, mut fraction) = ([b'\n'; 12], rng.u64(..));
    for cell in 0..9 {
        // The digits of one random fraction, in base `herd`.
        let scaled = u128::from(fraction) * u128::from(herd);
        fraction = scaled as u64;
        text[cell + cell / 3] = b'A' + (first + 3 * (scaled >> 64) as u8) % 26;
    }
    text
}
