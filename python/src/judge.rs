//! The functions that answer as the commands of the same names do.

use std::{collections::HashMap, sync::Mutex};

use pyo3::{
    exceptions::{PyTypeError, PyValueError},
    prelude::*,
    types::PyString,
};
use tictable::{Grade, IllegalMove, Status};

use crate::{
    arguments::{self, items, quote},
    board::flatten,
    records::{GRADE, WINNERS},
};

/// Whether some game ends on a board. It takes the arguments of `position`, and any board.
///
/// >>> validate("XO.OX...X"), validate("XXXOO.XXX")
/// (True, False)
#[pyfunction]
#[pyo3(signature = (board, cells=None))]
pub fn validate(board: &Bound<PyAny>, cells: Option<&Bound<PyAny>>) -> PyResult<bool> {
    Ok(tictable::validate(crate::board::board(board, cells)?))
}

/// Where a game stands: "x-to-move", "o-to-move", "x-won", "o-won" or "draw".
///
/// Each move is an index from 0 to 8, or a row and a column. Raises ValueError if one is illegal.
///
/// >>> replay([4, 0, 8])
/// 'o-to-move'
#[pyfunction]
pub fn replay(moves: &Bound<PyAny>) -> PyResult<&'static str> {
    match tictable::replay(&arguments::moves(moves)?) {
        Ok((_, status)) => Ok(status.name()),
        Err(illegal) => Err(PyValueError::new_err(illegal.to_string())),
    }
}

/// The `Grade` of a game, legal or not. It takes the moves that `replay` takes.
///
/// >>> grade([0, 1, 1])
/// Grade(status='illegal', x_mistakes=0, o_mistakes=1, first_mistake=2, illegal_move=3)
#[pyfunction]
pub fn grade(moves: &Bound<PyAny>) -> PyResult<Py<PyAny>> {
    // There are only a few hundred grades, and making a named tuple takes longer than grading.
    static KNOWN: Mutex<Option<HashMap<Grade, Py<PyAny>>>> = Mutex::new(None);
    let lock = || KNOWN.lock().expect("nothing panics under this lock");

    let py = moves.py();
    let grade = tictable::grade(&arguments::moves(moves)?);
    if let Some(known) = lock().get_or_insert_default().get(&grade) {
        return Ok(known.clone_ref(py));
    }
    // The lock is free meanwhile, because Python code may let another thread in.
    let status = grade.status.map_or("illegal", Status::name);
    let illegal_move = grade.status.err().map(IllegalMove::number);
    let fields = (status, grade.x_mistakes, grade.o_mistakes, grade.first_mistake, illegal_move);
    let record = GRADE.make(py, fields)?.unbind();
    lock().get_or_insert_default().insert(grade, record.clone_ref(py));
    Ok(record)
}

/// The `Winners` of team tic-tac-toe: how many cows hold a line alone, and how many pairs do.
///
/// `cows` is nine letters from A to Z in either case, as text or as a flat or nested sequence.
///
/// >>> teams(["COW", "XXO", "ABC"])
/// Winners(cows=0, pairs=2)
#[pyfunction]
pub fn teams<'py>(cows: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let refusal = || format!("{} is not nine letters from A to Z", quote(cows));
    let letters: String = if let Ok(text) = cows.cast::<PyString>() {
        text.to_str()?.split_whitespace().collect()
    } else {
        let outer = items(cows)?.ok_or_else(|| PyTypeError::new_err(refusal()))?;
        let letters = flatten(cows, outer)?.map(|letter| letter.extract::<char>().ok());
        let letters = letters.into_iter().collect::<Option<_>>();
        letters.ok_or_else(|| PyValueError::new_err(refusal()))?
    };
    let letters = <[u8; 9]>::try_from(letters.to_ascii_uppercase().as_bytes()).ok();
    let letters = letters.filter(|letters| letters.iter().all(u8::is_ascii_uppercase));
    let winners = tictable::teams(&letters.ok_or_else(|| PyValueError::new_err(refusal()))?);
    WINNERS.make(cows.py(), (winners.cows, winners.pairs))
}
