use core::fmt::{self, Alignment, Write};

/// Like [`fmt::Formatter::pad`], for text that is written in pieces. With no allocator to hold the
/// text, `write` runs twice if there is a width: once to measure it.
pub(crate) fn pad(
    f: &mut fmt::Formatter<'_>,
    write: impl Fn(&mut dyn Write) -> fmt::Result,
) -> fmt::Result {
    let Some(width) = f.width() else { return write(f) };
    let mut length = CharCount(0);
    write(&mut length)?;
    let spare = width.saturating_sub(length.0);
    let before = match f.align() {
        Some(Alignment::Left) | None => 0,
        Some(Alignment::Center) => spare / 2,
        Some(Alignment::Right) => spare,
    };
    (0..before).try_for_each(|_| f.write_char(f.fill()))?;
    write(f)?;
    (before..spare).try_for_each(|_| f.write_char(f.fill()))
}

struct CharCount(usize);

impl Write for CharCount {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 += text.chars().count();
        Ok(())
    }
}
