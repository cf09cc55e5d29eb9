//! What can be wrong with input, where it is, and whether the reader can go on.
//!
//! Any stage may raise a [`Fault`]. Its [`Cause`] prints as the start of the user's message, to
//! which the batch adds the line, the text and some advice.

use std::ops::{Deref, Range};

use super::{
    framing::JsonContainer,
    request::{NumberKind, Subject},
};
use crate::judge::IllegalMove;

/// What can follow a fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Recovery {
    /// A batch that keeps going can go on with the next record.
    NextRecord,
    /// The text ends inside the record, which is only a fault if the file ends too.
    MoreInput,
    /// There is no telling where the next record starts.
    Never,
}

/// Something wrong at one place in a block of text. The details are boxed, so that the result of
/// reading a good record fits in registers.
#[derive(Clone, Debug)]
pub(crate) struct Fault(Box<FaultDetails>);

#[derive(Clone, Debug)]
pub(crate) struct FaultDetails {
    pub cause: Cause,
    /// The offset in the block of the text at fault.
    pub at: usize,
    /// The text to quote, if that is not the line at `at`.
    pub span: Option<Range<usize>>,
    pub recovery: Recovery,
}

impl Fault {
    /// A fault that spoils one record.
    #[cold]
    pub fn new(cause: Cause, at: usize) -> Self {
        Self(Box::new(FaultDetails { cause, at, span: None, recovery: Recovery::NextRecord }))
    }

    /// A fault after which no record can be trusted.
    pub fn fatal(cause: Cause, at: usize) -> Self {
        Self::new(cause, at).with_recovery(Recovery::Never)
    }

    /// The fault that an unfinished record has if no more text comes.
    pub fn cut_off(cause: Cause, at: usize) -> Self {
        Self::new(cause, at).with_recovery(Recovery::MoreInput)
    }

    pub fn with_recovery(mut self, recovery: Recovery) -> Self {
        self.0.recovery = recovery;
        self
    }

    /// Sets the text to quote, unless an earlier stage has chosen one.
    pub fn within(mut self, span: Range<usize>) -> Self {
        self.0.span.get_or_insert(span);
        self
    }
}

impl Deref for Fault {
    type Target = FaultDetails;

    fn deref(&self) -> &FaultDetails {
        &self.0
    }
}

/// What is wrong. The cells, moves and columns in a message count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Cause {
    // The file as a whole.
    #[error("this is {0} data, not text")]
    NotText(&'static str),
    #[error("the record is longer than 8 MiB")]
    LongRecord,
    #[error("there is no record in the first 9 MiB")]
    LongTop,
    #[error("the row has more than 100,000 columns")]
    WideRow,
    #[error("a NUL byte: this is binary data, or UTF-16 with no byte-order mark")]
    Binary,
    #[error("the file has more than one kind of line end")]
    MixedLineEnds,
    #[error("no {0} can be read from this line")]
    NoRecord(Subject),
    #[error("the ARFF file has no line `@data`")]
    NoArffData,
    #[error("this line could be the header or a record")]
    HeaderOrRecord,
    #[error("the count says {expected}, but the file holds {found} board(s)")]
    RecordCount { expected: u64, found: u64 },
    #[error("text after `end` would go unanswered")]
    AfterEnd,

    // The choice of columns.
    #[error("there is no column {0:?}")]
    NoColumn(String),
    #[error("no header has the column {0:?}")]
    NoHeader(String),
    #[error("more than one column is named {0:?}")]
    NameTwice(String),
    #[error("the range {0:?} runs backwards")]
    BackwardRange(String),
    #[error("the range {0:?} could mean the columns with those names or with those numbers")]
    NamesOrNumbers(String),
    #[error("it is not clear which column holds the {0}")]
    WhichColumn(Subject),
    #[error("the column {0:?} starts with one digit, so it may hold counts of moves")]
    CountOrGame(String),
    #[error("a board takes 1, 3 or 9 columns, not {0}")]
    BoardColumns(usize),
    #[error("--scores and --weights take 1, 3 or 9 columns")]
    NumberColumns,
    #[error("beside --move, --scores and --weights take one column")]
    NumberColumnsBesideMove,
    #[error("--move takes one column, or two under --pairs")]
    MoveColumns,
    #[error("--turn takes one column")]
    TurnColumns,
    #[error("a record of several lines has no columns to choose from")]
    NoColumns,
    #[error("column {0} is named twice")]
    ColumnTwice(usize),
    #[error("the kept columns are not those of the first file")]
    OtherKeptColumns,
    #[error("a kept field is not UTF-8, as JSON must be")]
    NotUtf8,

    // The rows of a table or a grid.
    #[error("a quote does not close")]
    OpenQuote,
    #[error("text follows a closing quote")]
    AfterQuote,
    #[error("found {found} field(s) where the file has {expected}")]
    FieldCount { expected: usize, found: usize },
    #[error("a blank line inside a {0}")]
    BlankInside(Subject),
    #[error("the board is cut off after {0} of its 3 rows")]
    MissingRows(usize),

    // JSON.
    #[error("bad JSON: {0}")]
    Json(String),
    #[error("the JSON is cut off")]
    JsonCutOff,
    #[error("the JSON nests more than 200 deep")]
    JsonDepth,
    #[error("the key {key:?} is missing")]
    NoKey {
        key: String,
        /// Whether the key is `board` or `moves` only because no other was named.
        is_default: bool,
    },
    #[error("no record has the kept key {0:?}")]
    KeyNowhere(String),
    #[error("the key {0:?} is there twice")]
    KeyTwice(String),
    #[error("the key {0:?} is not in the first record, so it has no column")]
    NewKey(String),
    #[error("expected a board or moves, found an object")]
    Object { column: usize },
    #[error("expected a board or moves, found a list of objects")]
    ListOfObjects { column: usize, container: JsonContainer },

    // A board.
    #[error("expected {expected} cells, found {found}")]
    CellCount { expected: usize, found: usize },
    #[error("cell {0} is not X, O or an empty cell (. _ - b)")]
    NotACell(usize),
    #[error("cell {0} is none of the symbols given to --cells")]
    NotASymbol(usize),
    #[error("cell {0} is empty, but does not hold its own number")]
    WrongNumber(usize),
    #[error("cell {0} is not a letter from A to Z")]
    NotACow(usize),
    #[error("the cells do not form three rows of three, with no empty field among them")]
    Misshapen,
    #[error("the file writes an empty cell both as - and in another way")]
    MixedDashes,

    // A game, or what a record says about its board.
    #[error("expected a count of moves, 0 to 9, alone on its line")]
    BadCount,
    #[error("the count says {expected} move(s), but the game has {found}")]
    MoveCount { expected: usize, found: usize },
    #[error("expected one move on this line")]
    OneMove,
    #[error("the input ends after {found} of the game's {expected} move(s)")]
    MissingMoves { expected: usize, found: usize },
    #[error("the game is missing; an empty one is written [] or \"\"")]
    NoGame,
    #[error("move {0} is not a cell")]
    NotAMove(usize),
    #[error("move {0} is two numbers")]
    PairOfNumbers(usize),
    #[error("move {number} is off the board, where {range}")]
    OffBoard { number: usize, found: i8, range: &'static str },
    #[error("move {0} is missing, but a later one is there")]
    AfterPadding(usize),
    #[error("move {0} has a row but no column")]
    HalfPair(usize),
    #[error("the moves do not all have the same delimiter, so some number may not be a move")]
    UnevenMoves,
    #[error("the brackets do not enclose one list of moves")]
    Bracket,
    #[error("the move is not one cell")]
    BadMove,
    #[error("the move names a cell twice")]
    CellTwice,
    #[error("the turn is neither X nor O")]
    BadTurn,
    #[error("a {0} is not a number")]
    NotANumber(NumberKind),
    #[error("a weight is negative or infinite")]
    BadWeight,
    #[error("expected 9 {kind}s, found {found}")]
    NumberCount { kind: NumberKind, found: usize },
    #[error("the key {key:?} of a {kind} is not a cell")]
    NumberKey { kind: NumberKind, key: String },
    #[error(transparent)]
    Illegal(IllegalMove),
}

impl Cause {
    /// The number of the move at fault, if the moves before that one were read.
    pub fn bad_move(&self) -> Option<usize> {
        use Cause::*;
        match *self {
            NotAMove(number) | PairOfNumbers(number) | AfterPadding(number) | HalfPair(number) => {
                Some(number)
            }
            OffBoard { number, .. } => Some(number),
            Object { .. } | ListOfObjects { .. } => Some(1),
            _ => None,
        }
    }
}
