//! `gunbai.solve`, `gunbai.threat` and `gunbai.brinkmate`.

use gunbai_solver::{Answer, BrinkmateAnswer, Goal, Options, Solution};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::arguments::{self, megabytes, within};
use crate::board::Board;
use crate::engine::snapshot;
use crate::results::{self, Object};
use crate::waiting::interruptible;

fn options(time: Option<f64>, nodes: Option<i128>, memory_mb: i128, first: bool) -> PyResult<Options> {
    Ok(Options {
        goal: if first { Goal::First } else { Goal::Book },
        time: arguments::time(time)?,
        nodes: arguments::nodes(nodes)?,
        memory_mb: megabytes("memory_mb", memory_mb)?,
        ..Options::default()
    })
}

/// An answer that is unknown through a fault, and not for want of time, is an error.
fn answer<A>(solution: Solution<A>, is_unknown: fn(&A) -> bool) -> PyResult<A> {
    match solution.failure {
        Some(failure) if is_unknown(&solution.answer) => {
            Err(PyRuntimeError::new_err(format!("the solver failed: {failure}")))
        }
        _ => Ok(solution.answer),
    }
}

/// Finds out whether the side to move mates by checks alone. With `first`, any mate will do.
#[pyfunction]
#[pyo3(signature = (board, *, time=Some(60.0), nodes=None, memory_mb=1024, first=false, threads=1))]
pub fn solve<'py>(
    board: &Bound<'py, Board>,
    time: Option<f64>,
    nodes: Option<i128>,
    memory_mb: i128,
    first: bool,
    threads: i128,
) -> Object<'py> {
    let (py, (game, moves)) = (board.py(), snapshot(board)?);
    let options = Options {
        threads: within("threads", threads, 1..=gunbai_engine::Options::MAX_THREADS)?,
        attacker: Some(gunbai_solver::problem_attacker(game.position())),
        ..options(time, nodes, memory_mb, first)?
    };
    let solution = interruptible(py, |control| {
        gunbai_solver::solve(game.position(), &options, &|| control.is_stopped(), &mut |_| {})
    })?;
    results::solution(py, moves, &answer(solution, |answer| *answer == Answer::Unknown)?)
}

/// The mate that the side which has just moved would have if it could move again. A check is no threat.
#[pyfunction]
#[pyo3(signature = (board, *, time=Some(60.0), nodes=None, memory_mb=1024, first=false))]
pub fn threat<'py>(
    board: &Bound<'py, Board>,
    time: Option<f64>,
    nodes: Option<i128>,
    memory_mb: i128,
    first: bool,
) -> Object<'py> {
    let (py, (game, moves)) = (board.py(), snapshot(board)?);
    let options = options(time, nodes, memory_mb, first)?;
    let solution = interruptible(py, |control| {
        gunbai_solver::threat(game.position(), &options, &|| control.is_stopped(), &mut |_| {})
    })?;
    results::solution(py, moves, &answer(solution, |answer| *answer == Answer::Unknown)?)
}

/// Looks for the side to move's shortest brinkmate (hisshi) within `plies`. With `first`, any will do.
#[pyfunction]
#[pyo3(signature = (board, *, plies=7, time=Some(60.0), nodes=None, memory_mb=1024, first=false))]
pub fn brinkmate<'py>(
    board: &Bound<'py, Board>,
    plies: i128,
    time: Option<f64>,
    nodes: Option<i128>,
    memory_mb: i128,
    first: bool,
) -> Object<'py> {
    let (py, (game, moves)) = (board.py(), snapshot(board)?);
    let (plies, options) = (within("plies", plies, 1..=99)?, options(time, nodes, memory_mb, first)?);
    let solution = interruptible(py, |control| {
        gunbai_solver::brinkmate(game.position(), plies, &options, &|| control.is_stopped(), &mut |_| {})
    })?;
    results::brinkmate(
        py,
        moves,
        &answer(solution, |answer| matches!(answer, BrinkmateAnswer::Unknown { .. }))?,
    )
}
