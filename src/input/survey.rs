//! Settling a file's layout from its first record.

use std::num::NonZeroUsize;

use super::{
    Cause, Symbols,
    fields::{Fields, SEPARATORS, Splitter, bare},
    layout::Layout,
    line::{is_blank, trim_filler},
    near_miss::{is_count, is_slip_in_field, near_miss},
};

/// What cannot be told from a file of boards itself.
#[derive(Clone, Debug, Default)]
pub struct BoardFormat {
    /// How cells are spelled.
    pub symbols: Symbols,
    /// The column, from 1, where the board starts in a wider row.
    pub column: Option<NonZeroUsize>,
}

/// What a line turns out to be, when the layout is not yet known.
pub(super) enum Finding {
    /// The first line of a record in this layout.
    Record(Layout),
    /// The first line of a bad record with this many rows.
    Bad {
        cause: Cause,
        rows: usize,
    },
    /// It can be read in more than one way, and so can the lines below.
    Ambiguous(Cause),
    Title,
}

/// Looks for a board on one line before a row of three, as nine cells hold three many times over.
pub(super) fn survey(
    line: &[u8],
    header: &[u8],
    format: &BoardFormat,
    splitter: &mut Splitter,
) -> Finding {
    let symbols = &format.symbols;
    for rows in [1, 3] {
        let mut places = places(line, rows, symbols, splitter);
        if let Some(column) = format.column
            && !places.is_empty()
        {
            places.retain(|(layout, _)| layout.first + 1 == column.get());
            return match places[..] {
                [(layout, _), ..] => Finding::Record(layout),
                [] => Finding::Bad { cause: Cause::NotInColumn(column.get()), rows },
            };
        }
        if !places.is_empty() {
            return choose(&places, line, header, symbols, splitter);
        }
        if needs_symbols(line, rows, symbols, splitter) {
            return Finding::Bad { cause: Cause::NeedsSymbols, rows };
        }
        if let Some(cause) = near_miss(line, 9 / rows, symbols) {
            return Finding::Bad { cause, rows };
        }
    }
    Finding::Title
}

/// A layout that fits a line, and the sum of the cells that it finds there.
type Place = (Layout, u32);

/// Every place in `line` where cells fit, under the first separator that gives any.
fn places(line: &[u8], rows: usize, symbols: &Symbols, splitter: &mut Splitter) -> Vec<Place> {
    let inner = if symbols.has_blank() { line } else { line.trim_ascii() };
    let present = SEPARATORS.into_iter().filter(|separator| inner.contains(separator));
    let joined = Layout::joined(rows);
    let cells = &mut [0; 9][..joined.cells_per_line()];

    let mut found = Vec::new();
    for separator in present.chain([joined.separator]) {
        let Ok(fields) = splitter.split(line, separator) else { continue };
        for (span, pieces) in [(9, 1), (3, 1), (3, 3), (1, 1), (1, 3), (1, 9)] {
            if span * pieces > cells.len() {
                continue;
            }
            for first in 0..(fields.len() + 1).saturating_sub(span) {
                let layout = Layout { rows, separator, fields: fields.len(), first, span, pieces };
                if layout.read(fields, symbols, cells).is_ok() && !is_coincidence(layout, fields) {
                    found.push((layout, cells.iter().copied().map(u32::from).sum()));
                }
            }
        }
        if !found.is_empty() {
            break;
        }
    }
    found
}

/// Whether a layout that fits is not what anyone would mean.
fn is_coincidence(layout: Layout, fields: Fields) -> bool {
    // "Bob at home" is a title, not a row and its labels.
    let is_prose =
        layout.rows == 3 && layout.separator == b' ' && layout.others(fields).any(has_letter);
    // Even where a space is a cell, each field of ` X | O | X ` is one padded cell, not three.
    let is_padded = layout.fields > 1
        && layout.cells_per_line() == 3 * layout.span
        && fields.get(layout.columns()).all(|field| matches!(field, [b' ', _, b' ']));
    is_prose || is_padded
}

fn choose(
    places: &[Place],
    line: &[u8],
    header: &[u8],
    symbols: &Symbols,
    splitter: &mut Splitter,
) -> Finding {
    let (only, sum) = places[0];
    let headed = splitter.split(header, only.separator).ok().and_then(|names| {
        let column = names.iter().position(|name| bare(name).eq_ignore_ascii_case(b"board"));
        column.filter(|_| names.len() == only.fields)
    });
    if let Some(&(layout, _)) = places.iter().find(|(layout, _)| Some(layout.first) == headed) {
        return Finding::Record(layout);
    }

    let Ok(fields) = splitter.split(line, only.separator) else { return Finding::Title };
    // A damaged board must not hand the choice to a sound one beside it.
    if places.len() > 1 || only.others(fields).any(|field| is_slip_in_field(field, symbols)) {
        Finding::Ambiguous(Cause::SeveralPlaces)
    } else if sum == 0 && symbols.has_blank() && only.others(fields).any(has_letter) {
        Finding::Ambiguous(Cause::TitleOrEmpty)
    } else {
        Finding::Record(only)
    }
}

/// Whether `line` would be a record if digits, spaces and empty fields were cells.
fn needs_symbols(line: &[u8], rows: usize, symbols: &Symbols, splitter: &mut Splitter) -> bool {
    let is_pandas_header = trim_filler(line) == b"0,1,2";
    let Some(widened) = symbols.widened().filter(|_| !is_count(line) && !is_pandas_header) else {
        return false;
    };
    places(line, rows, &widened, splitter).into_iter().any(|(layout, evidence)| {
        let alone = |fields| layout.others(fields).all(is_blank);
        evidence >= 2 && (rows == 1 || splitter.split(line, layout.separator).is_ok_and(alone))
    })
}

fn has_letter(field: &[u8]) -> bool {
    field.iter().any(u8::is_ascii_alphabetic)
}
