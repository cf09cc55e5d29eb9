//! What to tell the user when a program cannot start.
//!
//! The program's name and the system's error come in. The message that goes out says how to compile
//! or run the program, if it looks like a source file.

use std::{io, path::Path};

use crate::messages::{self, UsageError};

pub fn cannot_start(program: &Path, error: &io::Error) -> UsageError {
    let name = messages::path_name(program);
    let stem = messages::path_name(program.file_stem().unwrap_or_default().as_ref());
    let compile = |compiler| format!("; compile it with `{compiler} {name}`, then give `./a.out`");
    let run = |interpreter| format!("; to run it, give `{interpreter} {name}`");
    let advice = match program.extension().and_then(|extension| extension.to_str()) {
        _ if !program.is_file() => String::new(),
        Some("c") => compile("gcc -O2"),
        Some("cpp" | "cc" | "cxx") => compile("g++ -O2"),
        Some("rs") => compile("rustc -O -o a.out"),
        Some("go") => compile("go build -o a.out"),
        Some("java") => format!("; compile it with `javac -d . {name}`, then give `java {stem}`"),
        Some("class") => format!("; to run it, give `java {stem}` in its folder"),
        Some("jar") => run("java -jar"),
        Some("py") => run("python3"),
        Some("js" | "mjs" | "cjs") => run("node"),
        Some("rb") => run("ruby"),
        Some("sh") => run("bash"),
        _ if error.kind() == io::ErrorKind::NotFound && !name.contains('/') => {
            format!("; try ./{name}")
        }
        _ => "; if it is a source file, compile it or put its interpreter before it".into(),
    };
    UsageError(format!("cannot start {name}: {error}{advice}"))
}
