//! Cutting a list into brackets, delimiters and items, as Python, NumPy and JSON print them.
//!
//! Text goes in, and [`Token`]s come out. Any text has tokens: whether they make a board or a game
//! is for their reader to say.

/// What may stand between two cells or two moves, besides white space.
pub(crate) const ITEM_DELIMITERS: [u8; 5] = *b"\t,;|/";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token<'a> {
    /// `[` or `(`.
    Open,
    /// `]` or `)`.
    Close,
    Delimiter(u8),
    /// A word, or what stands between quotes.
    Item(&'a [u8]),
}

/// Whether `byte` is part of a list and of none of its items.
#[inline]
pub(crate) const fn is_punctuation(byte: u8) -> bool {
    ends_word(byte) || matches!(byte, b'"' | b'\'')
}

/// Whether `byte` is a bracket, a delimiter or white space.
#[inline(always)]
const fn ends_word(byte: u8) -> bool {
    const WORD_ENDS: &[u8] = b"[]()\t,;|/ \r\n";
    const TABLE: [bool; 256] = {
        let mut table = [false; 256];
        let mut index = 0;
        while index < WORD_ENDS.len() {
            table[WORD_ENDS[index] as usize] = true;
            index += 1;
        }
        table
    };
    TABLE[byte as usize]
}

/// The tokens of a text. It skips spaces and line ends.
#[derive(Clone)]
pub(crate) struct Tokens<'a>(pub &'a [u8]);

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Token<'a>> {
        while let [b' ' | b'\r' | b'\n', rest @ ..] = self.0 {
            self.0 = rest;
        }
        let (&first, rest) = self.0.split_first()?;
        let (token, rest) = match first {
            b'[' | b'(' => (Token::Open, rest),
            b']' | b')' => (Token::Close, rest),
            _ if ends_word(first) => (Token::Delimiter(first), rest),
            _ => {
                let (item, rest) = split_item(self.0);
                (Token::Item(item), rest)
            }
        };
        self.0 = rest;
        Some(token)
    }
}

/// The item that starts `text`, and what follows it.
#[inline(always)]
fn split_item(text: &[u8]) -> (&[u8], &[u8]) {
    let enclosed = match text {
        // Most items are one byte long. The quotes and `#` all come before `(` in ASCII.
        [b'('..=u8::MAX, next, ..] if ends_word(*next) => return text.split_at(1),
        // A string, or Python's bytes: `"X"`, `'X'` or `b'X'`.
        [b'b', quote @ (b'"' | b'\''), rest @ ..] | [quote @ (b'"' | b'\''), rest @ ..] => {
            split_once(rest, *quote)
        }
        [b'n', b'p', b'.', ..] => numpy_scalar(text),
        // These missing values hold a delimiter.
        [b'#', ..] => [&b"#N/A"[..], b"#DIV/0!"]
            .into_iter()
            .find(|mark| text.starts_with(mark))
            .map(|mark| text.split_at(mark.len())),
        _ => None,
    };
    enclosed.unwrap_or_else(|| split_word(text))
}

/// The word that starts `text`, and what follows it.
#[inline(always)]
fn split_word(text: &[u8]) -> (&[u8], &[u8]) {
    text.split_at(text.iter().position(|&byte| ends_word(byte)).unwrap_or(text.len()))
}

/// The value of the scalar that starts `text`, and what follows the scalar. In a list, NumPy 2
/// prints `1` as `np.int64(1)` and `'X'` as `np.str_('X')`.
fn numpy_scalar(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let (_, rest) = split_word(text);
    let (value, rest) = split_word(rest.strip_prefix(b"(")?);
    let rest = rest.strip_prefix(b")")?;
    match value {
        [b'\'', inner @ .., b'\''] => Some((inner, rest)),
        _ => Some((value, rest)),
    }
}

fn split_once(text: &[u8], mark: u8) -> Option<(&[u8], &[u8])> {
    let at = text.iter().position(|&byte| byte == mark)?;
    Some((&text[..at], &text[at + 1..]))
}

/// The one item that `text` is, without its padding and quotes. Any other text is only trimmed.
#[inline]
pub(crate) fn bare(text: &[u8]) -> &[u8] {
    let text = text.trim_ascii();
    if text.len() < 2 {
        return text;
    }
    let mut tokens = Tokens(text);
    match tokens.next() {
        Some(Token::Item(item)) if tokens.0.is_empty() => item,
        _ => text,
    }
}

/// Finds an empty field among the items of a list, as in `X,,O`.
///
/// The sure test reads the text a second time. So this watches the tokens as they go by, and spares
/// that test for nearly every text.
#[derive(Default)]
pub(crate) struct GapFinder {
    follows_item: bool,
    may_have_gap: bool,
    open_brackets: u32,
}

impl GapFinder {
    /// Notes the next token. Only a delimiter that follows no item or list can end an empty field.
    #[inline(always)]
    pub fn note(&mut self, token: Token) {
        match token {
            Token::Open => self.open_brackets += 1,
            Token::Close => self.open_brackets = self.open_brackets.saturating_sub(1),
            // Between brackets a tab is white space, as in indented JSON.
            Token::Delimiter(b'\t') if self.open_brackets > 0 => return,
            Token::Delimiter(_) => self.may_have_gap |= !self.follows_item,
            Token::Item(_) => {}
        }
        self.follows_item = matches!(token, Token::Item(_) | Token::Close);
    }

    /// Whether `text`, whose tokens have all been noted, has an empty field before an item.
    #[inline]
    pub fn finds_gap_in(self, text: &[u8]) -> bool {
        self.may_have_gap && has_empty_field(text)
    }
}

/// Whether a line of `text` has an empty field before an item. A bar may start it, as a border.
fn has_empty_field(text: &[u8]) -> bool {
    text.split(|&byte| byte == b'\n').any(|line| {
        let line = line.trim_ascii();
        let row = line.strip_prefix(b"|").unwrap_or(line);
        let fields = row.split(|byte| ITEM_DELIMITERS.contains(byte)).map(<[u8]>::trim_ascii);
        let mut from_first_gap = fields.skip_while(|field| !field.is_empty());
        from_first_gap.any(|field| !field.is_empty())
    })
}
