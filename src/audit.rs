//! Following a player through every game that an opponent could make it play.

use core::fmt;

use crate::{
    rules::{Cells, Moves, Outcome, Player, pad},
    table::{POSITIONS, Position},
};

/// What a player can be made to do, on one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Audit {
    /// The shortest game that it can lose, and of those the first in numerical order. `None` proves
    /// that it never loses.
    pub shortest_loss: Option<Moves>,
    /// How many positions it can face.
    pub positions: usize,
    /// In how many of those it gives a mistake.
    pub mistakes: usize,
    /// In how many it gives an illegal move.
    pub illegal: usize,
    /// In how many it gives nothing.
    pub unanswered: usize,
    /// Its chance to win against an opponent that picks any legal move at random.
    pub win: Chance,
    /// Its chance to draw against that opponent.
    pub draw: Chance,
    /// Its chance to lose against that opponent.
    pub loss: Chance,
}

/// Proves that `player` never loses as `side`, or finds the shortest game in which it does.
///
/// `player` gives the cells that it may play, and is asked at most once for each position. Among
/// several it picks at random. If it gives none, it may play any legal move. An illegal move loses
/// at once. The audit keeps the answers on the stack, in 22 KB.
///
/// ```
/// use tictable::{Cells, Player, Position, audit};
///
/// assert_eq!(audit(Player::O, Position::safe).shortest_loss, None);
///
/// let first_empty = |position: &Position| Cells::from_iter(position.legal_moves().first());
/// let loss = audit(Player::O, first_empty).shortest_loss.expect("it does not block");
/// assert_eq!(loss.to_string(), "12437");
/// ```
pub fn audit(side: Player, player: impl FnMut(&Position) -> Cells) -> Audit {
    let never = Chance(0);
    let audit = Audit {
        shortest_loss: None,
        positions: 0,
        mistakes: 0,
        illegal: 0,
        unanswered: 0,
        win: never,
        draw: never,
        loss: never,
    };
    let mut search = Search { side, player, answers: [None; _], audit };
    search.follow(Position::start(), Moves::EMPTY, 1);
    search.audit
}

struct Search<F> {
    side: Player,
    player: F,
    /// The cells that the player may play in each position that it has faced.
    answers: [Option<Cells>; POSITIONS],
    audit: Audit,
}

impl<F: FnMut(&Position) -> Cells> Search<F> {
    /// Follows every game that starts with `moves`, whose chance is `weight / SHARES^moves`.
    fn follow(&mut self, position: &Position, moves: Moves, weight: u128) {
        let cells = match position.status().to_move() {
            None => return self.end(position.outcome(), moves, weight),
            Some(mover) if mover == self.side => self.ask(position),
            Some(_) => position.legal_moves(),
        };
        let weight = weight * u128::from(SHARES / cells.len() as u16);
        for cell in cells {
            let moves = moves.then(cell).expect("an open game has room for a move");
            match position.play(cell) {
                Some(next) => self.follow(next, moves, weight),
                None => self.end(Outcome::Win(self.side.other()), moves, weight),
            }
        }
    }

    fn ask(&mut self, position: &Position) -> Cells {
        *self.answers[position.index()].get_or_insert_with(|| {
            let (given, legal) = ((self.player)(position), position.legal_moves());
            self.audit.positions += 1;
            self.audit.mistakes += usize::from(!(given & legal & !position.safe()).is_empty());
            self.audit.illegal += usize::from(!(given & !legal).is_empty());
            self.audit.unanswered += usize::from(given.is_empty());
            if given.is_empty() { legal } else { given }
        })
    }

    fn end(&mut self, outcome: Outcome, moves: Moves, weight: u128) {
        let audit = &mut self.audit;
        let chance = match outcome {
            Outcome::Draw => &mut audit.draw,
            Outcome::Win(winner) if winner == self.side => &mut audit.win,
            Outcome::Win(_) => {
                // Games come in numerical order, so the first of each length is kept.
                if audit.shortest_loss.is_none_or(|shortest| moves.len() < shortest.len()) {
                    audit.shortest_loss = Some(moves);
                }
                &mut audit.loss
            }
        };
        chance.0 += weight * u128::from(SHARES).pow(9 - moves.len() as u32);
    }
}

/// The least number that splits evenly among any number of cells.
const SHARES: u16 = 2520;
const CERTAIN: u128 = (SHARES as u128).pow(9);

/// An exact probability. It prints as a fraction, such as `737/1260`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Chance(u128);

impl Chance {
    /// The numerator and the denominator, in lowest terms.
    pub const fn fraction(self) -> (u128, u128) {
        let (mut divisor, mut rest) = (CERTAIN, self.0);
        while rest != 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        (self.0 / divisor, CERTAIN / divisor)
    }
}

impl From<Chance> for f64 {
    fn from(chance: Chance) -> Self {
        let (numerator, denominator) = chance.fraction();
        numerator as Self / denominator as Self
    }
}

impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(f, |out| match self.fraction() {
            (whole, 1) => write!(out, "{whole}"),
            (numerator, denominator) => write!(out, "{numerator}/{denominator}"),
        })
    }
}

impl fmt::Debug for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Chance({self})")
    }
}
