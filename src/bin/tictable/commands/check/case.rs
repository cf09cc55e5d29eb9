//! The judges' problems, and their cases.

use std::iter;

use tictable::{Board, Moves, Position, Winners};

use super::args::Problem;
use crate::cows::Cows;

impl Problem {
    /// The cases, smallest first.
    pub fn cases(self, every_game: bool) -> Vec<Case> {
        match self {
            Self::Validate => {
                let mut boards = Vec::from_iter(Board::all());
                boards.sort_by_key(|board| board.ply());
                boards.into_iter().map(Case::Board).collect()
            }
            Self::Replay => games(every_game).map(Case::Game).collect(),
            Self::Teams => Cows::all().into_iter().map(Case::Cows).collect(),
        }
    }

    /// What the judge sends to a run that is given `cases`.
    pub fn input(self, cases: &[Case]) -> String {
        let end = (self == Self::Validate).then(|| "end\n".into());
        cases.iter().map(|case| case.input()).chain(end).collect()
    }
}

/// Legal games by length. Unless `every_game` is wanted, only witnesses are made longer.
fn games(every_game: bool) -> impl Iterator<Item = Moves> {
    let one_move_longer = move |games: &Vec<Moves>| {
        let mut longer = Vec::new();
        for &game in games {
            let position = position(game);
            if every_game || position.witness() == game {
                longer.extend(position.legal_moves().iter().filter_map(|cell| game.then(cell)));
            }
        }
        (!longer.is_empty()).then_some(longer)
    };
    iter::successors(Some(vec![Moves::EMPTY]), one_move_longer).flatten()
}

/// Where the game of a case stands.
pub fn position(game: Moves) -> &'static Position {
    let end = game.iter().try_fold(Position::start(), |position, &cell| position.play(cell));
    end.expect("the game is legal")
}

#[derive(Clone, Copy)]
pub enum Case {
    Board(Board),
    Game(Moves),
    Cows(Cows),
}

impl Case {
    pub fn input(self) -> String {
        match self {
            Self::Board(board) => format!("{board}\n"),
            Self::Game(game) => {
                let cells = game.iter().map(|cell| format!("{cell}\n"));
                iter::once(format!("{}\n", game.len())).chain(cells).collect()
            }
            Self::Cows(cows) => cows.to_string(),
        }
    }

    /// The lines of the right answer, each of one word.
    pub fn answer(self) -> Vec<String> {
        match self {
            Self::Board(board) if board.status().is_final() => vec!["valid".into()],
            Self::Board(_) => vec!["invalid".into()],
            Self::Game(game) => vec![(position(game).status() as u8).to_string()],
            Self::Cows(cows) => {
                let Winners { cows, pairs } = cows.winners();
                vec![cows.to_string(), pairs.to_string()]
            }
        }
    }

    /// The heading under which a failure is counted.
    pub fn kind(self) -> &'static str {
        match self {
            Self::Board(board) => board.reason().map_or(board.status().name(), |why| why.name()),
            Self::Game(game) => position(game).status().name(),
            Self::Cows(cows) => {
                let teams = cows.winning_lines();
                let repeats = teams.iter().filter(|(_, lines)| lines.len() > 1);
                match repeats.map(|(team, _)| team.len()).max() {
                    None if teams.is_empty() => "nobody wins",
                    None => "each winner holds one line",
                    Some(1) => "a cow holds several lines",
                    Some(_) => "a pair holds several lines",
                }
            }
        }
    }
}
