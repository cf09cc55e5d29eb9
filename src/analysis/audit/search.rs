//! The search behind every audit: a player's [`Weights`] go in, and an [`Audit`] comes out.
//!
//! It is a breadth-first search over positions, of which there are far fewer than games. All games
//! that reach a position have the same length, so once a ply is done, the chance of each position
//! of the next ply is complete. Cells are tried in ascending order, so the first game to reach a
//! position is the first in numerical order.
//!
//! A *round* is a ply of the player. The caller plays one round at a time, and so can fetch the
//! answers for a whole round at once.

use core::ops::Range;

use super::{Audit, Weights};
use crate::{
    rules::{Board, Cell, Moves, Outcome, Player},
    table::{POSITIONS, Position},
};

pub(super) struct Search {
    side: Player,
    /// The open positions that have been reached, in the order in which that happened.
    queue: [Board; POSITIONS],
    /// The part of the queue from which no move has been played yet.
    waiting: Range<usize>,
    /// By the index of a position, the chance that a game reaches it. It is 0 if none does.
    chances: [f64; POSITIONS],
    pub routes: Routes,
    audit: Audit,
}

/// The way by which the search first reached each position. It holds the last move of that way, by
/// the index of the position.
#[derive(Clone, Debug)]
pub(super) struct Routes([Cell; POSITIONS]);

impl Search {
    /// A search that stands before the first round of `side`.
    pub fn new(side: Player) -> Self {
        let audit = Audit {
            shortest_loss: None,
            positions: 0,
            mistakes: 0,
            illegal: 0,
            unanswered: 0,
            win: 0.0,
            draw: 0.0,
            loss: 0.0,
        };
        let mut search = Self {
            side,
            queue: [Board::EMPTY; _],
            waiting: 0..1,
            chances: [0.0; _],
            routes: Routes([Cell::TopLeft; _]),
            audit,
        };
        search.chances[Position::start().index()] = 1.0;
        if side == Player::O {
            search.play_opponent();
        }
        search
    }

    /// Whether any game is still open.
    pub fn has_round(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// The positions that the player faces in the next round.
    #[cfg(feature = "std")]
    pub fn round(&self) -> impl Iterator<Item = &'static Position> {
        self.waiting.clone().map(|place| self.queued(place))
    }

    /// Plays the player's answer in each position of the round, and then every reply.
    pub fn play_round(&mut self, mut player: impl FnMut(&'static Position) -> Weights) {
        for place in self.take_ply() {
            let position = self.queued(place);
            let weights = player(position);
            self.count(position, &weights);
            self.play_answer(position, &weights);
        }
        self.play_opponent();
    }

    /// The result, once there is no round left.
    pub fn audit(&self) -> Audit {
        let Audit { win, draw, loss, .. } = self.audit;
        // Rounding leaves the total a little off, and a sure result must have the chance 1.
        let total = win + draw + loss;
        Audit { win: win / total, draw: draw / total, loss: loss / total, ..self.audit }
    }

    /// The places in the queue of all waiting positions, which then wait no more.
    fn take_ply(&mut self) -> Range<usize> {
        let ply = self.waiting.clone();
        self.waiting.start = self.waiting.end;
        ply
    }

    fn queued(&self, place: usize) -> &'static Position {
        self.queue[place].position().expect("only positions are queued")
    }

    fn count(&mut self, position: &Position, weights: &Weights) {
        let given = weights.cells();
        let mistakes = given & position.legal_moves() & !position.safe();
        let illegal = given & !position.legal_moves();
        self.audit.positions += 1;
        self.audit.mistakes += usize::from(!mistakes.is_empty());
        self.audit.illegal += usize::from(!illegal.is_empty());
        self.audit.unanswered += usize::from(weights.may_give_nothing());
    }

    fn play_answer(&mut self, position: &Position, weights: &Weights) {
        let chance_per_weight = self.chances[position.index()] / weights.total();
        if weights.no_move > 0.0 {
            self.lose(position, None, weights.no_move * chance_per_weight);
        }
        let guesses = weights.guesses(position.legal_moves());
        for cell in weights.cells() | guesses {
            let mut weight = weights.by_cell[cell.index()];
            if guesses.contains(cell) {
                weight += weights.gap / guesses.len() as f64;
            }
            self.play(position, cell, weight * chance_per_weight);
        }
    }

    fn play_opponent(&mut self) {
        for place in self.take_ply() {
            let position = self.queued(place);
            let legal = position.legal_moves();
            let chance = self.chances[position.index()] / legal.len() as f64;
            for cell in legal {
                self.play(position, cell, chance);
            }
        }
    }

    /// Plays `cell` in `position`, which happens in a game with this `chance`.
    #[inline]
    fn play(&mut self, position: &Position, cell: Cell, chance: f64) {
        let Some(next) = position.play(cell) else {
            return self.lose(position, Some(cell), chance);
        };
        match next.status().outcome() {
            None => self.reach(next, cell, chance),
            Some(Outcome::Draw) => add_chance(&mut self.audit.draw, chance),
            Some(Outcome::Win(winner)) if winner == self.side => {
                add_chance(&mut self.audit.win, chance);
            }
            Some(Outcome::Win(_)) => self.lose(position, Some(cell), chance),
        }
    }

    #[inline]
    fn reach(&mut self, position: &Position, last_move: Cell, chance: f64) {
        let index = position.index();
        if self.chances[index] == 0.0 {
            self.routes.0[index] = last_move;
            self.queue[self.waiting.end] = position.board();
            self.waiting.end += 1;
        }
        add_chance(&mut self.chances[index], chance);
    }

    /// Notes a game that is lost by `last_move` in `position`, or by making no move there.
    fn lose(&mut self, position: &Position, last_move: Option<Cell>, chance: f64) {
        add_chance(&mut self.audit.loss, chance);
        let len = position.board().ply() + usize::from(last_move.is_some());
        let shortest = self.audit.shortest_loss;
        if shortest.is_some_and(|shortest| shortest.len() < len) {
            return;
        }
        let mut game = self.routes.game_to(position);
        if let Some(cell) = last_move {
            game = game.then(cell).expect("an open game has room for a move");
        }
        if shortest.is_none_or(|shortest| (game.len(), game) < (shortest.len(), shortest)) {
            self.audit.shortest_loss = Some(game);
        }
    }
}

/// Adds the `chance` of something that can happen. However rare it is, it must not round to 0,
/// which stands for what cannot.
#[inline]
fn add_chance(total: &mut f64, chance: f64) {
    *total += chance.max(f64::MIN_POSITIVE);
}

impl Routes {
    /// Of the games that lead the player to `position`, the first in numerical order.
    pub fn game_to(&self, mut position: &Position) -> Moves {
        let mut cells = [Cell::TopLeft; 9];
        let cells = &mut cells[..position.board().ply()];
        for cell in cells.iter_mut().rev() {
            *cell = self.0[position.index()];
            let before = position.board().remove(*cell).and_then(Board::position);
            position = before.expect("the search came from that position");
        }
        let game = cells.iter().try_fold(Moves::EMPTY, |game, &cell| game.then(cell));
        game.expect("a board has at most nine marks")
    }
}
