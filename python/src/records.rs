//! The crate's results as Python values: sets of cells, games, and the named tuples of the package.

use pyo3::{
    call::PyCallArgs,
    prelude::*,
    sync::PyOnceLock,
    types::{PyFrozenSet, PyType},
};
use tictable::{Cell, Cells, Moves};

/// A class of `tictable._records`, which is looked up at its first use.
pub struct TupleClass {
    name: &'static str,
    class: PyOnceLock<Py<PyType>>,
}

pub static FAULT: TupleClass = TupleClass::named("Fault");
pub static GRADE: TupleClass = TupleClass::named("Grade");
pub static MISTAKE: TupleClass = TupleClass::named("Mistake");
pub static WINNERS: TupleClass = TupleClass::named("Winners");

impl TupleClass {
    const fn named(name: &'static str) -> Self {
        Self { name, class: PyOnceLock::new() }
    }

    pub fn make<'py>(
        &self,
        py: Python<'py>,
        fields: impl PyCallArgs<'py>,
    ) -> PyResult<Bound<'py, PyAny>> {
        self.class.import(py, "tictable._records", self.name)?.call1(fields)
    }
}

/// The indices of `cells`. Each of the 512 sets is made once, and then shared.
pub fn index_set(py: Python, cells: Cells) -> PyResult<Py<PyFrozenSet>> {
    static SETS: [PyOnceLock<Py<PyFrozenSet>>; 512] = [const { PyOnceLock::new() }; _];
    let slot: usize = cells.iter().map(|cell| 1 << cell.index()).sum();
    let make = || PyFrozenSet::new(py, cells.iter().map(Cell::index)).map(Bound::unbind);
    Ok(SETS[slot].get_or_try_init(py, make)?.clone_ref(py))
}

pub fn index_list(game: Moves) -> Vec<usize> {
    game.iter().map(|cell| cell.index()).collect()
}
