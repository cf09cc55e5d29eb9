//! Input and output that fail, and what `-o` promises.

use std::{
    io::{self, Write},
    panic::{self, AssertUnwindSafe},
    process::{Command, Stdio},
};

use crate::{
    harness::batch,
    process::{BINARY, assert_prints, shell_in, spawn},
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
        "tr '\\0' X < /dev/zero | tictable validate 2>&1 | cut -c 1-52",
        "tictable: <stdin>:1: the record is longer than 8 MiB\n",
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
fn a_draft_that_cannot_take_its_place_is_removed() {
    // The writer makes the folder only after far more than a pipe holds, so the draft is open.
    assert_prints(
        "{ yes X........ | head -n 1000000; mkdir out; } | tictable validate -o out; ls -A",
        "tictable: cannot write out: Is a directory (os error 21)\nout\n",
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
#[cfg(target_os = "linux")]
fn no_signal_leaves_a_temporary_file() {
    // The input is more than a pipe holds, so once it is written, the answers have begun.
    assert_prints(
        "exec 2>/dev/null; set -m; mkdir d; mkfifo in
         for signal in INT TERM HUP KILL; do
             tictable validate in -o d/out >&2 & exec 3> in
             yes XXXOO.... | head -n 200000 >&3
             kill -$signal $!; wait $!; echo $?; exec 3>&-
         done; ls -A d",
        "130\n143\n129\n137\n",
    );
}

#[test]
fn ctrl_c_on_a_pipeline_never_passes_for_the_end_of_input() {
    assert_prints(
        "exec 2>/dev/null; set -m; echo old > out
         for _ in {1..60}; do
             (yes XXXOO.... | head -n 200000; kill -INT 0) | tictable validate -o out >&2 &
             wait $!
         done; cat out",
        "old\n",
    );
}

#[test]
fn an_ignored_signal_stays_ignored() {
    assert_prints(
        "trap '' INT HUP; mkfifo in; tictable validate in -o out & exec 3> in
         kill -INT $!; kill -HUP $!; echo XXXOO.... >&3; exec 3>&-; wait $!; echo $?; cat out",
        "0\nvalid\n",
    );
}

#[test]
fn a_named_stream_shares_its_offset_with_the_shell() {
    for (name, number) in [("/dev/stdout", 1), ("/dev/fd/1", 1), ("/dev/stderr", 2)] {
        let script = format!(
            "(echo XXXOO.... | tictable validate -o {name}; echo done >&{number}) {number}> log
             cat log"
        );
        assert_prints(&script, "valid\ndone\n");
    }
}

#[test]
fn a_read_only_standard_output_is_an_error() {
    for command in ["validate", "table", "stats", "--help"] {
        assert_prints(
            &format!("touch file; yes XXXOO.... | tictable {command} 1< file; echo $?"),
            "tictable: cannot write standard output: Bad file descriptor (os error 9)\n1\n",
        );
    }
}

#[test]
fn a_folder_that_takes_no_file_is_named() {
    assert_prints(
        "cd -P .; for out in gone/out gone/; do tictable table -o $out; echo $?; done 2>&1 |
             sed \"s|$PWD|.|\"; ls -A",
        "tictable: cannot write gone/out: cannot add a file to ./gone: \
         No such file or directory (os error 2)\n1\n\
         tictable: cannot write gone/: No such file or directory (os error 2)\n1\n",
    );
}

#[test]
#[cfg(target_os = "linux")]
fn the_output_keeps_its_acl_and_gains_none() {
    use rustix::fs::{XattrFlags, getxattr, setxattr};

    // Version 2, then a tag, permissions and an id for: the owner, user 7, the group, the mask,
    // others.
    let entries = [(1, 6, !0), (2, 6, 7), (4, 0, !0), (16, 6, !0), (32, 0, !0)];
    let words =
        entries.into_iter().flat_map(|(tag, permissions, id)| [tag | permissions << 16, id]);
    let acl = Vec::from_iter([2].into_iter().chain(words).flat_map(u32::to_le_bytes));
    let folder = tempfile::tempdir().unwrap();
    let set = |name: &str, key| setxattr(folder.path().join(name), key, &acl, XattrFlags::empty());
    let get = |name: &str| {
        let mut value = vec![0; acl.len()];
        getxattr(folder.path().join(name), "system.posix_acl_access", &mut value)
            .ok()
            .map(|_| value)
    };

    shell_in(folder.path(), "mkdir d; touch shared d/private");
    set("shared", "system.posix_acl_access").unwrap();
    set("d", "system.posix_acl_default").unwrap();
    let script = "tictable table -o shared && tictable table -o d/private";
    assert_eq!(shell_in(folder.path(), script), (String::new(), 0));
    assert_eq!((get("shared"), get("d/private")), (Some(acl.clone()), None));
}
