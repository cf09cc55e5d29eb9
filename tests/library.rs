//! The library as a dependant sees it. These tests need no feature.

#[path = "it/oracle.rs"]
#[expect(dead_code, reason = "the tool's tests use the rest")]
mod oracle;

use std::{
    collections::BTreeSet,
    fmt::{Debug, Display},
    str::FromStr,
};

use tictable::{
    Board, Cell, Cells, Engine, IllegalMove, MoveGrade, Moves, Outcome, Player, Position, Reason,
    Status,
};

/// Every board, with the oracle's text for it.
fn boards() -> impl Iterator<Item = (Board, String)> {
    Board::all().zip(oracle::boards())
}

/// `text` with the letters of the two players exchanged, where they stand as words or as marks.
fn exchanged(text: &str) -> String {
    let word = |word: &str| match word {
        "x" => "o".into(),
        "o" => "x".into(),
        _ => word.replace('X', "*").replace('O', "X").replace('*', "O"),
    };
    Vec::from_iter(text.split('-').map(word)).join("-")
}

#[test]
fn constants_can_read_the_table() {
    const CORNER: &Position = Position::start().play(Cell::TopLeft).unwrap();
    const STATUS: Status = CORNER.board().status();
    const SWAPPED: Status = CORNER.board().swapped().status();
    const EDGE: MoveGrade = CORNER.grade(Cell::Top);
    assert_eq!((STATUS, SWAPPED, EDGE), (Status::OToMove, Status::Unreachable, MoveGrade::Mistake));
}

#[test]
fn the_views_and_the_map_match_the_oracle() {
    for (board, text) in boards() {
        assert_eq!(board.to_string(), text);
        assert_eq!(Engine::ALL.map(|it| it.status(board).name()), [oracle::status(&text); 3]);
        let is_reachable = oracle::TREE.contains_key(&text);
        assert_eq!(board.position().map(Position::board), is_reachable.then_some(board));
    }
}

#[test]
fn marks_are_listed_placed_and_removed() {
    for (board, text) in boards() {
        let marks = board.marks();
        assert_eq!(String::from_iter(marks.map(|mark| mark.map_or(".", Player::name))), text);
        assert_eq!(Board::from(marks), board);
        for (at, cell) in Cell::ALL.into_iter().enumerate() {
            let is_empty = &text[at..=at] == ".";
            let with = |symbol| format!("{}{symbol}{}", &text[..at], &text[at + 1..]);
            let shown = |board: Option<Board>| board.map(|board| board.to_string());
            assert_eq!(shown(board.place(cell, Player::X)), is_empty.then(|| with('X')));
            assert_eq!(shown(board.place(cell, Player::O)), is_empty.then(|| with('O')));
            assert_eq!(shown(board.remove(cell)), (!is_empty).then(|| with('.')));
        }
    }
}

#[test]
fn swapping_exchanges_x_and_o() {
    for (board, text) in boards() {
        assert_eq!(board.swapped().to_string(), exchanged(&text));
    }
    assert_eq!(Player::ALL.map(Player::other), [Player::O, Player::X]);
    assert_eq!(
        Status::ALL.map(|it| it.swapped().name()),
        Status::ALL.map(|it| exchanged(it.name()))
    );
    assert_eq!(
        Reason::ALL.map(|it| it.swapped().name()),
        Reason::ALL.map(|it| exchanged(it.name()))
    );
    assert_eq!(Outcome::ALL.map(|it| it.swapped().name()), ["o", "x", "draw"]);
}

#[test]
fn the_symmetries_are_the_boards_of_one_class() {
    let mut classes = BTreeSet::new();
    for (board, text) in boards() {
        let (images, canonical) = (board.symmetries(), oracle::canonical(&text));
        assert_eq!(images[0], board);
        assert!(images.iter().all(|image| image.canonical().to_string() == canonical));
        classes.insert(BTreeSet::from(images));
    }
    // If any image were missing, the sets of one class would differ and overlap.
    assert_eq!(classes.iter().map(BTreeSet::len).sum::<usize>(), Board::COUNT);
}

#[test]
fn a_cell_is_found_by_index_by_row_and_column_or_by_text() {
    for (index, cell) in Cell::ALL.into_iter().enumerate() {
        assert_eq!(Cell::from_index(index), Some(cell));
        assert_eq!((cell.row(), cell.column()), (index / 3, index % 3));
        assert_eq!(Cell::at(index / 3, index % 3), Some(cell));
        assert_eq!((index + 1).to_string().parse(), Ok(cell));
    }
    assert_eq!([9, 256, usize::MAX].map(Cell::from_index), [None; 3]);
    assert_eq!([Cell::at(0, 3), Cell::at(3, 0), Cell::at(usize::MAX, 1)], [None; 3]);
    for text in ["", "0", "10", "261", "-1", " 5", "x"] {
        assert!(text.parse::<Cell>().is_err(), "{text}");
    }
}

#[test]
fn sets_of_cells_agree_with_the_standard_set() {
    let subset = |bits: u16| Cell::ALL.into_iter().filter(move |&it| bits >> it.index() & 1 == 1);
    let sets =
        (0..512).map(|bits| (Cells::from_iter(subset(bits)), BTreeSet::from_iter(subset(bits))));
    let sets = Vec::from_iter(sets);
    for (cells, model) in &sets {
        assert_eq!((cells.iter().len(), cells.first()), (model.len(), model.first().copied()));
        assert!(cells.iter().rev().eq(model.iter().rev().copied()));
        assert_eq!(!*cells, Cell::ALL.into_iter().filter(|cell| !model.contains(cell)).collect());
        for (others, other_model) in &sets {
            let (mut common, mut joined) = (*cells, *cells);
            common &= *others;
            joined.extend(*others);
            assert!(common.into_iter().eq(model.intersection(other_model).copied()));
            assert!(joined.into_iter().eq(model.union(other_model).copied()));
        }
    }
}

#[test]
fn every_move_is_graded_and_ranked_as_the_oracle_says() {
    for (text, node) in &*oracle::TREE {
        let position = text.parse::<Board>().unwrap().position().unwrap();
        let mut legal = Vec::new();
        for (digit, cell) in ('1'..='9').zip(Cell::ALL) {
            let next = oracle::play(&format!("{}{digit}", node.witness)).0;
            let expected = match next {
                Err(_) => "illegal",
                Ok(_) if node.best.contains(digit) => "best",
                Ok(_) if node.safe.contains(digit) => "safe",
                Ok(_) => "mistake",
            };
            assert_eq!(position.grade(cell).name(), expected, "{text} {cell}");
            legal.extend(next.ok().map(|next| (cell, next)));
        }

        let mover = &node.status[..1];
        legal.sort_by_key(|(_, next)| match &oracle::TREE[*next] {
            next if next.outcome == mover => (0, next.distance),
            next if next.outcome == "draw" => (1, 0),
            next => (2, 9 - next.distance),
        });
        let replies = position.replies().into_iter();
        let replies = replies.map(|(cell, next)| (cell, next.board().to_string()));
        assert!(replies.eq(legal.into_iter().map(|(cell, next)| (cell, next.into()))), "{text}");
    }
}

#[test]
fn lists_of_moves_order_as_their_text_does() {
    let mut lists = Vec::from_iter(Position::all().map(Position::witness));
    lists.sort();
    assert_eq!(lists[0], Moves::default());
    assert!(lists.is_sorted_by_key(Moves::to_string));
}

#[test]
fn names_are_read_back_in_any_case() {
    fn check<T: FromStr<Err: Debug + Display> + Display + Debug + PartialEq>(all: &[T]) {
        let names = Vec::from_iter(all.iter().map(T::to_string));
        for (value, name) in all.iter().zip(&names) {
            assert_eq!(&name.to_lowercase().parse::<T>().unwrap(), value);
            assert_eq!(&name.to_uppercase().parse::<T>().unwrap(), value);
        }
        let error = "x-".parse::<T>().unwrap_err();
        assert_eq!(error.to_string(), format!("expected one of {}", names.join(", ")));
    }
    check(&Engine::ALL);
    check(&MoveGrade::ALL);
    check(&Outcome::ALL);
    check(&Player::ALL);
    check(&Reason::ALL);
    check(&Status::ALL);
}

#[test]
fn everything_that_prints_takes_a_width_and_an_alignment() {
    let values: [&dyn Display; 16] = [
        &Board::EMPTY,
        &Cell::Center,
        &Cells::ALL,
        &Cells::EMPTY,
        &"519".parse::<Moves>().unwrap(),
        &Engine::Phf,
        &MoveGrade::Safe,
        &Outcome::Draw,
        &Player::O,
        &Reason::BothWon,
        &Status::XWon,
        &IllegalMove::AfterEnd { number: 6, outcome: Outcome::Win(Player::X) },
        &"é".parse::<Board>().unwrap_err(),
        &"x".parse::<Cell>().unwrap_err(),
        &"x".parse::<Moves>().unwrap_err(),
        &"x".parse::<Status>().unwrap_err(),
    ];
    let padded = |it: &dyn Display| format!("{it:<90}|{it:*^90}|{it:^91}|{it:·>90}|{it:1}");
    for value in values {
        assert_eq!(padded(value), padded(&value.to_string()));
    }
}

#[test]
fn single_calls_do_not_allocate() {
    let calls = || {
        assert_eq!("XO.OX...X".parse::<Board>().unwrap().status(), Status::XWon);
        let moves: Moves = "[1, 2, 5]".parse().unwrap();
        assert_eq!(tictable::replay(&moves).unwrap().1, Status::OToMove);
        assert_eq!(tictable::grade(&moves).first_mistake, Some(2));
        assert_eq!(tictable::teams(b"COWXXOABC").pairs, 2);
        assert_eq!(Position::start().replies().len(), 9);
        assert_eq!(tictable::games().count(), 255_168);
    };
    assert_eq!(allocation_counter::measure(calls).count_total, 0);
}

#[cfg(feature = "serde")]
mod with_serde {
    use serde::{Serialize, de::DeserializeOwned};
    use serde_json::{Value, from_value, json};

    use super::*;

    fn check<T: Serialize + DeserializeOwned + Debug + PartialEq>(value: T, expected: Value) {
        assert_eq!(json!(value), expected);
        assert_eq!(from_value::<T>(expected).unwrap(), value);
    }

    #[test]
    fn values_go_to_json_and_back() {
        for (board, text) in boards() {
            check(board, json!(text));
            check(board.status(), json!(oracle::status(&text)));
        }
        let moves: Moves = "1251".parse().unwrap();
        check(moves, json!([1, 2, 5, 1]));
        check(Cells::from_iter(moves.iter().copied()), json!([1, 2, 5]));
        check((Player::X, Outcome::Draw, Reason::BothWon), json!(["X", "draw", "both-won"]));
        check((Engine::Phf, MoveGrade::Safe), json!(["phf", "safe"]));
        check(tictable::teams(b"COWXXOABC"), json!({ "cows": 0, "pairs": 2 }));
        let grade = json!({
            "status": { "Err": { "full-cell": { "number": 4 } } },
            "x_mistakes": 0, "o_mistakes": 1, "first_mistake": 2,
        });
        check(tictable::grade(&moves), grade);
    }

    #[test]
    fn a_position_is_written_with_the_names_of_its_columns() {
        let board: Board = ".X..O.OXX".parse().unwrap();
        let expected = json!({
            "board": ".X..O.OXX", "status": "o-to-move", "outcome": "o", "distance": 1,
            "safe": [1, 3, 4, 6], "best": [3], "witness": [2, 5, 8, 7, 9],
        });
        assert_eq!(json!(board.position()), expected);
    }

    #[test]
    fn impossible_values_are_refused() {
        assert!(from_value::<Board>(json!("XO")).is_err());
        assert!(from_value::<Board>(json!(19_683)).is_err());
        assert!(from_value::<Status>(json!("won")).is_err());
        assert!(from_value::<Cells>(json!([0])).is_err());
        assert!(from_value::<Cell>(json!(10)).is_err());
        assert!(from_value::<Moves>(json!([1, 2, 3, 4, 5, 6, 7, 8, 9, 1])).is_err());
    }
}
