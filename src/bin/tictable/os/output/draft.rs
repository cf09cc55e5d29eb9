//! A file that takes the place of another only once it is complete.
//!
//! On Linux it has no name until then, so a signal can end the program and leave nothing behind.

use std::{
    fs::File,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use tempfile::{Builder, TempPath};

use crate::{os::interrupt, report};

pub struct Draft {
    file: File,
    /// Its temporary name, if it has one. Dropping that removes the file.
    name: Option<TempPath>,
    target: PathBuf,
}

impl Draft {
    /// A draft of `target`, with the owner and permissions of the `old` file there.
    pub fn create(target: &Path, old: Option<&File>) -> Result<Self> {
        let folder = target.parent().unwrap_or(target);
        let (file, name) = match create_unnamed(folder) {
            Some(file) => (file, None),
            None => {
                let create = |path: &Path| File::create_new(path);
                let named = Builder::new().prefix(PREFIX).make_in(folder, create);
                let named =
                    named.context(format!("cannot add a file to {}", report::name(folder)))?;
                let (file, name) = named.into_parts();
                (file, Some(name))
            }
        };
        #[cfg(unix)]
        {
            use signal_hook::{consts::SIGXFSZ, flag};
            old.map(|old| copy_access(old, &file)).transpose()?;
            // With this signal caught, a write past `ulimit -f` fails like any other.
            flag::register(SIGXFSZ, std::sync::Arc::new(false.into()))?;
        }
        Ok(Self { file, name, target: target.into() })
    }

    pub fn writer(&self) -> io::Result<File> {
        self.file.try_clone()
    }

    pub fn commit(self) -> Result<()> {
        let Self { file, name, target } = self;
        let folder = target.parent().unwrap_or(&target);
        // The slow part comes first, while Ctrl-C can still stop it.
        file.sync_all()?;
        // The input may have ended only because Ctrl-C stopped its writer.
        interrupt::await_delivery();
        // The draft has a temporary name for a moment.
        let renamed = interrupt::defer(|_| {
            let name = name.map_or_else(|| link(&file, folder), Ok)?;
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

const PREFIX: &str = ".tictable-";

/// `None` where the file system has no such files.
#[cfg(target_os = "linux")]
fn create_unnamed(folder: &Path) -> Option<File> {
    use rustix::fs::{Mode, OFlags, open};
    let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
    let file = open(folder, flags, Mode::from_raw_mode(0o666)).ok()?;
    // Only `/proc` can give it a name later.
    Path::new("/proc/self/fd").exists().then(|| file.into())
}

/// Gives an unnamed `file` a temporary name.
#[cfg(target_os = "linux")]
fn link(file: &File, folder: &Path) -> io::Result<TempPath> {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, linkat};
    let source = format!("/proc/self/fd/{}", file.as_raw_fd());
    let link = |path: &Path| Ok(linkat(CWD, &source, CWD, path, AtFlags::SYMLINK_FOLLOW)?);
    let name = Builder::new().prefix(PREFIX).make_in(folder, link)?.into_temp_path();
    // Btrfs syncs only files that have a name.
    file.sync_data().map(|()| name)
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
            // The draft may have inherited one from its folder.
            Err(Errno::NODATA | Errno::NOTSUP) => _ = fs::fremovexattr(new, ACL),
            Err(error) => return Err(error.into()),
        }
    }
    let old = old.metadata()?;
    let mut mode = old.mode();
    if fchown(new, None, Some(old.gid())).is_err() {
        // It stays in our own group, which may do no more than everyone could.
        mode &= !((!mode & 0o007) << 3);
    }
    // Only root may give a file away.
    _ = fchown(new, Some(old.uid()), None);
    new.set_permissions(PermissionsExt::from_mode(mode))
}
