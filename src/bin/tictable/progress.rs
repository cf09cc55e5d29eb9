//! The progress bar of a long run.
//!
//! Counts of bytes read or of runs finished come in. A bar goes to standard error if that is a
//! terminal, and is wiped at the end.

use std::{
    io::{self, IsTerminal, Read},
    time::Duration,
};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// A run that ends sooner than this shows no bar.
const DELAY: Duration = Duration::from_secs(1);

pub struct ProgressMeter {
    bar: ProgressBar,
    /// Whether there is a free terminal to draw the bar on.
    is_wanted: bool,
}

impl ProgressMeter {
    /// A bar for `total` bytes of input, if that is known. It never shows on a terminal that is
    /// also `in_use` for typing or for answers.
    pub fn bytes(in_use: bool, total: impl FnOnce() -> Option<u64>) -> Self {
        let templates = [
            "{wide_bar} {bytes} of {total_bytes}, {bytes_per_sec}, {eta} left",
            "{spinner} {bytes}, {bytes_per_sec}",
        ];
        Self::with_templates(in_use, total, templates)
    }

    /// A bar for `total` runs of a program, if that is known.
    #[cfg(unix)]
    pub fn runs(total: Option<u64>) -> Self {
        let templates = [
            "{wide_bar} {human_pos} of {human_len} runs, {eta} left",
            "{spinner} {elapsed}, runs done: {human_pos}",
        ];
        Self::with_templates(false, || total, templates)
    }

    fn with_templates(
        in_use: bool,
        total: impl FnOnce() -> Option<u64>,
        [with_total, without_total]: [&str; 2],
    ) -> Self {
        let is_wanted = !in_use && io::stderr().is_terminal();
        let bar = ProgressBar::hidden().with_finish(ProgressFinish::AndClear);
        if is_wanted {
            let template = match total() {
                Some(total) => {
                    bar.set_length(total);
                    with_total
                }
                None => without_total,
            };
            bar.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
        }
        Self { bar, is_wanted }
    }

    /// Adds `amount` to the count, and shows the bar once the [`DELAY`] has passed.
    pub fn advance(&self, amount: u64) {
        if self.is_wanted {
            if self.bar.is_hidden() && self.bar.elapsed() > DELAY {
                self.bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            self.bar.inc(amount);
        }
    }

    /// Wraps `input`, so that each byte that is read from it advances the bar.
    pub fn watch(&self, input: impl Read + Send) -> impl Read + Send {
        MeteredReader { input, progress: self }
    }

    /// Runs `print` with the bar out of the way.
    pub fn suspend(&self, print: impl FnOnce()) {
        self.bar.suspend(print);
    }

    pub fn clear(&self) {
        self.bar.finish_and_clear();
    }
}

struct MeteredReader<'a, R> {
    input: R,
    progress: &'a ProgressMeter,
}

impl<R: Read> Read for MeteredReader<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.input.read(buffer)?;
        self.progress.advance(read as u64);
        Ok(read)
    }
}
