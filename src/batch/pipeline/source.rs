//! Cutting a stream of bytes into blocks of text.
//!
//! A reader comes in. Blocks go out whose lines end in LF, with word of whether more follows. A
//! block may end inside a record: its taker puts that part back, and it starts the next block.

use std::io::{self, ErrorKind, Read};

use crate::batch::{
    frame::{MAX_RECORD, swap_line_ends},
    sniff::{COLUMN_DELIMITERS, Ending},
};

/// The size of a page of memory.
pub(crate) const PAGE: usize = 4096;

/// Unfinished text longer than this cannot be a record, even with blank lines above it.
const MAX_PENDING: usize = MAX_RECORD + 1024 * 1024;

/// Unfinished text is looked at again after each read. From this length on, that would take
/// quadratic time, so it must first grow by an eighth.
const LONG: usize = 1024 * 1024;

/// How much of `buffer` to skip, less than a page, before reading into it from `file_offset`.
///
/// On AMD's Zen 3, the copy inside `read` is five times slower if each byte lands just past the
/// offset in its page that it had in the file. So land them half a page away.
pub(crate) fn padding(buffer: &[u8], file_offset: usize) -> usize {
    file_offset.wrapping_add(PAGE / 2).wrapping_sub(buffer.as_ptr().addr()) % PAGE
}

/// A reader that stays at its end. A terminal would wait for more after each Ctrl-D.
pub(crate) struct FusedReader<R> {
    reader: R,
    has_ended: bool,
}

impl<R> FusedReader<R> {
    pub fn new(reader: R) -> Self {
        Self { reader, has_ended: false }
    }
}

impl<R: Read> Read for FusedReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.has_ended {
            return Ok(0);
        }
        let read = self.reader.read(buffer)?;
        self.has_ended = read == 0 && !buffer.is_empty();
        Ok(read)
    }
}

/// The blocks of one file.
pub(crate) struct BlockSource<'a> {
    input: &'a mut (dyn Read + Send),
    /// Text that was put back.
    pending: Vec<u8>,
    /// Whether `pending` may hold a whole record.
    is_unread: bool,
    bytes_read: usize,
    /// Whether lines end in CR alone, in which case every CR and LF are exchanged as they are read.
    /// `None` until the first line has ended.
    pub has_swapped_line_ends: Option<bool>,
    is_exhausted: bool,
}

impl<'a> BlockSource<'a> {
    pub fn new(input: &'a mut (dyn Read + Send)) -> Self {
        Self {
            input,
            pending: Vec::new(),
            is_unread: false,
            bytes_read: 0,
            has_swapped_line_ends: None,
            is_exhausted: false,
        }
    }

    /// What was put back and about `size` bytes more, in `buffer`, and what follows them. It waits
    /// for the end of one record and no more, as the writer may be waiting for its answer.
    pub fn next_block<'b>(
        &mut self,
        buffer: &'b mut Vec<u8>,
        size: usize,
    ) -> io::Result<(&'b [u8], Ending)> {
        let mut len = self.pending.len();
        let is_long = len > LONG;
        let full = len + size.max(len / 8);
        // The buffer needs space for its padding and for a last line end.
        if buffer.len() < PAGE + full + 1 {
            *buffer = vec![0; 2 * PAGE + full + full / 4];
        }
        let padding = padding(&buffer[len..], self.bytes_read);
        let buffer = &mut buffer[padding..];
        buffer[..len].copy_from_slice(&self.pending);
        self.pending.clear();

        let mut may_have_record = std::mem::take(&mut self.is_unread);
        while len < full {
            if may_have_record || self.is_exhausted {
                break;
            }
            let read = match self.input.read(&mut buffer[len..full]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                read => read?,
            };
            self.bytes_read = self.bytes_read.wrapping_add(read);
            self.is_exhausted = read == 0;
            let new = self.unify_line_ends(&mut buffer[..len + read], len);
            len += read;
            may_have_record =
                !is_long && memchr::memrchr2(b'\n', b'}', &buffer[new..len]).is_some();
        }
        // The last line may have no end, so it gets one.
        if self.is_exhausted && buffer[..len].last().is_some_and(|&last| last != b'\n') {
            buffer[len] = b'\n';
            len += 1;
        }
        let ending = match len {
            _ if self.is_exhausted => Ending::EndOfFile,
            ..=MAX_PENDING => Ending::More,
            _ => Ending::TooMuch,
        };
        Ok((&buffer[..len], ending))
    }

    /// Gives back the unfinished end of the last block, to start the next.
    pub fn put_back(&mut self, text: &[u8]) {
        self.pending.extend_from_slice(text);
    }

    /// Gives back text that may hold records, so the next block must not wait for more.
    pub fn put_back_unread(&mut self, text: &[u8]) {
        self.put_back(text);
        self.is_unread = true;
    }

    /// Drops the first `count` lines, and says how many there were.
    pub fn skip_lines(&mut self, count: u64, buffer: &mut Vec<u8>) -> io::Result<u64> {
        let mut skipped = 0;
        while skipped < count {
            let (text, ending) = self.next_block(buffer, 64 * 1024)?;
            for end in memchr::memchr_iter(b'\n', text) {
                skipped += 1;
                if skipped == count {
                    self.put_back_unread(&text[end + 1..]);
                    return Ok(skipped);
                }
            }
            if ending == Ending::EndOfFile {
                break;
            }
            // A CR in this text may yet turn out to end a line.
            if self.has_swapped_line_ends.is_none() && ending == Ending::More {
                self.put_back(text);
            }
        }
        Ok(skipped)
    }

    /// Makes LF the line end of `text`, whose bytes from `new` on have just been read. Returns
    /// where the new or changed bytes start.
    fn unify_line_ends(&mut self, text: &mut [u8], mut new: usize) -> usize {
        // A CR among the last two old bytes could not yet be judged.
        let has_line_end =
            || memchr::memchr2(b'\r', b'\n', &text[new.saturating_sub(2)..]).is_some();
        if self.has_swapped_line_ends.is_none() && has_line_end() {
            self.has_swapped_line_ends = first_line_ends_in_cr(text);
            new = 0;
        }
        if self.has_swapped_line_ends == Some(true) {
            swap_line_ends(&mut text[new..]);
        }
        new
    }
}

/// Whether the first line ends in CR alone, if `text` shows that. A CR between quotes ends no line.
fn first_line_ends_in_cr(text: &[u8]) -> Option<bool> {
    let mut is_quoted = false;
    for at in memchr::memchr3_iter(b'\r', b'\n', b'"', text) {
        match text[at..] {
            [b'"', ..] => {
                // A quote opens a field after a delimiter, and opens it again if it is doubled.
                let previous = text[..at].last();
                let may_open =
                    previous.is_none_or(|byte| COLUMN_DELIMITERS.contains(byte) || *byte == b'"');
                is_quoted = may_open && !is_quoted;
            }
            [b'\r'] | [b'\r', b'\r'] => return None,
            // Python on Windows can write CR CR LF.
            [b'\n', ..] | [b'\r', b'\n', ..] | [b'\r', b'\r', b'\n', ..] => return Some(false),
            _ if is_quoted => {}
            _ => return Some(true),
        }
    }
    None
}
