//! A board of team tic-tac-toe, for `generate`, `check` and `show`.
//!
//! The library only counts the winners of such a board. This module also lists every board, reads
//! one from text, and names the cows and pairs that win.

use std::{
    array,
    collections::{BTreeMap, BTreeSet},
    fmt,
    io::BufRead,
    str::FromStr,
};

use anyhow::anyhow;
use fastrand::Rng;
use tictable::{Cell, Cells, Winners, batch::Batch};

/// The letter of the cow in each cell. It prints as the judge writes it, on three lines.
#[derive(Clone, Copy)]
pub struct Cows([u8; 9]);

/// The number of the cow in each cell. Cows are numbered from 0, in the order in which they appear.
type HerdPattern = [u8; 9];

/// One cow, or a pair.
pub type Team = BTreeSet<char>;

impl Cows {
    /// All 21,147 ways to share the cells among cows, fewest cows first. Each has its own letters,
    /// which are the same in every run.
    pub fn all() -> Vec<Self> {
        let mut rng = Rng::with_seed(0);
        let name_the_cows = |pattern: HerdPattern| {
            // `Rng::shuffle` draws a `usize`, which would differ from platform to platform.
            let mut unused = Vec::from_iter(b'A'..=b'Z');
            let letters: [u8; 9] =
                array::from_fn(|_| unused.remove(rng.u8(..unused.len() as u8).into()));
            Self(pattern.map(|cow| letters[usize::from(cow)]))
        };
        herd_patterns().into_iter().map(name_the_cows).collect()
    }

    /// The letter of the cow in `cell`.
    pub fn at(self, cell: Cell) -> char {
        self.0[cell.index()].into()
    }

    /// The judge's answer.
    pub fn winners(self) -> Winners {
        tictable::teams(&self.0)
    }

    /// Each team that wins, with its lines.
    pub fn winning_lines(self) -> BTreeMap<Team, Vec<Cells>> {
        let mut lines = BTreeMap::<Team, Vec<Cells>>::new();
        for line in Cells::from_iter(Cell::ALL).lines() {
            let team = Team::from_iter(line.iter().map(|cell| self.at(cell)));
            if team.len() <= 2 {
                lines.entry(team).or_default().push(line);
            }
        }
        lines
    }
}

/// Every way to share the cells among cows, fewest cows first.
fn herd_patterns() -> Vec<HerdPattern> {
    let herd_size = |cows: &[u8]| cows.iter().max().map_or(0, |last| last + 1);
    let mut patterns = vec![[0; 9]];
    for cell in 1..9 {
        let mut longer = Vec::new();
        for mut pattern in patterns {
            // The cell goes to one of the cows before it, or to a new one.
            for cow in 0..=herd_size(&pattern[..cell]) {
                pattern[cell] = cow;
                longer.push(pattern);
            }
        }
        patterns = longer;
    }
    patterns.sort_by_key(|pattern| herd_size(pattern));
    patterns
}

/// Reads a text that `teams` would read as one board.
impl FromStr for Cows {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        // This batch writes the nine letters of each board on a line.
        let mut lines = Vec::new();
        Batch::cows().run(text.as_bytes(), &mut lines)?;
        let cows = lines.trim_ascii_end().try_into().map(Self);
        cows.map_err(|_| anyhow!("expected one board of cows, found {}", lines.lines().count()))
    }
}

impl fmt::Display for Cows {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chunks(3).try_for_each(|row| writeln!(f, "{}", row.escape_ascii()))
    }
}

#[test]
fn the_teams_that_are_named_are_those_that_are_counted() {
    for cows in Cows::all() {
        let teams = cows.winning_lines();
        let of_size = |size| teams.keys().filter(|team| team.len() == size).count() as u8;
        assert_eq!(Winners { cows: of_size(1), pairs: of_size(2) }, cows.winners(), "{cows}");
    }
}
