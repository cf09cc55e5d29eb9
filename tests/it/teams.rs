//! Team tic-tac-toe against the oracle.

use tictable::batch::Vectors;

use crate::{harness::tuned, oracle};

/// Every way to share nine cells among cows: each cell goes to an earlier cow or to the next one.
fn partitions() -> Vec<Vec<u8>> {
    let longer = |start: Vec<u8>| {
        let cows = start.iter().max().map_or(0, |last| last + 1);
        (0..=cows).map(move |cow| [&start[..], &[cow]].concat())
    };
    (0..9).fold(vec![vec![]], |all, _| all.into_iter().flat_map(longer).collect())
}

#[test]
fn every_partition_matches_the_oracle() {
    let (mut rng, mut letters) = (fastrand::Rng::with_seed(3), Vec::from_iter('A'..='Z'));
    let (mut input, mut answers) = (String::new(), String::new());
    let partitions = partitions();
    assert_eq!(partitions.len(), 21_147);
    for cows in partitions {
        rng.shuffle(&mut letters);
        let board = String::from_iter(cows.iter().map(|&cow| letters[usize::from(cow)]));
        let (answer, winners) =
            (oracle::teams_answer(&board), tictable::teams(&cows.try_into().unwrap()));
        assert_eq!(format!("{}\n{}\n", winners.cows, winners.pairs), answer, "{board}");
        input += &format!("{}\n{}\n{}\n", &board[..3], &board[3..6], &board[6..]);
        answers += &answer;
    }
    for vectors in Vectors::available().into_iter().chain([Vectors::OFF]) {
        assert!(
            tuned("teams", input.as_bytes(), vectors, 2, &[5000]).output == answers,
            "{vectors}"
        );
    }
}
