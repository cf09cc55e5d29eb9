//! Stepping over JSON with vectors.
//!
//! Text comes in, and the places of its keys and values go out. It passes only valid JSON, and
//! gives up at anything else and at what is rare, such as an escape in a key. The reader's parser
//! then has the last word.

use std::ops::Range;

use fearless_simd::{prelude::*, u8x32, u8x64};

use crate::batch::kernel::masks::{before_first, chunk_at, equal, escaped};

/// A place in some JSON. Each method moves it past what the method names, or fails.
pub struct JsonScan<'a, S> {
    pub simd: S,
    pub text: &'a [u8],
    pub at: usize,
    /// Whether a line feed is white space, as it is unless it ends each record.
    pub spans_lines: bool,
}

impl<S: Simd> JsonScan<'_, S> {
    /// The next byte that is no white space.
    #[inline(always)]
    pub fn peek(&mut self) -> Option<u8> {
        loop {
            match *self.text.get(self.at)? {
                byte @ b'!'.. => return Some(byte),
                b' ' | b'\t' | b'\r' => self.at += 1,
                b'\n' if self.spans_lines => self.at += 1,
                byte => return Some(byte),
            }
        }
    }

    /// This `byte`, after any white space.
    #[inline(always)]
    pub fn take(&mut self, byte: u8) -> Option<()> {
        if self.peek()? != byte {
            return None;
        }
        self.at += 1;
        Some(())
    }

    /// A key of plain ASCII, and its colon.
    #[inline(always)]
    pub fn key(&mut self) -> Option<Range<usize>> {
        self.take(b'"')?;
        let bytes = u8x32::load_array_ref(self.simd, chunk_at(self.text, self.at)?);
        let is_special =
            bytes.simd_eq(b'"') | bytes.simd_eq(b'\\') | bytes.cast_signed().simd_lt(0x20);
        let key = self.at..self.at + (is_special.to_bitmask() as u32).trailing_zeros() as usize;
        self.at = key.end + 1;
        if self.text.get(key.end) != Some(&b'"') {
            return None;
        }
        self.take(b':')?;
        Some(key)
    }

    /// A value of any kind, with all that is nested in it.
    #[inline(always)]
    pub fn value(&mut self) -> Option<Range<usize>> {
        // A stack of the open brackets: a leading 1, and then a bit for each, set for an object.
        let mut open = 1u64;
        let mut first = self.peek()?;
        let start = self.at;
        'values: loop {
            match first {
                b'"' => self.string()?,
                b'-' | b'0'..=b'9' => self.number()?,
                b'[' if self.digit_list().is_some() => {}
                b'[' | b'{' => {
                    let is_object = first == b'{';
                    self.at += 1;
                    if self.take(closing_bracket(is_object)).is_none() {
                        open = open.checked_mul(2)? + u64::from(is_object);
                        first = self.item(is_object)?;
                        continue;
                    }
                }
                _ => self.literal()?,
            }
            while open > 1 {
                let is_object = open & 1 == 1;
                if self.take(b',').is_some() {
                    first = self.item(is_object)?;
                    continue 'values;
                }
                self.take(closing_bracket(is_object))?;
                open /= 2;
            }
            return Some(start..self.at);
        }
    }

    /// What comes before a value in an object or an array. It returns the value's first byte.
    #[inline(always)]
    fn item(&mut self, has_key: bool) -> Option<u8> {
        if has_key {
            if self.peek()? != b'"' {
                return None;
            }
            self.string()?;
            self.take(b':')?;
        }
        self.peek()
    }

    /// A string, whose opening quote is at hand.
    #[inline(always)]
    fn string(&mut self) -> Option<()> {
        self.at += 1;
        let mut carry = 0;
        let mut low_surrogate_at = None;
        loop {
            let bytes = u8x64::load_array_ref(self.simd, chunk_at(self.text, self.at)?);
            let mut quotes = equal(bytes, b'"');
            let backslashes = equal(bytes, b'\\');
            let has_escapes = (backslashes & before_first(quotes)) | carry != 0;
            if has_escapes {
                let escaped = escaped(backslashes, &mut carry);
                let is_usual = quotes | backslashes | equal(bytes, b'n');
                quotes &= !escaped;
                let mut others = escaped & !is_usual & before_first(quotes);
                while others != 0 {
                    let at = self.at + others.trailing_zeros() as usize;
                    check_escape(self.text, at, &mut low_surrogate_at)?;
                    others &= others - 1;
                }
            }
            let controls = bytes.simd_lt(0x20).to_bitmask();
            if controls & before_first(quotes) != 0 {
                return None;
            }
            if quotes != 0 {
                self.at += quotes.trailing_zeros() as usize + 1;
                return Some(());
            }
            self.at += 64;
        }
    }

    #[inline(always)]
    fn number(&mut self) -> Option<()> {
        self.at += usize::from(self.text[self.at] == b'-');
        let starts_with_zero = *self.text.get(self.at)? == b'0';
        if self.digits()? > 1 && starts_with_zero {
            return None;
        }
        if self.text[self.at] == b'.' {
            self.at += 1;
            self.digits()?;
        }
        if self.text[self.at] | 0x20 == b'e' {
            let has_sign = matches!(self.text.get(self.at + 1)?, b'+' | b'-');
            self.at += 1 + usize::from(has_sign);
            self.digits()?;
        }
        Some(())
    }

    /// From 1 to 31 digits. It says how many they were.
    #[inline(always)]
    fn digits(&mut self) -> Option<usize> {
        let bytes = u8x32::load_array_ref(self.simd, chunk_at(self.text, self.at)?);
        let len = (bytes - b'0').simd_le(9).to_bitmask().trailing_ones() as usize;
        self.at += len;
        if (1..32).contains(&len) { Some(len) } else { None }
    }

    /// A list such as `[5, 1, 9]` or `[1,-1,0]`. Each kind of byte allows only some kinds after it:
    ///
    /// ```text
    /// text      [ 5 , ␣ - 1 ] }
    /// allowed   1 1 1 1 1 1 0 0      the first byte that is not allowed must be `]`
    /// ```
    #[inline(always)]
    fn digit_list(&mut self) -> Option<()> {
        let text = chunk_at(self.text, self.at)?;
        let bytes = u8x64::load_array_ref(self.simd, text);
        let opening = 1;
        let digits = (bytes - b'0').simd_le(9).to_bitmask();
        let signs = equal(bytes, b'-');
        let commas = equal(bytes, b',');
        let spaces = equal(bytes, b' ');
        let after = |mask: u64| mask << 1;
        let number_starts = after(opening | commas | spaces) & (digits | signs);
        let signed_digits = after(signs) & digits;
        let separators = (after(digits) & commas) | (after(commas) & spaces);
        let end = (opening | number_starts | signed_digits | separators).trailing_ones() as usize;
        let may_close = (digits | opening) >> (end - 1) & 1 == 1;
        if !may_close || text.get(end) != Some(&b']') {
            return None;
        }
        self.at += end + 1;
        Some(())
    }

    /// A word such as `null`, or `NaN`, which Python writes.
    #[inline(always)]
    fn literal(&mut self) -> Option<()> {
        self.at += match self.text[self.at..] {
            [b'n', b'u', b'l', b'l', ..] | [b't', b'r', b'u', b'e', ..] => 4,
            [b'f', b'a', b'l', b's', b'e', ..] => 5,
            [b'N', b'a', b'N', ..] => 3,
            _ => return None,
        };
        Some(())
    }
}

#[inline(always)]
fn closing_bracket(is_object: bool) -> u8 {
    if is_object { b'}' } else { b']' }
}

/// Checks the escape whose letter is at `at`. Half of a surrogate pair is left to the reader, so a
/// first half notes in `low_surrogate_at` where it has seen the second.
#[inline(always)]
fn check_escape(text: &[u8], at: usize, low_surrogate_at: &mut Option<usize>) -> Option<()> {
    let is_low = |digits: &[u8]| matches!(digits, [b'd' | b'D', b'c'..=b'f' | b'C'..=b'F', ..]);
    let is_valid = match chunk_at::<9>(text, at)? {
        [b'/' | b'b' | b'f' | b'r' | b't', ..] => true,
        [b'u', rest @ ..] if rest[..4].iter().all(u8::is_ascii_hexdigit) => match rest {
            _ if is_low(rest) => *low_surrogate_at == Some(at),
            [b'd' | b'D', b'8'..=b'b', _, _, next @ ..] => {
                *low_surrogate_at = Some(at + 6);
                next.starts_with(b"\\u") && is_low(&next[2..])
            }
            _ => true,
        },
        _ => false,
    };
    if is_valid { Some(()) } else { None }
}
