//! Single moves, and games that O opens, against the oracle.

use std::fmt::Write;

use tictable::{Moves, Player, Position, WithFirst, batch::Vectors};

use crate::{harness::tuned, oracle, process::assert_prints};

fn answers(command: &str, input: &str) -> String {
    let run = tuned(command, input.as_bytes(), Vectors::default(), 2, &[]);
    assert_eq!(run.error, None);
    run.output
}

/// Exchanges the players in a board, or in the names of statuses, reasons and outcomes.
fn swapped(text: &str) -> String {
    let word = |word: &str| match word.trim_end_matches(['-', ',', '\n']) {
        "x" => word.replacen('x', "o", 1),
        "o" => word.replacen('o', "x", 1),
        _ => word.replace('X', "x").replace('O', "X").replace('x', "O"),
    };
    text.split_inclusive(['-', ',', '\n']).map(word).collect()
}

#[test]
fn every_cell_of_every_board_is_judged_as_the_oracle_does() {
    let (mut input, mut rows, mut legal) = (String::from("board,pick\n"), String::new(), 0);
    for (board, cell) in oracle::boards().iter().flat_map(|b| ('1'..='9').map(move |c| (b, c))) {
        let node = oracle::TREE.get(board);
        let next = node.and_then(|node| node.next.get(&cell)).map(|next| &oracle::TREE[next]);
        let grade = match node {
            None => "",
            Some(_) if next.is_none() => "illegal",
            Some(node) if node.best.contains(cell) => "best",
            Some(node) if node.safe.contains(cell) => "safe",
            Some(_) => "mistake",
        };
        let result =
            next.map_or(",".into(), |next| format!("{},{}", next.outcome, next.distance + 1));
        writeln!(input, "{board},{cell}").unwrap();
        writeln!(rows, "{board},{cell},{grade},{result}").unwrap();
        legal += usize::from(next.is_some());
    }
    assert_eq!(legal, 16_167);
    let command = "probe --move=pick --columns=board,move,move_grade,move_outcome,move_distance";
    assert!(answers(command, &input) == rows);
    assert!(answers(&format!("{command} --first=o"), &swapped(&input)) == swapped(&rows));
}

#[test]
fn the_table_of_moves_is_every_legal_one_in_order() {
    assert_prints(
        "tictable table --each-move > moves; tictable probe moves --move move 2>/dev/null | cmp - moves
         tictable table --each-move --no-header --columns code,move > keys
         sort -ucn -t, -k1,1 -k2,2 keys; grep -c . keys; grep -c illegal moves",
        "16167\n0\n",
    );
}

#[test]
fn every_board_with_o_first_is_spoken_of_as_written() {
    let (mut input, mut rows, mut verdicts) = (String::new(), String::new(), String::new());
    for board in oracle::boards() {
        let (code, canonical) = (oracle::code(&board), oracle::canonical(&board));
        let twin = swapped(&board);
        let node = oracle::TREE.get(&twin);
        let solution =
            node.map_or(",,".into(), |n| format!("{},{},{}", n.outcome, n.best, n.witness));
        let about =
            swapped(&format!("{},{},{solution}", oracle::status(&twin), oracle::reason(&twin)));
        writeln!(input, "{board}").unwrap();
        writeln!(rows, "{board},{code},{canonical},{about}").unwrap();
        verdicts += oracle::verdict(&twin);
    }
    let columns = "board,code,canonical,status,reason,outcome,best,witness";
    assert!(answers(&format!("probe --first=o --columns={columns}"), &input) == rows);
    assert!(answers("validate --first=o", &input) == verdicts);
}

#[test]
fn every_game_with_o_first_and_each_illegal_move_after_it() {
    let [mut input, mut rows, mut legal, mut statuses] = [const { String::new() }; 4];
    for game in oracle::games() {
        // The move that is added is always illegal.
        for game in [game.clone(), game.chars().chain(game.chars().next()).collect()] {
            let (end, mistakes) = oracle::play(&game);
            let made = end.err().map_or(game.len(), |illegal| illegal - 1);
            let by_o = mistakes.iter().filter(|&number| number % 2 == 1).count();
            let (by_x, status) =
                (mistakes.len() - by_o, swapped(end.map_or("illegal", oracle::status)));
            let illegal_by = if end.is_ok() { "" } else { ["o", "x"][made % 2] };
            writeln!(input, "\"{game}\"").unwrap();
            writeln!(rows, "{status},{by_x},{by_o},{},{},{illegal_by}", made / 2, made.div_ceil(2))
                .unwrap();
        }
        writeln!(legal, "\"{game}\"").unwrap();
        let answer = oracle::replay_answer(&game).trim().parse::<usize>().unwrap();
        statuses += ["2\n", "1\n", "4\n", "3\n", "5\n"][answer - 1];
    }
    let columns = "status,x_mistakes,o_mistakes,x_moves,o_moves,illegal_by";
    assert!(answers(&format!("grade --lines --first=o --columns={columns}"), &input) == rows);
    assert_eq!(legal.lines().count(), 549_946);
    assert!(answers("replay --lines --first=o", &legal) == statuses);
}

#[test]
fn every_position_has_the_winner_and_the_moves_of_the_oracle_with_either_player_first() {
    for position in Position::all() {
        let board = position.board().to_string();
        let node = &oracle::TREE[&board];
        let winner =
            node.status.strip_suffix("-won").map(|winner| winner.parse::<Player>().unwrap());
        assert_eq!(position.winner(), winner);
        assert_eq!(position.legal_moves().to_string(), String::from_iter(node.next.keys()));

        let twin = position.with_first(Player::O);
        let said = format!("{},{},{},{}", twin.board(), twin.status(), twin.outcome(), twin.best());
        assert_eq!(
            said,
            swapped(&format!("{board},{},{},{}", node.status, node.outcome, node.best))
        );
        for (cell, next) in &node.next {
            let played = twin.play(cell.to_string().parse().unwrap()).unwrap();
            assert_eq!(
                (played.board().to_string(), &played.entry().board().to_string()),
                (swapped(next), next)
            );
        }

        let grade = tictable::grade(&node.witness.parse::<Moves>().unwrap()).with_first(Player::O);
        let mistakes = oracle::play(&node.witness).1;
        let by_o = mistakes.iter().filter(|&number| number % 2 == 1).count();
        assert_eq!(
            (grade.o_mistakes.into(), grade.x_mistakes.into()),
            (by_o, mistakes.len() - by_o)
        );
        assert_eq!(grade.status, Ok(twin.status()));
    }
}

#[test]
fn show_takes_the_same_options() {
    assert_prints(
        "tictable show --first o --zero-based --pairs --moves '0-0,0-1' | grep -E '^(O to|Board|Move 2)'
         tictable show --first o X........ | grep -A1 Unreachable",
        "O to move: O wins in 5\nBoard      OX.......\n\
         Move 2: X in cell 2 turns a draw into a loss. Better: 5.\n\
         Unreachable (too-many-x)\nO has 0 marks and X has 1, but O moves first, so X is never ahead.\n",
    );
}
