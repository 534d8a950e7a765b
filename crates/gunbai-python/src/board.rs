//! `gunbai.Board`.

use gunbai_core::{Outcome, Position, Reason, Settings, Side, Square, excerpt};
use gunbai_draw::Diagram;
use gunbai_engine::Control;
use gunbai_games::{AnyGame, AnyPosition, with_position};
use gunbai_record::notation::{self, Style};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::arguments::{self, ENTERING_KING_RULES, bad, choice, within};
use crate::moves::{Move, Moves};
use crate::variant::{Variant, rules};
use crate::waiting::interruptible;
use crate::{planes, results};

/// A game of any variant: a start, the moves played, and a referee.
///
/// `position` is `startpos`, a handicap's name or a position's text, optionally followed by `moves ...`.
#[pyclass(module = "gunbai", eq)]
pub struct Board {
    pub game: AnyGame,
    pub moves: &'static Moves,
}

impl PartialEq for Board {
    fn eq(&self, other: &Board) -> bool {
        self.moves.variant == other.moves.variant && self.sfen() == other.sfen()
    }
}

/// A result as a pickle holds it: the winner and the reason.
type Pickled = Option<(Option<usize>, String)>;

impl Board {
    pub fn of(game: AnyGame) -> Board {
        Board { moves: Moves::of(gunbai_games::Variant::of(game.start())), game }
    }

    fn last_move(&self) -> Option<gunbai_core::Move> {
        self.game.moves().last().copied()
    }

    /// The move that an argument means by a `Move`, which may be illegal, or by a text.
    #[inline]
    fn read(
        &self,
        value: &Bound<'_, PyAny>,
        previous: Option<gunbai_core::Move>,
    ) -> PyResult<gunbai_core::Move> {
        let Ok(mv) = value.cast_exact::<Move>().map(Bound::get) else {
            return notation::parse(self.game.position(), value.extract()?, previous).map_err(bad);
        };
        let (theirs, ours) = (mv.variant.0, self.moves.variant);
        if theirs != ours {
            return Err(bad(format!("{} is a move of {}, not of {}", mv.usi(), theirs.name(), ours.name())));
        }
        Ok(mv.inner)
    }

    pub fn read_legal(&self, value: &Bound<'_, PyAny>) -> PyResult<gunbai_core::Move> {
        self.read_legal_after(value, self.last_move())
    }

    /// The same where the board does not hold the `previous` move, to which `同` refers.
    pub fn read_legal_after(
        &self,
        value: &Bound<'_, PyAny>,
        previous: Option<gunbai_core::Move>,
    ) -> PyResult<gunbai_core::Move> {
        let mv = self.read(value, previous)?;
        if mv == gunbai_core::Move::Pass {
            return Err(self.illegal(mv, gunbai_core::Refusal::of_pass()));
        }
        self.game.position().clone().play(mv).map(|()| mv).map_err(|refusal| self.illegal(mv, refusal))
    }

    fn illegal(&self, mv: gunbai_core::Move, refusal: gunbai_core::Refusal) -> PyErr {
        bad(format!("{} is illegal: {refusal}", self.game.spec().move_text(mv)))
    }
}

/// Perft in pieces small enough that a stop is soon noticed.
fn perft(position: &AnyPosition, depth: u8, control: &Control) -> u64 {
    if depth <= 3 {
        return position.perft(depth);
    }
    let below = |mv| {
        let mut next = position.clone();
        next.play(mv).map_or(0, |()| perft(&next, depth - 1, control))
    };
    position.legal_moves().into_iter().take_while(|_| !control.is_stopped()).map(below).sum()
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (position="startpos", variant=None, entering_king="27", move_limit=None))]
    fn new(
        position: &str,
        variant: Option<&Bound<'_, PyAny>>,
        entering_king: &str,
        move_limit: Option<i128>,
    ) -> PyResult<Board> {
        let settings = Settings {
            entering_king: choice("entering_king", entering_king, &ENTERING_KING_RULES)?,
            move_limit: move_limit.map(|limit| within("move_limit", limit, 1..=u32::MAX)).transpose()?,
        };
        Ok(Board::of(rules(variant)?.parse_game(position).map_err(bad)?.with_settings(settings)))
    }

    /// The rules.
    #[getter]
    fn variant(&self) -> Variant {
        Variant(self.moves.variant)
    }

    /// The side to move: `FIRST` or `SECOND`.
    #[getter]
    fn turn(&self) -> usize {
        self.game.position().turn().index()
    }

    /// How many plies came before this position, by its move number.
    #[getter]
    fn ply(&self) -> u32 {
        self.game.position().ply()
    }

    /// A new list of every legal move. It ignores the drawing rules.
    #[getter]
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        with_position!(self.game.position(), |position| self.moves.legal(py, position))
    }

    /// A new list of the moves played.
    #[getter]
    fn move_stack<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.moves.list(py, self.game.moves())
    }

    /// Plays a `Move`, or a move's text in any notation. Play may go on past a repetition.
    #[pyo3(signature = (mv, /))]
    fn push(&mut self, mv: &Bound<'_, PyAny>) -> PyResult<()> {
        let mv = self.read(mv, self.last_move())?;
        self.game.replay(mv).map_err(|refusal| self.illegal(mv, refusal))
    }

    /// Plays a move's text, and returns the move.
    #[pyo3(signature = (text, /))]
    fn push_usi<'py>(&mut self, text: &Bound<'py, PyAny>) -> PyResult<Bound<'py, Move>> {
        self.push(text)?;
        self.peek(text.py())
    }

    /// Takes the last move back, and returns it.
    fn pop<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, Move>> {
        let mv = self.peek(py)?;
        self.game.undo();
        Ok(mv)
    }

    /// The last move. With none, this and `pop` raise `IndexError`.
    fn peek<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, Move>> {
        self.moves.get(py, self.last_move().ok_or_else(|| PyIndexError::new_err("no move has been played"))?)
    }

    /// Takes every move back.
    fn reset(&mut self) {
        while self.game.undo().is_some() {}
    }

    /// An independent board with the same history.
    fn copy(&self) -> Board {
        Board { game: self.game.clone(), moves: self.moves }
    }

    /// Reads a legal move in machine form, in the Western or Japanese style, or as CSA writes it.
    #[pyo3(signature = (text, /))]
    fn parse_move<'py>(&self, text: &Bound<'py, PyAny>) -> PyResult<Bound<'py, Move>> {
        self.moves.get(text.py(), self.read_legal(text)?)
    }

    /// Whether `push` would take the move.
    #[pyo3(signature = (mv, /))]
    fn is_legal(&self, mv: &Bound<'_, PyAny>) -> bool {
        self.read_legal(mv).is_ok()
    }

    /// Writes a legal move for people, in the style `western` or `japanese`.
    #[pyo3(signature = (mv, /, style="western"))]
    fn notation(&self, mv: &Bound<'_, PyAny>, style: &str) -> PyResult<String> {
        let style = choice("style", style, &[("western", Style::Western), ("japanese", Style::Japanese)])?;
        Ok(notation::write(self.game.position(), self.read_legal(mv)?, self.last_move(), style))
    }

    /// Whether the side to move is in check.
    fn is_check(&self) -> bool {
        self.game.position().in_check()
    }

    /// Whether the side to move is in check and has no move.
    fn is_checkmate(&self) -> bool {
        self.is_check() && !self.game.position().has_moves()
    }

    /// Whether there is an `outcome`.
    fn is_game_over(&self) -> bool {
        self.game.outcome().is_some()
    }

    /// The result, if the game ends here by any rule.
    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        results::outcome(py, self.game.outcome())
    }

    /// What the side to move would get by declaring an entering king, if every condition holds.
    fn declaration<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        results::outcome(py, self.game.declaration())
    }

    /// The side to move declares an entering king, and loses if a condition fails.
    fn declare(&mut self) {
        self.game.declare();
    }

    /// The side to move resigns.
    fn resign(&mut self) {
        self.game.conclude(Outcome::win(!self.game.position().turn(), Reason::Resignation));
    }

    /// The text of the position: SFEN, or Chess-Battle's form.
    fn sfen(&self) -> String {
        self.game.position().text()
    }

    /// The start and the moves, as `Board` and USI's `position` take them.
    fn usi(&self) -> String {
        self.game.text()
    }

    /// A hash of all that a repetition compares.
    fn zobrist_hash(&self) -> u64 {
        self.game.position().key()
    }

    /// The piece on the square called `square`, such as `7g`.
    fn piece_at<'py>(&self, py: Python<'py>, square: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
        let spec = self.game.spec();
        let missing = || bad(format!("{} has no square `{}`", spec.title, excerpt(square)));
        let piece = self.game.position().piece_at(spec.parse_square(square).ok_or_else(missing)?);
        piece.map(|piece| results::piece(py, spec, piece)).transpose()
    }

    /// How many pieces of each kind `side` holds, by their letters.
    fn hand<'py>(&self, py: Python<'py>, side: i128) -> PyResult<Bound<'py, PyDict>> {
        let (spec, side, hand) = (self.game.spec(), arguments::side(side)?, PyDict::new(py));
        for &kind in &spec.hand_order {
            if let count @ 1.. = self.game.position().in_hand(side, kind) {
                hand.set_item(&spec.piece(kind).letters, count)?;
            }
        }
        Ok(hand)
    }

    /// The place of a legal move in this board's row of `legal_masks`.
    #[pyo3(signature = (mv, /))]
    fn move_index(&self, mv: &Bound<'_, PyAny>) -> PyResult<usize> {
        Ok(planes::mask_index(self.game.position(), self.read_legal(mv)?))
    }

    /// The legal moves at a place in the mask. Only double moves and breakthroughs share one.
    fn moves_at<'py>(&self, py: Python<'py>, index: i128) -> PyResult<Bound<'py, PyList>> {
        let index = within("index", index, 0..=planes::move_space(self.game.spec()) - 1)?;
        let mut moves = self.game.position().legal_moves();
        moves.retain(|&mv| planes::mask_index(self.game.position(), mv) == index);
        self.moves.list(py, &moves)
    }

    /// The number of legal sequences of `depth` moves.
    fn perft(&self, py: Python<'_>, depth: i128) -> PyResult<u64> {
        let depth = within("depth", depth, 0..=64)?;
        interruptible(py, |control| perft(self.game.position(), depth, control))
    }

    /// A diagram as SVG, with the last move marked.
    #[pyo3(signature = (*, flipped=false))]
    fn svg(&self, flipped: bool) -> String {
        let diagram = Diagram::new(self.game.position()).flipped(flipped);
        match (self.game.positions(), self.last_move()) {
            ([.., before, _], Some(mv)) => diagram.after(before, mv).svg(),
            _ => diagram.svg(),
        }
    }

    fn _repr_svg_(&self) -> String {
        self.svg(false)
    }

    fn __str__(&self) -> String {
        let spec = self.game.spec();
        let row = |cell: &dyn Fn(u8) -> String| {
            (0..spec.width).map(|column| format!("{:>3}", cell(column))).collect::<String>()
        };
        let mut text = row(&|column| spec.column_name(column)) + "\n";
        for rank in 0..spec.height {
            text += &row(&|column| match self.game.position().piece_at(Square::new(column, rank)) {
                Some(piece) => spec.letters(piece),
                None => if spec.contains(Square::new(column, rank)) { "." } else { "" }.to_owned(),
            });
            text += &format!("  {}\n", spec.row_name(rank));
        }
        text + &self.sfen()
    }

    fn __repr__(&self) -> String {
        format!("Board('{}', '{}')", self.sfen(), self.moves.variant.name())
    }

    fn __copy__(&self) -> Board {
        self.copy()
    }

    fn __getnewargs__(&self) -> (String, Variant, &'static str, Option<u32>) {
        let Settings { entering_king, move_limit } = self.game.settings();
        let rule =
            ENTERING_KING_RULES.iter().find(|rule| rule.1 == entering_king).map_or("27", |rule| rule.0);
        (self.usi(), self.variant(), rule, move_limit)
    }

    /// The moves do not show a resignation or a declaration, so the result travels too.
    fn __getstate__(&self) -> Pickled {
        self.game.outcome().map(|outcome| (outcome.winner.map(Side::index), outcome.reason.to_string()))
    }

    fn __setstate__(&mut self, state: Pickled) -> PyResult<()> {
        if let Some((winner, reason)) = state {
            let winner = winner.map(|winner| arguments::side(winner as i128)).transpose()?;
            let unknown = || bad(format!("unknown reason `{}`", excerpt(&reason)));
            self.game.conclude(Outcome { winner, reason: Reason::from_name(&reason).ok_or_else(unknown)? });
        }
        Ok(())
    }
}
