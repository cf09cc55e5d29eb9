//! Properties of reading: any layout gives the clean answers, and no bytes cause a panic.

use fastrand::Rng;
use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};
use tictable::batch::Vectors;

use crate::{
    harness::{COMMANDS, scalar, tuned},
    samples::{LAYOUTS, Sample, sample},
};

const TITLES: [&str; 5] = [
    "",
    "Exported results, week 12\n\n",
    "% a comment\n# and another\n",
    "\n\n",
    "\"Résultats de ce petit jeu\";;\n",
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

/// How many lines above the first record are not blank.
fn lines_above(title: &str, sample: &Sample) -> usize {
    title.lines().chain(sample.head.lines()).filter(|line| !["", "["].contains(line)).count()
}

/// Spoils the first line of a record, and leaves it neither blank nor a comment.
fn damage(record: &str, rng: &mut Rng) -> String {
    let (line, rest) = record.split_at(record.trim_start().find('\n').unwrap_or(record.len()));
    // Without its opening quote, a record of several lines would be several records.
    if line.matches('"').count() % 2 == 1 {
        return format!("?{line}?{rest}");
    }
    let mut line = Vec::from_iter(line.chars());
    let at = rng.usize(..line.len());
    let stray = rng.choice(['?', '*', 'z', '0', '7', 'х', '"', ',', ' ', 'X']).unwrap();
    match rng.u8(..6) {
        0 => {
            return format!(
                "{}{rest}",
                rng.choice(["NaN", "None", "#NAME?", "\"\"", "???"]).unwrap()
            );
        }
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

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::with_cases(4000)
    })]

    #[test]
    fn any_layout_gives_the_clean_answers(
        (layout, records, seed) in (0..LAYOUTS, 1..120usize, any::<u64>()),
        title in select(&TITLES[..]),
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
        text.insert_str(0, title);
        if !last_line_end {
            text.pop();
        }
        text = text.replace('\n', line_end);
        let run = tuned(sample.command, &encode(&text, encoding), Vectors::default(), threads, &cuts);
        prop_assert_eq!((run.error, run.output), (None, sample.answers.concat()), "{}", text);
        prop_assert_eq!(run.titles, lines_above(title, &sample));
    }

    #[test]
    fn no_damage_loses_a_record_or_shifts_an_answer(
        (layout, records, seed) in (0..LAYOUTS, 2..30usize, any::<u64>()),
        (title, keeps_going) in (select(&TITLES[..]), any::<bool>()),
        cuts in vec(1..200usize, 0..4),
    ) {
        let mut rng = Rng::with_seed(seed);
        let mut sample = sample(layout, records, &mut rng);
        let leading = rng.usize(..3);
        let is_damaged = Vec::from_iter((0..records).map(|at| at < leading || rng.u8(..10) == 0));
        for (record, _) in sample.records.iter_mut().zip(&is_damaged).filter(|(_, is)| **is) {
            *record = damage(record, &mut rng);
        }
        // Two stray quotes make one good field of all that is between them.
        let has_stray_quote = |record: &&String| record.matches('"').count() % 2 == 1;
        prop_assume!(sample.records.iter().filter(has_stray_quote).count() < 2);
        let command = format!("{}{}", sample.command, if keeps_going { " --keep-going" } else { "" });
        let text = format!("{title}{}", sample.text());
        let run = tuned(&command, text.as_bytes(), Vectors::default(), 2, &cuts);
        prop_assert_eq!(&run, &scalar(&command, text.as_bytes()), "{}", text);

        // Two kinds of damage move the first record, and neither may pass unreported. A short board
        // of digits reads as a count. A row that gains a field may give a title the records' shape.
        let (above, is_number) = (lines_above(title, &sample), sample.records[0].trim_end_matches([';', '\n']).parse::<u64>().is_ok());
        if is_number && run.titles > above {
            prop_assert!(run.error.is_some(), "{}\n{:?}", text, run);
            return Ok(());
        } else if is_damaged[0] && run.titles < above {
            prop_assert!(run.error.is_some() || run.bad_records > 0, "{}\n{:?}", text, run);
            return Ok(());
        }
        let lines = Vec::from_iter(run.output.split_inclusive('\n'));
        let answers = Vec::from_iter(lines.chunks(sample.answers[0].lines().count()).map(<[_]>::concat));
        // A run that stops has exit code 1. One that does not has an answer for each record.
        // A damaged first record may be a good one of another shape, which the others then lack.
        let has_other_shape = is_damaged[0] && answers.iter().skip(1).all(|answer| answer.contains("error"));
        prop_assert!(run.error.is_some() || answers.len() == records || has_other_shape && run.bad_records > 0, "{}\n{:?}", text, run);
        for (at, answer) in answers.iter().enumerate().filter(|(at, _)| is_damaged.get(*at) != Some(&true)) {
            let is_reported = is_damaged[0] && answer.contains("error");
            prop_assert!(sample.answers.get(at) == Some(answer) || is_reported, "{}\n{:?}", text, run);
        }
    }

    #[test]
    fn arbitrary_bytes_read_the_same_on_every_path(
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
}
