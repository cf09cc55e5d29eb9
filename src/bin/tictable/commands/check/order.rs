//! The order of the runs, which starts with a sample that holds every kind of case.
//!
//! A full check can take many minutes, so most bugs should show in its first seconds. The cases
//! come in smallest first, and their indices go out in the order in which to run them.

use std::collections::HashSet;

use tictable::{Cell, Cells, Moves, Status, Winners};

use super::case::{self, Case};
use crate::{cows::Cows, words};

/// How many cases the sample has, which is all that `--quick` runs.
pub const SAMPLE_LEN: usize = 300;

/// Something about a case that a solution may get wrong. A case lists its broadest one first.
#[derive(PartialEq, Eq, Hash)]
enum CaseFeature {
    /// A status after so many moves, with no line, one line or two.
    Status { moves: usize, status: Status, cells_in_lines: usize },
    /// The cells with which a side has won.
    Lines { status: Status, lines: Cells },
    /// The move that ended a game.
    LastMove { moves: usize, lines: Cells, cell: Cell },
    /// How many cows and pairs win.
    Answer { alone: u8, pairs: u8 },
    /// The only winning line of a board, and how a team shares it.
    OnlyLine { line: Cells, cells_of_one_cow: Cells },
    /// A letter among the winners.
    Letter { team_size: usize, letter: char },
    /// Two lines in the hands of one team.
    TwoLines { team_size: usize, lines: Cells },
}

/// The index of each of `cases`, in the order of the runs: first the sample, then the rest.
pub fn sample_first(cases: &[Case]) -> Vec<usize> {
    let mut order = smallest_with_each_feature(cases);
    // The sample is filled up with cases at even steps through the list.
    let spare = SAMPLE_LEN.saturating_sub(order.len());
    order.extend((1..=spare).map(|step| step * cases.len() / (spare + 1)));
    order.extend(0..cases.len());
    let mut seen = HashSet::new();
    order.retain(|&index| seen.insert(index));
    order
}

/// The indices of the cases that are the first to have some feature, broad features first.
fn smallest_with_each_feature(cases: &[Case]) -> Vec<usize> {
    let mut seen = HashSet::new();
    let mut ranked = Vec::new();
    for (index, &case) in cases.iter().enumerate() {
        let features = match case {
            Case::Board(_) => Vec::new(),
            Case::Game(game) => game_features(game),
            Case::Cows(cows) => cow_features(cows),
        };
        if let Some(rank) = features.iter().position(|feature| !seen.contains(feature)) {
            ranked.push((rank, index));
            seen.extend(features);
        }
    }
    ranked.sort();
    ranked.into_iter().map(|(_, index)| index).collect()
}

fn game_features(game: Moves) -> Vec<CaseFeature> {
    let moves = game.len();
    let position = case::position(game);
    let status = position.status();
    let lines = words::cells_in_lines(position.board());
    let mut features = vec![
        CaseFeature::Status { moves, status, cells_in_lines: lines.len() },
        CaseFeature::Lines { status, lines },
    ];
    if status.is_final() {
        features.push(CaseFeature::LastMove { moves, lines, cell: game[moves - 1] });
    }
    features
}

fn cow_features(cows: Cows) -> Vec<CaseFeature> {
    let Winners { cows: alone, pairs } = cows.winners();
    let teams = cows.winning_lines();
    let mut features = vec![CaseFeature::Answer { alone, pairs }];
    for (team, lines) in &teams {
        let team_size = team.len();
        features.extend(team.iter().map(|&letter| CaseFeature::Letter { team_size, letter }));
        match lines[..] {
            [line] if teams.len() == 1 => {
                let held_by = |&cow| line.iter().filter(|&cell| cows.at(cell) == cow).collect();
                for cells_of_one_cow in team.iter().map(held_by) {
                    features.push(CaseFeature::OnlyLine { line, cells_of_one_cow });
                }
            }
            [first, second] => {
                features.push(CaseFeature::TwoLines { team_size, lines: first | second })
            }
            _ => {}
        }
    }
    features
}
