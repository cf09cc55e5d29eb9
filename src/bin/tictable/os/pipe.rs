//! Making a pipe fit for large blocks of records.
//!
//! Standard input or output comes in. If it is a pipe and the system is Linux, its buffer grows.

/// If `stream` is a pipe, asks for a buffer of 1 MiB. With the default of 64 KiB, the reader or the
/// writer would be put to sleep many times for each block of records.
#[cfg(target_os = "linux")]
pub fn widen(stream: impl std::os::fd::AsFd) {
    _ = rustix::pipe::fcntl_setpipe_size(stream, 1024 * 1024);
}

#[cfg(not(target_os = "linux"))]
pub fn widen<T>(_: T) {}
