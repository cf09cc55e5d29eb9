//! Python values to boards: text, codes, and sequences or arrays in the caller's own symbols.

use pyo3::{
    exceptions::{PyTypeError, PyValueError},
    prelude::*,
    types::{PyBool, PyInt, PyList, PyString},
};
use tictable::{Board, Cell, Player};

use crate::{
    arguments::{integer, items, quote},
    position::Position,
};

/// The board that `value` stands for. `cells` holds the symbols for X, O and an empty cell.
pub fn board(value: &Bound<PyAny>, cells: Option<&Bound<PyAny>>) -> PyResult<Board> {
    if let Ok(position) = value.cast::<Position>() {
        return Ok(position.get().entry.board());
    }
    if let (Ok(text), None) = (value.cast::<PyString>(), cells) {
        let board = text.to_str()?.parse();
        return board.map_err(|error| {
            PyValueError::new_err(format!(
                "{} is no board: {error}; for blanks or other symbols, pass cells=(x, o, empty)",
                quote(value)
            ))
        });
    }
    // A flat list is the commonest form, and is read where it stands.
    if let Ok(list) = value.cast_exact::<PyList>()
        && list.len() == Cell::ALL.len()
    {
        return CallerSymbols::new(value.py(), cells)?.board(list.iter());
    }
    // A plain integer is tested first only because that is quicker than asking it for items.
    if !value.is_instance_of::<PyInt>()
        && let Some(parts) = parts(value)?
    {
        return CallerSymbols::new(value.py(), cells)?.board(flatten(value, parts)?);
    }
    let Some(code) = integer(value) else {
        return Err(PyTypeError::new_err(format!(
            "{} is no board: expected text, a code, or a sequence or an array of nine cells",
            quote(value)
        )));
    };
    if cells.is_some() {
        return Err(PyTypeError::new_err("a code has no symbols, so it takes no `cells`"));
    }
    u16::try_from(code).ok().and_then(Board::from_code).ok_or_else(|| {
        let highest = Board::COUNT - 1;
        PyValueError::new_err(format!("{} is no code: expected 0 to {highest}", quote(value)))
    })
}

/// The items of a sequence or an array, or the characters of a text.
fn parts<'py>(value: &Bound<'py, PyAny>) -> PyResult<Option<Vec<Bound<'py, PyAny>>>> {
    match value.is_instance_of::<PyString>() {
        true => value.try_iter()?.collect::<PyResult<_>>().map(Some),
        false => items(value),
    }
}

/// The nine cells of `value`, whose `outer` parts are either those or three rows of three.
pub fn flatten<'py>(
    value: &Bound<'py, PyAny>,
    outer: Vec<Bound<'py, PyAny>>,
) -> PyResult<[Bound<'py, PyAny>; 9]> {
    let mut cells = outer;
    // A network takes one board as a batch of one.
    if let [only] = &cells[..] {
        cells = items(only)?.unwrap_or_default();
    }
    if cells.len() == 3 {
        for row in std::mem::take(&mut cells) {
            cells.extend(parts(&row)?.filter(|row| row.len() == 3).unwrap_or_default());
        }
    }
    cells.try_into().map_err(|_| {
        let message = format!("{} is neither nine cells nor three rows of three", quote(value));
        PyValueError::new_err(message)
    })
}

/// The caller's symbols for X, O and an empty cell.
struct CallerSymbols<'py>([Bound<'py, PyAny>; 3]);

impl<'py> CallerSymbols<'py> {
    const MARKS: [Option<Player>; 3] = [Some(Player::X), Some(Player::O), None];

    fn new(py: Python<'py>, cells: Option<&Bound<'py, PyAny>>) -> PyResult<Self> {
        let Some(cells) = cells else {
            return Ok(Self([1, -1, 0].map(|number| PyInt::new(py, number).into_any())));
        };
        let refusal =
            || format!("cells={} is not three different symbols for X, O and empty", quote(cells));
        let parts = parts(cells)?.ok_or_else(|| PyTypeError::new_err(refusal()))?;
        let [x, o, empty] = parts.try_into().map_err(|_| PyValueError::new_err(refusal()))?;
        if is_same(&x, &o)? || is_same(&x, &empty)? || is_same(&o, &empty)? {
            return Err(PyValueError::new_err(refusal()));
        }
        Ok(Self([x, o, empty]))
    }

    fn board(&self, cells: impl IntoIterator<Item = Bound<'py, PyAny>>) -> PyResult<Board> {
        let mut marks = [None; 9];
        for (cell, value) in Cell::ALL.into_iter().zip(cells) {
            marks[cell.index()] = self.mark(&value, cell.index())?;
        }
        Ok(Board::from_marks(marks))
    }

    #[inline]
    fn mark(&self, value: &Bound<PyAny>, index: usize) -> PyResult<Option<Player>> {
        // Small integers and single letters are shared objects, so most cells need no comparison.
        match self.0.iter().position(|symbol| symbol.is(value)) {
            Some(place) => Ok(Self::MARKS[place]),
            None => self.mark_by_comparison(value, index),
        }
    }

    fn mark_by_comparison(&self, value: &Bound<PyAny>, index: usize) -> PyResult<Option<Player>> {
        for (symbol, mark) in self.0.iter().zip(Self::MARKS) {
            if is_same(symbol, value)? {
                return Ok(mark);
            }
        }
        let [x, o, empty] = self.0.each_ref().map(quote);
        Err(PyValueError::new_err(format!(
            "cell {index} is {}, which is none of {x}, {o} and {empty}; \
             give the symbols for X, O and an empty cell as cells=(x, o, empty)",
            quote(value)
        )))
    }
}

/// Whether two symbols are equal. Python has `True == 1`, but a mask is not a board of ones.
fn is_same(one: &Bound<PyAny>, other: &Bound<PyAny>) -> PyResult<bool> {
    if one.is_instance_of::<PyBool>() != other.is_instance_of::<PyBool>() {
        return Ok(false);
    }
    one.eq(other)
}
