//! Properties of reading: any layout gives the clean answers, and no bytes cause a panic.

use fastrand::Rng;
use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};
use tictable::batch::Vectors;

use crate::{
    harness::{COMMANDS, scalar, tuned},
    samples::{LAYOUTS, Sample, sample},
};

/// These may stand above any file.
const COMMENTS: [&str; 3] = ["", "% a comment\n# and another\n", "\n\n"];

/// These may stand above a header.
const TITLES: [&str; 5] = [
    "",
    "Exported results, week 12\n\n",
    "\"Résultats de ce petit jeu\";;\n",
    "2027-01-02\n*** timeout ***\n",
    "Box\n=====\n",
];

/// What a program may write in place of a record.
const FAILURES: [&str; 14] = [
    "NaN",
    "None",
    "#NAME?",
    "\"\"",
    "???",
    "timeout",
    "resign",
    "abandoned",
    "Box scores",
    "no reply",
    "ann,forfeit",
    "Error: the model did not answer",
    "Sorry, I cannot play this game.",
    "보드 없음",
];

fn encode(text: &str, encoding: &str) -> Vec<u8> {
    let marked = format!("\u{feff}{text}");
    match encoding {
        "utf-8" => text.into(),
        "utf-8 with a mark" => marked.into(),
        "utf-16le" => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    }
}

/// `title`, if the sample has a header for it to stand above.
fn title_for<'a>(sample: &Sample, title: &'a str) -> &'a str {
    let is_proven = !sample.command.contains("--input-header");
    if is_proven && sample.head.starts_with(char::is_alphabetic) { title } else { "" }
}

fn damage(record: &str, may_add_quote: &mut bool, rng: &mut Rng) -> String {
    let damaged = spoil(record, rng);
    // Two stray quotes would be no damage: they make one good field of all that is between them.
    let has_stray_quote = damaged.matches('"').count() % 2 == 1;
    match has_stray_quote && !std::mem::take(may_add_quote) {
        true => damage(record, may_add_quote, rng),
        false => damaged,
    }
}

/// Spoils the first line of a record, and leaves it neither blank nor a comment.
fn spoil(record: &str, rng: &mut Rng) -> String {
    let (line, rest) = record.split_at(record.trim_start().find('\n').unwrap_or(record.len()));
    // Without its opening quote, a record of several lines would be several records.
    if line.matches('"').count() % 2 == 1 {
        return format!("?{line}?{rest}");
    }
    let mut line = Vec::from_iter(line.chars());
    let at = rng.usize(..line.len());
    let stray = rng.choice(['?', '*', 'z', '0', '7', 'х', '"', ',', ' ', 'X']).unwrap();
    match rng.u8(..8) {
        0 | 6 | 7 => return format!("{}{rest}", rng.choice(FAILURES).unwrap()),
        1 => line.insert(at, stray),
        2 => line.truncate(line.len() - at / 2),
        3 => _ = line.remove(at),
        4 => line[at] = stray,
        _ => line[at..].iter_mut().take(4).for_each(|spoiled| *spoiled = '?'),
    }
    let is_blank = line.iter().all(|c| " ,;\"\n".contains(*c));
    // Another count is a good one, and says that the games start elsewhere.
    let is_count = line.iter().filter(|c| !" ,\"".contains(**c)).count() == 1;
    format!("{}{rest}", if is_blank || is_count { "?".into() } else { String::from_iter(line) })
}

/// The first record is made the header, and then comes again among the others.
#[test]
fn a_record_that_equals_the_header_is_answered_on_every_path() {
    let mut tried_layouts = 0;
    for layout in 0..LAYOUTS {
        let mut rng = Rng::with_seed(layout as u64);
        let sample = sample(layout, 600, &mut rng);
        // Any other layout has a header of its own, or can have none. A game with delimiters would
        // be a header of several names, none of which says where the moves are.
        let is_line = |record: &String| record.lines().count() == 1 && !record.starts_with('{');
        let is_split = |record: &String| record.trim().contains([',', ' ']);
        let is_split_game =
            sample.command.contains("--lines") && sample.records.iter().any(is_split);
        if !sample.head.is_empty() || !sample.records.iter().all(is_line) || is_split_game {
            continue;
        }
        tried_layouts += 1;
        let command = format!("{} --input-header=yes", sample.command);
        for header in 0..10 {
            let mut text = sample.records[header].clone();
            let mut answers = String::new();
            for place in 0..sample.records.len() {
                let record = if place > 0 && rng.u8(..4) == 0 { header } else { place };
                text += &sample.records[record];
                answers += &sample.answers[record];
            }
            let expected = scalar(&command, text.as_bytes());
            assert_eq!((&expected.error, &expected.output), (&None, &answers), "{command}\n{text}");
            for vectors in Vectors::available() {
                let cuts = [rng.usize(1..3000), rng.usize(1..3000)];
                let run = tuned(&command, text.as_bytes(), vectors, rng.usize(1..4), &cuts);
                assert_eq!(run, expected, "{command}\n{text}");
            }
        }
    }
    assert!(tried_layouts > 20);
}

/// Files are joined, so their headers stand among the records.
#[test]
fn a_repeated_header_that_is_no_record_is_dropped_on_every_path() {
    for layout in 0..LAYOUTS {
        let mut rng = Rng::with_seed(layout as u64);
        let mut sample = sample(layout, 600, &mut rng);
        // The names `1,2,…,9` are a game too.
        if !sample.head.starts_with(char::is_alphabetic) || sample.head.contains("1,2,3") {
            continue;
        }
        for record in sample.records.iter_mut().filter(|_| rng.u8(..40) == 0) {
            record.push_str(sample.head);
        }
        let text = sample.text();
        for command in [sample.command.into(), format!("{} --input-header=yes", sample.command)] {
            for vectors in Vectors::available() {
                let run = tuned(&command, text.as_bytes(), vectors, 2, &[rng.usize(1..3000)]);
                assert_eq!((run.error, run.output), (None, sample.answers.concat()), "{command}");
            }
        }
    }
}

/// Every layout on each of 500 seeds. A run either stops with a message or has an answer for each
/// record, and then no record has the answer of another.
#[test]
fn no_damage_loses_a_record_or_shifts_an_answer() {
    for (seed, layout) in (0..500).flat_map(|seed| (0..LAYOUTS).map(move |layout| (seed, layout))) {
        let mut rng = Rng::with_seed(seed * 1000 + layout as u64);
        let mut sample = sample(layout, rng.usize(2..30), &mut rng);
        let (records, leading) = (sample.records.len(), rng.usize(..3));
        let is_damaged = Vec::from_iter((0..records).map(|at| at < leading || rng.u8(..10) == 0));
        let mut may_add_quote = true;
        for (record, _) in sample.records.iter_mut().zip(&is_damaged).filter(|(_, is)| **is) {
            *record = damage(record, &mut may_add_quote, &mut rng);
        }
        let command =
            format!("{}{}", sample.command, if rng.bool() { " --keep-going" } else { "" });
        let (comment, title) = (rng.choice(COMMENTS).unwrap(), rng.choice(TITLES).unwrap());
        let text = format!("{comment}{}{}", title_for(&sample, title), sample.text());
        let cuts = [rng.usize(1..200), rng.usize(1..200)];
        let run = tuned(&command, text.as_bytes(), Vectors::default(), 2, &cuts);
        let context = || format!("{command}\n{text}\n{run:?}");
        assert_eq!(run, scalar(&command, text.as_bytes()), "{}", context());

        let lines = Vec::from_iter(run.output.split_inclusive('\n'));
        let answers =
            Vec::from_iter(lines.chunks(sample.answers[0].lines().count()).map(<[_]>::concat));
        let errors = answers.iter().filter(|answer| answer.contains("error")).count();
        assert_eq!(errors as u64, run.bad_records, "{}", context());
        if run.error.is_some() {
            continue;
        }
        assert!(answers.len() == records, "{}", context());
        for (at, answer) in
            answers.iter().enumerate().filter(|(at, _)| is_damaged.get(*at) != Some(&true))
        {
            assert!(
                sample.answers.get(at) == Some(answer) || answer.contains("error"),
                "{}",
                context()
            );
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::with_cases(4000)
    })]

    #[test]
    fn any_layout_gives_the_clean_answers(
        (layout, records, seed) in (0..LAYOUTS, 1..120usize, any::<u64>()),
        (comment, title) in (select(&COMMENTS[..]), select(&TITLES[..])),
        (lower_case, last_line_end) in any::<(bool, bool)>(),
        line_end in select(&["\n", "\r\n", "\r"][..]),
        encoding in select(&["utf-8", "utf-8 with a mark", "utf-16le", "utf-16be"][..]),
        cuts in vec(1..600usize, 0..4),
        threads in 1..4usize,
    ) {
        let sample = sample(layout, records, &mut Rng::with_seed(seed));
        let mut text = sample.text();
        if lower_case && !text.contains('{') {
            text = text.to_lowercase().replace("..", "b_");
        }
        let title = title_for(&sample, title);
        text.insert_str(0, &format!("{comment}{title}"));
        if !last_line_end {
            text.pop();
        }
        text = text.replace('\n', line_end);
        let run = tuned(sample.command, &encode(&text, encoding), Vectors::default(), threads, &cuts);
        prop_assert_eq!((run.error, run.output), (None, sample.answers.concat()), "{}", text);
        prop_assert_eq!(run.titles, title.lines().filter(|line| !line.is_empty()).count());
    }

    /// Few of these inputs reach a kernel. `kernels.rs` damages good files for that.
    #[test]
    fn arbitrary_bytes_cause_no_panic(
        command in select(&COMMANDS[..]),
        bytes in prop_oneof![
            vec(any::<u8>(), 0..200),
            vec(select(&b"XXOO..-b0123459\n\n\n\n\r,,; \t|/\"[]{}:end"[..]), 0..400),
        ],
        cuts in vec(1..50usize, 0..4),
    ) {
        let command = format!("{command} --keep-going");
        prop_assert_eq!(tuned(&command, &bytes, Vectors::default(), 2, &cuts), scalar(&command, &bytes));
    }

    /// There are few distinct lines, so many of them equal the first.
    #[test]
    fn lines_of_any_layouts_read_the_same_on_every_path_with_a_header_or_none(
        (layout, other_layout, seed) in (0..LAYOUTS, 0..LAYOUTS, any::<u64>()),
        option in select(&["", " --input-header=yes", " --input-header=yes", " --input-header=no"][..]),
        cuts in vec(1..900usize, 0..4),
    ) {
        let mut rng = Rng::with_seed(seed);
        let (own, other) = (sample(layout, 3, &mut rng), sample(other_layout, 1, &mut rng));
        let mut parts = Vec::from_iter(own.records.iter().cycle().take(30).map(String::as_str));
        parts.extend([own.head, own.head, &other.records[0]]);
        let head = if rng.bool() { own.head } else { "" };
        let text = head.to_owned() + &String::from_iter((0..90).map(|_| *rng.choice(&parts).unwrap()));
        let command = format!("{}{option} --keep-going", own.command);
        let run = tuned(&command, text.as_bytes(), Vectors::default(), 2, &cuts);
        prop_assert_eq!(run, scalar(&command, text.as_bytes()), "{}\n{}", command, text);
    }
}
