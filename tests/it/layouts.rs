//! Properties of reading: any layout gives the clean answers, and no bytes cause a panic.

use fastrand::Rng;
use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};
use tictable::batch::Vectors;

use crate::{
    harness::{COMMANDS, scalar, tuned},
    samples::{LAYOUTS, sample},
};

const TITLES: [&str; 5] = [
    "",
    "Exported results, week 12\n\n",
    "% a comment\n@relation games\n",
    "\n\n",
    "\"Résultats du jeu\";;\n",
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

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_layout_gives_the_clean_answers(
        (layout, records, seed) in (0..LAYOUTS, 1..120usize, any::<u64>()),
        title in select(&TITLES[..]),
        (lower_case, crlf, last_line_end) in any::<(bool, bool, bool)>(),
        encoding in select(&["utf-8", "utf-8 with a mark", "utf-16le", "utf-16be"][..]),
        cuts in vec(1..600usize, 0..4),
        threads in 1..4usize,
    ) {
        let sample = sample(layout, records, &mut Rng::with_seed(seed));
        let mut text = format!("{title}{}", sample.text);
        if lower_case {
            text = text.to_lowercase().replace("..", "b_");
        }
        if !last_line_end {
            text.pop();
        }
        if crlf {
            text = text.replace('\n', "\r\n");
        }
        let run = tuned(sample.command, &encode(&text, encoding), Vectors::default(), threads, &cuts);
        prop_assert_eq!((run.error, run.output), (None, sample.answers), "{}", text);
        prop_assert_eq!(run.titles, title.lines().filter(|line| !line.is_empty()).count());
    }

    #[test]
    fn arbitrary_bytes_read_the_same_on_every_path(
        command in select(&COMMANDS[..]),
        bytes in prop_oneof![
            vec(any::<u8>(), 0..200),
            vec(select(&b"XXOO..-b0123459\n\n\n\n\r,,; \t|/\"[]end"[..]), 0..400),
        ],
        cuts in vec(1..50usize, 0..4),
    ) {
        let command = format!("{command} --keep-going");
        prop_assert_eq!(tuned(&command, &bytes, Vectors::default(), 2, &cuts), scalar(&command, &bytes));
    }
}
