//! Files named `*.gz`, against the `gzip` program.

use crate::process::assert_prints;

#[test]
fn every_member_is_read() {
    assert_prints(
        "tictable generate boards --count 300000 > a; gzip < a > a.gz; cat a.gz a.gz > twice.gz
         cmp <(tictable validate twice.gz a) <(tictable validate a a a); echo $?
         gzip < /dev/null > none.gz; tictable validate none.gz a.gz | grep -c .",
        "0\n300000\n",
    );
}

#[test]
fn zeros_may_follow_a_member() {
    assert_prints(
        "echo XXXOO.... | gzip > a.gz
         for zeros in 1 512 300000; do
             (cat a.gz; head -c $zeros /dev/zero) > padded.gz; cat padded.gz padded.gz > twice.gz
             tictable validate padded.gz twice.gz | grep -cx valid
         done",
        "3\n3\n3\n",
    );
}

#[test]
fn every_command_with_an_output_compresses_by_its_name() {
    assert_prints(
        "tictable generate boards --all > boards; echo 0 > games; echo COWXXOABC > cows; : > none
         for command in {validate,probe}' boards' {replay,grade}' games' 'teams cows' \
                        'validate none' table explore 'generate games --all'; do
             tictable $command -o out.gz && gzip -t out.gz &&
                 cmp <(gzip -d < out.gz) <(tictable $command) && echo -n .
         done",
        ".........",
    );
}

#[test]
fn damage_is_an_error_that_leaves_the_output_alone() {
    for (damage, message) in [
        (":", "the gzip data is cut off"),
        ("head -c 5 good.gz", "the gzip data is cut off"),
        ("head -c 9000 good.gz", "the gzip data is cut off"),
        ("cat good.gz; head -c -1 good.gz", "the gzip data is cut off"),
        ("cat plain", "not valid gzip: invalid gzip header"),
        ("head -c 99 /dev/zero", "not valid gzip: invalid gzip header"),
        ("cat good.gz; head -c 99 /dev/zero; cat plain", "not valid gzip: invalid gzip header"),
        ("cat good.gz plain", "not valid gzip: invalid gzip header"),
        (
            "head -c -8 good.gz; printf 12345678",
            "not valid gzip: corrupt gzip stream does not have a matching checksum",
        ),
    ] {
        let script = format!(
            "tictable generate boards --all | tee plain | gzip > good.gz; ({damage}) > in.gz
             echo old > out; tictable validate in.gz --keep-going -o out; echo $?; cat out"
        );
        assert_prints(&script, &format!("tictable: cannot read in.gz: {message}\n1\nold\n"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_failure_to_write_the_end_is_an_error() {
    assert_prints(
        "ln -s /dev/full full.gz; tictable validate /dev/null -o full.gz; echo $?",
        "tictable: cannot write full.gz: No space left on device (os error 28)\n1\n",
    );
}

#[test]
fn the_output_is_one_stream_whatever_the_threads() {
    assert_prints(
        "tictable generate boards --count 100000 > in; tictable probe in > plain
         for n in 1 3; do tictable probe in -j $n -o $n.gz; done; cmp 1.gz 3.gz
         gzip -dc 3.gz | cmp - plain; tail -c 4 3.gz | od -An -tu4 | grep -cw $(wc -c < plain)",
        "1\n",
    );
}
