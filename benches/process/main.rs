//! Times the whole process, file to file, beside a plain solution and a bare copy, and rewrites the
//! table and the chart of `docs/performance.md`. The rivals are this program, run again.

#[path = "../common/mod.rs"]
mod common;
mod report;
mod rivals;

use std::{
    env,
    fs::{self, File},
    io,
    path::Path,
    process::Command,
    time::{Duration, Instant},
};

const RECORDS: usize = 20_000_000;
const ROUNDS: usize = 7;

/// The median times of one command.
struct Timing {
    command: &'static str,
    input_bytes: u64,
    plain: Duration,
    one_thread: Duration,
    all_threads: Duration,
    copy: Duration,
}

fn main() -> io::Result<()> {
    let arguments = Vec::from_iter(env::args().skip(1));
    match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["plain", command] => rivals::plain(command),
        ["copy", bytes_in, bytes_out] => {
            rivals::copy(bytes_in.parse().unwrap(), bytes_out.parse().unwrap())
        }
        // `cargo test --all-targets` runs this too, without the flag.
        ["--bench"] => {
            let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
            let timings =
                common::WORKLOADS.map(|(command, kind)| race(command, kind, folder.path()));
            report::write(&timings.into_iter().collect::<io::Result<Vec<_>>>()?)
        }
        _ => Ok(()),
    }
}

fn race(command: &'static str, kind: &str, folder: &Path) -> io::Result<Timing> {
    let (input, output) = (folder.join("input"), folder.join("output"));
    assert!(common::generate(kind, RECORDS).arg("-o").arg(&input).status()?.success());
    File::open(&input)?.sync_all()?;
    let time = |program: &Path, arguments: &[&str]| -> io::Result<Duration> {
        _ = fs::remove_file(&output);
        let mut process = Command::new(program);
        process.args(arguments).stdin(File::open(&input)?).stdout(File::create(&output)?);
        let start = Instant::now();
        assert!(process.status()?.success());
        Ok(start.elapsed())
    };

    let (rival, tool) = (env::current_exe()?, Path::new(common::BINARY));
    let (words, input_bytes) = (Vec::from_iter(command.split(' ')), input.metadata()?.len());
    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        let plain = time(&rival, &["plain", command])?;
        let expected = fs::read(&output)?;
        let time_tool = |options: &[&str]| -> io::Result<Duration> {
            let elapsed = time(tool, &[&words, options].concat())?;
            assert!(fs::read(&output)? == expected, "{command} gives other answers");
            Ok(elapsed)
        };
        let (one_thread, all_threads) = (time_tool(&["--threads=1"])?, time_tool(&[])?);
        let copy = time(&rival, &["copy", &input_bytes.to_string(), &expected.len().to_string()])?;
        rounds.push([plain, one_thread, all_threads, copy]);
    }
    let [plain, one_thread, all_threads, copy] = [0, 1, 2, 3].map(|contestant| {
        rounds.sort_by_key(|round| round[contestant]);
        rounds[ROUNDS / 2][contestant]
    });
    Ok(Timing { command, input_bytes, plain, one_thread, all_threads, copy })
}
