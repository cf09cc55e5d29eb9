//! Which columns hold the board or the moves, and which are kept.

use std::{collections::HashSet, ops::Range};

use crate::{
    input::{
        Cause, Keep, Request, Selector, Subject,
        cause::Reading,
        preamble::{is_blank, is_near_board},
        selector::{has_stem, numbered, position},
    },
    notation::{
        token::bare,
        word::{characters, is_missing, number},
    },
};

/// What is known of a file's columns.
pub(super) struct Columns<'a> {
    pub request: &'a Request,
    /// Empty if there is no header.
    pub names: &'a [Vec<u8>],
    pub width: usize,
    /// The fields of the first good record, and each run of them that holds a board.
    pub fields: &'a [Vec<u8>],
    pub places: &'a [Range<usize>],
}

impl Columns<'_> {
    pub fn find(&self, selector: &Selector) -> Result<Range<usize>, Cause> {
        selector.find(self.names, self.width)
    }

    /// The columns of the board or the moves. `judged_move` holds no part of the board.
    pub fn value(&self, judged_move: Option<&Range<usize>>) -> Result<Range<usize>, Cause> {
        let request = self.request;
        let named = match &request.column {
            Some(selector) => Some(self.find(selector)?),
            None => default_columns(self.names, request)?,
        };
        let is_apart = |place: &&Range<usize>| {
            judged_move.is_none_or(|moved| moved.end <= place.start || place.end <= moved.start)
        };
        let places = Vec::from_iter(self.places.iter().filter(is_apart));
        match (named, &places[..], request.subject) {
            (Some(columns), _, Subject::Games) => Ok(columns),
            (None, _, Subject::Games) if self.width == 1 => Ok(0..1),
            (Some(Range { start, end }), ..) if end == start + 1 => Ok(self.board_from(start)),
            (Some(columns), ..) if matches!(columns.len(), 3 | 9) => Ok(columns),
            (Some(columns), ..) => Err(Cause::BoardColumns(columns.len())),
            (None, [only], Subject::Cows) => Ok((*only).clone()),
            (None, [only], Subject::Boards) => {
                self.check_neighbours(only).map(|()| (*only).clone())
            }
            _ => Err(Cause::WhichColumn(request.subject)),
        }
    }

    /// The board that starts at `start`. If none does there, it is taken to be as wide as one
    /// elsewhere, and the record is reported in its turn.
    fn board_from(&self, start: usize) -> Range<usize> {
        let own = self.places.iter().find(|place| place.start == start);
        let span = own.or(self.places.first()).map_or(1, Range::len);
        start..start + if start + span <= self.width { span } else { 1 }
    }

    /// Fails if the only place where a board fits may be so because the true one is damaged.
    fn check_neighbours(&self, place: &Range<usize>) -> Result<(), Cause> {
        let (fields, symbols) = (self.fields, &self.request.symbols);
        let is_unnamed = |at: usize| self.names.get(at).is_none_or(Vec::is_empty);
        let is_bordered = fields.get(place.end).is_some_and(|after| is_blank(after));
        let could_be_cell = |at: usize, is_before: bool| match bare(&fields[at]) {
            // Spreadsheets pad rows with empty fields, and `| X | O | X |` has one at each end.
            b"" => {
                is_before
                    && (!is_unnamed(at) || place.len() > 1 && self.names.is_empty() && !is_bordered)
            }
            text if is_missing(text) => is_before || place.len() > 1,
            text if place.len() == 1 || number(text).is_some() => false,
            // A label after the cells may be one letter, but an id before them hardly is.
            [letter] if letter.is_ascii_alphabetic() => is_before,
            text => {
                let is_plain =
                    |c: &[u8]| c[0].is_ascii_alphanumeric() && symbols.spelled(c).is_none();
                characters(text).count() <= 9 / place.len() + 1 && !characters(text).any(is_plain)
            }
        };
        let others = || fields[..place.start].iter().chain(&fields[place.end..]);
        let is_all_blank = fields[place.clone()].iter().all(|field| is_blank(field));
        if is_all_blank && self.names.is_empty() && place.start == 1 && number(&fields[0]).is_none()
        {
            return Err(Cause::CouldBe(Reading::PaddedTitle));
        }
        // Names such as `c9,c8,…,c1` say that the cells are not in their usual order.
        let names = self.names.get(place.clone()).unwrap_or_default();
        let is_descending = |pair: &[Vec<u8>]| match (numbered(&pair[0]), numbered(&pair[1])) {
            (Some((stem, number)), Some((next_stem, next))) => stem == next_stem && number > next,
            _ => false,
        };
        let is_doubtful = names.windows(2).any(is_descending)
            || place.start.checked_sub(1).is_some_and(|at| could_be_cell(at, true))
            || place.end < fields.len() && could_be_cell(place.end, false)
            || others().any(|field| is_near_board(field, self.request) && number(field).is_none());
        if is_doubtful { Err(Cause::WhichColumn(Subject::Boards)) } else { Ok(()) }
    }
}

/// The column named `board` or `moves`, or else the only run of numbered names.
pub(super) fn default_columns(
    names: &[Vec<u8>],
    request: &Request,
) -> Result<Option<Range<usize>>, Cause> {
    if let Some(at) = position(names, request.default_column())? {
        return Ok(Some(at..at + 1));
    }
    let follows = |before: &Vec<u8>, after: &Vec<u8>| match (numbered(before), numbered(after)) {
        (Some((stem, n)), Some((next_stem, next))) => stem == next_stem && n + 1 == next,
        _ => false,
    };
    let (mut runs, mut start) = (Vec::new(), 0);
    for run in names.chunk_by(follows) {
        let is_bare = matches!(numbered(&run[0]), Some((b"", _)));
        let counts = match request.subject {
            // `1,2,3,won` is a game, so bare numbers must be all nine, or follow pandas' index.
            Subject::Games if !is_bare => run.len() > 1,
            Subject::Games if names[0].is_empty() && run[0] == b"0" => start == 1 && run.len() > 4,
            _ => run.len() == 9 && (!is_bare || matches!(&run[0][..], b"0" | b"1")),
        };
        runs.extend(counts.then_some(start..start + run.len()));
        start += run.len();
    }
    let [run] = &runs[..] else { return Ok(None) };
    let stem = numbered(&names[run.start]).unwrap_or_default().0;
    // `player1,player2` is a run too, so a run of two must say that it holds moves.
    let is_moves =
        stem.eq_ignore_ascii_case(b"m") || stem.to_ascii_lowercase().starts_with(b"move");
    // In `m1,m10,m2,m3` the run is only a part of the moves.
    let is_whole = names.iter().filter(|name| has_stem(name, stem)).count() == run.len();
    Ok((is_whole && (run.len() > 2 || is_moves)).then(|| run.clone()))
}

/// The columns of `--move`, by way of `find`.
pub(super) fn judged_move(
    request: &Request,
    find: impl FnOnce(&Selector) -> Result<Range<usize>, Cause>,
) -> Result<Option<Range<usize>>, Cause> {
    match request.move_column.as_ref().map(find).transpose()? {
        Some(columns) if columns.len() > 1 + usize::from(request.numbering.pairs) => {
            Err(Cause::MoveColumns)
        }
        columns => Ok(columns),
    }
}

/// The columns of `--keep`, by way of `find`. The file has `width` of its own.
pub(super) fn kept(
    request: &Request,
    width: usize,
    mut find: impl FnMut(&Selector) -> Result<Range<usize>, Cause>,
) -> Result<Vec<usize>, Cause> {
    let mut kept = Vec::new();
    match &request.keep {
        Keep::Nothing => {}
        Keep::All => kept.extend(0..width),
        Keep::Columns(selectors) => {
            for selector in selectors {
                kept.extend(find(selector)?);
            }
        }
    }
    let mut seen = HashSet::new();
    match kept.iter().find(|&&column| !seen.insert(column)) {
        Some(column) => Err(Cause::KeptTwice(column + 1)),
        None => Ok(kept),
    }
}
