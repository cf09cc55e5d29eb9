//! The cases of the judges' problems.
//!
//! A [`Problem`] comes in, and its list of [`Case`]s goes out. Each case knows the text that the
//! judge would send, the right answer, and the heading under which a failure is counted.

use std::iter;

use tictable::{Board, Moves, Position, Winners};

use super::args::Problem;
use crate::cows::Cows;

impl Problem {
    /// The cases, smallest first. `every_game` is the option `--all` of `replay`.
    pub fn cases(self, every_game: bool) -> Vec<Case> {
        match self {
            Self::Validate => {
                let mut boards = Vec::from_iter(Board::all());
                boards.sort_by_key(|board| board.ply());
                boards.into_iter().map(Case::Board).collect()
            }
            Self::Replay => games(every_game).into_iter().map(Case::Game).collect(),
            Self::Teams => Cows::all().into_iter().map(Case::Cows).collect(),
        }
    }

    /// What the judge sends to a run that is given `cases`.
    pub fn input(self, cases: &[Case]) -> String {
        let mut input = String::from_iter(cases.iter().map(|case| case.input()));
        if self == Self::Validate {
            input += "end\n";
        }
        input
    }
}

/// Legal games, shortest first. Unless `every_game` is wanted, each position is reached only by its
/// witness, so there is one game for each move of each position.
fn games(every_game: bool) -> Vec<Moves> {
    // The list is its own queue: each game in turn adds the games that are one move longer.
    let mut games = vec![Moves::EMPTY];
    let mut next = 0;
    while let Some(&game) = games.get(next) {
        let position = position(game);
        if every_game || position.witness() == game {
            games.extend(position.legal_moves().iter().filter_map(|cell| game.then(cell)));
        }
        next += 1;
    }
    games
}

/// The position after a legal `game`.
pub fn position(game: Moves) -> &'static Position {
    let end = game.iter().try_fold(Position::start(), |position, &cell| position.play(cell));
    end.expect("the game is legal")
}

/// One input of `validate`, `replay` or `teams`.
#[derive(Clone, Copy)]
pub enum Case {
    Board(Board),
    Game(Moves),
    Cows(Cows),
}

impl Case {
    /// The lines that the judge sends for this case.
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
                let with_several_lines = teams.iter().filter(|(_, lines)| lines.len() > 1);
                match with_several_lines.map(|(team, _)| team.len()).max() {
                    None if teams.is_empty() => "nobody wins",
                    None => "each winner holds one line",
                    Some(1) => "a cow holds several lines",
                    Some(_) => "a pair holds several lines",
                }
            }
        }
    }
}
