//! Showing an object in IPython and Jupyter.

use pyo3::prelude::*;

/// Gives IPython's `printer` the `whole` text of an object, or its `one_line` within a container.
pub fn show(
    printer: &Bound<PyAny>,
    whole: impl FnOnce() -> String,
    one_line: impl FnOnce() -> String,
) -> PyResult<()> {
    // The printer's stack holds each object that it is in the middle of, this one too.
    let is_nested = printer.getattr("stack")?.len()? > 1;
    let text = if is_nested { one_line() } else { whole() };
    printer.call_method1("text", (text,)).map(drop)
}
