//! The vector and threaded path against the scalar reader, errors included.

use fastrand::Rng;
use tictable::batch::Vectors;

use crate::{
    harness::{batch, run_cut, scalar, tuned},
    samples::{LAYOUTS, sample},
};

/// One of each kind of byte that a reader tells apart, and the neighbours of the valid ranges.
const BAD_BYTES: &[u8] = b"\0\n\r\t ,;|/\"'.-_019:@[]`{}%\\eXxOoBbZz\x0e\x7f\xd8\xff";

fn check(command: &str, input: &[u8], threads: usize, cuts: &[usize]) {
    let expected = scalar(command, input);
    for vectors in Vectors::available() {
        let found = tuned(command, input, vectors, threads, cuts);
        let input = input.escape_ascii();
        assert_eq!(
            found, expected,
            "{command}, {vectors}, {threads} threads, cuts {cuts:?}: {input}"
        );
    }
}

#[test]
fn a_bad_byte_anywhere() {
    let mut rng = Rng::with_seed(4);
    for layout in 0..LAYOUTS {
        let sample = sample(layout, 80, &mut rng);
        let (command, text) = (sample.command, sample.text());
        for offset in (0..400).map(|_| rng.usize(..text.len())).collect::<Vec<_>>() {
            let mut input = text.clone().into_bytes();
            input[offset] = *rng.choice(BAD_BYTES).unwrap();
            let option = if rng.bool() { " --keep-going" } else { "" };
            check(&format!("{command}{option}"), &input, 1, &[]);
        }
    }
}

/// Replaces a few bytes of `record` with arbitrary ones, or most of it with a word.
fn damage(record: &mut Vec<u8>, rng: &mut Rng) {
    const WORDS: [&str; 6] = ["timeout", "N/A", "null", "I refuse", "10", ""];
    let start = rng.usize(..record.len());
    let end = record.len().min(start + rng.usize(..3));
    match rng.u8(..8) {
        0 => _ = record.splice(..record.len() - 1, rng.choice(WORDS).unwrap().bytes()),
        1 => _ = record.splice(start..end, (0..rng.usize(..4)).map(|_| rng.u8(..))),
        2 | 3 => _ = record.splice(start..end, rng.choice(BAD_BYTES).copied()),
        // These bytes leave the lines as they are, so that most layouts can go on after them.
        _ if record[start] != b'\n' => record[start] = *rng.choice(b"?zX05").unwrap(),
        _ => {}
    }
}

/// The other commands that read the same files as `command`.
fn variants_of(command: &str) -> Vec<String> {
    let mut variants = vec![command.to_owned()];
    if let Some(options) = command.strip_prefix("grade") {
        variants.push(format!("grade --each-move{options}"));
        variants.push(format!("grade --columns=status,x_mistakes --format=jsonl{options}"));
    } else if let Some(options) = command.strip_prefix("validate") {
        variants.push(format!("probe --format=jsonl --keep=all{options}"));
    }
    variants
}

#[test]
fn arbitrary_bytes_read_the_same_on_every_path() {
    const RECORDS: usize = 700;
    let mut rng = Rng::with_seed(6);
    let mut files_with_kernels = 0;
    let mut files_past_the_messages = 0;
    let mut files = 0;
    for (layout, round) in (0..LAYOUTS).flat_map(|layout| (0..24).map(move |round| (layout, round)))
    {
        let sample = sample(layout, RECORDS, &mut rng);
        let percent = [1, 5, 30, 100][round % 4];
        let is_in_bursts = round % 3 == 0;
        let mut input = sample.text().into_bytes();
        // The top stays clean, so that the file is understood. The rest is damaged line by line.
        let body = input.split_off(input.len() / 8);
        for (number, line) in body.split_inclusive(|&byte| byte == b'\n').enumerate() {
            let mut line = line.to_vec();
            let is_spared = is_in_bursts && number % 200 >= 60;
            if !is_spared && rng.u8(..100) < percent {
                damage(&mut line, &mut rng);
            }
            input.append(&mut line);
        }

        let command = format!("{} --keep-going", rng.choice(variants_of(sample.command)).unwrap());
        let expected = scalar(&command, &input);
        for vectors in Vectors::available() {
            let threads = rng.usize(1..=3);
            let cuts = if threads == 1 { vec![] } else { vec![rng.usize(400..3000)] };
            let mut batch = batch(&command);
            batch.vectors(vectors).threads(threads.try_into().unwrap());
            let found = run_cut(&mut batch, &input, &cuts);
            let text = input.escape_ascii();
            assert_eq!(
                found, expected,
                "{command}, {vectors}, {threads} threads, cuts {cuts:?}: {text}"
            );
            files += 1;
            files_with_kernels += usize::from(batch.kernel_records() > 0);
            files_past_the_messages += usize::from(found.bad_records > 40);
        }
    }
    // A few layouts are the reader's alone, and some have no columns for `--keep`.
    assert!(
        4 * files_with_kernels >= 3 * files,
        "kernels took records in {files_with_kernels} of {files}"
    );
    assert!(
        8 * files_past_the_messages >= files,
        "{files_past_the_messages} of {files} were very bad"
    );
}

#[test]
fn games_keep_their_numbers_on_any_threads_and_over_several_files() {
    let games = "519\n55\ntimeout\n[]\n\n51x\n1234567891\n".repeat(400);
    let output = |vectors, threads: usize| {
        let mut batch = batch("grade --lines --each-move --keep-going");
        batch.vectors(vectors).threads(threads.try_into().unwrap());
        [(); 2].map(|()| run_cut(&mut batch, games.as_bytes(), &[700]).output).concat()
    };
    let expected = output(Vectors::OFF, 1);
    assert!(expected.lines().last().unwrap().starts_with("4800,"));
    for vectors in Vectors::available().into_iter().chain([Vectors::OFF]) {
        for threads in 1..=4 {
            assert!(output(vectors, threads) == expected, "{vectors}, {threads} threads");
        }
    }
}

#[test]
fn every_byte_at_each_offset_of_a_record() {
    for (command, record) in [
        ("validate", "XO.OX...X\n"),
        ("validate", "x,o,b,o,x,b,b,b,x,won,7\r\n"),
        ("validate", "b'X',np.str_('O'),.,O,X,.,.,.,X,won\n"),
        ("replay --lines --zero-based", "[4.0, np.int64(0), ?]\n"),
        ("validate --cells=X,O,", "XO OX   X\n"),
        ("validate", "XO.OX...X;-0.5;a_b\n"),
        ("probe --keep=all --format=jsonl", "17,XO.OX...X,\"a, b\"\n"),
        ("probe --keep=1 --cells=1,-1,0", "7  1 -1 0 -1 1 0 0 0 1\n"),
        ("grade --keep=all", "{\"a\": 10, \"b\": \"c\", \"moves\": [5, 1]}\n"),
        ("probe --column=1 --turn=2 --move=3", "OX.OX.O..,x,2\n"),
        ("validate --turn=o", "XO.OX...X\n"),
        ("grade --keep=a.1,a.0.b", "{\"a\": [{\"b\": 1}, \"c\"], \"moves\": [5]}\n"),
        ("teams", "COW\nXXO\nABC\n"),
        ("teams", "COWXXOABC,;\n"),
        ("replay", "3\n5\n1\n9\n"),
        ("replay --lines --zero-based", "408\n"),
    ] {
        let text = record.repeat(70);
        for (offset, byte) in (0..record.len()).flat_map(|at| (0..=255).map(move |byte| (at, byte)))
        {
            let mut input = text.clone().into_bytes();
            input[20 * record.len() + offset] = byte;
            check(&format!("{command} --keep-going"), &input, 1, &[]);

            if !BAD_BYTES.contains(&byte) {
                continue;
            }
            // After 20 bad records, the next ones take another path, from the next run on.
            let odd = &input[20 * record.len()..21 * record.len()];
            let input = [record.as_bytes(), odd, record.as_bytes()].concat().repeat(30);
            let command = format!("{command} --keep-going");
            let found = tuned(&command, &input, Vectors::default(), 1, &[66 * record.len()]);
            assert_eq!(found, scalar(&command, &input), "{command}: {}", odd.escape_ascii());
        }
    }
}

#[test]
fn any_thread_count_and_block_boundary() {
    let mut rng = Rng::with_seed(5);
    for layout in 0..LAYOUTS {
        let sample = sample(layout, 400, &mut rng);
        let (command, text, answers) = (sample.command, sample.text(), sample.answers.concat());
        let run = scalar(command, text.as_bytes());
        assert_eq!((run.error, run.output), (None, answers));
        for round in 0..24 {
            let mut input = text.clone().into_bytes();
            for _ in 0..round % 4 {
                let at = rng.usize(..input.len());
                let byte = rng.bool().then(|| *rng.choice(BAD_BYTES).unwrap());
                input.splice(at..at + rng.usize(0..=1), byte);
            }
            let cuts = [rng.usize(1..40), rng.usize(1..700), rng.usize(1..700)];
            check(&format!("{command} --keep-going"), &input, 1 + round % 5, &cuts);
        }
    }
}

/// Any JSON value, with what is rare in it made common.
fn json_value(depth: usize, rng: &mut Rng) -> String {
    const SCALARS: &str = "null true false NaN -Infinity 0 -0 7 -12 0.5 1e5 1.5E-3 [] {} [1,-1]";
    const PIECES: [&str; 12] = [
        "a",
        "word and more words ",
        "é",
        "\\\\",
        "\\\"",
        "\\n",
        "\\/",
        "\\u00e9",
        "\\ud83d\\ude00",
        "}",
        "]",
        ",",
    ];
    let space = rng.choice(["", " ", "\t "]).unwrap();
    let items = 0..rng.usize(1..4);
    match rng.u8(..if depth == 0 { 2 } else { 4 }) {
        0 => rng.choice(Vec::from_iter(SCALARS.split(' '))).unwrap().into(),
        1 => format!(
            "\"{}\"",
            String::from_iter((0..rng.usize(..30)).map(|_| *rng.choice(&PIECES).unwrap()))
        ),
        2 => format!(
            "[{space}{}]",
            Vec::from_iter(items.map(|_| json_value(depth - 1, rng))).join(", ")
        ),
        _ => {
            let member = |_| {
                format!(
                    "\"{}\":{space}{}",
                    rng.choice(["b", "c", "é"]).unwrap(),
                    json_value(depth - 1, rng)
                )
            };
            format!("{{{}{space}}}", Vec::from_iter(items.map(member)).join(","))
        }
    }
}

#[test]
fn json_with_any_keys_in_any_order_and_a_little_damage() {
    let mut rng = Rng::with_seed(9);
    for round in 0..600 {
        let mut record = |number: usize| {
            let mut members = vec![format!("\"moves\": [{}]", rng.usize(1..=9))];
            let keys =
                ["id", "a", "a.b", "moves_", "a key of more than thirty-two bytes", "\\u0069d"];
            for key in &keys[..if number == 0 { 2 } else { keys.len() }] {
                if number == 0 || rng.usize(..2 * key.len()) < 2 {
                    members.push(format!("\"{key}\": {}", json_value(3, &mut rng)));
                }
            }
            rng.shuffle(&mut members);
            format!("{{{}}}", members.join(", "))
        };
        let records = Vec::from_iter((0..100).map(&mut record));
        let is_array = round % 5 == 0;
        let mut input =
            if is_array { format!("[{}]", records.join(",\n")) } else { records.join("\n") }
                .into_bytes();
        for _ in 0..if is_array { 1 } else { 40 } {
            let at = rng.usize(input.len() / 8..input.len());
            input[at] = *rng.choice(b"\0\t\"\\,:[]-+.0eEudD8x \x7f\xff").unwrap();
        }
        let kept = rng.choice(["id", "id,a", "a.b,a", "a.c.b,a.0", "a.1.b,a.b.0", "all"]).unwrap();
        check(&format!("grade --keep-going --format=jsonl --keep={kept}"), &input, 1, &[]);
    }
}

#[test]
fn any_three_lines_after_counted_games() {
    let lines = ["", "0", "1", "54", "z"];
    for (a, b) in lines.iter().flat_map(|a| lines.map(|b| (a, b))) {
        for c in lines {
            let input = format!("{0}{a}\n{b}\n{c}\n{0}", "2\n5\n1\n0\n".repeat(50));
            check("replay --keep-going", input.as_bytes(), 1, &[]);
        }
    }
}

#[test]
fn long_stretches_of_short_games_and_of_long_ones() {
    const DRAW: &str = "123546879";
    let mut rng = Rng::with_seed(7);
    for round in 0..60 {
        let mut games = Vec::new();
        while games.len() < 4000 {
            let lens = rng.choice([0..=0, 1..=2, 1..=9, 8..=9, 9..=9]).unwrap();
            games.extend((0..rng.usize(..900)).map(|_| &DRAW[..rng.usize(lens.clone())]));
        }
        let counted =
            |game: &&str| format!("{}{game}", game.len()).replace("", "\n")[1..].to_owned();
        let line = |game: &&str| if game.is_empty() { "[]\n".into() } else { format!("{game}\n") };
        for (command, text) in [
            ("replay", String::from_iter(games.iter().map(counted))),
            ("replay --lines", String::from_iter(games.iter().map(line))),
        ] {
            let mut input = text.into_bytes();
            for _ in 0..round % 3 {
                let at = rng.usize(..input.len());
                input[at] = *rng.choice(b"\n05z").unwrap();
            }
            check(&format!("{command} --keep-going"), &input, 1, &[]);
        }
    }
}

#[test]
fn games_that_never_show_where_one_starts() {
    // Read from its second line or its third, each of these is a valid file too.
    for game in ["1\n1\n", "3\n1\n2\n3\n", "0\n"] {
        check("replay", format!("2\n1\n2\n{}", game.repeat(3000)).as_bytes(), 3, &[1001]);
    }
}

#[test]
fn only_the_first_error_is_named_and_only_earlier_answers_are_written() {
    let input = format!("{0}bad\n{0}worse\n{0}", "XOXOXOXOX\n".repeat(5000));
    for threads in 1..=8 {
        let run = tuned("validate", input.as_bytes(), Vectors::default(), threads, &[999]);
        assert_eq!(run.output, "valid\n".repeat(5000));
        assert!(run.error.unwrap().starts_with("line 5001:"));
    }
}
