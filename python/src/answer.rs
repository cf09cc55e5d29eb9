//! What a Python player returns, as the crate's [`Weights`].

use pyo3::{
    exceptions::{PyTypeError, PyValueError},
    prelude::*,
    types::{PyFrozenSet, PyInt, PyMapping, PySet, PyTuple},
};
use tictable::{Cells, Weights};

use crate::arguments::{cell, items, quote};

pub fn weights(answer: &Bound<PyAny>) -> PyResult<Weights> {
    let is_pair = || answer.cast::<PyTuple>().is_ok_and(|tuple| tuple.len() == 2);
    if answer.is_instance_of::<PyInt>() || is_pair() {
        return Ok(cell(answer)?.into());
    }
    if answer.is_none() {
        return Ok(Weights::NO_MOVE);
    }
    if answer.is_instance_of::<PyFrozenSet>() || answer.is_instance_of::<PySet>() {
        let cells = answer.try_iter()?.map(|item| cell(&item?));
        return Ok(cells.collect::<PyResult<Cells>>()?.into());
    }
    if let Ok(mapping) = answer.cast::<PyMapping>() {
        return weights_by_cell(mapping);
    }
    if items(answer)?.is_some() {
        return Err(PyTypeError::new_err(format!(
            "{} could be read in more than one way: return an int for one cell, a tuple for a row \
             and a column, a set for several cells, or a dict from cells to weights",
            quote(answer)
        )));
    }
    Ok(cell(answer)?.into())
}

fn weights_by_cell(mapping: &Bound<PyMapping>) -> PyResult<Weights> {
    let mut weights = [0.0; 9];
    let mut seen = Cells::EMPTY;
    for item in mapping.items()? {
        let (key, weight): (Bound<PyAny>, Bound<PyAny>) = item.extract()?;
        let cell = cell(&key)?;
        if seen.contains(cell) {
            return Err(PyValueError::new_err(format!("cell {} has two weights", cell.index())));
        }
        seen = seen.with(cell);
        weights[cell.index()] = weight.extract().map_err(|_| {
            PyTypeError::new_err(format!("{} is no weight: expected a number", quote(&weight)))
        })?;
    }
    Weights::new(weights).map_err(|error| {
        let index = error.cell.index();
        PyValueError::new_err(format!(
            "cell {index} has the weight {}, but {error}",
            weights[index]
        ))
    })
}
