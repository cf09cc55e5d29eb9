//! A file that takes the place of another only once it is complete.
//!
//! On Linux it has no name until then, so a signal can end the program and leave nothing behind.

use std::{fs::File, io, path::Path};

use anyhow::{Context, Result};
use atomic_write_file::AtomicWriteFile;

use crate::{interrupt, report};

pub struct Draft(AtomicWriteFile);

impl Draft {
    /// A draft of `path`, with the owner and permissions of the `old` file there.
    pub fn create(path: &Path, old: Option<&File>) -> Result<Self> {
        let folder = report::name(path.parent().unwrap_or(path));
        let new = AtomicWriteFile::open(path).context(format!("cannot add a file to {folder}"))?;
        #[cfg(unix)]
        {
            use signal_hook::{consts::SIGXFSZ, flag};
            old.map(|old| copy_access(old, &new)).transpose()?;
            // With this signal caught, a write past `ulimit -f` fails like any other.
            flag::register(SIGXFSZ, std::sync::Arc::new(false.into()))?;
        }
        Ok(Self(new))
    }

    pub fn writer(&self) -> io::Result<File> {
        self.0.try_clone()
    }

    pub fn commit(self) -> io::Result<()> {
        // The slow part comes first, while Ctrl-C can still stop it.
        self.0.sync_all()?;
        // The input may have ended only because Ctrl-C stopped its writer.
        interrupt::await_delivery();
        // The draft has a temporary name for a moment.
        interrupt::defer(|_| self.0.commit())?
    }
}

/// Copies what `AtomicWriteFile` does not: the ACL, and the group of someone else's file.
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
    if fchown(new, None, Some(old.gid())).is_err() {
        // It stays in our own group, which may do no more than everyone could.
        let denied_to_group = (!old.mode() & 0o007) << 3;
        new.set_permissions(PermissionsExt::from_mode(old.mode() & !denied_to_group))?;
    }
    Ok(())
}
