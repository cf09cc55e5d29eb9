//! The order of the runs, which starts with a sample that holds every kind of case.

use std::collections::HashSet;

use tictable::{Cell, Cells, Moves, Status, Winners};

use super::case::{self, Case};
use crate::{cows::Cows, words};

pub const SAMPLE_LEN: usize = 300;

/// Something about a case that a solution may get wrong. A case lists its broadest one first.
#[derive(PartialEq, Eq, Hash)]
enum Feature {
    Status { moves: usize, status: Status, cells_in_lines: usize },
    Lines { status: Status, lines: Cells },
    LastMove { moves: usize, lines: Cells, cell: Cell },
    Answer { alone: u8, pairs: u8 },
    OnlyLine { line: Cells, cells_of_one_cow: Cells },
    Letter { team_size: usize, letter: char },
    TwoLines { team_size: usize, lines: Cells },
}

/// The indices of `cases`, which come smallest first, in the order of the runs. The sample has the
/// smallest case with each feature, broad features first, and is filled up at even steps.
pub fn sample_first(cases: &[Case]) -> Vec<usize> {
    let (mut features, mut sample) = (HashSet::new(), Vec::new());
    for (index, &case) in cases.iter().enumerate() {
        let own = match case {
            Case::Board(_) => Vec::new(),
            Case::Game(game) => game_features(game),
            Case::Cows(cows) => cow_features(cows),
        };
        if let Some(priority) = own.iter().position(|feature| !features.contains(feature)) {
            sample.push((priority, index));
            features.extend(own);
        }
    }
    sample.sort();
    let spare = SAMPLE_LEN.saturating_sub(sample.len());
    let mut order = Vec::from_iter(sample.into_iter().map(|(_, index)| index));
    order.extend((1..=spare).map(|step| step * cases.len() / (spare + 1)));
    order.extend(0..cases.len());
    let mut seen = HashSet::new();
    order.retain(|&index| seen.insert(index));
    order
}

fn game_features(game: Moves) -> Vec<Feature> {
    let (moves, position) = (game.len(), case::position(game));
    let (status, lines) = (position.status(), words::cells_in_lines(position.board()));
    let mut features = vec![
        Feature::Status { moves, status, cells_in_lines: lines.len() },
        Feature::Lines { status, lines },
    ];
    if status.is_final() {
        features.push(Feature::LastMove { moves, lines, cell: game[moves - 1] });
    }
    features
}

fn cow_features(cows: Cows) -> Vec<Feature> {
    let (Winners { cows: alone, pairs }, teams) = (cows.winners(), cows.winning_lines());
    let mut features = vec![Feature::Answer { alone, pairs }];
    for (team, lines) in &teams {
        let team_size = team.len();
        features.extend(team.iter().map(|&letter| Feature::Letter { team_size, letter }));
        match lines[..] {
            [line] if teams.len() == 1 => {
                let held_by = |&cow| line.iter().filter(|&cell| cows.at(cell) == cow).collect();
                for cells_of_one_cow in team.iter().map(held_by) {
                    features.push(Feature::OnlyLine { line, cells_of_one_cow });
                }
            }
            [first, second] => {
                features.push(Feature::TwoLines { team_size, lines: first | second })
            }
            _ => {}
        }
    }
    features
}
