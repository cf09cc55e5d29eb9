//! Running a batch over the files on the command line.

use std::{
    fs::File,
    io::{self, IsTerminal, Read},
    path::{Path, PathBuf},
    process::{self, ExitCode},
};

use anyhow::{Context, Result, bail};
use same_file::Handle;
use tictable::batch::{Batch, Error, Notice};

use crate::{
    args::Files,
    os::{gzip, output::Output, pipe},
    progress::Progress,
    report::{self, Usage},
};

pub fn run(mut batch: Batch, files: Files) -> Result<ExitCode> {
    read_all(&mut batch, files)?.commit()?;
    tell_total(batch.bad_records());
    Ok(if batch.bad_records() == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Runs `batch` on each of the files, and returns the output that its answers went to.
pub fn read_all(batch: &mut Batch, files: Files) -> Result<Output> {
    let Files { inputs, to, threads, skip, input_header, keep_going } = files;
    if let Some(has_header) = input_header {
        batch.input_header(has_header);
    }
    batch.skip(skip).keep_going(keep_going);
    if let Some(threads) = threads {
        batch.threads(threads);
    }
    refuse_overwrite(&inputs, to.output.as_deref())?;

    let mut output = Output::create(to, threads)?;
    let is_typed = |path: &PathBuf| is_standard(path) && io::stdin().is_terminal();
    let terminal_in_use = output.is_terminal || inputs.iter().any(is_typed);
    let progress = Progress::new(terminal_in_use, || inputs.iter().map(|path| size(path)).sum());

    for path in &inputs {
        let (input, name) = (gzip::reader(path, progress.watch(open(path)?)), name(path));
        let notify = |notice: Notice| {
            // After a failure `tell` exits, which runs no destructor.
            output.draft.take_if(|_| matches!(notice, Notice::Failed { .. }));
            progress.suspend(|| tell(notice, &name, &output.name));
        };
        batch.stop_at_end(is_typed(path)).run_with(input, output.writer.stream(), notify)?;
    }
    progress.clear();
    Ok(output)
}

fn tell(notice: Notice, input: &str, output: &str) {
    let note = |count: u64, what: &str, place: &str| {
        let plural = if count == 1 { "" } else { "s" };
        report::message(format_args!("{input}: note: skipped {count} {what}{plural} {place}"));
    };
    let (error, bad_records) = match notice {
        Notice::Titles(lines) => return note(lines as u64, "line", "above the header"),
        Notice::EmptyRows(rows) => return note(rows, "empty row", "under the header"),
        Notice::BadRecord(bad) => {
            return report::message(format_args!("{input}:{}: {bad}", bad.line()));
        }
        Notice::Failed { error, bad_records } => (error, bad_records),
        _ => return,
    };
    // Exit from here: another thread may be reading a pipe that stays open.
    match error {
        Error::Write(error) if report::is_closed_pipe(error) => process::exit(0),
        Error::Write(error) => report::message(format_args!("cannot write {output}: {error}")),
        Error::Read(error) => report::message(format_args!("cannot read {input}: {error}")),
        Error::Record(bad) => tell(Notice::BadRecord(bad), input, output),
    }
    tell_total(bad_records);
    process::exit(1);
}

fn tell_total(bad_records: u64) {
    match bad_records {
        0 => {}
        1 => report::message("1 bad record was answered with `error`"),
        many => report::message(format_args!("{many} bad records were answered with `error`")),
    }
}

fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn name(path: &Path) -> String {
    if is_standard(path) { "<stdin>".into() } else { report::name(path) }
}

fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    if is_standard(path) {
        pipe::widen(io::stdin());
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).with_context(|| format!("cannot read {}", name(path)))?))
}

/// The identity of the file at `path`, or for `-` of the `standard` stream, if it is a regular
/// file. Others are not opened, as opening a FIFO disturbs it.
fn regular_file(path: &Path, standard: fn() -> io::Result<Handle>) -> Option<Handle> {
    if is_standard(path) {
        standard().ok().filter(|handle| handle.as_file().metadata().is_ok_and(|m| m.is_file()))
    } else {
        path.is_file().then(|| Handle::from_path(path).ok())?
    }
}

fn size(path: &Path) -> Option<u64> {
    Some(regular_file(path, Handle::stdin)?.as_file().metadata().ok()?.len())
}

/// Fails if the output is also an input, under any name.
fn refuse_overwrite(inputs: &[PathBuf], output: Option<&Path>) -> Result<()> {
    if let output @ Some(_) = regular_file(output.unwrap_or("-".as_ref()), Handle::stdout)
        && let Some(input) =
            inputs.iter().find(|input| regular_file(input, Handle::stdin) == output)
    {
        bail!(Usage(format!(
            "refusing to overwrite the input {}; write to another file",
            name(input)
        )));
    }
    Ok(())
}
