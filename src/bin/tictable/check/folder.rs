//! A private working folder, for a solution that uses USACO's two files.
//!
//! It holds a link to everything else in the user's folder. Each folder above it does the same for
//! the real one, so every relative path still leads where it did.

use std::{
    env,
    fs::{self, File},
    io::{self, ErrorKind, Write},
    os::unix::fs::symlink,
    path::PathBuf,
};

use tempfile::TempDir;

const INPUT: &str = "tttt.in";
const OUTPUT: &str = "tttt.out";

/// Dropping it removes it.
pub struct Folder {
    pub path: PathBuf,
    pub output_file: PathBuf,
    _root: TempDir,
}

impl Folder {
    pub fn create() -> io::Result<Self> {
        let (root, current) = (TempDir::with_prefix("tictable-")?, env::current_dir()?);
        let path = root.path().join(current.strip_prefix("/").map_err(io::Error::other)?);
        fs::create_dir_all(&path)?;
        for (real, mirror) in current.ancestors().zip(path.ancestors()) {
            // We may be allowed to pass through a folder, but not to list it.
            let Ok(entries) = fs::read_dir(real) else { continue };
            for entry in entries {
                let name = entry?.file_name();
                let link = mirror.join(&name);
                if name != INPUT && name != OUTPUT && !path.starts_with(&link) {
                    symlink(real.join(name), link)?;
                }
            }
        }
        Ok(Self { output_file: path.join(OUTPUT), path, _root: root })
    }

    /// Writes the input of the next run, and removes the output of the last.
    pub fn prepare(&self, input: &str) -> io::Result<()> {
        // Emptying the file first would make ext4 write it to the disk on every run.
        let path = self.path.join(INPUT);
        let mut file = File::options().write(true).create(true).truncate(false).open(path)?;
        file.write_all(input.as_bytes())?;
        file.set_len(input.len() as u64)?;
        match fs::remove_file(&self.output_file) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            removed => removed,
        }
    }
}
