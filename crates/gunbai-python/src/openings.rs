//! `gunbai.openings` and `gunbai.known_openings`.

use gunbai_coach::{Name, Names};
use gunbai_core::Side;
use pyo3::prelude::*;

use crate::board::Board;
use crate::results::{Object, make};
use crate::variant::rules;

type Objects<'py> = Vec<Bound<'py, PyAny>>;

/// The openings and castles that each side has earned on `board`, in order.
#[pyfunction]
pub fn openings<'py>(py: Python<'py>, board: PyRef<'py, Board>) -> PyResult<(Objects<'py>, Objects<'py>)> {
    let names = Names::of(&board.game);
    let [first, second] = Side::BOTH.map(|side| {
        names
            .earned(side)
            .iter()
            .map(|earned| name(py, earned.name, Some(earned.ply)))
            .collect::<PyResult<_>>()
    });
    Ok((first?, second?))
}

/// Every opening and castle that is known in `variant`.
#[pyfunction]
#[pyo3(signature = (variant=None))]
pub fn known_openings<'py>(py: Python<'py>, variant: Option<&Bound<'py, PyAny>>) -> PyResult<Objects<'py>> {
    Name::all(rules(variant)?).map(|known| name(py, known, None)).collect()
}

fn name<'py>(py: Python<'py>, name: &Name, ply: Option<u32>) -> Object<'py> {
    make(py, "Name", (&name.id, name.kind.as_str(), &name.english, &name.japanese, &name.russian, ply))
}
