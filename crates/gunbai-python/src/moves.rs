//! `gunbai.Move`, and the store that lets a list of moves be made without allocating any.

use std::sync::{Mutex, OnceLock, PoisonError};

use gunbai_core::{Searchable, Spec, Square, Stage, with_best_isa};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyType};

use crate::arguments::bad;
use crate::planes::{move_index, move_space};
use crate::variant::{Variant, rules};

/// A move, read from its machine form: `7g7f`, `8h2b+`, `P*5e`, `e11e12:f9`. It need not be legal.
#[pyclass(module = "gunbai", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Move {
    pub variant: Variant,
    pub inner: gunbai_core::Move,
}

impl Move {
    fn spec(&self) -> &'static Spec {
        self.variant.0.spec()
    }

    fn name(&self, square: Option<Square>) -> Option<String> {
        square.map(|square| self.spec().square_name(square))
    }
}

#[pymethods]
impl Move {
    #[new]
    #[pyo3(signature = (text, variant=None))]
    fn new(text: &str, variant: Option<&Bound<'_, PyAny>>) -> PyResult<Move> {
        let variant = rules(variant)?;
        Ok(Move { variant: Variant(variant), inner: variant.spec().parse_move(text).map_err(bad)? })
    }

    /// The machine form, as `str` gives it.
    pub fn usi(&self) -> String {
        self.spec().move_text(self.inner)
    }

    /// The square that the piece stands on; `None` for a drop.
    #[getter(from_square)]
    fn origin(&self) -> Option<String> {
        self.name(self.inner.from())
    }

    /// The square that the piece ends on or shoots at.
    #[getter]
    fn to_square(&self) -> String {
        self.name(self.inner.target()).unwrap_or_default()
    }

    /// Whether the piece promotes.
    #[getter]
    fn promotion(&self) -> bool {
        self.inner.promotes()
    }

    /// The letters of the piece dropped; `None` for a move on the board.
    #[getter(drop)]
    fn dropped(&self) -> Option<&'static str> {
        let gunbai_core::Move::Drop { kind, .. } = self.inner else { return None };
        Some(&self.spec().piece(kind).letters)
    }

    /// Where a double move ends its first step.
    #[getter]
    fn via(&self) -> Option<String> {
        let gunbai_core::Move::Board { via, .. } = self.inner else { return None };
        self.name(via)
    }

    /// The square of the piece that a breakthrough takes along.
    #[getter]
    fn victim(&self) -> Option<String> {
        let gunbai_core::Move::Board { victim, .. } = self.inner else { return None };
        self.name(victim)
    }

    fn __str__(&self) -> String {
        self.usi()
    }

    fn __repr__(&self) -> String {
        match self.variant.0 {
            gunbai_games::Variant::SHOGI => format!("Move('{}')", self.usi()),
            other => format!("Move('{}', '{}')", self.usi(), other.name()),
        }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String, Variant)) {
        (py.get_type::<Move>(), (self.usi(), Variant(self.variant.0)))
    }
}

/// The one Python object for each plain move of a variant, made when it is first needed.
pub struct Moves {
    pub variant: gunbai_games::Variant,
    spec: &'static Spec,
    objects: Box<[OnceLock<Py<Move>>]>,
}

impl Moves {
    pub fn of(variant: gunbai_games::Variant) -> &'static Moves {
        static ALL: Mutex<Vec<&'static Moves>> = Mutex::new(Vec::new());
        let mut all = ALL.lock().unwrap_or_else(PoisonError::into_inner);
        all.iter().copied().find(|moves| moves.variant == variant).unwrap_or_else(|| {
            let objects = (0..move_space(variant.spec())).map(|_| OnceLock::new()).collect();
            let moves = &*Box::leak(Box::new(Moves { variant, spec: variant.spec(), objects }));
            all.push(moves);
            moves
        })
    }

    /// The object for `inner`, which is legal in some position.
    #[inline(always)]
    pub fn get<'py>(&self, py: Python<'py>, inner: gunbai_core::Move) -> PyResult<Bound<'py, Move>> {
        match self.slot(inner).and_then(OnceLock::get) {
            Some(known) => Ok(known.bind(py).clone()),
            None => self.make(py, inner),
        }
    }

    /// Double moves and breakthroughs have no slot, since their places in the move space are shared.
    #[inline(always)]
    fn slot(&self, inner: gunbai_core::Move) -> Option<&OnceLock<Py<Move>>> {
        use gunbai_core::Move::Board;
        let is_shared = matches!(inner, Board { via: Some(_), .. } | Board { victim: Some(_), .. });
        self.objects.get(move_index(self.spec, inner, |square| square)).filter(|_| !is_shared)
    }

    #[cold]
    fn make<'py>(&self, py: Python<'py>, inner: gunbai_core::Move) -> PyResult<Bound<'py, Move>> {
        let made = Bound::new(py, Move { variant: Variant(self.variant), inner })?;
        if let Some(slot) = self.slot(inner) {
            let _ = slot.set(made.clone().unbind());
        }
        Ok(made)
    }

    pub fn list<'py>(&self, py: Python<'py>, moves: &[gunbai_core::Move]) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, moves.iter().map(|&inner| Listed(self, inner)))
    }

    /// The legal moves, taken straight from the game's own generator. Playouts spend their time here.
    pub fn legal<'py, P: Searchable>(&self, py: Python<'py>, position: &P) -> PyResult<Bound<'py, PyList>> {
        let mut moves = Vec::new();
        with_best_isa!(|isa| position.generate(isa, Stage::All, &mut moves));
        PyList::new(py, moves.iter().map(|&mv| Listed(self, position.unpack(mv))))
    }
}

/// A move on its way into a list, which saves collecting the objects first.
struct Listed<'a>(&'a Moves, gunbai_core::Move);

impl<'py> IntoPyObject<'py> for Listed<'_> {
    type Target = Move;
    type Output = Bound<'py, Move>;
    type Error = PyErr;

    #[inline(always)]
    fn into_pyobject(self, py: Python<'py>) -> PyResult<Bound<'py, Move>> {
        self.0.get(py, self.1)
    }
}
