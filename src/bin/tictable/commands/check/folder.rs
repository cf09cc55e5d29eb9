//! A private working folder, for a solution that uses USACO's two files.
//!
//! The folder stands in for the user's own, so that workers can run side by side. The user's small
//! files are copied into it, because a solution may write to them, or look for `tttt.in` beside its
//! own source. Everything else is linked. Each folder above it has links to the contents of the
//! real one, so every relative path still leads where it did.

use std::{
    env,
    ffi::OsString,
    fs::{self, DirEntry, File, Permissions},
    io::{self, ErrorKind, Write},
    os::unix::fs::{PermissionsExt, symlink},
    path::{Path, PathBuf},
};

use tempfile::TempDir;

const INPUT_NAME: &str = "tttt.in";
const OUTPUT_NAME: &str = "tttt.out";
/// Files are copied, smallest first, until they would add up to more than this many bytes.
const MAX_COPIED: u64 = 32 * 1024 * 1024;

/// The working folder of one worker. Dropping it removes the folder.
pub struct PrivateFolder {
    pub path: PathBuf,
    pub output_file: PathBuf,
    _root: TempDir,
}

impl PrivateFolder {
    pub fn create() -> io::Result<Self> {
        let owner_only = Permissions::from_mode(0o700);
        let root =
            tempfile::Builder::new().prefix("tictable-").permissions(owner_only).tempdir()?;
        let current = env::current_dir()?;
        let path = root.path().join(current.strip_prefix("/").map_err(io::Error::other)?);
        fs::create_dir_all(&path)?;

        fill_working_folder(&current, &path)?;
        for (real, mirror) in current.ancestors().zip(path.ancestors()).skip(1) {
            for entry in entries(real)? {
                let link = mirror.join(entry.file_name());
                let leads_to_working_folder = path.starts_with(&link);
                if !leads_to_working_folder {
                    symlink(entry.path(), link)?;
                }
            }
        }
        Ok(Self { output_file: path.join(OUTPUT_NAME), path, _root: root })
    }

    /// Writes the input of the next run, and removes the output of the last.
    pub fn prepare(&self, input: &str) -> io::Result<()> {
        // Emptying the file first would make ext4 write it to the disk on every run.
        let path = self.path.join(INPUT_NAME);
        let mut file = File::options().write(true).create(true).truncate(false).open(path)?;
        file.write_all(input.as_bytes())?;
        file.set_len(input.len() as u64)?;
        match fs::remove_file(&self.output_file) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            removed => removed,
        }
    }
}

/// Gives `mirror` a copy of each small file in `real`, and a link to everything else.
fn fill_working_folder(real: &Path, mirror: &Path) -> io::Result<()> {
    let mut files: Vec<(u64, OsString)> = Vec::new();
    for entry in entries(real)? {
        let name = entry.file_name();
        match entry.metadata() {
            Ok(metadata) if metadata.is_file() => files.push((metadata.len(), name)),
            // A relative link then leads to the copy of its target, and not to the user's file.
            Ok(metadata) if metadata.is_symlink() => {
                symlink(fs::read_link(entry.path())?, mirror.join(name))?;
            }
            _ => symlink(entry.path(), mirror.join(name))?,
        }
    }
    files.sort();
    let mut total = 0_u64;
    for (len, name) in files {
        let original = real.join(&name);
        total = total.saturating_add(len);
        match File::open(&original) {
            Ok(readable) if total <= MAX_COPIED => copy(readable, &mirror.join(name))?,
            _ => symlink(original, mirror.join(name))?,
        }
    }
    Ok(())
}

/// Copies a file with its permissions, and with the time that `make` and Python's cache go by.
fn copy(mut original: File, target: &Path) -> io::Result<()> {
    let metadata = original.metadata()?;
    let mut copy = File::create_new(target)?;
    io::copy(&mut original, &mut copy)?;
    copy.set_permissions(Permissions::from_mode(metadata.permissions().mode() & 0o777))?;
    copy.set_modified(metadata.modified()?)
}

/// All that is in `folder`, but for USACO's two files.
fn entries(folder: &Path) -> io::Result<Vec<DirEntry>> {
    // We may be allowed to pass through a folder, but not to list it.
    let Ok(listing) = fs::read_dir(folder) else { return Ok(Vec::new()) };
    let mut entries = listing.collect::<io::Result<Vec<_>>>()?;
    entries.retain(|entry| entry.file_name() != INPUT_NAME && entry.file_name() != OUTPUT_NAME);
    Ok(entries)
}
