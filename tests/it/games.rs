//! Replaying and grading, against the oracle.

use tictable::{Engine, IllegalMove, Moves, batch::Vectors};

use crate::{harness::tuned, oracle};

fn check(games: &[String]) {
    for game in games {
        let moves: Moves = game.parse().unwrap();
        let expected =
            oracle::play(game).0.map(|board| (oracle::code(board), oracle::status(board)));
        for engine in Engine::ALL {
            let found = engine.replay(&moves).map(|(board, status)| (board.code(), status.name()));
            assert_eq!(found.map_err(|illegal| illegal.number().into()), expected, "{game}");
        }
    }

    let lines = String::from_iter(games.iter().map(|game| format!("\"{game}\"\n")));
    let answers = String::from_iter(games.iter().map(|game| oracle::replay_answer(game)));
    let rows = String::from_iter(games.iter().map(|game| oracle::grade_row(game)));
    let engines = Engine::ALL.map(|engine| (engine, Vectors::default()));
    let levels = Vectors::available().into_iter().skip(1).chain([Vectors::OFF]);
    for (engine, vectors) in levels.map(|vectors| (Engine::Flat, vectors)).chain(engines) {
        let command = format!("replay --lines --keep-going --engine={}", engine.name());
        let run = tuned(&command, lines.as_bytes(), vectors, 2, &[]);
        assert!(run.output == answers, "{command} with {vectors}");
    }
    assert!(tuned("grade --lines", lines.as_bytes(), Vectors::default(), 2, &[]).output == rows);
}

#[test]
fn every_sequence_of_distinct_cells_matches_the_oracle() {
    let mut games = oracle::sequences(9, false);
    assert_eq!(games.len(), 986_410);
    // A run of illegal games would keep the kernel from seeing most of them.
    fastrand::Rng::with_seed(1).shuffle(&mut games);
    check(&games);
}

#[test]
fn games_that_repeat_a_cell_match_the_oracle() {
    check(&oracle::sequences(5, true));

    // Legal games with one move changed, each among enough sound ones for the kernel to be running.
    let mut rng = fastrand::Rng::with_seed(2);
    let mut games = Vec::from_iter(tictable::games().map(|game| game.to_string()));
    for game in games.iter_mut().step_by(10) {
        let at = rng.usize(..game.len());
        game.replace_range(at..=at, &rng.u8(1..=9).to_string());
    }
    check(&games);
}

#[test]
fn an_illegal_move_says_what_is_wrong() {
    let error = |game: &str| tictable::replay(&game.parse::<Moves>().unwrap()).unwrap_err();
    assert_eq!(error("55"), IllegalMove::FullCell { number: 2 });
    assert_eq!(error("1365478").to_string(), "move 7 comes after O won");
    assert_eq!(error("142531").to_string(), "move 6 comes after X won");
    // The last board alone is a legal one.
    assert_eq!(error("1425379").number(), 6);
}

#[test]
fn grading_counts_a_tenth_move_as_a_finding() {
    let game = "519283746555";
    let run = tuned(
        "grade --lines",
        format!("{game}\n").repeat(99).as_bytes(),
        Vectors::default(),
        1,
        &[],
    );
    assert_eq!((run.output, run.error), (oracle::grade_row(game).repeat(99), None));
}
