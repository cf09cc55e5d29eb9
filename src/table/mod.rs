//! The generated `phf` map, and the flat views that are unpacked from it at compile time.
//!
//! A view is one field of the map laid out by code, so reading it skips the SipHash that a probe
//! costs. Each view is a static of its own, and the linker keeps only those that a program reads.
//!
//! An [`Engine`] finds a board's status by a view, by the map or by the rules. A [`Position`] is
//! one entry of the map, and the other modules here are questions that it answers.

mod engine;
mod games;
mod move_grade;
mod position;
mod replies;
mod standing;

pub use engine::Engine;
pub use games::games;
pub use move_grade::MoveGrade;
pub use position::Position;
pub use replies::Replies;
pub(crate) use standing::Standing;

use self::position::entry;
use crate::rules::{
    Board,
    Outcome::{Draw, Win},
    Player::{O, X},
    Status,
};

static MAP: phf::Map<u16, Position> = include!(concat!(env!("OUT_DIR"), "/table.rs"));

/// `phf` has no `const` way to read a map, so this uses a field that it hides from its docs. The
/// type is checked here: if a later `phf` changes the field, the build fails.
const ENTRIES: &[(u16, Position)] = MAP.entries;

/// How many positions there are.
pub(crate) const POSITIONS: usize = ENTRIES.len();

/// With a slot for every `u16`, batches index a view with no bounds check. Other builds may be for
/// small devices, and leave the padding out.
const SLOTS: usize = if cfg!(feature = "batch") { 1 << 16 } else { Board::COUNT };

pub(crate) static STATUSES: [Status; SLOTS] = VIEWS.statuses;
pub(crate) static STANDINGS: [Standing; SLOTS] = VIEWS.standings;
/// Where each board is in [`ENTRIES`]. An unreachable board's index is past the end.
static ENTRY_INDICES: [u16; Board::COUNT] = VIEWS.entry_indices;

struct Views {
    statuses: [Status; SLOTS],
    standings: [Standing; SLOTS],
    entry_indices: [u16; Board::COUNT],
}

const VIEWS: Views = {
    let mut views = Views {
        statuses: [Status::Unreachable; _],
        standings: [Standing::UNREACHABLE; _],
        entry_indices: [u16::MAX; _],
    };
    let mut index = 0;
    while index < ENTRIES.len() {
        let (code, position) = &ENTRIES[index];
        views.statuses[*code as usize] = position.status();
        views.standings[*code as usize] = Standing::of(position);
        views.entry_indices[*code as usize] = index as u16;
        index += 1;
    }
    views
};

impl Board {
    /// Where the game stands. It is one array access, and works in a constant.
    ///
    /// ```
    /// use tictable::{Board, Status};
    ///
    /// const AT_START: Status = Board::EMPTY.status();
    /// assert_eq!(AT_START, Status::XToMove);
    /// ```
    #[inline]
    pub const fn status(self) -> Status {
        STATUSES[self.code() as usize]
    }

    /// The table's entry for this board, or `None` if no game reaches it.
    #[inline]
    pub const fn position(self) -> Option<&'static Position> {
        let index = ENTRY_INDICES[self.code() as usize] as usize;
        if index < ENTRIES.len() { Some(&ENTRIES[index].1) } else { None }
    }
}

impl Position {
    /// A number below [`POSITIONS`] that no other position has.
    pub(crate) fn index(&self) -> usize {
        ENTRY_INDICES[usize::from(self.board().code())].into()
    }
}

/// Finds a board by hashing its code, with no view.
#[inline]
pub(crate) fn probe(board: Board) -> Option<&'static Position> {
    MAP.get(&board.code())
}
