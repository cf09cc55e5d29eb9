//! Python values to integers, cells and games, with errors that say what was expected.

use pyo3::{
    exceptions::{PyTypeError, PyValueError},
    intern,
    prelude::*,
    types::{PyByteArray, PyBytes, PyInt, PyList, PySequence, PyString, PyTuple},
};
use tictable::Cell;

/// The most characters of a value that a message quotes.
const QUOTED: usize = 60;

/// The `repr` of `value`, shortened and on one line for a message.
pub fn quote(value: &Bound<PyAny>) -> String {
    let Ok(text) = value.repr() else { return "this value".into() };
    let text = text.to_string_lossy().replace('\n', " ");
    match text.char_indices().nth(QUOTED) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}

/// The value of a Python or NumPy integer. A huge one gives the greatest `i64`, which is in no
/// range of ours. `True` is a likely slip, and so is no integer here.
#[inline]
pub fn integer(value: &Bound<PyAny>) -> Option<i64> {
    if !value.is_exact_instance_of::<PyInt>() && is_boolean(value) {
        return None;
    }
    match value.extract() {
        Ok(integer) => Some(integer),
        Err(_) if value.is_instance_of::<PyInt>() => Some(i64::MAX),
        Err(_) => None,
    }
}

/// Whether `value` is Python's boolean or NumPy's, which passes for an integer before NumPy 2.3.
fn is_boolean(value: &Bound<PyAny>) -> bool {
    value.get_type().name().is_ok_and(|name| name == "bool" || name == "bool_")
}

/// The items of a sequence or an array. Text and bytes are not taken apart, and a set has no order.
pub fn items<'py>(value: &Bound<'py, PyAny>) -> PyResult<Option<Vec<Bound<'py, PyAny>>>> {
    if let Ok(list) = value.cast::<PyList>() {
        return Ok(Some(list.iter().collect()));
    }
    if let Ok(tuple) = value.cast::<PyTuple>() {
        return Ok(Some(tuple.iter().collect()));
    }
    let is_text = value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyBytes>()
        || value.is_instance_of::<PyByteArray>();
    if is_text {
        return Ok(None);
    }
    // Arrays, tensors and series all give plain Python values this way, with no import of ours.
    if let Some(to_list) = value.getattr_opt(intern!(value.py(), "tolist"))? {
        return Ok(to_list.call0()?.cast::<PyList>().ok().map(|list| list.iter().collect()));
    }
    match value.cast::<PySequence>() {
        Ok(sequence) => Ok(Some(sequence.to_list()?.iter().collect())),
        Err(_) => Ok(None),
    }
}

/// A cell, as an index or as a `(row, column)` tuple.
#[inline]
pub fn cell(value: &Bound<PyAny>) -> PyResult<Cell> {
    if let Ok(pair) = value.cast::<PyTuple>() {
        return cell_at(value, &Vec::from_iter(pair));
    }
    let index = integer(value).ok_or_else(|| no_cell(value))?;
    let cell = usize::try_from(index).ok().and_then(Cell::from_index);
    cell.ok_or_else(|| {
        PyValueError::new_err(format!("{} is off the board, where cells are 0 to 8", quote(value)))
    })
}

/// The cell of `value`, which has these items.
fn cell_at(value: &Bound<PyAny>, items: &[Bound<PyAny>]) -> PyResult<Cell> {
    let [row, column] = items else { return Err(no_cell(value)) };
    let (row, column) = integer(row).zip(integer(column)).ok_or_else(|| no_cell(value))?;
    let place = usize::try_from(row).ok().zip(usize::try_from(column).ok());
    place.and_then(|(row, column)| Cell::at(row, column)).ok_or_else(|| {
        let message =
            format!("{} is off the board, where rows and columns are 0 to 2", quote(value));
        PyValueError::new_err(message)
    })
}

fn no_cell(value: &Bound<PyAny>) -> PyErr {
    PyTypeError::new_err(format!(
        "{} is no cell: expected an integer from 0 to 8, or a (row, column) tuple",
        quote(value)
    ))
}

/// The moves of a game, legal or not. Among moves a list can only be a row and a column.
pub fn moves(value: &Bound<PyAny>) -> PyResult<Vec<Cell>> {
    let one_move = |item: Bound<PyAny>| match item.cast::<PyList>() {
        Ok(pair) => cell_at(&item, &Vec::from_iter(pair)),
        Err(_) => cell(&item),
    };
    let Some(items) = items(value)? else {
        return Err(PyTypeError::new_err(format!(
            "{} is no game: expected a sequence of cells from 0 to 8, such as [4, 0, 8]",
            quote(value)
        )));
    };
    items.into_iter().map(one_move).collect()
}
