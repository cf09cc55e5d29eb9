//! The user's own columns beside the answers.

use fastrand::Rng;
use tictable::{
    batch::{Batch, BoardFormat, Keep, Vectors},
    rows::{Format, Rows},
};

use crate::{
    harness::{run, scalar, tuned},
    process::assert_prints,
};

/// Checks the row of a `record` under a `head`, often enough for the kernels to take it too.
#[track_caller]
fn check(options: &str, head: &str, record: &[u8], row: &str) {
    let command = format!("probe --columns=ply --keep-going {options}");
    let input = [head.as_bytes(), &record.repeat(40)].concat();
    let run = scalar(&command, &input);
    assert_eq!(run.output, row.repeat(40));
    assert_eq!(tuned(&command, &input, Vectors::default(), 2, &[]), run);
}

#[test]
fn csv_fields_keep_their_values() {
    let long = "a field that is too long to be copied in one piece";
    for (field, csv, json) in [
        ("007", "007", r#""007""#),
        ("", "", r#""""#),
        (" é ", " é ", r#"" é ""#),
        ("=1+1", "=1+1", r#""=1+1""#),
        ("1,5", r#""1,5""#, r#""1,5""#),
        (r#""plain""#, "plain", r#""plain""#),
        (r#""a;""b""""#, r#""a;""b""""#, r#""a;\"b\"""#),
        (r#"5" disk"#, r#""5"" disk""#, r#""5\" disk""#),
        ("\"a\r\nb\"", "\"a\r\nb\"", r#""a\r\nb""#),
        ("\\\x1b", "\\\x1b", r#""\\\u001b""#),
        (long, long, &format!("\"{long}\"")),
    ] {
        let record = format!("X........;{field}\n");
        check("--keep=a", "board;a\n", record.as_bytes(), &format!("{csv},1\n"));
        let row = format!("{{\"a\":{json},\"ply\":1}}\n");
        check("--keep=a --format=jsonl", "board;a\n", record.as_bytes(), &row);
    }
    check("--keep=2", "board,a\r", b"X........,\"a\rb\nc\"\r", "\"a\rb\nc\",1\n");
}

#[test]
fn json_values_keep_their_types_and_stay_text() {
    for (value, csv) in [
        ("-1.50", "-1.50"),
        ("123456789012345678901234567890", "123456789012345678901234567890"),
        ("true", "true"),
        ("null", ""),
        (r#""null""#, "null"),
        (r#""\u00e9\n""#, "\"é\n\""),
        (r#""-1""#, "'-1"),
        (r#""\t=A1""#, "'\t=A1"),
        (r#"[1, {"b": "c"}]"#, r#""[1, {""b"": ""c""}]""#),
    ] {
        let record = format!("{{\"a\": {value}, \"board\": \"X........\"}}\n");
        check("--keep=a,gone", "", record.as_bytes(), &format!("{csv},,1\n"));
        let row = format!("{{\"a\":{value},\"gone\":null,\"ply\":1}}\n");
        check("--keep=a,gone --format=jsonl", "", record.as_bytes(), &row);
    }
}

#[test]
fn a_legacy_encoding_passes_into_csv_but_not_into_json() {
    check("--keep=2", "", b"X........,caf\xe9\n", "caf\\xe9,1\\n");
    check(
        "--keep=2 --format=jsonl",
        "",
        b"X........,caf\xe9\n",
        "{\"column_2\":null,\"ply\":null}\n",
    );
    check("--keep=a", "", b"{\"a\":\"caf\xe9\",\"board\":\"X........\"}\n", ",\n");
}

#[test]
fn kernels_write_any_mix_of_fields_as_the_reader_does() {
    const CSV: [&[u8]; 7] = [b"", b"7", b"\"q\"", b"\"a,\"\"b\"", b"\\", "é".as_bytes(), b"\xe9"];
    const JSON: [&[u8]; 7] = [b"7", b"null", b"\"\"", b"[1, 2]", b"\"=\"", b"\"\\n\"", b"\"\xe9\""];
    let mut rng = Rng::with_seed(8);
    for round in 0..120 {
        let (is_json, width) = (round % 2 == 1, rng.choice([1, 2, 3, 20]).unwrap());
        let (longest, kinds) = (rng.choice([9, 30, 70, 200]).unwrap(), rng.usize(1..=7));
        let mut input = Vec::new();
        for _ in 0..300 {
            input.extend(if is_json { "{\"board\":\"X........\"" } else { "X........" }.bytes());
            for column in 0..width {
                let quote = if is_json { "\"" } else { "" };
                let word = format!("{quote}{}{quote}", "w".repeat(rng.usize(2..longest)));
                let odd = if is_json { JSON } else { CSV }[rng.usize(..kinds)];
                input.extend(if is_json { format!(",\"k{column}\":") } else { ",".into() }.bytes());
                input.extend(if rng.u8(..20) == 0 { odd } else { word.as_bytes() });
            }
            input.extend(if is_json { "}\n" } else { "\n" }.bytes());
        }
        let format = if round % 4 < 2 { "csv" } else { "jsonl" };
        let command = format!("probe --keep=all --columns=ply --keep-going --format={format}");
        let expected = scalar(&command, &input);
        assert_eq!(expected.error, None);
        for vectors in Vectors::available() {
            assert_eq!(tuned(&command, &input, vectors, 1, &[]), expected, "round {round}");
        }
    }
}

#[test]
fn names_never_clash() {
    let header = |options: &str, input: &str| {
        let run = scalar(&format!("probe --header --columns=ply {options}"), input.as_bytes());
        run.output.lines().next().unwrap().to_owned()
    };
    assert_eq!(
        header("--keep=all", "ply,table_ply,board\n"),
        "ply,table_ply,board,table_table_ply"
    );
    assert_eq!(header("--keep=all", ",board,,a\n"), ",board,column_3,a,ply");
    assert_eq!(header("--keep=3,1..2", "7,X........,a\n"), "column_3,column_1,column_2,ply");
    assert_eq!(header("--keep=all", r#"{"=a": 1, "board": ""}"#), "'=a,board,ply");
}

#[test]
fn a_row_may_have_no_column_of_ours() {
    let rows = Rows::new(Format::Csv, &[]).keep(Keep::Columns(vec!["id".parse().unwrap()]));
    let mut batch = Batch::probe(BoardFormat::default(), rows);
    assert_eq!(run(&mut batch, &b"id,board\n7,X........\n"[..]).output, "id\n7\n");
}

#[test]
fn a_pretty_value_stays_on_its_line_and_a_late_key_is_not_dropped() {
    let array = "[{\"moves\": [\n 5\n ]},\n{\"moves\": [], \"late\": 1}]";
    let run = scalar("grade --keep=all --columns=status --format=jsonl", array.as_bytes());
    assert_eq!(run.output, "{\"moves\":[5],\"status\":\"o-to-move\"}\n");
    assert!(run.error.unwrap().starts_with("line 4: the key \"late\" is not in the first record"));
}

#[test]
fn several_files_share_one_header_or_are_refused() {
    assert_prints(
        "touch empty; printf 'id,board\\n1,X........\\n' > a; printf 'board,id\\nXO.......,2\\n' > b
         tictable probe empty a b --keep id --columns ply -o out.jsonl 2>/dev/null; cat out.jsonl
         tictable probe a b --keep all --columns ply 2>&1 | grep -v note:",
        "{\"id\":\"1\",\"ply\":1}\n{\"id\":\"2\",\"ply\":2}\n\
         id,board,ply\n1,X........,1\n\
         tictable: b:1: the kept columns are not those of the first file; \
         the columns are \"board\", \"id\"\n",
    );
}
