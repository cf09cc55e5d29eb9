//! Running a batch in memory. The fuzz target and a benchmark use this file too.

use std::{
    io::{self, Read},
    num::NonZeroUsize,
};

use tictable::{
    Engine,
    batch::{Batch, BoardFormat, GameFormat, Notice, Vectors},
    rows::{Column, Format, Rows},
};

/// A command with its options: between them, every reader, kernel and kind of symbol.
pub const COMMANDS: [&str; 12] = [
    "validate",
    "validate --cells=1,2,0",
    "validate --cells=-1,1,0",
    "validate --cells=X,O,",
    "validate --column=2",
    "probe",
    "teams",
    "replay",
    "replay --lines",
    "replay --zero-based",
    "grade",
    "grade --lines --zero-based",
];

/// The batch that the tool would make of `command`, but with no header.
pub fn batch(command: &str) -> Batch {
    let option = |name| command.split(' ').find_map(|word| word.strip_prefix(name));
    let boards = BoardFormat {
        symbols: option("--cells=").map(|cells| cells.parse().unwrap()).unwrap_or_default(),
        column: option("--column=").map(|column| column.parse().unwrap()),
    };
    let games = GameFormat {
        lines: option("--lines").is_some(),
        zero_based: option("--zero-based").is_some(),
    };
    let engine = Engine::ALL.into_iter().find(|engine| option("--engine=") == Some(engine.name()));
    let mut batch = match command.split(' ').next().unwrap() {
        "validate" => Batch::validate(boards, engine.unwrap_or_default()),
        "replay" => Batch::replay(games, engine.unwrap_or_default()),
        "teams" => Batch::teams(),
        "probe" => Batch::probe(boards, Rows::new(Format::Csv, Column::ALL).header(false)),
        "grade" => Batch::grade(games, Rows::new(Format::Csv, Column::ALL).header(false)),
        other => panic!("no command {other}"),
    };
    batch.keep_going(option("--keep-going").is_some());
    batch
}

/// All that a caller can see of a run.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Run {
    pub output: String,
    pub titles: usize,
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
        Notice::Failed { .. } => {}
    });
    let (output, error) = (String::from_utf8(output).unwrap(), result.err().map(|e| e.to_string()));
    Run { output, error, bad_records: batch.bad_records(), ..run }
}

/// The reference: the scalar reader alone, on one thread.
pub fn scalar(command: &str, input: &[u8]) -> Run {
    run(batch(command).vectors(Vectors::OFF).threads(NonZeroUsize::MIN), input)
}

/// A run with kernels, whose reads return as many bytes as each of `cuts` in turn.
pub fn tuned(command: &str, input: &[u8], vectors: Vectors, threads: usize, cuts: &[usize]) -> Run {
    let input = Cut { input, cuts: cuts.iter().copied().cycle() };
    run(batch(command).vectors(vectors).threads(threads.try_into().unwrap()), input)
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
