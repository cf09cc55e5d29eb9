//! Running one of the library's batches over the files on the command line.
//!
//! A [`Batch`] and the [`FileOptions`] come in. Each file is opened, unpacked if it is gzip, and
//! given to the batch. The answers go to one [`Output`], and the batch's notices to standard error.

use std::{
    fs::File,
    io::{self, IsTerminal, Read},
    path::{Path, PathBuf},
    process::{self, ExitCode},
};

use anyhow::{Context, Result, bail};
use same_file::Handle;
use tictable::batch::{BadRecord, Batch, Error, Notice};

use crate::{
    messages::{self, UsageError},
    options::FileOptions,
    os::{gzip, output::Output, pipe},
    progress::ProgressMeter,
};

/// The name that stands for standard input or output.
const STANDARD: &str = "-";

/// What an audit does with a bad record under `--keep-going`.
pub const LEFT_OUT: &str = "left out";
/// What any other command does with a bad record under `--keep-going`.
const ANSWERED: &str = "answered with `error`";

/// Answers every record of the files. The exit code is 1 if any of them was bad.
pub fn run(mut batch: Batch, files: FileOptions) -> Result<ExitCode> {
    let output = read_all(&mut batch, files)?;
    output.commit()?;
    print_total(batch.bad_records(), ANSWERED);
    Ok(if batch.bad_records() == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Runs `batch` on each of the files, and returns the output that its answers went to. If the
/// batch fails, this ends the process.
pub fn read_all(batch: &mut Batch, files: FileOptions) -> Result<Output> {
    let FileOptions { inputs, to, threads, skip, input_header, keep_going } = files;
    if let Some(has_header) = input_header {
        batch.input_header(has_header);
    }
    batch.skip(skip).keep_going(keep_going);
    if let Some(threads) = threads {
        batch.threads(threads);
    }
    refuse_overwrite(&inputs, to.path())?;

    let mut output = Output::create(to.path(), threads)?;
    let is_terminal_in_use = output.is_terminal || inputs.iter().any(|path| is_typed(path));
    let total_size = || inputs.iter().map(|path| size(path)).sum();
    let progress = ProgressMeter::bytes(is_terminal_in_use, total_size);

    let fate = if batch.policy().is_some() { LEFT_OUT } else { ANSWERED };
    for path in &inputs {
        let input = gzip::reader(path, progress.watch(open(path)?));
        let input_name = name(path);
        let notify = |notice: Notice| {
            if matches!(notice, Notice::Failed { .. }) {
                // The exit that follows runs no destructor, so the draft is discarded here.
                output.draft = None;
            }
            progress.suspend(|| print_notice(notice, &input_name, &output.name, fate));
        };
        batch.stop_at_end(is_typed(path));
        batch.run_with(input, output.writer.stream(), notify)?;
    }
    progress.clear();
    Ok(output)
}

/// Prints a notice about the files named `input` and `output`. After a failure, ends the process.
fn print_notice(notice: Notice, input: &str, output: &str, fate: &str) {
    let print_skipped = |count: u64, what: &str, place: &str| {
        let plural = if count == 1 { "" } else { "s" };
        messages::print(format_args!("{input}: note: skipped {count} {what}{plural} {place}"));
    };
    match notice {
        Notice::Titles(lines) => print_skipped(lines as u64, "line", "above the header"),
        Notice::EmptyRows(rows) => print_skipped(rows, "empty row", "under the header"),
        Notice::BadRecord(bad) => print_bad_record(bad, input),
        Notice::Failed { error, bad_records } => {
            exit_after(error, bad_records, input, output, fate)
        }
        _ => {}
    }
}

/// Prints the error that stopped a batch, and exits. To wait for the batch to return could take for
/// ever, since one of its threads may be reading a pipe that stays open.
fn exit_after(error: &Error, bad_records: u64, input: &str, output: &str, fate: &str) -> ! {
    match error {
        Error::Write(error) if messages::is_closed_pipe(error) => process::exit(0),
        Error::Write(error) => messages::print(format_args!("cannot write {output}: {error}")),
        Error::Read(error) => messages::print(format_args!("cannot read {input}: {error}")),
        Error::Record(bad) => print_bad_record(bad, input),
    }
    print_total(bad_records, fate);
    process::exit(1);
}

fn print_bad_record(bad: &BadRecord, input: &str) {
    messages::print(format_args!("{input}:{}: {bad}", bad.line()));
}

/// Says how many bad records there were, and their `fate`.
pub fn print_total(bad_records: u64, fate: &str) {
    match bad_records {
        0 => {}
        1 => messages::print(format_args!("1 bad record was {fate}")),
        many => messages::print(format_args!("{many} bad records were {fate}")),
    }
}

fn is_standard(path: &Path) -> bool {
    path.as_os_str() == STANDARD
}

/// Whether the input at `path` is a person at a terminal.
fn is_typed(path: &Path) -> bool {
    is_standard(path) && io::stdin().is_terminal()
}

/// What messages call the input at `path`.
fn name(path: &Path) -> String {
    if is_standard(path) { "<stdin>".into() } else { messages::path_name(path) }
}

fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    if is_standard(path) {
        pipe::widen(io::stdin());
        return Ok(Box::new(io::stdin()));
    }
    let file = File::open(path).with_context(|| format!("cannot read {}", name(path)))?;
    Ok(Box::new(file))
}

/// The identity of the file at `path`, or for `-` of the `standard` stream, if it is a regular
/// file. Other kinds are not opened, because opening a FIFO disturbs its writer.
fn regular_file(path: &Path, standard: fn() -> io::Result<Handle>) -> Option<Handle> {
    if is_standard(path) {
        let is_regular = |stream: &Handle| stream.as_file().metadata().is_ok_and(|m| m.is_file());
        standard().ok().filter(is_regular)
    } else if path.is_file() {
        Handle::from_path(path).ok()
    } else {
        None
    }
}

/// The bytes in the input at `path`, if it is a regular file.
fn size(path: &Path) -> Option<u64> {
    let handle = regular_file(path, Handle::stdin)?;
    Some(handle.as_file().metadata().ok()?.len())
}

/// Fails if the output is also an input, under any name.
fn refuse_overwrite(inputs: &[PathBuf], output: Option<&Path>) -> Result<()> {
    let output = output.unwrap_or(Path::new(STANDARD));
    let Some(output) = regular_file(output, Handle::stdout) else { return Ok(()) };
    for input in inputs {
        if regular_file(input, Handle::stdin).is_some_and(|input| input == output) {
            bail!(UsageError(format!(
                "refusing to overwrite the input {}; write to another file",
                name(input)
            )));
        }
    }
    Ok(())
}
