//! A board of team tic-tac-toe.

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

/// One cow, or a pair.
pub type Team = BTreeSet<char>;

impl Cows {
    /// All 21,147 ways to share the cells among cows, fewest cows first. Each has its own letters,
    /// which are the same in every run.
    pub fn all() -> Vec<Self> {
        // Cows are numbered as they appear, so a cell goes to an earlier cow or to the next one.
        let herd = |cows: &[u8]| cows.iter().max().map_or(0, |last| last + 1);
        let mut shares = vec![[0; 9]];
        for cell in 1..9 {
            let choices = |share: [u8; 9]| {
                (0..=herd(&share[..cell])).map(move |cow| {
                    let mut share = share;
                    share[cell] = cow;
                    share
                })
            };
            shares = shares.into_iter().flat_map(choices).collect();
        }
        shares.sort_by_key(|share| herd(share));

        let mut rng = Rng::with_seed(0);
        let name = |share: [u8; 9]| {
            // `Rng::shuffle` draws a `usize`, which would differ from platform to platform.
            let mut unused = Vec::from_iter(b'A'..=b'Z');
            let letters: [u8; 9] =
                array::from_fn(|_| unused.remove(rng.u8(..unused.len() as u8).into()));
            Self(share.map(|cow| letters[usize::from(cow)]))
        };
        shares.into_iter().map(name).collect()
    }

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

/// Reads a text that `teams` would read as one board.
impl FromStr for Cows {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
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
