//! A contestant's solutions, which the tests of `check` compile: `contestant PROBLEM [BUG]`.

use std::{env, io, process, thread, time::Duration};

const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

fn main() {
    let argument = |place| env::args().nth(place).unwrap_or_default();
    let input = io::read_to_string(io::stdin()).unwrap();
    let words = Vec::from_iter(input.split_whitespace());
    match argument(1).as_str() {
        "validate" => validate(&words, &argument(2)),
        "replay" => replay(&words, &argument(2)),
        _ => teams(words.concat().as_bytes(), &argument(2)),
    }
}

fn lines(board: &[u8], mark: u8) -> usize {
    LINES.iter().filter(|line| line.iter().all(|&at| board.get(at) == Some(&mark))).count()
}

fn validate(boards: &[&str], bug: &str) {
    let mut o_won = false;
    for board in boards.iter().take_while(|&&word| word != "end" || bug == "ignores-end") {
        if *board == "X........" {
            eprintln!("one of {} words", boards.len());
            match bug {
                "crash" => process::exit(3),
                "hang" => thread::sleep(Duration::MAX),
                _ => {}
            }
        }
        let [x, o] = ['X', 'O'].map(|mark| board.matches(mark).count());
        let [x_lines, o_lines] = [b'X', b'O'].map(|mark| lines(board.as_bytes(), mark));
        o_won = o_lines > 0 || (o_won && bug == "left-over");
        let is_valid = match (x_lines > 0, o_won) {
            (true, true) => false,
            (true, false) => x == o + 1 && (x_lines == 1 || bug != "two-lines"),
            (false, true) => x == o,
            (false, false) => (x, o) == (5, 4),
        };
        print!("{} \r\n", if is_valid { "valid" } else { "invalid" });
    }
}

fn replay(words: &[&str], bug: &str) {
    let (mut board, moves) = ([b'.'; 9], words[0].parse().unwrap());
    for ply in 0..moves {
        board[words[1 + ply].parse::<usize>().unwrap() - 1] = b"XO"[ply % 2];
    }
    let answer = match moves {
        9 if bug == "full-is-draw" => 5,
        _ if lines(&board, b'X') > 0 => 3,
        _ if lines(&board, b'O') > 0 => 4,
        9 => 5,
        _ => 1 + moves % 2,
    };
    print!("{answer}");
}

fn teams(board: &[u8], bug: &str) {
    let mut holders = Vec::new();
    for line in LINES {
        let mut cows = Vec::from(line.map(|at| board[at]));
        cows.sort();
        cows.dedup();
        if !holders.contains(&cows) || (cows.len() == 2 && bug == "pair-twice") {
            holders.push(cows);
        }
    }
    for size in [1, 2] {
        print!("{}\t\n\n", holders.iter().filter(|cows| cows.len() == size).count());
    }
}
