//! Random records, and the ways that people write them.

use fastrand::Rng;

use crate::oracle;

/// A file's text, the command that reads it, and the oracle's answers.
#[derive(Debug)]
pub struct Sample {
    pub command: &'static str,
    pub text: String,
    pub answers: String,
}

/// A command and a template. `c` stands for a cell, `#` for the record's number, `@` for a label.
const GRIDS: [(&str, &str); 25] = [
    ("validate", "ccccccccc\n"),
    ("validate", "  ccccccccc \n\n"),
    ("validate", "c,c,c,c,c,c,c,c,c\n"),
    ("validate", "c c c c c c c c c\n"),
    ("validate", "c; c; c; c; c; c; c; c; c; @\n"),
    ("validate", "#\tc\tc\tc\tc\tc\tc\tc\tc\tc\t@\n"),
    ("validate", "\"c\",\"c\",\"c\",\"c\",\"c\",\"c\",\"c\",\"c\",\"c\"\n"),
    ("validate", "#,ccccccccc,\"@, @\"\n"),
    (
        "validate",
        "#,ccccccccc,@,#,a remark that is long enough to fill more than sixty-four bytes,@\n",
    ),
    ("validate", "c|c|c|c|c|c|c|c|c|@|@\n"),
    ("validate", "ccc/ccc/ccc\n"),
    ("validate", "c c c|c c c|c c c\n"),
    ("validate", "#,\"ccc ccc ccc\",@\n"),
    ("validate", "ccc\nccc\nccc\n"),
    ("validate", "c,c,c\nc,c,c\nc,c,c\n,,\n"),
    ("validate", "| c | c | c |\n| c | c | c |\n| c | c | c |\n\n"),
    ("validate --cells=1,2,0", "ccccccccc\n"),
    ("validate --cells=-1,1,0", "c,c,c,c,c,c,c,c,c,@\n"),
    ("validate --cells=X,O,", "c;c;c;c;c;c;c;c;c\n"),
    ("validate --cells=❌,⭕,⬜", "ccc\nccc\nccc\n"),
    ("validate --column=2", "X,c,c,c,c,c,c,c,c,c,O\n"),
    ("teams", "ccc\nccc\nccc\n"),
    ("teams", "c c c\nc c c\nc c c\n\n"),
    ("teams", "c,c,c,\nc,c,c,\nc,c,c,\n"),
    ("teams", "ccc/ccc/ccc\n"),
];

/// A command, then what comes before, between and after the moves. `n` stands for their count.
const GAMES: [(&str, [&str; 3]); 10] = [
    ("replay", ["n\n", "\n", "\n"]),
    ("replay", ["n\n", "\n", "\n\n"]),
    ("replay", ["n\n", " ", "\n"]),
    ("replay --zero-based", ["n,,\n", ",", ",\n"]),
    ("replay --lines", ["", "", "\n"]),
    ("replay --lines", ["", " ", " \n"]),
    ("replay --lines --zero-based", ["", ",", ",,\n"]),
    ("replay --lines", ["\"[", ", ", "]\"\n"]),
    ("grade", ["n\n", "\n", "\n"]),
    ("grade --lines --zero-based", ["", "", "\n"]),
];

pub const LAYOUTS: usize = GRIDS.len() + GAMES.len();

pub fn sample(layout: usize, records: usize, rng: &mut Rng) -> Sample {
    let (command, (text, answers)) = match GRIDS.get(layout) {
        Some(&(command, template)) => {
            (command, (0..records).map(|number| grid(command, template, number, rng)).collect())
        }
        None => {
            let (command, parts) = GAMES[layout - GRIDS.len()];
            (command, (0..records).map(|_| game(command, parts, rng)).collect())
        }
    };
    Sample { command, text, answers }
}

/// A legal game of any length.
fn moves(rng: &mut Rng) -> String {
    let mut cells = Vec::from_iter('1'..='9');
    rng.shuffle(&mut cells);
    let game = String::from_iter(&cells[..rng.usize(..15).min(9)]);
    game[..oracle::play(&game).0.err().map_or(game.len(), |illegal| illegal - 1)].into()
}

fn grid(command: &str, template: &str, number: usize, rng: &mut Rng) -> (String, String) {
    let board: String = match rng.u8(2..8) {
        herd if command == "teams" => {
            (0..9).map(|_| char::from(b'Z' - 4 * rng.u8(..herd))).collect()
        }
        ..5 => oracle::play(&moves(rng)).0.unwrap().into(),
        _ => (0..9).map(|_| rng.choice(['X', 'O', '.']).unwrap()).collect(),
    };
    let symbols = command.split_once("--cells=").map(|(_, cells)| Vec::from_iter(cells.split(',')));
    let mut cells = board.chars().map(|cell| match (&symbols, "XO.".find(cell)) {
        (Some(symbols), Some(index)) => symbols[index].into(),
        _ => cell.to_string(),
    });
    let text = template.chars().map(|symbol| match symbol {
        'c' => cells.next().unwrap(),
        '#' => number.to_string(),
        '@' => rng.choice(["positive", "negative", "won", "7.5"]).unwrap().into(),
        other => other.into(),
    });
    let answer = if command == "teams" {
        oracle::teams_answer(&board)
    } else {
        oracle::verdict(&board).into()
    };
    (text.collect(), answer)
}

fn game(command: &str, [before, between, after]: [&str; 3], rng: &mut Rng) -> (String, String) {
    let game = moves(rng);
    let shift = u8::from(command.contains("--zero-based"));
    let cells = Vec::from_iter(game.bytes().map(|cell| char::from(cell - shift).to_string()));
    let before = before.replace('n', &game.len().to_string());
    let text = match (game.is_empty(), command.contains("--lines")) {
        (true, true) => "[]\n".into(),
        (true, false) => before,
        (false, _) => format!("{before}{}{after}", cells.join(between)),
    };
    let is_grade = command.starts_with("grade");
    (text, if is_grade { oracle::grade_row(&game) } else { oracle::replay_answer(&game).into() })
}
