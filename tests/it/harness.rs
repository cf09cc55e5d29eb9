//! Running a batch in memory. The fuzz target and a benchmark use this file too.

use std::{
    io::{self, Read},
    num::NonZeroUsize,
};

use tictable::{
    Engine, Numbering, Player,
    batch::{Batch, BoardFormat, GameFormat, Keep, Notice, Turn, Vectors},
    rows::{BoardColumn, Column, Format, Rows},
};

/// Commands with their options: between them, every framing, kernel and kind of symbol.
pub const COMMANDS: [&str; 25] = [
    "probe --cells=X,O,number --turn=x",
    "probe --move=value --keep=board",
    "grade --lines --each-move",
    "validate",
    "validate --cells=1,2,0",
    "validate --cells=-1,1,0",
    "validate --cells=X,O,",
    "validate --column=2",
    "validate --first=o --skip=1",
    "probe",
    "probe --keep=all",
    "probe --keep=all --format=jsonl --cells=1,-1,0",
    "probe --column=1 --move=2 --keep=2",
    "probe --column=a.b --keep=c",
    "teams",
    "replay",
    "replay --lines",
    "replay --zero-based",
    "replay --lines --pairs --zero-based",
    "replay --column=2..4",
    "grade",
    "grade --lines --zero-based",
    "grade --keep=all",
    "grade --keep=id,a.b --format=jsonl --first=o",
    "grade --column=2 --keep=1,3",
];

/// The batch that the tool would make of `command`, but with no header unless it has `--header`.
pub fn batch(command: &str) -> Batch {
    let option = |name: &str| command.split(' ').find_map(|word| word.strip_prefix(name));
    let selector = |name| option(name).map(|text| text.parse().unwrap());
    let numbering = Numbering {
        zero_based: option("--zero-based").is_some(),
        pairs: option("--pairs").is_some(),
    };
    let first = if option("--first=o").is_some() { Player::O } else { Player::X };

    let (mut boards, mut games) = (BoardFormat::default(), GameFormat::default());
    boards.symbols = option("--cells=").map(|cells| cells.parse().unwrap()).unwrap_or_default();
    games.lines = option("--lines").is_some();
    boards.column = selector("--column=");
    boards.turn = match option("--turn=") {
        None => Turn::First(first),
        Some(text) => {
            text.parse().map_or_else(|_| Turn::Column(text.parse().unwrap()), Turn::Mover)
        }
    };
    (games.column, games.numbering, games.first) = (selector("--column="), numbering, first);

    let engine = Engine::ALL.into_iter().find(|engine| option("--engine=") == Some(engine.name()));
    let mut batch = match command.split(' ').next().unwrap() {
        "validate" => Batch::validate(boards, engine.unwrap_or_default()),
        "replay" => Batch::replay(games, engine.unwrap_or_default()),
        "teams" => Batch::teams(),
        "probe" if option("--move=").is_some() => {
            let rows = rows(BoardColumn::WITH_MOVE, option);
            Batch::probe_moves(boards, selector("--move=").unwrap(), numbering, rows)
        }
        "grade" if option("--each-move").is_some() => {
            Batch::grade_moves(games, rows(BoardColumn::OF_GAME_MOVE, option))
        }
        "probe" => Batch::probe(boards, rows(Column::DEFAULT, option)),
        "grade" => Batch::grade(games, rows(Column::DEFAULT, option)),
        other => panic!("no command {other}"),
    };
    batch.keep_going(option("--keep-going").is_some());
    if let Some(answer) = option("--input-header=") {
        batch.input_header(answer == "yes");
    }
    batch.skip(option("--skip=").map_or(0, |lines| lines.parse().unwrap()));
    batch
}

fn rows<'a, C: Column>(default: &[C], option: impl Fn(&str) -> Option<&'a str>) -> Rows<C> {
    let column = |name| *C::ALL.iter().find(|column| column.name() == name).unwrap();
    let columns = option("--columns=").map(|names| Vec::from_iter(names.split(',').map(column)));
    let format = if option("--format=jsonl").is_some() { Format::Jsonl } else { Format::Csv };
    let keep = match option("--keep=") {
        None => Keep::Nothing,
        Some("all") => Keep::All,
        Some(names) => Keep::Columns(names.split(',').map(|name| name.parse().unwrap()).collect()),
    };
    Rows::new(format, columns.as_deref().unwrap_or(default))
        .header(option("--header").is_some())
        .keep(keep)
}

/// All that a caller can see of a run.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Run {
    pub output: String,
    pub titles: usize,
    pub empty_rows: u64,
    /// Each as `LINE: message`.
    pub reports: Vec<String>,
    pub bad_records: u64,
    pub error: Option<String>,
}

pub fn run(batch: &mut Batch, input: impl Read + Send) -> Run {
    let (mut run, mut output) = (Run::default(), Vec::new());
    let result = batch.run_with(input, &mut output, |notice| match notice {
        Notice::Titles(lines) => run.titles += lines,
        Notice::BadRecord(bad) => run.reports.push(format!("{}: {bad}", bad.line())),
        Notice::EmptyRows(rows) => run.empty_rows += rows,
        _ => {}
    });
    // A kept field may be in any encoding.
    let output = String::from_utf8(output)
        .unwrap_or_else(|bytes| bytes.as_bytes().escape_ascii().to_string());
    let error = result.err().map(|error| error.to_string());
    Run { output, error, bad_records: batch.bad_records(), ..run }
}

/// The reference: the scalar reader alone, on one thread.
pub fn scalar(command: &str, input: &[u8]) -> Run {
    run(batch(command).vectors(Vectors::OFF).threads(NonZeroUsize::MIN), input)
}

/// A run with kernels, whose reads return as many bytes as each of `cuts` in turn.
pub fn tuned(command: &str, input: &[u8], vectors: Vectors, threads: usize, cuts: &[usize]) -> Run {
    run_cut(batch(command).vectors(vectors).threads(threads.try_into().unwrap()), input, cuts)
}

/// A run whose reads return as many bytes as each of `cuts` in turn.
pub fn run_cut(batch: &mut Batch, input: &[u8], cuts: &[usize]) -> Run {
    run(batch, Cut { input, cuts: cuts.iter().copied().cycle() })
}

struct Cut<'a, I> {
    input: &'a [u8],
    cuts: I,
}

impl<I: Iterator<Item = usize>> Read for Cut<'_, I> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.cuts.next().unwrap_or(usize::MAX).min(buffer.len());
        self.input.read(&mut buffer[..len])
    }
}
