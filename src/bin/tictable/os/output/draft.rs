//! A file that takes the place of another only once it is complete.
//!
//! The path of the target comes in, and a new file in the same folder goes out to be written. On
//! Linux that draft has no name until it is committed, so a signal can end the tool and leave
//! nothing behind.

use std::{
    fs::File,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use tempfile::{Builder, TempPath};

use crate::{messages, os::interrupt};

/// How the temporary name of a draft starts.
const PREFIX: &str = ".tictable-";

pub struct DraftFile {
    file: File,
    /// The draft's temporary name, if it has one. Dropping the name removes the file.
    name: Option<TempPath>,
    target: PathBuf,
}

impl DraftFile {
    /// A draft of `target`, with the owner and permissions of the `old` file there.
    pub fn create(target: &Path, old: Option<&File>) -> Result<Self> {
        let folder = target.parent().unwrap_or(target);
        let (file, name) = match create_unnamed(folder) {
            Some(file) => (file, None),
            None => {
                let create = |path: &Path| File::create_new(path);
                let named = Builder::new().prefix(PREFIX).make_in(folder, create);
                let named = named
                    .context(format!("cannot add a file to {}", messages::path_name(folder)))?;
                let (file, name) = named.into_parts();
                (file, Some(name))
            }
        };
        #[cfg(unix)]
        {
            use signal_hook::{consts::SIGXFSZ, flag};
            if let Some(old) = old {
                copy_access(old, &file)?;
            }
            // With SIGXFSZ caught, a write past `ulimit -f` is an error and does not kill the tool.
            flag::register(SIGXFSZ, std::sync::Arc::new(false.into()))?;
        }
        Ok(Self { file, name, target: target.into() })
    }

    pub fn writer(&self) -> io::Result<File> {
        self.file.try_clone()
    }

    /// Syncs the draft to disk, and renames it to its target.
    pub fn commit(self) -> Result<()> {
        let Self { file, name, target } = self;
        let folder = target.parent().unwrap_or(&target);
        // Syncing is slow, so it comes first, while Ctrl-C can still stop the tool.
        file.sync_all()?;
        // The input may have ended only because Ctrl-C stopped its writer. The draft is then
        // incomplete, and the same signal must end the tool before the rename.
        interrupt::await_delivery();
        // The draft has a temporary name for a moment, which a signal must not leave behind.
        let renamed = interrupt::defer(|_| {
            let name = match name {
                Some(name) => name,
                None => link(&file, folder)?,
            };
            name.persist(&target).map_err(|failure| failure.error)
        })?;
        let cause = match renamed.as_ref().map_err(io::Error::kind) {
            Err(ErrorKind::ResourceBusy) => "it is a mount point",
            Err(ErrorKind::PermissionDenied) => "its folder lets only its owner replace it",
            _ => return Ok(renamed?),
        };
        renamed.context(format!("{cause}; to write into it, use `>` in place of -o"))
    }
}

/// A new file with no name in `folder`, or `None` where the file system has no such files.
#[cfg(target_os = "linux")]
fn create_unnamed(folder: &Path) -> Option<File> {
    use rustix::fs::{Mode, OFlags, open};
    let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
    let file = open(folder, flags, Mode::from_raw_mode(0o666)).ok()?;
    // The file can be given a name later only through `/proc`.
    if Path::new("/proc/self/fd").exists() { Some(file.into()) } else { None }
}

/// Gives an unnamed `file` a temporary name.
#[cfg(target_os = "linux")]
fn link(file: &File, folder: &Path) -> io::Result<TempPath> {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, linkat};
    let source = format!("/proc/self/fd/{}", file.as_raw_fd());
    let link = |path: &Path| Ok(linkat(CWD, &source, CWD, path, AtFlags::SYMLINK_FOLLOW)?);
    let name = Builder::new().prefix(PREFIX).make_in(folder, link)?.into_temp_path();
    // Btrfs syncs only files that have a name, so the earlier sync may have done nothing.
    file.sync_data()?;
    Ok(name)
}

#[cfg(not(target_os = "linux"))]
fn create_unnamed(_: &Path) -> Option<File> {
    None
}

#[cfg(not(target_os = "linux"))]
fn link(_: &File, _: &Path) -> io::Result<TempPath> {
    Err(ErrorKind::Unsupported.into())
}

/// Copies the owner, the group, the permissions and the ACL, as far as we may.
#[cfg(unix)]
fn copy_access(old: &File, new: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};

    #[cfg(target_os = "linux")]
    {
        use rustix::{fs, io::Errno};
        const ACL: &str = "system.posix_acl_access";
        let mut acl = vec![0; 64 * 1024];
        match fs::fgetxattr(old, ACL, &mut acl) {
            Ok(len) => fs::fsetxattr(new, ACL, &acl[..len], fs::XattrFlags::empty())?,
            // The old file has no ACL, but the draft may have inherited one from its folder.
            Err(Errno::NODATA | Errno::NOTSUP) => _ = fs::fremovexattr(new, ACL),
            Err(error) => return Err(error.into()),
        }
    }
    let old = old.metadata()?;
    let mut mode = old.mode();
    if fchown(new, None, Some(old.gid())).is_err() {
        // The draft stays in our own group. That group gets no right that all users did not have.
        let denied_to_others = !mode & 0o007;
        mode &= !(denied_to_others << 3);
    }
    // Only root may give a file away, so a failure to keep the owner is no error.
    _ = fchown(new, Some(old.uid()), None);
    new.set_permissions(PermissionsExt::from_mode(mode))
}
