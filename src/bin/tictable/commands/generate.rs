//! The `generate` command, which makes input for the other commands.
//!
//! A kind of record comes in, with a count and a seed or with `--all`. The records go out in the
//! judges' formats. A seed gives the same records in every release and on every platform, so the
//! order and the types of the random draws must not change.

use std::{
    io::{self, Write},
    process::ExitCode,
};

use anyhow::{Result, ensure};
use clap::{ArgGroup, ValueEnum};
use fastrand::Rng;
use tictable::{Board, Cell};

use crate::{cows::Cows, messages::UsageError, options::Destination, os::output::Output};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tictable generate games --count 1000 --seed 7 --lines")]
#[command(group = ArgGroup::new("amount").required(true))]
pub struct GenerateArgs {
    /// The records to write
    kind: GeneratedKind,
    /// Write N records at random
    #[arg(long, value_name = "N", group = "amount")]
    count: Option<usize>,
    /// The same seed gives the same records
    #[arg(long, value_name = "S", default_value_t = 0, conflicts_with = "all")]
    seed: u64,
    /// Write all 19,683 boards, all 255,168 complete games, or all 21,147 patterns of cows
    #[arg(long, group = "amount")]
    all: bool,
    #[command(flatten)]
    style: GameStyle,
    #[command(flatten)]
    to: Destination,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum GeneratedKind {
    /// Half final boards, and half any board
    Boards,
    /// Half complete games, and half cut short
    Games,
    /// Boards of two to nine cows
    Teams,
}

#[derive(Clone, Copy, clap::Args)]
struct GameStyle {
    /// Write each game on one line, with no count
    #[arg(long)]
    lines: bool,
    /// Write cells as 0 to 8
    #[arg(long)]
    zero_based: bool,
}

pub fn run(args: GenerateArgs) -> Result<ExitCode> {
    let has_game_style = args.style.lines || args.style.zero_based;
    ensure!(
        args.kind == GeneratedKind::Games || !has_game_style,
        UsageError("--lines and --zero-based are only for games".into())
    );
    Output::fill(args.to.path(), |out| match args.count {
        Some(count) => write_random(&args, count, out),
        None => write_all(&args, out),
    })
}

fn write_all(args: &GenerateArgs, out: &mut impl Write) -> io::Result<()> {
    match args.kind {
        GeneratedKind::Boards => Board::all().try_for_each(|board| writeln!(out, "{board}")),
        GeneratedKind::Games => tictable::games().try_for_each(|game| {
            GameText::new(&game, args.style).write_first(game.len() as u8, out)
        }),
        GeneratedKind::Teams => Cows::all().iter().try_for_each(|cows| write!(out, "{cows}")),
    }
}

fn write_random(args: &GenerateArgs, count: usize, out: &mut impl Write) -> io::Result<()> {
    let mut rng = Rng::with_seed(args.seed);
    match args.kind {
        GeneratedKind::Boards => random_boards(count, &mut rng, out),
        GeneratedKind::Games => random_games(count, args.style, &mut rng, out),
        GeneratedKind::Teams => (0..count).try_for_each(|_| out.write_all(&random_cows(&mut rng))),
    }
}

/// One of `items` at random. The draw is a `u32`, because a `usize` would differ between platforms.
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
    style: GameStyle,
    rng: &mut Rng,
    out: &mut impl Write,
) -> io::Result<()> {
    let games = Vec::from_iter(tictable::games().map(|game| GameText::new(&game, style)));
    for _ in 0..count {
        let game = pick(&games, rng);
        // The length is drawn from twice the game's own, so half the games stay whole.
        let moves = game.moves.min(rng.u8(..2 * game.moves));
        game.write_first(moves, out)?;
    }
    Ok(())
}

/// A whole game as text, ready to be cut short.
#[derive(Clone, Copy)]
struct GameText {
    /// The moves on one line, or else a line for the count and then one for each move.
    text: [u8; 20],
    moves: u8,
    is_line: bool,
}

impl GameText {
    fn new(game: &[Cell], style: GameStyle) -> Self {
        let mut text = [b'\n'; 20];
        for (ply, cell) in game.iter().enumerate() {
            let at = if style.lines { ply } else { 2 + 2 * ply };
            text[at] = b'0' + cell.number() - u8::from(style.zero_based);
        }
        Self { text, moves: game.len() as u8, is_line: style.lines }
    }

    /// Writes the game as it stood after this many `moves`.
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
    let first_letter = rng.u8(..26);
    let herd_size = rng.u8(2..=9);
    // One draw serves all nine cells: each takes the next digit of a fraction, in base `herd_size`.
    let mut fraction = rng.u64(..);
    let mut text = [b'\n'; 12];
    for cell in 0..9 {
        let scaled = u128::from(fraction) * u128::from(herd_size);
        let cow = (scaled >> 64) as u8;
        fraction = scaled as u64;
        let line_ends_before = cell / 3;
        text[cell + line_ends_before] = b'A' + (first_letter + 3 * cow) % 26;
    }
    text
}
