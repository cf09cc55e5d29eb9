//! The class `Position`, and the functions that give one.

use pyo3::{
    exceptions::PyValueError,
    prelude::*,
    sync::PyOnceLock,
    types::{PyFrozenSet, PyString, PyType},
};
use tictable::{Board, Drawing, Player};

use crate::{
    arguments::{self, quote},
    records::index_set,
};

/// A board that some game reaches, with its solution. It takes the arguments of `position`.
///
/// It is immutable, hashable and picklable, and it prints as a drawing. Every cell is an index from
/// 0 to 8, row by row.
#[pyclass(frozen, module = "tictable")]
pub struct Position {
    pub entry: &'static tictable::Position,
    /// The board as nine of X, O and a dot for an empty cell, such as "X...O....".
    #[pyo3(get)]
    board: Py<PyString>,
}

impl Position {
    /// The one object for `entry`. As there is no other, Python's own `==` and `hash` would do,
    /// but the order of a set of positions would then change from run to run.
    pub fn of(py: Python, entry: &'static tictable::Position) -> PyResult<&'static Py<Self>> {
        static OBJECTS: [PyOnceLock<Py<Position>>; Board::COUNT] = [const { PyOnceLock::new() }; _];
        OBJECTS[usize::from(entry.board().code())].get_or_try_init(py, || {
            let board = PyString::new(py, &entry.board().to_string()).unbind();
            Py::new(py, Self { entry, board })
        })
    }

    fn of_board(py: Python, board: Board) -> PyResult<Py<Self>> {
        match board.position() {
            Some(entry) => Ok(Self::of(py, entry)?.clone_ref(py)),
            None => Err(unreachable(board)),
        }
    }

    fn symbols<'py>(&self, [x, o, empty]: [Bound<'py, PyAny>; 3]) -> [Bound<'py, PyAny>; 9] {
        self.entry.board().marks().map(|mark| match mark {
            Some(Player::X) => x.clone(),
            Some(Player::O) => o.clone(),
            None => empty.clone(),
        })
    }
}

fn unreachable(board: Board) -> PyErr {
    let reason = board.reason().expect("a board with no position has a reason");
    let advice = match board.swapped().position() {
        Some(_) => "; X moves first, so if O began, exchange the two marks",
        None => "",
    };
    PyValueError::new_err(format!("no game reaches the board {board}: {reason}{advice}"))
}

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (board, cells=None))]
    fn new(board: &Bound<PyAny>, cells: Option<&Bound<PyAny>>) -> PyResult<Py<Self>> {
        position(board, cells)
    }

    /// The board as a base-3 number: empty is 0, X is 1, O is 2, and cell 0 is the first digit.
    #[getter]
    fn code(&self) -> u16 {
        self.entry.board().code()
    }

    /// "x-to-move", "o-to-move", "x-won", "o-won" or "draw".
    #[getter]
    fn status(&self) -> &'static str {
        self.entry.status().name()
    }

    /// "X" or "O", or None if the game is over.
    #[getter]
    fn mover(&self) -> Option<&'static str> {
        self.entry.status().to_move().map(Player::name)
    }

    /// How the game ends under perfect play: "x", "o" or "draw".
    #[getter]
    fn outcome(&self) -> &'static str {
        self.entry.outcome().name()
    }

    /// The moves left, by both sides together, when the winner hurries and the loser delays.
    #[getter]
    fn distance(&self) -> u8 {
        self.entry.distance()
    }

    /// The set of the empty cells, or the empty set if the game is over.
    #[getter]
    fn legal_moves(&self, py: Python) -> PyResult<Py<PyFrozenSet>> {
        index_set(py, self.entry.legal_moves())
    }

    /// The set of the moves that keep the outcome.
    #[getter]
    fn safe(&self, py: Python) -> PyResult<Py<PyFrozenSet>> {
        index_set(py, self.entry.safe())
    }

    /// The set of the safe moves that also keep the distance.
    #[getter]
    fn best(&self, py: Python) -> PyResult<Py<PyFrozenSet>> {
        index_set(py, self.entry.best())
    }

    /// The position with the lowest code among this one's rotations and reflections.
    #[getter]
    fn canonical(&self, py: Python) -> PyResult<Py<Self>> {
        Self::of_board(py, self.entry.board().canonical())
    }

    /// The position after a move, which is an index or a (row, column) tuple.
    ///
    /// Raises ValueError if the cell is full or the game is over.
    fn play(&self, cell: &Bound<PyAny>) -> PyResult<Py<Self>> {
        let Some(next) = self.entry.play(arguments::cell(cell)?) else {
            let is_over = self.entry.status().is_final();
            let cause = if is_over { "the game is over" } else { "the cell is full" };
            let board = self.entry.board();
            let message = format!("cannot play {} on the board {board}: {cause}", quote(cell));
            return Err(PyValueError::new_err(message));
        };
        Ok(Self::of(cell.py(), next)?.clone_ref(cell.py()))
    }

    /// How a move compares with perfect play: "best", "safe", "mistake" or "illegal".
    fn grade(&self, cell: &Bound<PyAny>) -> PyResult<&'static str> {
        Ok(self.entry.grade(arguments::cell(cell)?).name())
    }

    /// A new list of the nine cells, in your own symbols.
    fn cells<'py>(
        &self,
        x: Bound<'py, PyAny>,
        o: Bound<'py, PyAny>,
        empty: Bound<'py, PyAny>,
    ) -> [Bound<'py, PyAny>; 9] {
        self.symbols([x, o, empty])
    }

    /// A new list of three lists of three cells, in your own symbols.
    fn rows<'py>(
        &self,
        x: Bound<'py, PyAny>,
        o: Bound<'py, PyAny>,
        empty: Bound<'py, PyAny>,
    ) -> Vec<[Bound<'py, PyAny>; 3]> {
        self.symbols([x, o, empty]).as_chunks().0.to_vec()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.code() == other.code()
    }

    fn __hash__(&self) -> u64 {
        self.code().into()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Py<PyString>,)) {
        (py.get_type::<Self>(), (self.board.clone_ref(py),))
    }

    fn __repr__(&self) -> String {
        format!("Position('{}')", self.entry.board())
    }

    fn __str__(&self) -> String {
        let face = |mark: Option<Player>| format!(" {} ", mark.map_or(" ", Player::name));
        Drawing(self.entry.board().marks().map(face)).to_string()
    }

    /// Shows the drawing in a notebook. Within a list or a dict, it stays on one line.
    fn _repr_pretty_(&self, printer: &Bound<PyAny>, _cycle: bool) -> PyResult<()> {
        crate::notebook::show(printer, || self.__str__(), || self.__repr__())
    }
}

/// The `Position` of a board.
///
/// `board` is text such as "X...O....", a base-3 code, or nine values as a flat or nested sequence
/// or an array. `cells` holds the values for X, O and an empty cell, and is (1, -1, 0) by default.
/// Raises ValueError, with the reason, if no game reaches the board.
///
/// >>> position([["X", None, None], [None, "O", None], [None] * 3], cells=("X", "O", None))
/// Position('X...O....')
#[pyfunction]
#[pyo3(signature = (board, cells=None))]
pub fn position(board: &Bound<PyAny>, cells: Option<&Bound<PyAny>>) -> PyResult<Py<Position>> {
    Position::of_board(board.py(), crate::board::board(board, cells)?)
}

/// A new list of all 5,478 positions, by code.
#[pyfunction]
pub fn positions(py: Python) -> PyResult<Vec<&'static Py<Position>>> {
    tictable::Position::all().map(|entry| Position::of(py, entry)).collect()
}
