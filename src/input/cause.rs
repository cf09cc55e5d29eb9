//! What can be wrong with input, in words, and how to mend it.

use crate::replay::IllegalMove;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Cause {
    #[error("the line is longer than 64 KiB")]
    LongLine,
    #[error("a NUL byte: this is binary data, or UTF-16 with no byte-order mark")]
    Binary,
    #[error("a carriage return inside the line")]
    CarriageReturn,
    #[error("JSON objects are not supported")]
    Json,
    #[error("there is text but no {0}")]
    NoRecord(Noun),
    #[error("no {0} in the first 1,000 lines")]
    LongPreamble(Noun),
    #[error("a blank line inside a {0}")]
    BlankInside(Noun),

    #[error("a quote does not close on its line")]
    OpenQuote,
    #[error("found {found} field(s) where the first record has {expected}")]
    FieldCount { expected: usize, found: usize },
    #[error("expected {expected} cells, found {found}")]
    CellCount { expected: usize, found: usize },
    #[error("cell {0} is not X, O or an empty cell (. _ - b)")]
    NotACell(usize),
    #[error("cell {0} is none of the symbols given to --cells")]
    NotASymbol(usize),
    #[error("cell {0} is not a letter from A to Z")]
    NotACow(usize),
    #[error("digits, spaces and empty fields are not cells unless you say what they mean")]
    NeedsSymbols,
    #[error("a board of cows takes no other columns")]
    OtherColumn,
    #[error("the board could start in more than one column")]
    SeveralPlaces,
    #[error("no board starts in column {0}")]
    NotInColumn(usize),
    #[error("the cells do not form a board")]
    Misshapen,
    #[error("this could be an underline or a board's empty cells")]
    Underline,
    #[error("this reads as a row of a grid, but the next line holds a whole board")]
    TitleOrRow,
    #[error("this could be a rule between boards or a row of empty cells")]
    Divider,
    #[error("this could be a title or a board's empty cells")]
    TitleOrEmpty,
    #[error("the board is cut off after {0} of its 3 rows")]
    MissingRows(usize),
    #[error("text after `end` would go unanswered")]
    AfterEnd,

    #[error("expected a count of moves, 0 to 9, alone on its line")]
    BadCount,
    #[error("the count says {expected} move(s), but the line has {found}")]
    MoveCount { expected: usize, found: usize },
    #[error("expected one move on this line")]
    OneMove,
    #[error("the input ends after {found} of the game's {expected} move(s)")]
    MissingMoves { expected: usize, found: usize },
    #[error("move {0} is not a cell")]
    NotAMove(usize),
    #[error("move {0} is 0, but cells are 1 to 9")]
    CellZero(usize),
    #[error("move {0} is 9, but under --zero-based cells are 0 to 8")]
    CellNine(usize),
    #[error("a number of several digits is not a cell, where other moves stand apart")]
    LongNumber,
    #[error("the moves are not all parted alike: a game takes no other columns")]
    UnevenMoves,
    #[error("a bracket or quote does not close")]
    OpenBracket,
    #[error("a blank line between games could be an empty game")]
    BlankGame,
    #[error(transparent)]
    Illegal(IllegalMove),
}

impl Cause {
    /// The sign, if there is one, that `line` comes from a kind of file that no reader takes.
    pub(super) fn foreign(line: &[u8]) -> Option<Self> {
        let start = line.iter().position(|byte| !b"[ \t".contains(byte)).unwrap_or_default();
        match line[start..] {
            _ if line.contains(&0) => Some(Self::Binary),
            _ if line.contains(&b'\r') => Some(Self::CarriageReturn),
            [b'{'] | [b'{', b'"' | b'\'' | b' ' | b'}', ..] => Some(Self::Json),
            _ => None,
        }
    }

    pub(super) fn fix(self) -> Option<&'static str> {
        Some(match self {
            Self::Binary => "save the file as UTF-8 text",
            Self::CarriageReturn => "save the file with LF or CRLF line ends",
            Self::Json => "extract the field first, as with `jq -r .board`",
            Self::NeedsSymbols | Self::NoRecord(Noun::Board) | Self::LongPreamble(Noun::Board) => {
                "--cells names the symbols for X, O and empty, as in --cells=1,2,0"
            }
            Self::SeveralPlaces => "choose one with --column, or head it `board`",
            Self::Underline => "delete it, or put a blank line above it if it is a board",
            Self::Divider => "delete it, or put a blank line above it if it is a row",
            Self::TitleOrEmpty => "start a title with \"% \", or put a header above a board",
            Self::NoRecord(Noun::Cows) | Self::LongPreamble(Noun::Cows) => {
                "a board is nine letters, with no other columns"
            }
            Self::AfterEnd => "remove `end`, or pass the rest as another file",
            Self::BadCount => "for one game on each line, use --lines",
            Self::CellZero(_) => "for cells 0 to 8, use --zero-based",
            Self::BlankGame => "delete it, or write [] for an empty game",
            _ => return None,
        })
    }
}

/// What a file's records are called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Noun {
    #[error("board")]
    Board,
    #[error("board of cows")]
    Cows,
    #[error("game")]
    Game,
}
