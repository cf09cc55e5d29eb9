//! Input and output that fail, and what `-o` promises.

use std::{
    io::{self, Write},
    panic::{self, AssertUnwindSafe},
    process::{Command, Stdio},
};

use crate::{
    harness::batch,
    process::{BINARY, assert_prints, spawn},
};

#[test]
fn unreadable_input_is_named() {
    assert_prints(
        "echo XXXOO.... > a; tictable validate a $'no\\efile' a; echo $?; tictable teams .; echo $?",
        "valid\ntictable: cannot read no\\u{1b}file: No such file or directory (os error 2)\n1\n\
         tictable: cannot read .: Is a directory (os error 21)\n1\n",
    );
}

#[test]
fn an_endless_line_is_refused() {
    assert_prints(
        "tr '\\0' X < /dev/zero | tictable validate 2>&1 | cut -c 1-51",
        "tictable: <stdin>:1: the line is longer than 64 KiB\n",
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for command in ["validate", "probe", "table", "stats", "explore", "completions bash"] {
        assert_prints(
            &format!("yes XXXOO.... | tictable {command} > /dev/full; echo $?"),
            "tictable: cannot write standard output: No space left on device (os error 28)\n1\n",
        );
    }
}

#[test]
fn a_closed_pipe_is_not() {
    assert_prints(
        "yes XXXOO.... | tictable validate | head -n 1; echo ${PIPESTATUS[1]}",
        "valid\n0\n",
    );
    assert_prints(
        "tictable generate boards --count 9999999999 | true; echo ${PIPESTATUS[0]}",
        "0\n",
    );
}

#[test]
fn a_failure_does_not_wait_for_an_open_pipe() {
    let mut tool = Command::new(BINARY);
    tool.args(["validate", "-j4"])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    let (mut child, _watchdog) = spawn(&mut tool);
    let mut input = child.stdin.take().unwrap();
    input.write_all(("XXXOO....\n".repeat(500_000) + "bad\n").as_bytes()).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1));
    drop(input);
}

#[test]
fn a_writer_that_panics_releases_the_other_threads() {
    struct Fragile(usize);
    impl Write for Fragile {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0 = self.0.checked_sub(1).expect("worn out");
            Ok(bytes.len())
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let input = "XXXOO....\n".repeat(500_000);
    let run = || batch("validate").threads(4.try_into().unwrap()).run(input.as_bytes(), Fragile(4));
    assert!(panic::catch_unwind(AssertUnwindSafe(run)).is_err());
}

#[test]
fn the_output_file_appears_whole_or_stays_as_it_was() {
    assert_prints(
        "exec 2>/dev/null; echo old > out; printf 'XXXOO....\\nbad\\n' > in
         tictable validate in -o out; tictable validate in -o new; tictable validate gone -o out
         (ulimit -f 1; tictable table -o out); echo $?
         cat out; ls -A
         tictable validate in -o out --keep-going; echo $?; cat out",
        "1\nold\nin\nout\n1\nvalid\nerror\n",
    );
}

#[test]
fn the_output_keeps_its_permissions_and_its_links() {
    assert_prints(
        "umask 022; mkdir d; touch d/old; chmod 640 d/old; ln -s old d/link; ln -s d/new dangling
         for out in d/link dangling; do echo XXXOO.... | tictable validate -o $out; test -L $out; echo $?; done
         cat d/old d/new; ls -l d/old d/new | cut -c 1-10",
        "0\n0\nvalid\nvalid\n-rw-r--r--\n-rw-r-----\n",
    );
}

#[test]
fn a_fifo_or_standard_output_is_written_in_place() {
    assert_prints(
        "mkfifo fifo; cat fifo & echo XXXOO.... | tictable validate -o fifo; wait; test -p fifo; echo $?
         echo first > log; echo XXXOO.... | tictable validate -o /dev/stdout >> log
         echo X........ | tictable validate -o /dev/fd/3 3>> log; cat log",
        "valid\n0\nfirst\nvalid\ninvalid\n",
    );
}

#[test]
fn an_input_is_never_overwritten() {
    for arguments in ["in -o in", "in -o ./soft", "hard -o in", "-o in < in", "in >> in"] {
        let script = format!(
            "echo XXXOO.... > in; ln -s in soft; ln in hard
             tictable validate {arguments} 2>/dev/null; echo $?; cat in"
        );
        assert_prints(&script, "2\nXXXOO....\n");
    }
}

#[test]
fn an_interrupt_leaves_no_temporary_file() {
    assert_prints(
        "mkdir d; mkfifo in
         tictable validate in -o d/out & exec 3> in
         ls -A d | grep -c .; kill -INT $!; wait $!; echo $?; ls -A d",
        "1\n130\n",
    );
}
