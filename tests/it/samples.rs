//! Random records, and the ways that people write them.

use fastrand::Rng;

use crate::oracle;

/// A file in parts, the command that reads it, and the oracle's answer to each record.
#[derive(Debug)]
pub struct Sample {
    pub command: &'static str,
    pub head: &'static str,
    pub records: Vec<String>,
    pub answers: Vec<String>,
}

impl Sample {
    pub fn text(&self) -> String {
        match self.head {
            "[" => format!("[{}]\n", self.records.join(",")),
            "{" => format!("{{{}}}\n", self.records.join(",")),
            head => format!("{head}{}", self.records.concat()),
        }
    }
}

/// A command, a header and a template. `$` stands for a cell (`<` and `>` for one of the middle and
/// the last row, where those come first), `#` for the record's number and `@`
/// for a label. The header `[` makes a JSON array, and `{` one object.
const GRIDS: [(&str, &str, &str); 51] = [
    ("validate", "", "$$$$$$$$$\n"),
    ("validate", "board\n", "  $$$$$$$$$ \n\n"),
    ("validate", "", "$,$,$,$,$,$,$,$,$\n"),
    ("validate", "", "$ $ $ $ $ $ $ $ $\n"),
    ("validate", "", "$; $; $; $; $; $; $; $; $; @\n"),
    ("validate", "", "#\t$\t$\t$\t$\t$\t$\t$\t$\t$\t@\n"),
    ("validate", "", "\"$\",\"$\",\"$\",\"$\",\"$\",\"$\",\"$\",\"$\",\"$\"\n"),
    ("validate", "", "#,$$$$$$$$$,\"@, @\"\n"),
    ("validate", "", "#,$$$$$$$$$,@,#,a remark that is long enough to fill sixty-four bytes,@\n"),
    ("validate", "", "$|$|$|$|$|$|$|$|$|@|@\n"),
    ("validate", "", "$$$/$$$/$$$\n"),
    ("validate", "", "$ $ $|$ $ $|$ $ $\n"),
    ("validate", "", "#,\"$$$ $$$ $$$\",@\n"),
    ("validate", "", "$$$\n$$$\n$$$\n"),
    ("validate", "", "$,$,$\n$,$,$\n$,$,$\n,,\n"),
    ("validate", "", "| $ | $ | $ |\n| $ | $ | $ |\n| $ | $ | $ |\n\n"),
    ("validate", "", " $ | $ | $\n---+---+---\n $ | $ | $\n---+---+---\n $ | $ | $\n"),
    ("validate", "number  state  result\n", "#   $$$$$$$$$  @\n"),
    ("validate", "id,note,state\n", "#,\"@\n\"\"@\"\",\n\",$$$$$$$$$\n"),
    ("validate", "c1,c2,c3,c4,c5,c6,c7,c8,c9,y\n", "b'$',b'$',$,$,$,$,$,$,$,x\n"),
    ("validate", "", "['$', '$', '$', '$', '$', '$', '$', '$', '$']\n"),
    ("validate", "", "{\"id\": #, \"board\": \"$$$$$$$$$\", \"note\": \"@\\n\"}\n"),
    (
        "validate",
        "[",
        "\n {\"board\": [\"$$$\", \"$$$\", \"$$$\"], \"p\": #.5, \"q\": {\"r\": \"}\"}}",
    ),
    (
        "validate --cells=1,2,0",
        "[",
        "\n\t{\n\t\t\"board\": [\n\t\t\t[$,\t$,\t$],\n\t\t\t[\t$, $, $\t],\n\t\t\t[$\t,$,$]\n\t\t]\n\t}",
    ),
    ("validate --cells=1,2,0", "", "$$$$$$$$$\n"),
    ("validate --cells=1,2,0", "", "{\"board\":[$,$,$,$,$,$,$,$,$]}\n"),
    ("validate --cells=-1,1,0", "", "$,$,$,$,$,$,$,$,$,@\n"),
    ("validate --cells=-1,1,0", "", "$.0 $.0 $.0 $.0 $.0 $.0 $.0 $.0 $.00e+00\n"),
    ("validate --cells=-1,1,0", "id,state\n", "#,\"[[$ $ $]\n [$ $ $]\n [$ $ $]]\"\n"),
    ("validate --cells=-1,1,0", "id,board\n", "#,\"'$,$,$,$,$,$,$,$,$\"\n"),
    ("validate", "", "#,'$$$$$$$$$,@\n"),
    ("validate --cells=X,O,", "", "$;$;$;$;$;$;$;$;$\n"),
    ("validate --cells=❌,⭕,⬜", "", "$$$\n$$$\n$$$\n"),
    ("validate --column=2", "", "X,$,$,$,$,$,$,$,$,$,O\n"),
    ("validate --column=3,1,2", "", "<<<,>>>,$$$,@\n"),
    ("probe --columns=status --keep=id --column=c,a,b", "a,b,id,c\n", "<<<,>>>,#,$$$\n"),
    ("validate --input-header=yes", "lance;tabuleiro\n", "#;$$$$$$$$$\n"),
    ("validate --column=a.1", "", "{\"a\": [#, \"$$$$$$$$$\"]}\n"),
    ("validate", "{", "\n \"$$$$$$$$$\": {\"4\": #.5}"),
    ("validate --cells=X,O,number", "id,board\n", "#,\"$,$,$,$,$,$,$,$,$\"\n"),
    ("validate --column=a.b", "", "{\"a\": {\"n\": #, \"b\": \"$$$$$$$$$\"}, \"ok\": true}\n"),
    ("probe --columns=status", "", "$$$$$$$$$\n"),
    ("probe --columns=status --keep=id", "id,board,label\n", "#,$$$$$$$$$,@\n"),
    ("probe --columns=status --keep=id", "board;id\n", "\"$$$$$$$$$\";\"#\"\n"),
    ("probe --columns=status --keep=id", "", "{\"id\":\"#\",\"board\":\"$$$$$$$$$\"}\n"),
    (
        "probe --columns=status --keep=id --cells=1,-1,0",
        "[",
        "{\"board\": [$, $, $, $, $, $, $, $, $], \"id\": #}",
    ),
    ("validate", "@relation t\n@data\n", "$,$,$,$,$,$,$,$,$,@\n%$,x,x,x,x,x,x,x,x,@\n"),
    ("teams", "", "$$$\n$$$\n$$$\n"),
    ("teams", "", "$ $ $\n$ $ $\n$ $ $\n\n"),
    ("teams", "", "$,$,$,\n$,$,$,\n$,$,$,\n"),
    ("teams", "", "$$$/$$$/$$$\n"),
];

/// A command, a header and a template, in which `^` stands for the count and `&` for the moves.
/// Then a template of one move, what stands between two, and what pads a game to nine.
const GAMES: [(&str, &str, &str, [&str; 3]); 24] = [
    ("replay", "", "^\n&\n", ["$", "\n", ""]),
    ("replay --zero-based", "", "^\n&\n", ["$", "\n", ""]),
    ("replay", "", "^\n&\n\n", ["$", "\n", ""]),
    ("replay", "", "^\n&\n", ["$", " ", ""]),
    ("replay --zero-based", "", "^,,\n&,\n", ["$", ",", ""]),
    ("replay --lines", "", "&\n", ["$", "", ""]),
    ("replay --lines", "", "& \n", ["$", " ", ""]),
    ("replay --lines --zero-based", "", "&,,\n", ["$", ",", ""]),
    ("replay --lines", "", "\"[&]\"\n", ["$", ", ", ""]),
    ("replay --lines --pairs", "", "[&]\n", ["[<, >]", ", ", ""]),
    ("replay --column=moves", "id,Moves,label\n", "#,&,@\n", ["$", "", ""]),
    ("replay", "m1,m2,m3,m4,m5,m6,m7,m8,m9\n", "&\n", ["$", ",", "?"]),
    ("replay --zero-based", "id,1,2,3,4,5,6,7,8,9\n", "#,&\n", ["$.0", ",", "NaN"]),
    ("replay --zero-based --pairs --column=2..10", "", "#\t&\n", ["<->", "\t", "---"]),
    ("replay", "", "{\"id\": #, \"who\": \"@\", \"moves\": [&]}\n", ["$", ", ", ""]),
    ("replay --column=moves", "[", "{\"moves\":\"&\",\"id\":#}", ["$", "", ""]),
    ("replay", "[", "\n\t{\n\t\t\"moves\": [&\n\t\t]\n\t}", ["\n\t\t\t$", ",", ""]),
    ("replay --pairs", "", "{\"moves\":\t[\t&\t]}\n", ["[\t<,\t>\t]", ",\t", ""]),
    ("replay", "m1,m2,m3,m4,m5,m6,m7,m8,m9\n", "&\n", ["'+$", ",", "'-"]),
    ("grade", "", "^\n&\n", ["$", "\n", ""]),
    ("grade --lines --zero-based", "", "&\n", ["$", "", ""]),
    ("grade --keep=id", "id;moves\n", "#;[&]\n", ["$", ",", ""]),
    ("grade --keep=id", "", "{\"moves\":[&],\"id\":#}\n", ["$", ",", "null"]),
    (
        "grade --keep=id --column=a.b",
        "[",
        "\n{\n \"id\": #,\n \"a\": {\"b\": [&]}\n}",
        ["\n  $", ",", ""],
    ),
];

pub const LAYOUTS: usize = GRIDS.len() + GAMES.len();

pub fn sample(layout: usize, records: usize, rng: &mut Rng) -> Sample {
    let (command, head, template, moves) = match GRIDS.get(layout) {
        Some(&(command, head, template)) => (command, head, template, None),
        None => {
            let (command, head, template, moves) = GAMES[layout - GRIDS.len()];
            (command, head, template, Some(moves))
        }
    };
    let record = |number: usize| {
        let label = rng.choice(["positive", "negative", "won", "7.5"]).unwrap();
        let template = template.replace('#', &number.to_string()).replace('@', label);
        let (text, answer) = match moves {
            None => grid(command, &template, rng),
            Some(moves) => game(command, &template, moves, rng),
        };
        (text, if command.contains("--keep=id") { format!("{number},{answer}") } else { answer })
    };
    let (records, answers) = (10..10 + records).map(record).collect();
    Sample { command, head, records, answers }
}

/// A legal game of any length.
fn moves(rng: &mut Rng) -> String {
    let mut cells = Vec::from_iter('1'..='9');
    rng.shuffle(&mut cells);
    let game = String::from_iter(&cells[..rng.usize(..15).min(9)]);
    game[..oracle::play(&game).0.err().map_or(game.len(), |illegal| illegal - 1)].into()
}

fn grid(command: &str, template: &str, rng: &mut Rng) -> (String, String) {
    let board: String = match rng.u8(2..8) {
        herd if command == "teams" => {
            (0..9).map(|_| char::from(b'Z' - 4 * rng.u8(..herd))).collect()
        }
        ..5 => oracle::play(&moves(rng)).0.unwrap().into(),
        _ => (0..9).map(|_| rng.choice(['X', 'O', '.']).unwrap()).collect(),
    };
    let symbols = command.split_once("--cells=").map(|(_, cells)| Vec::from_iter(cells.split(',')));
    let turn = if template.contains('<') { 3 } else { 0 };
    let mut cells = board.char_indices().cycle().skip(turn).map(|(at, cell)| {
        match (&symbols, "XO.".find(cell)) {
            (Some(symbols), Some(2)) if symbols[2] == "number" => at.to_string(),
            (Some(symbols), Some(index)) => symbols[index].into(),
            _ => cell.to_string(),
        }
    });
    let text =
        template.chars().map(|c| if "$<>".contains(c) { cells.next().unwrap() } else { c.into() });
    let answer = match command.split(' ').next() {
        Some("teams") => oracle::teams_answer(&board),
        Some("probe") => format!("{}\n", oracle::status(&board)),
        _ => oracle::verdict(&board).into(),
    };
    (text.collect(), answer)
}

fn game(
    command: &str,
    template: &str,
    [one, between, pad]: [&str; 3],
    rng: &mut Rng,
) -> (String, String) {
    let game = moves(rng);
    let first = u8::from(!command.contains("--zero-based"));
    let mut cells = Vec::from_iter(game.bytes().map(|digit| digit - b'1').map(|index| {
        let [cell, row, column] = [index, index / 3, index % 3].map(|n| (n + first).to_string());
        one.replace('$', &cell).replace('<', &row).replace('>', &column)
    }));
    if !pad.is_empty() {
        cells.resize(9, pad.into());
    }
    let text = match template {
        _ if game.is_empty() && command.contains("--lines") => "[]\n".into(),
        _ if game.is_empty() && template.starts_with('^') => "0\n".into(),
        _ => template.replace('^', &game.len().to_string()).replace('&', &cells.join(between)),
    };
    let is_grade = command.starts_with("grade");
    (text, if is_grade { oracle::grade_row(&game) } else { oracle::replay_answer(&game).into() })
}
