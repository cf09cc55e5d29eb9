//! Rust functions as players.

use std::{collections::BTreeSet, num::NonZeroU32};

use tictable::{
    Cell, Cells, Player, Position, Unanswered, Verdict, Weights, audit, audit_bot, audit_weights,
};

#[test]
fn a_function_is_asked_once_for_each_position_that_it_can_face() {
    for (side, win) in [(Player::X, 737.0 / 1260.0), (Player::O, 121.0 / 420.0)] {
        let mut asked = Vec::new();
        let silent = audit(side, |position| {
            asked.push(position.board());
            Cells::EMPTY
        });
        assert!((silent.win - win).abs() < 1e-14 && (silent.draw - 8.0 / 63.0).abs() < 1e-14);
        assert_eq!(asked.len(), silent.positions);
        assert_eq!(BTreeSet::from_iter(asked).len(), silent.positions);
        assert_eq!(audit(side, Position::best).loss, 0.0);
    }
}

#[test]
fn an_illegal_move_or_no_move_loses_at_once() {
    let stubborn = audit(Player::O, |_| Cell::TopLeft.into());
    assert_eq!((stubborn.shortest_loss.unwrap().to_string(), stubborn.loss), ("11".into(), 1.0));
    let mute = audit_weights(Player::O, |_| Weights::NO_MOVE);
    assert_eq!((mute.shortest_loss.unwrap().to_string(), mute.unanswered), ("1".into(), 9));
}

#[test]
fn no_weight_is_too_small_to_lose_or_too_large_to_add() {
    let audit = audit_weights(Player::X, |position| {
        let weight = |cell| match position.legal_moves().contains(cell) {
            true if position.safe().contains(cell) => f64::MAX,
            true => 5e-324,
            false => 0.0,
        };
        Weights::new(Cell::ALL.map(weight)).unwrap()
    });
    assert_eq!(audit.positions, 2423);
    assert!(audit.shortest_loss.is_some() && audit.loss > 0.0 && audit.loss < 1e-300);
    assert!((audit.win - tictable::audit(Player::X, Position::safe).win).abs() < 1e-14);
}

#[test]
fn what_is_no_weight_is_refused_with_its_cell() {
    for number in [-1.0, f64::NAN, f64::INFINITY] {
        let weights = Cell::ALL.map(|cell| if cell == Cell::Left { number } else { 1.0 });
        assert_eq!(Weights::new(weights).unwrap_err().cell, Cell::Left);
    }
    assert_eq!(Weights::new([0.0; 9]), Ok(Weights::UNKNOWN));
}

#[test]
fn a_bot_is_asked_each_position_as_often_as_its_report_says() {
    // The second count is more than one list of questions holds.
    for samples in [None, NonZeroU32::new(3000)] {
        let mut asked = vec![0; tictable::Board::COUNT];
        let report = audit_bot::<()>(Player::O, samples, |positions| {
            positions.iter().for_each(|position| asked[usize::from(position.board().code())] += 1);
            Ok(positions.iter().map(|position| position.best().first().unwrap().into()).collect())
        });
        let report = report.unwrap();
        asked.retain(|&count| count > 0);
        assert_eq!(asked, vec![report.samples().unwrap().get(); report.audit().unwrap().positions]);
        assert!(samples.is_none() || report.samples() == samples);
        assert_eq!(report.verdict(), Verdict::NeverLoses);
    }
}

#[test]
fn an_abort_gives_no_verdict() {
    assert_eq!(audit_bot(Player::X, None, |_| Err(Unanswered::Abort(7))).err(), Some(7));
}
