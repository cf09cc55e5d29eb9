//! Files as other programs write them with their defaults. See `tests/saved/README.md`.

use std::{fs, path::Path};

use crate::harness::scalar;

#[test]
fn saved_files_give_the_clean_answers() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saved");
    let boards = "XXXOO....\nX...O....\n.........\nXOXXOOOXX\n";
    let games = "1,4,2,5,3\n5,1\n[]\n1,2,3,5,4,6,8,7,9\n";
    let mut files = 0;
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_name().unwrap().to_str().unwrap();
        let (command, clean) = match name.split(['-', '.']).nth(1) {
            Some("boards") => ("probe", scalar("probe", boards.as_bytes())),
            Some("signed") => ("probe --cells=1,-1,0", scalar("probe", boards.as_bytes())),
            Some("games") => ("grade", scalar("grade --lines", games.as_bytes())),
            _ => continue,
        };
        let run = scalar(command, &fs::read(&path).unwrap());
        assert_eq!((run.error, run.output), (None, clean.output), "{name}");
        files += 1;
    }
    assert_eq!(files, 17);
}
