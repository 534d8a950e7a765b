//! `gunbai.Variant`.

use std::hash::{Hash, Hasher};
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::arguments::bad;
use crate::planes;

/// A set of rules: a built-in game by its name, or the path of a variant file.
#[pyclass(module = "gunbai", frozen, eq, hash)]
#[derive(PartialEq)]
pub struct Variant(pub gunbai_games::Variant);

impl Hash for Variant {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.name().hash(state);
    }
}

/// The game that an argument means by a `Variant`, a name or a path; shogi if it is missing.
pub fn rules(value: Option<&Bound<'_, PyAny>>) -> PyResult<gunbai_games::Variant> {
    let Some(value) = value else { return Ok(gunbai_games::Variant::SHOGI) };
    if let Ok(variant) = value.cast::<Variant>() {
        Ok(variant.get().0)
    } else if let Ok(name) = value.cast::<PyString>() {
        gunbai_games::Variant::load(name.to_str()?).map_err(bad)
    } else {
        gunbai_games::Variant::from_file(&value.extract::<PathBuf>()?).map_err(bad)
    }
}

#[pymethods]
impl Variant {
    #[new]
    fn new(name_or_path: &Bound<'_, PyAny>) -> PyResult<Variant> {
        rules(Some(name_or_path)).map(Variant)
    }

    /// The game that the text of a variant file defines.
    #[staticmethod]
    fn from_definition(text: &str) -> PyResult<Variant> {
        gunbai_games::Variant::from_definition(text).map(Variant).map_err(bad)
    }

    /// The names of the built-in games.
    #[staticmethod]
    fn names() -> Vec<&'static str> {
        gunbai_games::Variant::built_in_names().collect()
    }

    /// The name that `--variant` takes.
    #[getter]
    fn name(&self) -> &'static str {
        self.0.name()
    }

    /// The number of files.
    #[getter]
    fn width(&self) -> u8 {
        self.0.spec().width
    }

    /// The number of ranks.
    #[getter]
    fn height(&self) -> u8 {
        self.0.spec().height
    }

    /// The names of the squares, row by row from the top left of a diagram.
    #[getter]
    fn squares(&self) -> Vec<String> {
        self.0.spec().squares().map(|square| self.0.spec().square_name(square)).collect()
    }

    /// What each plane of `features` holds.
    #[getter]
    fn planes(&self) -> Vec<String> {
        planes::names(self.0.spec())
    }

    /// The length of a row of `legal_masks`.
    #[getter]
    fn move_space(&self) -> usize {
        planes::move_space(self.0.spec())
    }

    fn __repr__(&self) -> String {
        format!("Variant('{}')", self.name())
    }

    /// A game from a file travels as its definition, since the other process may lack the file.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (&'static str,))> {
        let class = py.get_type::<Variant>().into_any();
        Ok(match self.0.definition() {
            Some(text) => (class.getattr("from_definition")?, (text,)),
            None => (class, (self.name(),)),
        })
    }
}
