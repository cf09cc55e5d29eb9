//! Wording a fault for the user: which line, which text, and how to mend it.
//!
//! A [`Fault`] and the block that it is in go in, and a [`BadRecord`] comes out. Its advice has up
//! to three parts: a fixed sentence for the cause, a list of what the file has instead, and for a
//! first record, what else that line could be.
//!
//! Advice never picks an answer. It says when it applies, as in "if this line is a title", because
//! a user who follows a wrong guess gets wrong answers with no error.

use std::ops::Range;

use super::{BadRecord, report::EXCERPT};
use crate::{
    batch::{
        frame::{count_lines, json_syntax, line_at},
        sniff::COLUMN_DELIMITERS,
        vocabulary::{Cause, ColumnName, Fault, JsonContainer, Keep, Request, Subject},
    },
    notation::symbols::SymbolKind,
};

/// The most names that a message lists.
const MAX_LISTED: usize = 30;

/// The report of a fault in `block`, whose columns have these `names`.
pub(super) fn describe(
    fault: &Fault,
    block: &[u8],
    request: &Request,
    names: &[ColumnName],
) -> BadRecord {
    let line = line_at(block, fault.at);
    let span = fault.span.clone().unwrap_or(line.clone());
    let remedy = remedy(&fault.cause, request, names).map(String::from);
    let inventory = inventory(fault, block, span.clone(), names);
    // The quote starts with the record, unless the fault would then be cut off its end.
    let record_start = span.start.max(line.start);
    let start = if fault.at - record_start < EXCERPT { record_start } else { fault.at };
    let text = block[start..span.end].iter().take(EXCERPT + 1);
    BadRecord {
        line: count_lines(&block[..fault.at]) + 1,
        cause: fault.cause.clone(),
        text: text.take_while(|byte| !b"\r\n".contains(byte)).copied().collect(),
        advice: remedy.into_iter().chain(inventory).collect(),
    }
}

/// The names or keys that the file has, where the user has to choose among them. The `record` at
/// fault is a range of `block`.
fn inventory(
    fault: &Fault,
    block: &[u8],
    record: Range<usize>,
    names: &[ColumnName],
) -> Option<String> {
    match &fault.cause {
        Cause::NoKey { .. } => {
            let keys = json_syntax::keys(&block[record]);
            if keys.is_empty() { None } else { Some(format!("this record has {}", list(&keys))) }
        }
        Cause::Object { column } => paths_into(&block[fault.at..record.end], &names[*column]),
        Cause::ListOfObjects { column, container } => {
            let keys = json_syntax::keys(&block[fault.at + "[".len()..record.end]);
            Some(format!(
                "the first has {}; pick the key that holds the cell with jq -c '{} |= map(.KEY)'",
                list(&keys),
                jq_path(&names[*column], *container)
            ))
        }
        Cause::KeyNowhere(key) => {
            let others = names.iter().filter(|&name| name != key.as_bytes());
            Some(format!("the other columns are {}", list(&Vec::from_iter(others.cloned()))))
        }
        Cause::NoHeader(_) => Some(format!("the first line has {}", list(names))),
        cause if !is_about_names(cause) => None,
        _ if names.is_empty() => {
            Some("no header was found, so columns go by number, from 1".into())
        }
        _ => Some(format!("the columns are {}", list(names))),
    }
}

/// The option or the change that mends a fault with this `cause`, if one is known.
fn remedy(cause: &Cause, request: &Request, names: &[ColumnName]) -> Option<&'static str> {
    let has_usual_symbols =
        request.subject == Subject::Boards && request.symbols.kind == SymbolKind::Standard;
    let is_game = request.subject == Subject::Games;
    Some(match cause {
        Cause::NotText("gzip") => "end the file's name in .gz, or pipe it through `gzip -dc`",
        Cause::NotText("zip" | "Parquet") => "save it as CSV, or unpack it into a pipe",
        Cause::NotText(_) => "unpack it into a pipe",
        Cause::Binary if request.is_for_audit() => {
            "save the file as UTF-8 text; if it is a pickle or a NumPy file, audit a Python \
             function that looks it up"
        }
        Cause::Binary | Cause::NotUtf8 => "save the file as UTF-8 text",
        Cause::AfterEnd => "remove `end`, or pass the rest as another file",
        Cause::RecordCount { .. } => {
            "if it is a wrong count, correct it or pass over it with --skip"
        }
        Cause::HeaderOrRecord => "say which with --input-header yes or --input-header no",
        Cause::NoHeader(column) if names.iter().any(|name| name == column.as_bytes()) => {
            "the next line has another number of fields, so if this is the header, pass over it \
             with --skip and give the column's number"
        }
        Cause::NoColumn(_) if names.is_empty() => {
            "if the first line is a header, use --input-header yes"
        }
        Cause::CountOrGame(_) if names.len() == 1 => {
            "if each value is a whole game, name the column with --column; if this line is a title \
             above counted games, pass over it with --skip"
        }
        Cause::CountOrGame(_) => "name the column of the moves themselves with --column",
        Cause::WhichColumn(Subject::Games) => {
            "name the column of the moves, or all their columns, with --column"
        }
        Cause::WhichColumn(_) => {
            "name its columns in order with --column, where each cell is one of three symbols"
        }
        Cause::NoKey { is_default: true, .. } if request.is_for_audit() => {
            "if the keys are boards, name their symbols with --cells=X,O,EMPTY; if another key \
             holds the board, name it with --column; if each key joins a board and a move, audit a Python function that looks it up"
        }
        Cause::CellCount { expected: 9, found: 10 | 11 } if request.is_for_audit() => {
            "if this joins a board and a move, audit a Python function that looks it up"
        }
        Cause::NoKey { is_default: true, .. } if request.subject == Subject::Boards => {
            "--column names another key, and --cells=X,O,EMPTY the symbols of keys that are boards"
        }
        Cause::NoKey { is_default: true, .. } => "--column names another key",
        Cause::NewKey(_) if request.keep == Keep::All => "name the keys to keep with --keep",
        Cause::FieldCount { .. } if names.len() > 1 => {
            "a row needs a field for each name in the header"
        }
        Cause::JsonCutOff => {
            "if records take several lines and are in no array, put each on one line, as `jq -c` does"
        }
        Cause::MixedDashes => "delete the line if it is a divider, and use one symbol if not",
        Cause::NotACell(_) | Cause::NoRecord(_) if has_usual_symbols => {
            "if the file has other symbols or blanks for cells, name them with --cells=X,O,EMPTY"
        }
        Cause::CellCount { expected, found } if has_usual_symbols && found < expected => {
            "if a blank is an empty cell, use --cells=X,O,"
        }
        Cause::NotAMove(_) if request.is_for_audit() && request.numbers.is_none() => {
            "if the column has a number for each cell, use --scores or --weights"
        }
        Cause::Json(_) if request.numbers.is_some() => {
            "if Python printed this, write it with json.dumps"
        }
        Cause::BadCount => "if each line is a whole game and none has a count, use --lines",
        Cause::BadWeight => "if the player takes the cell with the highest number, use --scores",
        Cause::NumberCount { found: 1, .. } => {
            "if another column has the move, name it with --move; if this is the value of a board \
             after a move, audit a Python function that looks it up"
        }
        Cause::NumberKey { .. } => "--zero-based and --pairs say how cells are numbered",
        Cause::CellTwice => {
            "if it is a row and a column, use --pairs; if it is a number for each cell, audit it \
             with --scores or --weights"
        }
        Cause::OffBoard { found: 0, .. } if !request.numbering.zero_based => {
            "if 0 is the top left cell, use --zero-based"
        }
        Cause::Bracket | Cause::PairOfNumbers(_) if !request.numbering.pairs => {
            "if each move is a row and a column, use --pairs"
        }
        Cause::UnevenMoves | Cause::AfterPadding(_) if is_game && names.is_empty() => {
            "if the line has other columns, choose the moves with --column"
        }
        _ => return None,
    })
}

/// Adds to the report of a file's first record that the line could be a title or a header.
pub(super) fn for_first_record(
    mut bad: BadRecord,
    request: &Request,
    has_header: bool,
) -> BadRecord {
    let is_game = request.subject == Subject::Games;
    // `--skip` would drop the header as well, and its other columns would then be read as moves.
    let needs_its_header = is_game && has_header;
    if needs_its_header || !may_be_no_record(&bad.cause, is_game) {
        return bad;
    }
    let has_fields =
        request.has_columns() && bad.text.iter().any(|byte| COLUMN_DELIMITERS.contains(byte));
    if has_fields && !has_header {
        let advice = "if this line is a header, use --column NAME or --input-header yes";
        bad.advice.push(advice.into());
    }
    let what = if has_header { "no record but more of the header" } else { "a title" };
    bad.advice.push(format!("if this line is {what}, use --skip {}", bad.line()));
    bad
}

/// Lists the paths into the `object` that the column `name` holds.
fn paths_into(object: &[u8], name: &[u8]) -> Option<String> {
    let paths = Vec::from_iter(json_syntax::keys(object).iter().map(|key| [name, key].join(&b'.')));
    if paths.is_empty() {
        return None;
    }
    Some(format!("name one or more of its keys in place of it: {}", list(&paths)))
}

/// The path by which `jq` reaches the column `name` of every record. It can stand between a
/// shell's single quotes.
fn jq_path(name: &[u8], container: JsonContainer) -> String {
    let name = String::from_utf8_lossy(name);
    let mut steps = name.split('.');
    let mut path = String::from(if container == JsonContainer::Lines { "" } else { ".[]" });
    if container == JsonContainer::Keyed {
        // The first step is `value`, which is the member itself.
        steps.next();
    }
    for step in steps {
        let is_word =
            !step.is_empty() && step.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_');
        let is_index = !path.is_empty() && step.parse::<usize>().is_ok();
        if is_index {
            path += &format!("[{step}]");
        } else if is_word {
            path += &format!(".{step}");
        } else {
            path += &format!(".{step:?}").replace('\'', "\\u0027");
        }
    }
    path
}

/// The first few `names`, quoted and escaped so that they stay text in a terminal.
fn list(names: &[ColumnName]) -> String {
    let quote = |name: &ColumnName| {
        format!("{:?}", String::from_utf8_lossy(&name[..name.len().min(EXCERPT)]))
    };
    let listed = Vec::from_iter(names.iter().take(MAX_LISTED).map(quote)).join(", ");
    match names.len() {
        0 => "nothing".into(),
        1..=MAX_LISTED => listed,
        all => format!("{listed} and {} more", all - MAX_LISTED),
    }
}

/// Whether the user needs the names of the columns to mend a fault with this `cause`.
fn is_about_names(cause: &Cause) -> bool {
    use Cause::*;
    matches!(
        cause,
        NoColumn(_)
            | NameTwice(_)
            | BackwardRange(_)
            | NamesOrNumbers(_)
            | WhichColumn(_)
            | CountOrGame(_)
            | BoardColumns(_)
            | OtherKeptColumns
    )
}

/// Whether a title would fail with this `cause`. A line that starts with two good moves is a game.
fn may_be_no_record(cause: &Cause, is_game: bool) -> bool {
    use Cause::*;
    match cause {
        NoRecord(_) | FieldCount { .. } | OpenQuote | AfterQuote | BlankInside(_) => true,
        CellCount { .. } | NotACell(_) | NotASymbol(_) | NotACow(_) | WrongNumber(_) => true,
        Misshapen | MixedDashes | BadCount | NoGame => true,
        UnevenMoves | Bracket => is_game,
        _ => is_game && cause.bad_move().is_some_and(|number| number <= 2),
    }
}
