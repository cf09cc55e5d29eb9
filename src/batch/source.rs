//! A stream of bytes to blocks of whole lines.

use std::io::{self, ErrorKind, Read};

use crate::input::MAX_LINE_AND_END;

pub(super) const PAGE: usize = 4096;

/// How much of `buffer` to skip, less than a page, before reading into it from `file_offset`.
///
/// On AMD's Zen 3, the copy inside `read` is five times slower if each byte lands just past the
/// offset in its page that it had in the file. So land them half a page away.
pub(super) fn padding(buffer: &[u8], file_offset: usize) -> usize {
    file_offset.wrapping_add(PAGE / 2).wrapping_sub(buffer.as_ptr().addr()) % PAGE
}

pub(super) struct Source<'a> {
    input: &'a mut (dyn Read + Send),
    /// The start of a line whose end has not been read.
    partial: Vec<u8>,
    bytes_read: usize,
    pub is_exhausted: bool,
}

impl<'a> Source<'a> {
    pub fn new(input: &'a mut (dyn Read + Send)) -> Self {
        Self { input, partial: Vec::new(), bytes_read: 0, is_exhausted: false }
    }

    /// Reads about `size` bytes into `buffer`, and returns the whole lines among them. It waits
    /// for one line and no more, as the writer may be waiting for its answer.
    pub fn next_block<'b>(&mut self, buffer: &'b mut Vec<u8>, size: usize) -> io::Result<&'b [u8]> {
        if buffer.is_empty() {
            *buffer = vec![0; PAGE + MAX_LINE_AND_END + size + 1];
        }
        let mut len = self.partial.len();
        let padding = padding(&buffer[len..], self.bytes_read);
        let buffer = &mut buffer[padding..];
        buffer[..len].copy_from_slice(&self.partial);
        self.partial.clear();

        while len < MAX_LINE_AND_END {
            let read = match self.input.read(&mut buffer[len..len + size]) {
                Ok(0) => break,
                Ok(read) => read,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => return Err(error),
            };
            let last_end = memchr::memrchr(b'\n', &buffer[len..len + read]).map(|at| len + at + 1);
            len += read;
            self.bytes_read = self.bytes_read.wrapping_add(read);
            if let Some(end) = last_end.filter(|end| len - end < MAX_LINE_AND_END) {
                self.partial.extend_from_slice(&buffer[end..len]);
                return Ok(&buffer[..end]);
            }
        }
        // The last line has no end, or is too long to wait for. Either way it gets one.
        self.is_exhausted = true;
        buffer[len] = b'\n';
        Ok(&buffer[..len + usize::from(len > 0)])
    }
}
