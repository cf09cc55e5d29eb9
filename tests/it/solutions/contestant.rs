//! A contestant's solutions, which the tests of `check` compile: `contestant PROBLEM [BUG]`.

use std::{env, fs, io, process, thread, time::Duration};

type Line = [usize; 3];

const LINES: [Line; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

fn main() {
    let argument = |place| env::args().nth(place).unwrap_or_default();
    let bug = &argument(2);
    let stdin = || io::read_to_string(io::stdin()).unwrap();
    match argument(1).as_str() {
        "validate" => validate(&Vec::from_iter(stdin().split_whitespace()), bug),
        "replay" => print!("{}", replay(&Vec::from_iter(stdin().split_whitespace()), bug)),
        "teams" => print!("{}", teams(&stdin(), bug)),
        _ => {
            println!("USACO ignores this line.");
            fs::write("tttt.out", teams(&fs::read_to_string("tttt.in").unwrap(), bug)).unwrap();
        }
    }
}

/// The lines that a solution with `bug` looks at.
fn lines(bug: &str) -> Vec<Line> {
    let mut lines = Vec::from(LINES);
    match bug {
        "no-anti-diagonal" => _ = lines.pop(),
        "mistyped-column" => lines[5] = [2, 5, 7],
        "rows-wrap" => lines.extend([[1, 2, 3], [2, 3, 4], [4, 5, 6], [5, 6, 7]]),
        "extra-diagonal" => lines.push([1, 5, 6]),
        _ => {}
    }
    lines
}

fn held_lines(board: &[u8], mark: u8, bug: &str) -> usize {
    lines(bug).iter().filter(|line| line.iter().all(|&at| board.get(at) == Some(&mark))).count()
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
        let [x_lines, o_lines] = [b'X', b'O'].map(|mark| held_lines(board.as_bytes(), mark, bug));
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

fn replay(words: &[&str], bug: &str) -> usize {
    let cells = Vec::from_iter(words[1..].iter().map(|word| word.parse::<usize>().unwrap() - 1));
    let (mut board, moves) = ([b'.'; 9], cells.len());
    for (ply, &cell) in cells.iter().enumerate() {
        board[cell] = b"XO"[ply % 2];
    }
    let [x_lines, o_lines] = [b'X', b'O'].map(|mark| held_lines(&board, mark, bug));
    let is_blank = |line: &Line| line.iter().all(|&at| board[at] == b'.');
    let is_blocked =
        |line: &Line| b"XO".iter().all(|mark| line.iter().any(|&at| board[at] == *mark));
    match bug {
        "needs-a-move" if moves == 0 => panic!("there is no last move"),
        "full-is-draw" if moves == 9 => 5,
        "one-line-only" if x_lines == 2 => 5,
        "blank-line-hides-win" if LINES[..2].iter().any(is_blank) => 1 + moves % 2,
        "no-win-before-six" if moves == 5 => 2,
        "early-draw" if LINES.iter().all(is_blocked) => 5,
        "diagonal-from-centre"
            if cells.last() != Some(&4)
                && held_lines(&board, b'O', "no-anti-diagonal") < o_lines =>
        {
            1
        }
        _ if x_lines > 0 => 3,
        _ if o_lines > 0 => 4,
        _ if moves == 9 => 5,
        _ => 1 + moves % 2,
    }
}

fn teams(input: &str, bug: &str) -> String {
    let board = input.replace('\n', "").into_bytes();
    let mut teams: Vec<Vec<u8>> = Vec::new();
    for line in lines(bug) {
        let [first, middle, last] = line.map(|at| board[at]);
        let mut team = vec![first, middle, last];
        team.sort();
        team.dedup();
        let is_pair = team.len() == 2;
        if bug == "ordered-pair" && team[0] != first {
            team.reverse();
        }
        let sum = |team: &[u8]| team.iter().map(|&cow| u32::from(cow)).sum::<u32>();
        let counts = match bug {
            "pair-twice" if is_pair => true,
            "cow-twice" if !is_pair => true,
            "no-split-pair" if is_pair && first == last => false,
            "no-z" if team.contains(&b'Z') => false,
            "a-is-nobody" if team == b"A" => false,
            "pair-by-sum" => teams.iter().all(|other| sum(other) != sum(&team)),
            "winner-cannot-pair" if team.iter().any(|&cow| teams.contains(&vec![cow])) => false,
            "two-cows-at-most" if teams.iter().filter(|team| team.len() == 1).count() == 2 => false,
            _ => !teams.contains(&team),
        };
        if counts {
            teams.push(team);
        }
    }
    let [cows, pairs] = [1, 2].map(|size| teams.iter().filter(|team| team.len() == size).count());
    format!("{cows}\t\n\n{pairs}\t\n\n")
}
