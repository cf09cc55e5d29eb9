//! Settling a file's layout from its first record.

use std::num::NonZeroUsize;

use super::{
    Cause, Symbols,
    cause::Noun,
    fields::{Fields, SEPARATORS, Splitter},
    layout::Layout,
    line::is_blank,
    near_miss::{is_mostly_symbols, is_slip_in_field, near_miss},
    preamble::Preamble,
    title,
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

/// A layout that fits a line, and the sum of the cells that it finds there.
type Place = (Layout, u32);

pub(super) struct Survey<'a> {
    pub line: &'a [u8],
    pub above: &'a Preamble,
    pub format: &'a BoardFormat,
    pub splitter: &'a mut Splitter,
}

impl Survey<'_> {
    pub fn run(mut self) -> Finding {
        let (line, title) = (self.line, self.above.title_right_above());
        // Nine cells hold three many times over, so look for a whole board before a row.
        let finding = self.look_for(1).or_else(|| {
            let is_header = title::names_board(line) && self.format.symbols.noun() == Noun::Board
                || title::numbered_columns(line) > 3;
            if is_header { Some(Finding::Title) } else { self.look_for(3) }
        });
        match finding {
            Some(Finding::Record(_))
                if title.is_some_and(|title| title::could_underline(line, title)) =>
            {
                Finding::Ambiguous(Cause::Underline)
            }
            Some(finding) => finding,
            None if self.is_under_board_header() => {
                Finding::Bad { cause: Cause::Misshapen, rows: 1 }
            }
            None => Finding::Title,
        }
    }

    pub fn holds_board(mut self) -> bool {
        !self.places(1, &self.format.symbols).is_empty()
    }

    /// What the line is, if it is or resembles the start of a record with this many rows.
    fn look_for(&mut self, rows: usize) -> Option<Finding> {
        let places = self.places(rows, &self.format.symbols);
        if !places.is_empty() {
            return Some(self.choose(&places));
        }
        let cause = match self.needs_symbols(rows) {
            true => Cause::NeedsSymbols,
            false => near_miss(self.line, 9 / rows, &self.format.symbols)?,
        };
        // `board,X,O` is as short as a board, and has enough of its symbols.
        let is_short_header =
            rows == 1 && self.line.len() <= 9 + 1 && title::names_board(self.line);
        Some(if is_short_header { Finding::Title } else { Finding::Bad { cause, rows } })
    }

    /// Every place in the line where cells fit, under the first separator that gives any.
    fn places(&mut self, rows: usize, symbols: &Symbols) -> Vec<Place> {
        let inner = if symbols.has_blank() { self.line } else { self.line.trim_ascii() };
        let present = SEPARATORS.into_iter().filter(|separator| inner.contains(separator));
        let joined = Layout::joined(rows);
        let cells = &mut [0; 9][..joined.cells_per_line()];

        let mut found = Vec::new();
        for separator in present.chain([joined.separator]) {
            let Ok(fields) = self.splitter.split(self.line, separator) else { continue };
            for (span, pieces) in [(9, 1), (3, 1), (3, 3), (1, 1), (1, 3), (1, 9)] {
                if span * pieces > cells.len() {
                    continue;
                }
                for first in 0..(fields.len() + 1).saturating_sub(span) {
                    let layout =
                        Layout { rows, separator, fields: fields.len(), first, span, pieces };
                    if layout.read(fields, symbols, cells).is_ok()
                        && !is_coincidence(layout, fields)
                    {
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

    fn choose(&mut self, places: &[Place]) -> Finding {
        let (symbols, some) = (&self.format.symbols, places[0].0);
        let names = self.splitter.split(self.above.header(), some.separator).ok();
        let names = names.filter(|names| names.len() == some.fields);
        let headed = names.and_then(|names| names.iter().position(title::is_board_name));
        let has_header = names.is_some_and(|names| !names.get(some.columns()).all(is_blank));
        let Ok(fields) = self.splitter.split(self.line, some.separator) else {
            return Finding::Title;
        };

        let wanted = self.format.column.map(|column| column.get() - 1).or(headed);
        let wanted = places.iter().find(|(layout, _)| Some(layout.first) == wanted);
        // A damaged board must not hand the choice to a sound one beside it.
        let is_damaged =
            |&at: &usize| fields.get(at..at + 1).all(|field| is_mostly_symbols(field, symbols));
        let (layout, sum) = match (wanted, self.format.column, headed.filter(is_damaged)) {
            (Some(&place), ..) => place,
            (_, Some(column), _) => {
                return Finding::Bad { cause: Cause::NotInColumn(column.get()), rows: some.rows };
            }
            (_, _, Some(first)) if some.span == 1 => {
                return Finding::Record(Layout { first, ..some });
            }
            _ if places.len() > 1
                || some.others(fields).any(|field| is_slip_in_field(field, symbols)) =>
            {
                return Finding::Ambiguous(Cause::SeveralPlaces);
            }
            _ => places[0],
        };
        // A spreadsheet pads a title with empty fields.
        if sum == 0 && symbols.has_blank() && !has_header && layout.others(fields).any(has_letter) {
            return Finding::Ambiguous(Cause::TitleOrEmpty);
        }
        Finding::Record(layout)
    }

    /// Whether the line would be a record if digits, spaces and empty fields were cells.
    fn needs_symbols(&mut self, rows: usize) -> bool {
        let is_title = title::is_count(self.line) || title::numbered_columns(self.line) > 2;
        let Some(widened) = self.format.symbols.widened().filter(|_| !is_title) else {
            return false;
        };
        self.places(rows, &widened).into_iter().any(|(layout, evidence)| {
            let is_alone = |fields| layout.others(fields).all(is_blank);
            let fields = self.splitter.split(self.line, layout.separator);
            evidence >= 2 && (rows == 1 || fields.is_ok_and(is_alone))
        })
    }

    /// Whether the line is a row of a table that has a `board` column, so that it is no title.
    fn is_under_board_header(&mut self) -> bool {
        let Some(header) = self.above.title_right_above() else { return false };
        let is_rule = self.line.iter().all(|byte| b"=-~*+:| ".contains(byte));
        let is_count = title::is_count(self.line) && self.format.symbols.value(b"1").is_none();
        // Spaces and slashes also occur in prose.
        let separator = b"\t,;|".iter().copied().find(|byte| header.contains(byte)).unwrap_or(b',');
        let names = self.splitter.split(header, separator).ok();
        let columns = names.filter(|names| names.iter().any(title::is_board_name)).map(Fields::len);
        let fields = self.splitter.split(self.line, separator).ok().map(Fields::len);
        !is_rule && !is_count && columns.is_some() && columns == fields
    }
}

/// Whether a layout that fits is not what anyone would mean.
fn is_coincidence(layout: Layout, fields: Fields) -> bool {
    let cells = || fields.get(layout.columns());
    // "Bob at home" and "Results,,," are titles, not rows with labels.
    let is_title = layout.rows == 3
        && (layout.separator == b' ' || cells().all(is_blank))
        && layout.others(fields).any(has_letter);
    // Even where a space is a cell, each field of ` X | O | X ` is one padded cell, not three.
    let is_padded = layout.fields > 1
        && layout.cells_per_line() == 3 * layout.span
        && cells().all(|field| matches!(field, [b' ', _, b' ']));
    is_title || is_padded
}

fn has_letter(field: &[u8]) -> bool {
    field.iter().any(u8::is_ascii_alphabetic)
}
