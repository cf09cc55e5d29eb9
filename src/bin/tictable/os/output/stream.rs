//! The streams that were open when the tool started.
//!
//! A name such as `/dev/stdout` or `/dev/fd/3` comes in, and a file that writes to the same stream
//! goes out. Such a stream must be written directly, and never replaced by a draft.

use std::{fs::File, io, path::Path};

/// Standard output as a file, because `io::Stdout` hides the error from a read-only descriptor.
#[cfg(unix)]
pub fn stdout() -> io::Result<File> {
    Ok(rustix::io::dup(io::stdout())?.into())
}

/// The stream at `path`, if that is a descriptor's name such as `/dev/fd/1`.
///
/// Linux opens such a name afresh, at an offset of its own, and the shell's next write would then
/// land on ours. So the descriptor is duplicated where possible.
#[cfg(unix)]
pub fn open(path: &Path) -> Option<io::Result<File>> {
    let folder = path.parent()?.canonicalize().ok()?;
    let is_ours = Path::new("/dev/fd").canonicalize().is_ok_and(|ours| ours == folder);
    if !is_ours && !folder.starts_with("/proc") {
        return None;
    }
    let number = path.file_name()?.to_str()?.parse().ok()?;
    let duplicate = match number {
        1 if is_ours => rustix::io::dup(io::stdout()).ok(),
        2 if is_ours => rustix::io::dup(io::stderr()).ok(),
        #[cfg(target_os = "linux")]
        number if is_ours && path.exists() => {
            use rustix::process::{PidfdFlags, PidfdGetfdFlags, getpid, pidfd_getfd, pidfd_open};
            let us = pidfd_open(getpid(), PidfdFlags::empty());
            us.and_then(|us| pidfd_getfd(us, number, PidfdGetfdFlags::empty())).ok()
        }
        _ => None,
    };
    Some(match duplicate {
        Some(descriptor) => Ok(descriptor.into()),
        None => File::options().append(true).open(path),
    })
}

#[cfg(not(unix))]
pub fn stdout() -> io::Result<io::Stdout> {
    Ok(io::stdout())
}

#[cfg(not(unix))]
pub fn open(_: &Path) -> Option<io::Result<File>> {
    None
}
