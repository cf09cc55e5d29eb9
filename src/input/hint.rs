//! Advice on how to mend a fault. This is the only place that guesses what the user meant, and a
//! guess changes nothing but the wording.

use std::ops::Range;

use super::{
    BadRecord, Cause, Fault, Keep, Request, Subject, cause::Reading, cursor::line_at, json,
};
use crate::notation::{
    moves::{MoveReader, Numbering, Spacing},
    symbols::Kind,
    token::{Token, Tokens},
    word::number,
};

/// The most names, and the most bytes of each, that a message lists.
const MAX_LISTED: usize = 30;

/// The report of a fault in the record at `span` of `block`, or if that is empty in its line.
/// `names` are the file's columns.
pub(crate) fn describe(
    fault: Fault,
    (block, span): (&[u8], Range<usize>),
    request: &Request,
    names: &[Vec<u8>],
) -> BadRecord {
    let span = match fault.end {
        Some(end) => fault.at..end.min(block.len()),
        None if span.is_empty() => line_at(block, fault.at),
        None => span,
    };
    let hint = hint(&fault.cause, &block[span.clone()], request, names);
    BadRecord::new(fault, &block[..span.end], span.start, hint)
}

fn hint(cause: &Cause, record: &[u8], request: &Request, names: &[Vec<u8>]) -> Option<String> {
    let Numbering { zero_based, pairs } = request.numbering;
    let fixed = match cause {
        Cause::Packed("gzip") => "end the file's name in .gz, or pipe it through `gzip -dc`",
        Cause::Packed("zip" | "Parquet") => "save it as CSV, or unpack it into a pipe",
        Cause::Packed(_) => "unpack it into a pipe",
        Cause::Binary | Cause::NotUtf8 => "save the file as UTF-8 text",
        Cause::AfterEnd => "remove `end`, or pass the rest as another file",
        Cause::RecordCount { .. } => "correct the number, or pass over its line with --skip",
        Cause::MixedDashes => "delete the line if it is a divider, and use one symbol if not",
        Cause::CouldBe(Reading::MoveCount) => {
            "use --lines if each line is a game, or --skip if the line above is a title"
        }
        Cause::LongRecord if record.iter().take(1024).any(|&byte| byte == b'"') => {
            "a quote or a brace may not close"
        }
        Cause::NewKey(_) if request.keep == Keep::All => "name the keys to keep with --keep",
        Cause::FieldCount { .. } if names.len() > 1 => {
            "a row needs a field for each name in the header"
        }
        Cause::JsonCutOff if record.trim_ascii() == b"{" => {
            "put each object on one line, as `jq -c` does"
        }
        Cause::NoColumn(_)
        | Cause::NameTwice(_)
        | Cause::NamesOrNumbers(_)
        | Cause::BackwardRange(_)
        | Cause::OtherKeptColumns => {
            return Some(columns(names));
        }
        Cause::WhichColumn(_) | Cause::BoardColumns(_) => {
            return Some(format!("choose with --column: {}", columns(names)));
        }
        Cause::NoKey(_) => {
            let keys = Some(json::keys(record)).filter(|keys| !keys.is_empty())?;
            let keys = list(keys.iter().map(Vec::as_slice));
            return Some(format!("--column chooses a key, and this record has {keys}"));
        }
        Cause::NotACell(_) | Cause::NotASymbol(_) | Cause::CellCount { .. } => {
            return symbols(record, request);
        }
        Cause::BadCount => return not_counted(record, request.numbering),
        Cause::OffBoard { found: 0, .. }
            if !zero_based && (pairs || !is_padded_with_zeros(record)) =>
        {
            "if they count from 0, use --zero-based"
        }
        Cause::Bracket | Cause::NotAMove(_) | Cause::BadMove if !pairs && has_pair(record) => {
            "if each move is a row and a column, use --pairs"
        }
        Cause::UnevenMoves | Cause::AfterPadding(_)
            if names.len() < 2 && !record.iter().any(|byte| b"[\n".contains(byte)) =>
        {
            "if the line has other columns, choose the moves with --column"
        }
        _ => return None,
    };
    Some(fixed.into())
}

fn columns(names: &[Vec<u8>]) -> String {
    match names {
        [] => "the file has no header, so columns go by number, from 1".into(),
        _ => format!("the columns are {}", list(names.iter().map(Vec::as_slice))),
    }
}

fn list<'a>(names: impl ExactSizeIterator<Item = &'a [u8]>) -> String {
    let more = names.len().checked_sub(MAX_LISTED + 1).map(|more| format!("{} more", more + 1));
    let quote =
        |name: &[u8]| format!("{:?}", String::from_utf8_lossy(&name[..name.len().min(MAX_LISTED)]));
    Vec::from_iter(names.take(MAX_LISTED).map(quote).chain(more)).join(", ")
}

/// Says which symbols a board seems to be written in, if they are not the expected ones.
fn symbols(record: &[u8], request: &Request) -> Option<String> {
    let record = &record[..record.len().min(1024)];
    let unquoted = Vec::from_iter(record.iter().filter(|&&byte| byte != b'"').copied());
    let mut items = Vec::new();
    for token in Tokens(&unquoted) {
        let Token::Item(item) = token else { continue };
        match number(item) {
            _ if matches!(item.len(), 3 | 9) && item.iter().all(u8::is_ascii_alphanumeric) => {
                items.extend(item.iter().map(|&byte| char::from(byte).to_string()));
            }
            Some(value) => items.push(value.to_string()),
            None => items.push(String::from_utf8_lossy(item).into()),
        }
    }
    let is_symbol = |item: &String| request.symbols.spelled(item.as_bytes()).is_some();
    let is_stray_number = |item: &String| !is_symbol(item) && number(item.as_bytes()).is_some();
    let has_gap = record.windows(2).any(|pair| matches!(pair, b",," | b";;" | b"  " | b"||"));

    // The board is likely the run of items that has the fewest distinct ones.
    let distinct = |run: &[String]| {
        let firsts = run.iter().enumerate().filter(|(at, item)| !run[..*at].contains(item));
        Vec::from_iter(firsts.map(|(_, item)| item.clone()))
    };
    let held = items.windows(items.len().clamp(1, 9)).map(distinct).min_by_key(Vec::len)?;
    let holds = format!("the line holds {}", list(held.iter().map(String::as_bytes)));
    match request.symbols.kind {
        _ if request.subject == Subject::Cows => None,
        Kind::Standard
            if has_gap && held.iter().filter(|item| is_stray_number(item)).count() < 2 =>
        {
            Some("if a blank is an empty cell, use --cells=X,O,".into())
        }
        _ if items.len() != 3 && items.len() < 9 => None,
        Kind::Standard if held.len() <= 3 && held.iter().any(is_stray_number) => {
            Some(format!("{holds}: say which is X, O and empty with --cells=X,O,EMPTY"))
        }
        Kind::Custom if held.len() <= 4 => Some(holds),
        _ => None,
    }
}

/// What to do with a line that stands where a count should.
fn not_counted(line: &[u8], numbering: Numbering) -> Option<String> {
    let numbers = Vec::from_iter(line.iter().filter(|byte| byte.is_ascii_digit()).take(20));
    let per_move = 1 + usize::from(numbering.pairs);
    let (first, rest) = numbers.split_first()?;
    if usize::from(**first - b'0') * per_move == rest.len()
        && !line.get(1)?.is_ascii_digit()
        && line[0] != b'['
    {
        return Some("if the first number is the count, put a line end after it".into());
    }
    if numbers.iter().map(|digit| **digit).eq(b'0'..=b'8') {
        return Some("if this is a header, use --skip 1 and --lines".into());
    }
    let is_game = |zero_based| {
        let mut reader = MoveReader::new(Numbering { zero_based, ..numbering }, |_| {});
        reader.game(line, Spacing::Unknown).is_ok()
    };
    Some(match is_game(false) || is_game(true) || line.starts_with(b"[") {
        true => "for one game on each line, use --lines".into(),
        false => "for games in a table, use --column".into(),
    })
}

fn is_padded_with_zeros(record: &[u8]) -> bool {
    let digits = Vec::from_iter(record.iter().filter(|byte| byte.is_ascii_digit()));
    matches!(digits[..], [.., b'0', b'0'])
}

fn has_pair(text: &[u8]) -> bool {
    let is_pair = |start: &[u8]| {
        matches!(start, [b'0'..=b'3', b'-', b'0'..=b'3'] | [b'[' | b'(', b'[' | b'(', _])
            || matches!(start, [b'(', b'0'..=b'3', b','])
    };
    text.windows(3).any(is_pair)
}
