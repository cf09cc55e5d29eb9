//! Making pipes fit for large blocks.

/// If `stream` is a pipe, asks for a buffer of a few blocks. The default of 64 KiB puts one side or
/// the other to sleep many times in each.
#[cfg(target_os = "linux")]
pub fn widen(stream: impl std::os::fd::AsFd) {
    _ = rustix::pipe::fcntl_setpipe_size(stream, 1024 * 1024);
}

#[cfg(not(target_os = "linux"))]
pub fn widen<T>(_: T) {}
