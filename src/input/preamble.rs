//! The lines that are skipped. Each kind has a test for what it is, and no line is skipped because
//! it failed to parse. Every other line is a record.
//!
//! | Line | Where |
//! |---|---|
//! | Blank | Between records |
//! | Comment | Above the first record, and in an ARFF file anywhere |
//! | Title, underline | Above the header or the first record |
//! | Header | Above the first record. An exact repeat of it, anywhere |
//! | Count | Above the first board |
//! | Rule | Inside a grid whose cells stand apart |

use std::{collections::HashSet, ops::Range};

use super::{Request, Subject};
use crate::notation::{
    cells::read_cells,
    symbols::Symbols,
    token::{SEPARATORS, bare, is_punctuation},
    word::{characters, is_missing, number},
};

pub(super) const MAX_TITLES: usize = 10;

/// All that a blank line or a spreadsheet's empty row is made of, besides `""`.
pub(super) const FILLER: [u8; 6] = *b" \t\r,;|";

/// A blank line or an empty row. `""` alone is a missing value, and so a record.
#[inline]
pub(super) fn is_blank(line: &[u8]) -> bool {
    let is_empty = |field: &[u8]| matches!(field, b"" | b"\"\"");
    line.iter().all(|byte| FILLER.contains(byte) || *byte == b'"')
        && line.split(|byte| FILLER.contains(byte)).all(is_empty)
        && line.trim_ascii() != b"\"\""
}

/// Whether a line that looks blank is this many empty cells, as it can be under `--cells X,O,`.
pub(super) fn is_blank_cells(line: &[u8], cells: usize, symbols: &Symbols) -> bool {
    let unquoted = || Vec::from_iter(line.iter().copied().filter(|&byte| byte != b'"'));
    symbols.has_blank() && read_cells(&unquoted(), symbols, &mut [0; 9][..cells]).is_ok()
}

pub(super) fn is_comment(line: &[u8], symbols: &Symbols) -> bool {
    let is_marked = matches!(line, [b'%', ..] | [b'#'] | [b'#', b' ', ..]) || is_declaration(line);
    is_marked && symbols.byte(line[0]).is_none()
}

/// A line of an ARFF file's head.
pub(super) fn is_declaration(line: &[u8]) -> bool {
    let keyword = line.split(u8::is_ascii_whitespace).next().unwrap_or_default();
    ["@relation", "@attribute", "@data", "@input", "@inputs", "@output", "@outputs", "@end"]
        .iter()
        .any(|known| keyword.eq_ignore_ascii_case(known.as_bytes()))
}

/// A line of words, with nothing in it that is close to a record.
pub(super) fn is_title(line: &[u8], request: &Request) -> bool {
    let text = lone(line);
    let is_json = text.windows(2).any(|pair| pair == b"\":") || text.ends_with(b"}");
    has_word(text, request)
        && !is_near_record(text, request)
        && !is_missing(text)
        && !is_json
        && !matches!(text, [b'[' | b'(' | b'{', ..])
        && !text.contains(&0)
}

/// Whether only its first letter is a capital, or it has a comma of prose.
pub(super) fn is_sentence(line: &[u8]) -> bool {
    let is_capitalised = |(first, rest): (&u8, &[u8])| {
        first.is_ascii_uppercase() && !rest.iter().any(u8::is_ascii_uppercase)
    };
    line.split_first().is_some_and(is_capitalised) || has_prose_comma(line)
}

/// Programs write no space after a comma, and people do.
pub(super) fn has_prose_comma(line: &[u8]) -> bool {
    line.windows(2).any(|pair| pair == b", ")
}

/// `=====`, or dashes as long as the title above, unless they are about as many as a record has.
pub(super) fn is_underline(line: &[u8], title: &[u8]) -> bool {
    let (line, title_len) = (lone(line), characters(lone(title)).count());
    let is_all = |mark| !line.is_empty() && line.iter().all(|&byte| byte == mark);
    is_all(b'=') || is_all(b'-') && line.len() == title_len && !matches!(title_len, 0..=4 | 8..=10)
}

/// Distinct names, none of which is a value. Those of the `chosen` columns are not cells or moves.
pub(super) fn is_header(names: &[Vec<u8>], chosen: Range<usize>, request: &Request) -> bool {
    let filled = || names.iter().filter(|name| !name.is_empty());
    let numbers = Vec::from_iter(filled().filter_map(|name| number(name)));
    // Numbers are names where they number the columns, as pandas does by default.
    let is_numbering = matches!(numbers[..], [0.0 | 1.0, ..])
        && numbers.windows(2).all(|pair| pair[0] + 1.0 == pair[1])
        && (numbers.len() >= 9 || names[0].is_empty());
    let is_name = |name: &Vec<u8>| {
        let is_usual = |c: char| c.is_alphanumeric() || !c.is_ascii() || " _-.:#()[]/".contains(c);
        let text = String::from_utf8_lossy(name);
        text.trim_start_matches('_').starts_with(char::is_alphanumeric)
            && text.chars().all(is_usual)
    };
    let is_unlike_values = |name: &&Vec<u8>| match request.subject {
        _ if name.len() > 6 && !has_word(name, request) => false,
        Subject::Games => name[0].is_ascii_alphabetic() || !name[0].is_ascii() || is_numbering,
        _ => characters(name).any(|c| request.symbols.spelled(c).is_none() && c != b" "),
    };
    let is_value = |name: &Vec<u8>| is_missing(name) || is_near_board(name, request);
    let chosen = names.get(chosen).unwrap_or_default();
    filled().count() == HashSet::<_>::from_iter(filled()).len()
        && (numbers.is_empty() || is_numbering)
        && !filled().any(is_value)
        && chosen.iter().all(is_name)
        && (chosen.is_empty() || 2 * chosen.iter().filter(is_unlike_values).count() > chosen.len())
}

/// A whole number alone, unless it is so long that it may be a board of digits.
pub(super) fn count(line: &[u8], request: &Request) -> Option<u64> {
    let digits = lone(line);
    let is_number = matches!(digits, [b'0'] | [b'1'..=b'9', ..]);
    // After a separator, it is more likely a bad cell among empty ones.
    let is_first = !matches!(line.trim_ascii_start(), [b',' | b';' | b'|', ..]);
    let is_count = is_number
        && is_first
        && request.subject != Subject::Games
        && digits.len() != 9
        && !is_near_board(digits, request);
    str::from_utf8(digits).ok().filter(|_| is_count)?.parse().ok()
}

/// `---+---+---`, or dashes without the separator that the grid's cells have between them.
pub(super) fn is_rule(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    line.len() >= 3 && line.contains(&b'-') && line.iter().all(|byte| b"-+".contains(byte))
}

/// The line `end`, which closes a file of boards.
#[inline]
pub(super) fn is_end(line: &[u8], request: &Request) -> bool {
    request.subject == Subject::Boards && lone(line).eq_ignore_ascii_case(b"end")
}

/// What stands alone on a line, without the quotes and empty fields that a spreadsheet adds.
#[inline]
pub(super) fn lone(line: &[u8]) -> &[u8] {
    &line[lone_range(line)]
}

#[inline]
pub(super) fn lone_range(line: &[u8]) -> Range<usize> {
    let is_content = |byte: &u8| !FILLER.contains(byte) && *byte != b'"';
    let start = line.iter().position(is_content).unwrap_or(line.len());
    start..line.iter().rposition(is_content).map_or(start, |last| last + 1)
}

/// Three different letters in a row that are not all cells, or two in a script without case.
fn has_word(text: &[u8], request: &Request) -> bool {
    let is_cell = |letter: &char| {
        let is_symbol = request.symbols.spelled(letter.encode_utf8(&mut [0; 4]).as_bytes());
        request.subject == Subject::Boards && is_symbol.is_some()
    };
    // A byte of a legacy encoding is likely a letter.
    let is_letter = |c: &char| c.is_alphabetic() || *c == char::REPLACEMENT_CHARACTER;
    let is_caseless = |c: &char| c.is_alphabetic() && !c.is_lowercase() && !c.is_uppercase();
    let differ = |a: char, b: char| a.to_lowercase().ne(b.to_lowercase());
    let mut last = [' '; 3];
    String::from_utf8_lossy(text).chars().any(|c| {
        last = [last[1], last[2], c];
        let [a, b, c] = last;
        let is_triple = last.iter().all(is_letter) && differ(a, b) && differ(b, c) && differ(a, c);
        let is_pair = last[1..].iter().all(is_caseless) && b != c;
        is_triple && !last.iter().all(is_cell) || is_pair && !last[1..].iter().all(is_cell)
    })
}

fn is_near_record(text: &[u8], request: &Request) -> bool {
    let fields = || text.split(|byte| SEPARATORS.contains(byte)).map(bare);
    match request.subject {
        Subject::Boards => {
            let is_cell = |word: &&[u8]| {
                !word.is_empty() && read_cells(word, &request.symbols, &mut [0]).is_ok()
            };
            let has_id =
                text[0].is_ascii_digit() && text.iter().any(|byte| b"\t,;|".contains(byte));
            let strays = content(text).filter(|c| request.symbols.spelled(c).is_none()).count();
            let is_capital = |word: &&[u8]| {
                word.iter().any(u8::is_ascii_uppercase) && !word.iter().any(u8::is_ascii_lowercase)
            };
            let capitals = text.split(|&byte| byte == b' ').filter(is_capital);
            has_id
                || strays <= 1
                || text.split(|&byte| is_punctuation(byte)).filter(is_cell).count() > 3
                || fields().chain([text]).chain(capitals).any(|part| is_near_board(part, request))
        }
        // Every letter is a cow, so only the length and the letter case set a title apart.
        Subject::Cows => {
            let first_word = text.split(|&byte| byte == b' ').next().unwrap_or_default();
            let is_one_case = |text: &[u8]| {
                !text.iter().any(u8::is_ascii_lowercase) || !text.iter().any(u8::is_ascii_uppercase)
            };
            let is_word = text.iter().all(|byte| byte.is_ascii_lowercase() || *byte == b' ');
            let len = content(text).count();
            len <= 4
                || !text.contains(&b' ') && fields().nth(1).is_some()
                || len <= 12 && is_one_case(text) && !is_word && text.is_ascii()
                || [text, first_word]
                    .into_iter()
                    .chain(fields().take(2))
                    .any(|part| matches!(content(part).count(), 8..=10) && is_one_case(part))
        }
        Subject::Games => {
            let is_list = |five: &[u8]| {
                let [a, gap, b, next_gap, c] = *five else { return false };
                [a, b, c].iter().all(u8::is_ascii_digit) && is_punctuation(gap) && gap == next_gap
            };
            text[0].is_ascii_digit() || text.contains(&b'[') || text.windows(5).any(is_list)
        }
    }
}

/// Whether eight of some nine characters in a row are cells, or the text is about as long as a
/// board and mostly cells.
pub(super) fn is_near_board(text: &[u8], request: &Request) -> bool {
    let (mut len, mut cells, mut last_nine) = (0, 0, 0u32);
    for character in content(text).filter(|_| request.subject == Subject::Boards) {
        let is_cell = request.symbols.spelled(character).is_some();
        (len, cells) = (len + 1, cells + usize::from(is_cell));
        last_nine = (last_nine << 1 | u32::from(is_cell)) & 0x1ff;
        if last_nine.count_ones() >= 8 {
            return true;
        }
    }
    (7..=11).contains(&len) && 2 * cells > len
}

fn content(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    characters(text).filter(|character| !is_punctuation(character[0]))
}
