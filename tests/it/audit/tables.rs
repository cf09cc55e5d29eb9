//! Seeded random tables in each form and under each option, against the naive audit.

use std::{collections::BTreeMap, fs};

use fastrand::Rng;

use super::naive::{self, Answer, Answers, grade, legal, open_boards};
use crate::{oracle, process::shell_in};

/// The number of each cell that has one.
type Numbers = BTreeMap<char, f64>;

/// The rows of each board. A row of moves has the number 1 for each of its cells.
type Table = BTreeMap<String, Vec<Numbers>>;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Moves,
    Scores,
    Weights,
    MoveAndScore,
    MoveAndWeight,
}

#[derive(Clone, Copy, Debug, Default)]
struct Rule {
    unscored: Option<f64>,
    takes_first: bool,
    is_symmetric: bool,
}

impl Form {
    fn has_scores(self) -> bool {
        matches!(self, Self::Scores | Self::MoveAndScore)
    }
}

/// A table that is mostly right, and otherwise has ties, gaps, missing numbers and bad moves.
fn random_table(form: Form, rule: Rule, rng: &mut Rng) -> Table {
    let rarity = rng.choice([12, 60, 600]).unwrap();
    let mut table = Table::new();
    for board in open_boards() {
        let is_left_to_its_twin = rule.is_symmetric && oracle::canonical(board) != board;
        if is_left_to_its_twin && rng.u8(..8) > 0 || rng.u16(..rarity) == 0 {
            continue;
        }
        let rows = if form == Form::MoveAndScore { 1 } else { rng.usize(1..=2) };
        let rows = (0..rows).map(|_| random_row(form, board, rarity, rng));
        table.insert(board.into(), rows.collect());
    }
    table
}

fn random_row(form: Form, board: &str, rarity: u16, rng: &mut Rng) -> Numbers {
    let flaw = rng.u16(..rarity);
    let mut numbers = Numbers::new();
    for cell in '1'..='9' {
        let is_good = if flaw == 0 { rng.bool() } else { grade(board, cell) <= 1 };
        let number = match form {
            _ if flaw == 1 || flaw == 2 && rng.bool() => continue,
            Form::Moves if is_good => 1.0,
            Form::Moves => continue,
            // A full cell may have the highest score of all, and must not be played.
            _ if form.has_scores() && grade(board, cell) == 3 => 7.0,
            _ if form.has_scores() && is_good => rng.choice([0.5, 0.25, -0.125]).unwrap(),
            _ if form.has_scores() => rng.choice([-0.5, f64::NEG_INFINITY]).unwrap(),
            _ if is_good => rng.choice([1.0, 3.0, 0.001, 40.0]).unwrap(),
            _ => 0.0,
        };
        numbers.insert(cell, number);
    }
    numbers
}

/// The file, and the options that name its columns.
fn written(table: &Table, form: Form) -> (String, &'static str) {
    let mut lines = Vec::new();
    for (board, rows) in table {
        for row in rows {
            let field = |cell| row.get(&cell).map(f64::to_string).unwrap_or_default();
            match form {
                Form::Moves => lines.push(format!("{board},{}", String::from_iter(row.keys()))),
                Form::Scores | Form::Weights => {
                    lines.push(format!(
                        "{board},{}",
                        Vec::from_iter(('1'..='9').map(field)).join(",")
                    ));
                }
                Form::MoveAndScore | Form::MoveAndWeight => {
                    lines.extend(('1'..='9').map(|cell| format!("{board},{cell},{}", field(cell))));
                }
            }
        }
    }
    let (header, options) = match form {
        Form::Moves => ("m", "--move m"),
        Form::Scores => ("q1,q2,q3,q4,q5,q6,q7,q8,q9", "--scores q1..q9"),
        Form::Weights => ("p1,p2,p3,p4,p5,p6,p7,p8,p9", "--weights p1..p9"),
        Form::MoveAndScore => ("m,q", "--move m --scores q"),
        Form::MoveAndWeight => ("m,n", "--move m --weights n"),
    };
    Rng::with_seed(0).shuffle(&mut lines);
    (format!("board,{header}\n{}\n", lines.join("\n")), options)
}

/// The rows that count for `board`: its own, or those of its eight images, turned back.
fn rows_for(table: &Table, board: &str, rule: Rule) -> Vec<Numbers> {
    if table.contains_key(board) || !rule.is_symmetric {
        return table.get(board).cloned().unwrap_or_default();
    }
    let mut rows = Vec::new();
    for way in 0..8 {
        let image = oracle::image(board, way);
        let sources = oracle::image("123456789", way).into_bytes();
        let source = |cell: char| char::from(sources[cell as usize - '1' as usize]);
        for row in table.get(&image).into_iter().flatten() {
            rows.push(row.iter().map(|(&cell, &number)| (source(cell), number)).collect());
        }
    }
    rows
}

/// The tied cells that a player may take, each with the weight 1.
fn tie(cells: &str, rule: Rule) -> Numbers {
    cells.chars().take(if rule.takes_first { 1 } else { 9 }).map(|cell| (cell, 1.0)).collect()
}

/// A row of scores as a row of weights, unless it lacks a score.
fn highest(row: &Numbers, board: &str, rule: Rule) -> Option<Numbers> {
    if !legal(board).chars().any(|cell| row.contains_key(&cell)) {
        return Some(Numbers::new());
    }
    let mut scores = Numbers::new();
    for cell in legal(board).chars() {
        scores.insert(cell, row.get(&cell).copied().or(rule.unscored)?);
    }
    let is_highest = |score: f64| score.is_finite() && scores.values().all(|&other| other <= score);
    Some(tie(&String::from_iter(scores.keys().filter(|cell| is_highest(scores[cell]))), rule))
}

fn answer(table: &Table, board: &str, form: Form, rule: Rule) -> Option<Answer> {
    let mut rows = rows_for(table, board, rule);
    if form.has_scores() {
        // Where all the scores of a board are missing, its rows of one cell say nothing.
        let is_silent = |row: &Numbers| !legal(board).chars().any(|cell| row.contains_key(&cell));
        rows.retain(|row| form == Form::Scores || !is_silent(row));
        rows = rows.iter().map(|row| highest(row, board, rule)).collect::<Option<_>>()?;
    }
    if form == Form::MoveAndWeight || rows.is_empty() {
        let sum = |cell| rows.iter().filter_map(|row| row.get(&cell)).sum();
        rows = vec![('1'..='9').map(|cell| (cell, sum(cell))).collect()];
    }
    let mut answer = Answer::default();
    for row in &rows {
        let mut row = row.clone();
        row.retain(|_, weight| *weight > 0.0);
        answer.given.extend(row.keys());
        if row.is_empty() {
            answer.is_unanswered = true;
            row = tie(&legal(board), rule);
        }
        let total = row.values().sum::<f64>() * rows.len() as f64;
        for (cell, weight) in row {
            *answer.chances.entry(Some(cell)).or_default() += weight / total;
        }
    }
    Some(answer)
}

fn answers(table: &Table, form: Form, rule: Rule) -> Answers {
    open_boards().map(|board| (board, answer(table, board, form, rule))).collect()
}

fn options(rule: Rule) -> String {
    let unscored = rule.unscored.map(|score| format!("--unscored={score}")).unwrap_or_default();
    let ties = if rule.takes_first { "--ties first" } else { "" };
    let symmetric = if rule.is_symmetric { "--symmetric" } else { "" };
    format!("{unscored} {ties} {symmetric}")
}

/// Checks the audit of `file`, and says how many sides got a verdict.
fn check(answers: &Answers, file: &str, options: &str) -> usize {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("player"), file).unwrap();
    naive::check(folder.path(), answers, &format!("player {options}")).len()
}

/// Checks a table under each of the `rules`, and says how many sides got a verdict.
fn check_form(form: Form, rules: &[Rule]) -> usize {
    let mut rng = Rng::with_seed(form as u64);
    let mut verdicts = 0;
    for &rule in rules {
        for is_symmetric in [false, true] {
            let rule = Rule { is_symmetric, ..rule };
            let table = random_table(form, rule, &mut rng);
            let (file, columns) = written(&table, form);
            verdicts +=
                check(&answers(&table, form, rule), &file, &format!("{columns} {}", options(rule)));
        }
    }
    verdicts
}

#[test]
fn tables_of_moves_and_of_weights_agree_with_the_naive_audit() {
    for form in [Form::Moves, Form::Weights, Form::MoveAndWeight] {
        assert_eq!(check_form(form, &[Rule::default(); 2]), 8);
    }
}

#[test]
fn tables_of_scores_agree_with_the_naive_audit_under_each_rule() {
    let rules = |unscored| {
        [false, true].map(|takes_first| Rule { unscored, takes_first, ..Rule::default() })
    };
    for form in [Form::Scores, Form::MoveAndScore] {
        assert_eq!(check_form(form, &rules(Some(0.25))), 8);
        assert_eq!(check_form(form, &rules(Some(f64::NEG_INFINITY))), 8);
        assert!(check_form(form, &rules(None)) < 8);
    }
}

#[test]
fn the_perfect_player_and_the_silent_one_agree_with_the_naive_audit() {
    let best = |board: &str| vec![tie(&oracle::TREE[board].best, Rule::default())];
    for table in [open_boards().map(|board| (board.into(), best(board))).collect(), Table::new()] {
        let (file, options) = written(&table, Form::Moves);
        assert_eq!(check(&answers(&table, Form::Moves, Rule::default()), &file, options), 2);
    }
}

#[test]
fn threads_change_no_digit() {
    let rule = Rule { unscored: Some(0.0), ..Rule::default() };
    for form in [Form::Moves, Form::Scores, Form::Weights, Form::MoveAndScore, Form::MoveAndWeight]
    {
        let folder = tempfile::tempdir().unwrap();
        let (file, columns) = written(&random_table(form, rule, &mut Rng::with_seed(7)), form);
        let (header, rows) = file.split_once('\n').unwrap();
        let many_blocks = rows.repeat(6_000_000 / rows.len());
        fs::write(folder.path().join("player"), format!("{header}\n{many_blocks}")).unwrap();
        let unscored = if form.has_scores() { "--unscored 0" } else { "" };
        let [alone, together] = [1, 3].map(|threads| {
            let command =
                format!("tictable audit player {columns} {unscored} --format jsonl -j {threads}");
            shell_in(folder.path(), &command)
        });
        assert!(alone.0.contains("\"verdict\""), "{alone:?}");
        assert_eq!(alone, together);
    }
}

#[test]
fn a_move_that_more_rows_give_than_a_small_counter_holds_keeps_its_weight() {
    let mut table = Table::new();
    table.insert("X........".into(), vec![Numbers::from([('5', 1.0)]); 200_000]);
    table.get_mut("X........").unwrap().push(Numbers::from([('1', 1.0)]));
    let (file, options) = written(&table, Form::Moves);
    assert_eq!(check(&answers(&table, Form::Moves, Rule::default()), &file, options), 2);
}

#[test]
fn every_way_to_save_scores_gives_the_same_player() {
    let rule = Rule { unscored: Some(0.25), ..Rule::default() };
    let mut table = random_table(Form::Scores, rule, &mut Rng::with_seed(1));
    table.values_mut().for_each(|rows| rows.truncate(1));
    let expected = answers(&table, Form::Scores, rule);
    let rows = || table.iter().map(|(board, rows)| (board, &rows[0]));
    let listed = |row: &Numbers, missing: &str, delimiter: &str| {
        let field = |cell| row.get(&cell).map_or(missing.into(), f64::to_string);
        Vec::from_iter(('1'..='9').map(field)).join(delimiter).replace("inf", "Infinity")
    };

    let lines =
        rows().map(|(board, row)| format!("{board};{}\n", listed(row, "", ";").replace('.', ",")));
    let spreadsheet = format!("board;a;b;c;d;e;f;g;h;i\n{}", String::from_iter(lines));
    assert_eq!(check(&expected, &spreadsheet, "--scores a..i --unscored 0.25"), 2);

    let lines = rows().map(|(board, row)| format!("{board},[{}]\n", listed(row, "nan", " ")));
    let numpy = format!("board,q\n{}", String::from_iter(lines));
    assert_eq!(check(&expected, &numpy, "--scores q --unscored 0.25"), 2);

    let lines = rows().map(|(board, row)| {
        format!("{{\"board\": \"{board}\", \"q\": [{}]}}\n", listed(row, "null", ", "))
    });
    assert_eq!(check(&expected, &String::from_iter(lines), "--scores q --unscored 0.25"), 2);

    let members = rows().map(|(board, row)| {
        let scores =
            row.iter().map(|(&cell, score)| format!("\"{}\": \"{score}\"", cell as u8 - b'1'));
        // The mover's marks are 1, whichever side that is.
        let [own, other] =
            if oracle::status(board) == "x-to-move" { ['X', 'O'] } else { ['O', 'X'] };
        let key = board.replace(own, "1,").replace(other, "-1,").replace('.', "0,");
        format!("\"({key})\": {{{}}}", Vec::from_iter(scores).join(", "))
    });
    let keyed = format!("{{{}}}", Vec::from_iter(members).join(", "));
    let options = "--scores value --unscored 0.25 --zero-based --cells=1,-1,0 --turn x";
    assert_eq!(check(&expected, &keyed, options), 2);
}

#[test]
fn all_answers_are_counted_by_ply_whether_or_not_they_are_faced() {
    let table = random_table(Form::Moves, Rule::default(), &mut Rng::with_seed(3));
    let mut counts = [[0; 9]; 5];
    for (board, answer) in answers(&table, Form::Moves, Rule::default()) {
        let worst = answer.unwrap().given.chars().map(|cell| grade(board, cell)).max();
        counts[worst.unwrap_or(4)][9 - board.matches('.').count()] += 1;
    }
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("player"), written(&table, Form::Moves).0).unwrap();
    let (text, _) =
        shell_in(folder.path(), "tictable audit player --move m | tail -n 5 | tr -s ' '");
    let names = ["best", "safe", "mistake", "illegal", "no move"];
    for ((line, name), counts) in text.lines().zip(names).zip(counts) {
        assert_eq!(line, format!(" {name} {}", counts.map(|count| count.to_string()).join(" ")));
    }
    assert_eq!(text.lines().count(), 5);
}
