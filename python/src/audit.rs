//! The function `audit`, which puts the crate's questions to a Python function, and its `Report`.

use std::{num::NonZeroU32, slice};

use pyo3::{
    PyTraverseError, PyVisit,
    exceptions::{PyBaseException, PyException, PySystemExit, PyTypeError, PyValueError},
    prelude::*,
};
use tictable::{AuditReport, AuditText, Numbering, Player, Unanswered, Weights, audit_bot};

use crate::{
    answer,
    arguments::{integer, quote},
    position::Position,
    records::{FAULT, MISTAKE, index_list, index_set},
};

/// Follows `player` through every game that an opponent could make it play, and gives a `Report`.
///
/// `player` takes a `Position` and returns an index from 0 to 8, a (row, column) tuple, a set of
/// those to pick from at random, or a dict from those to weights. An illegal move or None loses at
/// once. An exception, or any other answer, gives the verdict "fault". `side` is "x" or "o".
///
/// The player is asked `samples` times about each position that it can face, and the frequencies of
/// its answers are its weights. By default that is as often as fits in about five seconds, from 2
/// to 100. If its answers never vary, pass samples=1.
///
/// >>> audit(lambda position: min(position.legal_moves), "o").shortest_loss
/// [0, 1, 3, 2, 6]
#[pyfunction]
#[pyo3(signature = (player, side, samples=None))]
pub fn audit(
    player: &Bound<PyAny>,
    side: &Bound<PyAny>,
    samples: Option<&Bound<PyAny>>,
) -> PyResult<Report> {
    if !player.is_callable() {
        let message = format!("{} is no player: expected a function of a position", quote(player));
        return Err(PyTypeError::new_err(message));
    }
    let side = side_of(side)?;
    let samples = samples.map(sample_count).transpose()?;

    let py = player.py();
    let mut exception = None;
    let report = audit_bot(side, samples, |questions| {
        let mut answers = Vec::with_capacity(questions.len());
        for &position in questions {
            match ask(player, position) {
                Ok(weights) => answers.push(weights),
                Err(error) if !is_fault(py, &error) => return Err(Unanswered::Abort(error)),
                Err(error) => {
                    let raised = exception.insert(error.into_value(py));
                    let message = traceback(raised.bind(py)).map_err(Unanswered::Abort)?;
                    return Err(Unanswered::Fault { position, message });
                }
            }
        }
        Ok(answers)
    })?;
    Ok(Report { report, exception })
}

fn side_of(value: &Bound<PyAny>) -> PyResult<Player> {
    let refusal = || format!("{} is no side: expected 'x' or 'o'", quote(value));
    let name: &str = value.extract().map_err(|_| PyTypeError::new_err(refusal()))?;
    name.parse().map_err(|_| PyValueError::new_err(refusal()))
}

fn sample_count(value: &Bound<PyAny>) -> PyResult<NonZeroU32> {
    let refusal = || format!("samples={} is not an integer from 1 to {}", quote(value), u32::MAX);
    let count = integer(value).ok_or_else(|| PyTypeError::new_err(refusal()))?;
    let count = u32::try_from(count).ok().and_then(NonZeroU32::new);
    count.ok_or_else(|| PyValueError::new_err(refusal()))
}

fn ask(player: &Bound<PyAny>, position: &'static tictable::Position) -> PyResult<Weights> {
    // A player that is written in C runs no Python code, which would notice Ctrl-C or an alarm.
    player.py().check_signals()?;
    answer::weights(&player.call1((Position::of(player.py(), position)?,))?)
}

/// Whether the player is to blame for `error`. It is for calling `exit()`, but not for Ctrl-C.
fn is_fault(py: Python, error: &PyErr) -> bool {
    error.is_instance_of::<PyException>(py) || error.is_instance_of::<PySystemExit>(py)
}

fn traceback(exception: &Bound<PyBaseException>) -> PyResult<String> {
    let lines =
        exception.py().import("traceback")?.call_method1("format_exception", (exception,))?;
    let mut text = String::new();
    for line in lines.try_iter()? {
        text += &line?.str()?.to_string_lossy();
    }
    Ok(text.trim_end().into())
}

/// What `audit` has shown of one side. It prints as the report of the command-line tool.
///
/// It is true if it is `ok`. After a fault, the figures and `mistake_list` are None.
#[pyclass(frozen, module = "tictable")]
pub struct Report {
    report: AuditReport,
    exception: Option<Py<PyBaseException>>,
}

#[pymethods]
impl Report {
    /// Whether the audit found neither a loss nor a fault.
    #[getter]
    fn ok(&self) -> bool {
        self.report.verdict().is_ok()
    }

    /// "x" or "o".
    #[getter]
    fn side(&self) -> String {
        self.report.side().name().to_lowercase()
    }

    /// "never-loses", "no-loss-seen" (its answers vary, so this is no proof), "can-lose" or
    /// "fault".
    #[getter]
    fn verdict(&self) -> &'static str {
        self.report.verdict().name()
    }

    /// How often the player was asked about each position.
    #[getter]
    fn samples(&self) -> Option<NonZeroU32> {
        self.report.samples()
    }

    /// The `Fault` that ended the audit, or None.
    #[getter]
    fn fault<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let Some(fault) = self.report.fault() else { return Ok(None) };
        let fields =
            (fault.board.to_string(), index_list(fault.game), fault.message, &self.exception);
        FAULT.make(py, fields).map(Some)
    }

    /// The moves of the shortest game that it can lose, or None.
    #[getter]
    fn shortest_loss(&self) -> Option<Vec<usize>> {
        self.report.audit()?.shortest_loss.map(index_list)
    }

    /// How many positions it can face.
    #[getter]
    fn positions(&self) -> Option<usize> {
        Some(self.report.audit()?.positions)
    }

    /// In how many of those positions it may make a mistake.
    #[getter]
    fn mistakes(&self) -> Option<usize> {
        Some(self.report.audit()?.mistakes)
    }

    /// In how many of those positions it may make an illegal move.
    #[getter]
    fn illegal(&self) -> Option<usize> {
        Some(self.report.audit()?.illegal)
    }

    /// In how many of those positions it may make no move.
    #[getter]
    fn unanswered(&self) -> Option<usize> {
        Some(self.report.audit()?.unanswered)
    }

    /// Its chance to win against random play, computed from its weights.
    #[getter]
    fn win(&self) -> Option<f64> {
        Some(self.report.audit()?.win)
    }

    /// Its chance to draw against random play, computed from its weights.
    #[getter]
    fn draw(&self) -> Option<f64> {
        Some(self.report.audit()?.draw)
    }

    /// Its chance to lose against random play, computed from its weights.
    #[getter]
    fn loss(&self) -> Option<f64> {
        Some(self.report.audit()?.loss)
    }

    /// A new list of each `Mistake` that it can be led to, illegal moves too, earliest first.
    #[getter]
    fn mistake_list<'py>(&self, py: Python<'py>) -> PyResult<Option<Vec<Bound<'py, PyAny>>>> {
        if self.report.audit().is_none() {
            return Ok(None);
        }
        let mut list = Vec::new();
        for mistake in self.report.mistakes() {
            let board = mistake.board.to_string();
            let better = index_set(py, mistake.better)?;
            let fields = (board, index_list(mistake.game), mistake.cell.index(), better);
            list.push(MISTAKE.make(py, fields)?);
        }
        Ok(Some(list))
    }

    /// Without this, `assert audit(...)` would pass for every player.
    fn __bool__(&self) -> bool {
        self.ok()
    }

    fn __str__(&self) -> String {
        let numbering = Numbering { zero_based: true, pairs: false };
        let text = AuditText::new(slice::from_ref(&self.report)).numbering(numbering).to_string();
        text.trim_end().into()
    }

    /// One line with the evidence, as pytest shows only that much of a failed `assert`.
    fn __repr__(&self) -> String {
        let evidence = if let Some(fault) = self.report.fault() {
            let error = fault.message.lines().last().unwrap_or_default();
            format!("on the board {}, {}", fault.board, error.replace(char::is_control, " "))
        } else if let Some(game) = self.shortest_loss() {
            format!("shortest_loss={game:?}")
        } else {
            format!("samples={}", self.samples().map_or(0, NonZeroU32::get))
        };
        format!("<Report for {}: {}, {evidence}>", self.report.side(), self.verdict())
    }

    /// Shows the whole report in a notebook. Within a list or a dict, it stays on one line.
    fn _repr_pretty_(&self, printer: &Bound<PyAny>, _cycle: bool) -> PyResult<()> {
        crate::notebook::show(printer, || self.__str__(), || self.__repr__())
    }

    /// A traceback leads to frames that may hold this report, so the collector must see it.
    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        visit.call(&self.exception)
    }
}
