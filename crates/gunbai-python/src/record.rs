//! `gunbai.Record`, its nodes, and the readers.

use std::path::PathBuf;

use gunbai_games::AnyGame;
use gunbai_record::{Document, Field, Format, NodeId, ReadError, Reader, Written};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBytes, PyList, PyMappingProxy};

use crate::arguments::bad;
use crate::board::Board;
use crate::moves::{Move, Moves};
use crate::results;
use crate::variant::{Variant, rules};

/// A game with its headers, variations and comments. `Record(board)` holds the moves played on a board.
#[pyclass(module = "gunbai")]
pub struct Record(pub gunbai_record::Record);

/// Passes on what a person should be told, as Python's warnings.
fn warn(py: Python<'_>, messages: &[impl ToString]) -> PyResult<()> {
    let warn = py.import("warnings")?.getattr("warn")?;
    messages.iter().try_for_each(|message| warn.call1((message.to_string(),)).map(drop))
}

impl Record {
    fn written(&self, py: Python<'_>, format: Format) -> PyResult<Written> {
        let written = gunbai_record::write(&self.0, format).map_err(bad)?;
        warn(py, &written.losses).map(|()| written)
    }

    fn move_store(&self) -> &'static Moves {
        Moves::of(self.0.variant())
    }
}

#[pymethods]
impl Record {
    #[new]
    fn new(board: &Board) -> Record {
        Record(gunbai_record::Record::from_game(&board.game))
    }

    /// The rules.
    #[getter]
    fn variant(&self) -> Variant {
        Variant(self.0.variant())
    }

    /// The headers, read-only. Those that all formats share have English names: `First`, `Event`.
    #[getter]
    fn headers<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyMappingProxy>> {
        let headers = &self.0.headers;
        let first_values = headers.iter().map(|(field, _)| (field.name(), headers.get(field)));
        Ok(PyMappingProxy::new(py, first_values.into_py_dict(py)?.as_mapping()))
    }

    /// Sets the header that any format calls `name`. An empty value removes it.
    fn set_header(&mut self, name: &str, value: &str) {
        self.0.headers.set(Field::named(name), value);
    }

    /// The legal moves of the main line.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.move_store().list(py, &self.0.main_moves().collect::<Vec<_>>())
    }

    /// The start position, from which the moves and their variations branch.
    #[getter]
    fn root(this: Py<Record>) -> Node {
        Node { record: this, id: NodeId::ROOT }
    }

    /// A new board at the end of the main line. It stops before a final foul.
    fn board(&self) -> Board {
        Board::of(self.0.game())
    }

    /// The result that the record states.
    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        results::outcome(py, self.0.outcome())
    }

    /// The record in a format, such as `kif` or `csa`. What the format cannot hold gives a warning.
    #[pyo3(signature = (format="pgn"))]
    fn text(&self, py: Python<'_>, format: &str) -> PyResult<String> {
        Ok(self.written(py, format.parse().map_err(bad)?)?.text)
    }

    /// Writes a file, in the format of its extension unless one is named. A failure leaves the old file whole.
    #[pyo3(signature = (path, format=None))]
    fn save(&self, py: Python<'_>, path: PathBuf, format: Option<&str>) -> PyResult<()> {
        let nameless = || bad(format!("{}: the name tells no format, so pass one", path.display()));
        let format = format.or_else(|| path.extension()?.to_str()).ok_or_else(nameless)?;
        let bytes = self.written(py, format.parse().map_err(bad)?)?.bytes();
        gunbai_record::write_atomically(&path, &bytes)
            .map_err(|error| PyOSError::new_err(format!("{}: {error}", path.display())))
    }

    fn __repr__(&self) -> String {
        format!("<Record of {}, {} moves>", self.0.variant().name(), self.0.main_moves().count())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((py.import("gunbai")?.getattr("parse_record")?, (self.written(py, Format::Pgn)?.text,)))
    }
}

/// A place in a `Record`: its start, or a legal move.
#[pyclass(module = "gunbai", frozen)]
pub struct Node {
    record: Py<Record>,
    id: NodeId,
}

#[pymethods]
impl Node {
    /// The move that led here; `None` at the start.
    #[getter(r#move)]
    fn played<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, Move>>> {
        let record = self.record.try_borrow(py)?;
        record.0.step(self.id).legal_move().map(|mv| record.move_store().get(py, mv)).transpose()
    }

    /// The moves that follow: first the one that continues this line, then the others.
    #[getter]
    fn variations(&self, py: Python<'_>) -> PyResult<Vec<Node>> {
        let record = &self.record.try_borrow(py)?.0;
        let moves = record.children(self.id).filter(|&id| record.step(id).legal_move().is_some());
        Ok(moves.map(|id| Node { record: self.record.clone_ref(py), id }).collect())
    }

    /// What the record says about this place; may be empty.
    #[getter]
    fn comment(&self, py: Python<'_>) -> PyResult<String> {
        Ok(self.record.try_borrow(py)?.0.notes(self.id).comment.clone())
    }

    #[setter]
    fn set_comment(&self, py: Python<'_>, comment: String) -> PyResult<()> {
        self.record.try_borrow_mut(py)?.0.notes_mut(self.id).comment = comment;
        Ok(())
    }

    /// The seconds that the player took over the move, if the record says.
    #[getter]
    fn time(&self, py: Python<'_>) -> PyResult<Option<f64>> {
        Ok(self.record.try_borrow(py)?.0.time(self.id).map(|time| time.as_secs_f64()))
    }

    /// A new board with the moves up to here.
    fn board(&self, py: Python<'_>) -> PyResult<Board> {
        Ok(Board::of(self.record.try_borrow(py)?.0.game_at(self.id)))
    }

    /// Adds a move after this place, unless it is there already, and returns its node.
    #[pyo3(signature = (mv, /))]
    fn add_variation(&self, py: Python<'_>, mv: &Bound<'_, PyAny>) -> PyResult<Node> {
        let mv = {
            // Not `board`, which would replay the whole line for each move that is added.
            let record = &self.record.try_borrow(py)?.0;
            let board = Board::of(AnyGame::new(record.position_at(self.id)));
            board.read_legal_after(mv, record.step(self.id).legal_move())?
        };
        let id = self.record.try_borrow_mut(py)?.0.add_move(self.id, mv).map_err(bad)?;
        Ok(Node { record: self.record.clone_ref(py), id })
    }
}

fn records(py: Python<'_>, document: Result<Document, ReadError>) -> PyResult<Vec<Record>> {
    let document = document.map_err(bad)?;
    warn(py, &document.warnings)?;
    Ok(document.records.into_iter().map(Record).collect())
}

fn reader(variant: Option<&Bound<'_, PyAny>>, encoding: Option<&str>) -> PyResult<Reader> {
    Ok(Reader {
        variants: vec![rules(variant)?],
        encoding: encoding.map(str::parse).transpose().map_err(bad)?,
    })
}

/// Every game in a text or in the bytes of a file. `variant` names the game where the record does not,
/// and `encoding` that of the bytes where it is not to be detected.
#[pyfunction]
#[pyo3(signature = (contents, variant=None, *, encoding=None))]
pub fn parse_records(
    contents: &Bound<'_, PyAny>,
    variant: Option<&Bound<'_, PyAny>>,
    encoding: Option<&str>,
) -> PyResult<Vec<Record>> {
    let (bytes, encoding) = match contents.cast::<PyBytes>() {
        Ok(bytes) => (bytes.as_bytes(), encoding),
        Err(_) => (contents.extract::<&str>()?.as_bytes(), None),
    };
    let reader = reader(variant, encoding)?;
    records(contents.py(), contents.py().detach(|| reader.read(bytes)))
}

/// Every game in a file, whose format is detected. `variant` and `encoding` are as for `parse_records`.
#[pyfunction]
#[pyo3(signature = (path, variant=None, *, encoding=None))]
pub fn read_records(
    py: Python<'_>,
    path: PathBuf,
    variant: Option<&Bound<'_, PyAny>>,
    encoding: Option<&str>,
) -> PyResult<Vec<Record>> {
    let reader = reader(variant, encoding)?;
    records(py, py.detach(|| reader.read_file(&path)))
}
