//! The examples in the docs and in `--help`.

use std::{fs, path::Path};

use crate::process::shell_in;

/// In a block of this `kind`, each line after `$ ` is run and must print the lines below it. A block
/// that opens with a language and a file name is saved under that name first.
fn run_examples(kind: &str) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let mut examples = 0;
    for page in pages.chain([root.join("README.md"), root.join("tables/README.md")]) {
        let (text, folder) = (fs::read_to_string(&page).unwrap(), tempfile::tempdir().unwrap());
        for block in text.split("\n```").skip(1).step_by(2) {
            let (opening, content) = block.split_once('\n').unwrap();
            if let Some((_, name)) = opening.split_once(' ').filter(|(_, name)| name.contains('.'))
            {
                fs::write(folder.path().join(name), content).unwrap();
            }
            for example in block.split("\n$ ").skip(1).filter(|_| opening == kind) {
                let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
                let printed = shell_in(folder.path(), command).0;
                assert_eq!(printed.trim_end(), shown, "{}: {command}", page.display());
                examples += 1;
            }
        }
    }
    assert!(examples > 5);
}

#[test]
fn console_blocks_print_what_they_show() {
    run_examples("console");
}

#[test]
#[ignore = "needs Python with DuckDB, Node and a C compiler"]
fn console_blocks_with_tools_print_what_they_show() {
    run_examples("console with-tools");
}

#[test]
fn every_command_has_an_example_that_works() {
    let folder = tempfile::tempdir().unwrap();
    let shell = |script: &str| shell_in(folder.path(), script);
    let commands =
        shell("tictable -h | sed -n '/^Commands/,/^  help/s/^  \\([a-z]\\{1,\\}\\) .*/\\1/p'").0;
    assert_eq!(commands.lines().count(), 14);
    for command in commands.lines().filter(|&command| command != "help") {
        let help = shell(&format!("tictable {command} --help")).0;
        let (_, example) = help.split_once("Example:").unwrap();
        assert!(example.contains(&format!("tictable {command}")));
        assert_eq!(shell(example).1, 0, "{example}");
    }
}
