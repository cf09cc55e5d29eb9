//! The generated `phf` map, and the flat views that hot paths read in its place.

use std::{fmt::Debug, iter, sync::LazyLock};

use crate::rules::{
    Board, Cell, Cells, Moves,
    Outcome::{self, Draw, Win},
    Player::{O, X},
    Status,
};

static MAP: phf::Map<u16, Position> = include!(concat!(env!("OUT_DIR"), "/table.rs"));

/// A field of the map, laid out by code. Indexing it skips the SipHash that a probe costs, and with
/// a slot for every `u16` it skips the bounds check too.
type FlatView<T> = LazyLock<Box<[T; 1 << 16]>>;

pub(crate) static STATUSES: FlatView<Status> =
    LazyLock::new(|| flatten(Status::Unreachable, Position::status));
pub(crate) static SAFE_MOVES: FlatView<Cells> =
    LazyLock::new(|| flatten(Cells::default(), Position::safe));

fn flatten<T: Copy + Debug>(absent: T, field: impl Fn(&Position) -> T) -> Box<[T; 1 << 16]> {
    let mut view = vec![absent; 1 << 16];
    for (&code, position) in &MAP {
        view[usize::from(code)] = field(position);
    }
    view.try_into().expect("the length is right")
}

/// What the generated code calls for each value of the map.
const fn entry(
    code: u16,
    status: Status,
    outcome: Outcome,
    distance: u8,
    safe: u16,
    best: u16,
    mut digits: &[u8],
) -> Position {
    let mut witness = Moves::EMPTY;
    while let [digit, rest @ ..] = digits {
        witness = witness.then(Cell::new(*digit - b'0').unwrap()).unwrap();
        digits = rest;
    }
    let board = Board::from_code(code).unwrap();
    Position { board, status, outcome, distance, safe: Cells(safe), best: Cells(best), witness }
}

/// A reachable board and its solution: one entry of the table.
///
/// ```
/// use tictable::{Board, Outcome, Player};
///
/// let board: Board = ".X.
///                     .O.
///                     OXX".parse()?;
/// let position = board.position().expect("a game reaches it");
/// assert_eq!(position.outcome(), Outcome::Win(Player::O));
/// assert_eq!(position.distance(), 1);
/// assert_eq!(position.best().to_string(), "3");
/// assert_eq!(position.safe().to_string(), "1346");
/// # Ok::<(), tictable::ParseBoardError>(())
/// ```
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Position {
    board: Board,
    status: Status,
    outcome: Outcome,
    distance: u8,
    safe: Cells,
    best: Cells,
    witness: Moves,
}

impl Position {
    /// The position before the first move.
    pub fn start() -> &'static Self {
        &MAP[&Board::EMPTY.code()]
    }

    /// All 5,478 positions, by code.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        Board::all().filter_map(Board::position)
    }

    /// The board.
    pub fn board(&self) -> Board {
        self.board
    }

    /// Where the game stands; never [`Status::Unreachable`].
    pub fn status(&self) -> Status {
        self.status
    }

    /// How the game ends under perfect play.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// The moves left, by both sides together, when the winner hurries and the loser delays.
    pub fn distance(&self) -> u8 {
        self.distance
    }

    /// The moves that keep the outcome.
    pub fn safe(&self) -> Cells {
        self.safe
    }

    /// The safe moves that also keep the distance.
    pub fn best(&self) -> Cells {
        self.best
    }

    /// The lexicographically first game that gets here.
    pub fn witness(&self) -> Moves {
        self.witness
    }

    /// The position after a move, or `None` if the cell is full or the game is over.
    pub fn play(&self, cell: Cell) -> Option<&'static Self> {
        let player = self.status.to_move()?;
        self.board.mark(cell).is_none().then(|| self.board.with(cell, player))?.position()
    }

    /// Each legal move and where it leads, best first and then by cell.
    pub fn replies(&self) -> Vec<(Cell, &'static Self)> {
        let Some(player) = self.status.to_move() else { return Vec::new() };
        let legal = Cell::ALL.into_iter().filter_map(|cell| Some((cell, self.play(cell)?)));
        let mut replies = Vec::from_iter(legal);
        replies.sort_by_key(|(_, next)| next.outcome.rank(next.distance, player));
        replies
    }

    /// Perfect play from here to the end, taking the lowest of the best cells each time.
    pub fn main_line(&self) -> impl Iterator<Item = Cell> {
        let mut position = self;
        iter::from_fn(move || {
            let cell = position.best.iter().next()?;
            position = position.play(cell)?;
            Some(cell)
        })
    }
}

impl Board {
    /// Where the game stands, from the flat view of the table.
    #[inline]
    pub fn status(self) -> Status {
        STATUSES[usize::from(self.code())]
    }

    /// The table's entry for this board, or `None` if no game reaches it.
    #[inline]
    pub fn position(self) -> Option<&'static Position> {
        MAP.get(&self.code())
    }
}

/// The bytes that the `phf` map takes in the program: its entries and its displacements.
pub fn table_bytes() -> usize {
    // `phf` has no accessor for this. It keeps one pair of displacements for every three keys.
    MAP.len() * size_of::<(u16, Position)>() + MAP.len().div_ceil(3) * size_of::<(u32, u32)>()
}

/// All 255,168 complete games, in lexicographic order.
pub fn games() -> impl Iterator<Item = Moves> {
    let mut stack = vec![(Board::EMPTY, Moves::EMPTY)];
    iter::from_fn(move || {
        loop {
            let (board, moves) = stack.pop()?;
            let Some(player) = board.status().to_move() else { return Some(moves) };
            let empty = board.empty_cells();
            for cell in Cell::ALL.into_iter().rev().filter(|&cell| empty.contains(cell)) {
                stack.extend(moves.then(cell).map(|moves| (board.with(cell, player), moves)));
            }
        }
    })
}

#[test]
fn table_bytes_matches_the_generated_map() {
    assert_eq!(table_bytes(), size_of_val(MAP.entries) + size_of_val(MAP.disps));
}
