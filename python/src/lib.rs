//! The Python package `tictable`. It converts values and calls the crate, and holds no rule of the
//! game. The doc comment of each exported item is its docstring in Python.

mod answer;
mod arguments;
mod audit;
mod board;
mod judge;
mod notebook;
mod position;
mod records;

#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use crate::{
        audit::{Report, audit},
        judge::{grade, replay, teams, validate},
        position::{Position, position, positions},
    };
}
