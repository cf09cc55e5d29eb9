//! Feeds the same bytes to the scalar reader and to the kernels and threads, and compares all that
//! comes out.

#![no_main]

#[path = "../tests/it/harness.rs"]
mod harness;

use harness::{COMMANDS, scalar, tuned};
use tictable::batch::Vectors;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [command, options, cut, head, split, text @ ..] = data else { return };
    let command = COMMANDS[usize::from(*command) % COMMANDS.len()];
    let command = format!("{command}{}", if options & 1 == 0 { " --keep-going" } else { "" });
    let levels = Vectors::available();
    let vectors = levels[usize::from(options >> 1 & 3) % levels.len()];
    let threads = 1 + usize::from(options >> 3 & 1);

    // Kernels only start on many records of one shape, so the part after the head is
    // repeated.
    let (head, text) = text.split_at(text.len().min(usize::from(head % 64)));
    let (common, odd) = text.split_at(text.len().min(usize::from(split % 128)));
    let input = [head, &common.repeat(30), odd, &common.repeat(30), odd].concat();
    let cuts = [1 + 7 * usize::from(*cut)];
    assert_eq!(tuned(&command, &input, vectors, threads, &cuts), scalar(&command, &input));
});
